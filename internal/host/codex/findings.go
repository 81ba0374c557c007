package codex

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// Findings implements [host.Examiner]. Each is a way in which Codex skips hooks without a word.
func (Host) Findings(scope host.Scope) (found []host.Finding) {
	user, project := userDir(scope.Home), projectDir(scope.Root)
	s := readSettings(user)
	ours, local := readInstalled(user), readInstalled(project)
	for _, dir := range slices.Compact([]string{user, project}) {
		found = append(found, discarded(dir)...)
	}
	if len(ours)+len(local) == 0 {
		return found
	}
	if on := cmp.Or(readSettings(project).Features.Hooks, s.Features.Hooks); on != nil && !*on {
		found = append(found, host.Finding{
			Aspect: "switch", Broken: true, Silent: true, Detail: "features.hooks is false, so Codex runs no hook",
			Repair: "remove that setting from Codex's " + settingsFile,
		})
	}
	if s.loadsProject(scope.Root, scope.Worktree) {
		ours = append(ours, local...)
	} else if len(ours) == 0 {
		return append(found, host.Finding{
			Aspect: "approval", Silent: true, Detail: "Codex does not trust this folder yet, so it skips holdfast's hooks and server",
			Repair: "start `codex` here, trust the folder and approve the hooks",
		})
	}
	if events := s.unapproved(ours); len(events) > 0 {
		found = append(found, host.Finding{
			Aspect: "approval", Detail: "Codex skips holdfast's hooks until you approve them: " + strings.Join(events, ", "),
			Repair: "start `codex` here and approve them when it asks, or with /hooks", Silent: len(events) == len(hooks()),
		})
	}
	return found
}

func (s settings) trusts(dir string) bool {
	return slices.ContainsFunc(spellings(dir), func(dir string) bool { return s.Projects[dir].Trust == "trusted" })
}

// unapproved lists the events at which none of our hooks runs.
func (s settings) unapproved(ours []installed) (events []string) {
	for _, hook := range hooks() {
		if !slices.ContainsFunc(ours, func(h installed) bool { return h.event == hook.Event && s.approves(h) }) {
			events = append(events, hook.Event)
		}
	}
	return events
}

func discarded(dir string) (found []host.Finding) {
	path := filepath.Join(dir, hooksFile)
	var members map[string]json.RawMessage
	if len(readInstalled(dir)) == 0 || json.Unmarshal(readHooks(path), &members) != nil {
		return host.Unloadable("Codex", "codex", path, readHooks(path))
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if key != "hooks" && key != "description" {
			found = append(found, host.Finding{
				Aspect: "file", Broken: true, Silent: true, Detail: fmt.Sprintf("Codex discards all of %s for its unknown key %q", path, key),
				Repair: "remove that key",
			})
		}
	}
	return found
}
