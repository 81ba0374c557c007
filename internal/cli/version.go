package cli

import (
	"cmp"
	"runtime/debug"
	"strings"
)

// version is set by the linker in a packaged build.
var version string

// Version is the version of this binary, without the v of a tag, so that a package and `go install` agree.
func Version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		module = info.Main.Version
	}
	return strings.TrimPrefix(cmp.Or(version, module, "devel"), "v")
}
