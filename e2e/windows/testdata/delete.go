package main

import _ "unsafe" // for linkname

// Wine 8 lacks the newer call with which os.RemoveAll deletes, and says so in a way that Go does not know.
// This has Go use the older one, as it does on a FAT disk.
//
//go:linkname olderDelete internal/syscall/windows.TestDeleteatFallback
var olderDelete bool

func init() { olderDelete = true }
