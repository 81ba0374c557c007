package gemini

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/host"
)

// Findings implements [host.Examiner]. `/hooks disable` lists a hook by its name, and the lists of both scopes add up.
func (Host) Findings(scope host.Scope) (found []host.Finding) {
	type settings struct{ HooksConfig struct{ Disabled []string } }
	for _, path := range []string{settingsIn(clientHome(scope.Home)), settingsIn(cmp.Or(scope.Worktree, scope.Root))} {
		if slices.Contains(host.Lenient[settings](host.Uncommented(host.ReadSettings(path))).HooksConfig.Disabled, host.ServerName) {
			found = append(found, host.Finding{
				Aspect: "settings", Broken: true, Silent: true,
				Detail: "hooksConfig.disabled in " + path + " turns holdfast's hooks off",
				Repair: "take \"" + host.ServerName + "\" out of that list",
			})
		}
	}
	return found
}
