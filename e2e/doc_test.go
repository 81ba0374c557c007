// Package e2e drives real agent clients against a scripted model API on loopback.
//
// The files model, process and clients serve every host. A host adds an API
// file, which speaks its model's wire format, a driver, and its scenarios.
// Scripted summaries are lossy on purpose: the tests prove what reaches the
// model, not what a real model does with it.
package e2e
