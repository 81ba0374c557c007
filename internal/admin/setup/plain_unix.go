//go:build unix

package setup

func plain(binary string) string { return binary }
