package cli

import (
	"runtime/debug"
	"testing"
)

func TestABuildWithoutAVersionNamesItsCommit(t *testing.T) {
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "9c54a0e13533aaaabbbbccccddddeeeeffff0000"}
	for want, info := range map[string]debug.BuildInfo{
		"v1.2.3":                   {Main: debug.Module{Version: "v1.2.3"}, Settings: []debug.BuildSetting{commit}},
		"0.0.0-9c54a0e13533":       {Main: debug.Module{Version: "(devel)"}, Settings: []debug.BuildSetting{commit}},
		"0.0.0-9c54a0e13533+dirty": {Settings: []debug.BuildSetting{commit, {Key: "vcs.modified", Value: "true"}}},
		"":                         {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := builtVersion(&info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
