package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/holdfast/holdfast/internal/host"
)

// Findings implements [host.Examiner]. An organization's settings outrank all of the user's.
func (Host) Findings(scope host.Scope) (found []host.Finding) {
	var policy struct{ AllowManagedHooksOnly, DisableAllHooks bool }
	var onlyIn, offIn string
	for _, path := range managedFiles(scope.Home) {
		readJSON(path, &policy) // a later file overrides only the keys that it has
		onlyIn, offIn = setIn(policy.AllowManagedHooksOnly, onlyIn, path), setIn(policy.DisableAllHooks, offIn, path)
	}
	for _, key := range [][2]string{{"allowManagedHooksOnly", onlyIn}, {"disableAllHooks", offIn}} {
		if key[1] != "" {
			found = append(found, host.Finding{
				Aspect: "policy", Broken: true, Silent: true,
				Detail: key[0] + " in " + key[1] + " keeps holdfast's hooks from running",
				Repair: "ask whoever manages that file to lift it",
			})
		}
	}
	for _, path := range settingsLayers(scope.Home, scope.Root, scope.Root) {
		found = append(found, host.Unloadable("Claude Code", "claude", path, host.ReadSettings(path))...)
	}
	return found
}

// setIn names the file since which a key has been true.
func setIn(value bool, earlier, path string) string {
	if !value {
		return ""
	}
	return cmp.Or(earlier, path)
}

// managedFiles lists the organization's settings, weakest first. The last is the client's copy of those on the server.
func managedFiles(home string) []string {
	dir := "/etc/claude-code"
	switch runtime.GOOS {
	case "darwin":
		dir = "/Library/Application Support/ClaudeCode"
	case "windows":
		dir = `C:\Program Files\ClaudeCode`
	}
	dir = cmp.Or(os.Getenv("CLAUDE_CODE_MANAGED_SETTINGS_PATH"), dir)
	dropIns, _ := filepath.Glob(filepath.Join(dir, "managed-settings.d", "[^.]*.json")) // a path that is no pattern has none
	files := append([]string{filepath.Join(dir, "managed-settings.json")}, dropIns...)
	return append(files, filepath.Join(configDir(home), "remote-settings.json"))
}
