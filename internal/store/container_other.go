//go:build !linux

package store

func dataOutlives(string) bool { return true }
