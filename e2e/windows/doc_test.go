// These tests run the Windows build. On Linux there is one, which builds the others for Windows and runs them under Wine.
// The package is main so that it can share testdata/delete.go with the program.
package main

// otherDrive is the variable that names a folder on a second drive.
const otherDrive = "HOLDFAST_TEST_DRIVE"
