package codex

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

// settings is what Codex's config.toml says of whether hooks run. holdfast only ever reads it.
type settings struct {
	Features struct{ Hooks *bool }
	Projects map[string]struct {
		Trust string `toml:"trust_level"`
	}
	Hooks struct {
		State map[string]struct {
			Hash    string `toml:"trusted_hash"`
			Enabled *bool
		}
	}
}

// readHooks keeps a byte order mark, since Codex cannot read the file with one.
func readHooks(path string) []byte {
	data, _ := prose.ReadPlain(path, host.SettingsLimit)
	return data
}

func readSettings(dir string) (s settings) {
	_ = toml.Unmarshal(host.ReadSettings(filepath.Join(dir, settingsFile)), &s) // what cannot be read approves nothing
	return s
}

// handler is one entry of hooks.json. Its fields are in the order in which Codex hashes them.
type handler struct {
	Limit   *int   `json:"additionalContextLimit,omitempty"`
	Async   bool   `json:"async"`
	Command string `json:"command"`
	Status  string `json:"statusMessage,omitempty"`
	Timeout int    `json:"timeout"`
	Type    string `json:"type"`
}

// installed is a hook of ours, and its place.
type installed struct {
	handler
	file, event, matcher string
	group, index         int
}

func readInstalled(dir string) (ours []installed) {
	var file struct {
		Hooks map[string][]struct {
			Matcher string
			Hooks   []handler
		}
	}
	path := filepath.Join(dir, hooksFile)
	if json.Unmarshal(readHooks(path), &file) != nil {
		return nil
	}
	for _, hook := range hooks() {
		for g, group := range file.Hooks[hook.Event] {
			for i, h := range group.Hooks {
				if host.IsOurs(h.Command, "codex") {
					ours = append(ours, installed{h, path, hook.Event, group.Matcher, g, i})
				}
			}
		}
	}
	return ours
}

// label is the event's name in an approval, such as session_start.
func (h installed) label() string {
	var label strings.Builder
	for i, letter := range h.event {
		if i > 0 && unicode.IsUpper(letter) {
			label.WriteByte('_')
		}
		label.WriteRune(unicode.ToLower(letter))
	}
	return label.String()
}

// hash is what Codex stores when the person approves this entry.
func (h installed) hash() string {
	const defaultTimeout = 600
	h.Timeout = cmp.Or(h.Timeout, defaultTimeout)
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(struct { // these types cannot fail
		Event   string    `json:"event_name"`
		Hooks   []handler `json:"hooks"`
		Matcher string    `json:"matcher,omitempty"`
	}{h.label(), []handler{h.handler}, h.matcher})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(data.Bytes())))
}

// spellings are the paths by which Codex may know a file.
func spellings(path string) []string {
	resolved, _ := filepath.EvalSymlinks(filepath.Dir(path))
	return []string{path, filepath.Join(resolved, filepath.Base(path))}
}

func (s settings) approves(h installed) bool {
	return slices.ContainsFunc(spellings(h.file), func(file string) bool {
		state := s.Hooks.State[fmt.Sprintf("%s:%s:%d:%d", file, h.label(), h.group, h.index)]
		return state.Hash == h.hash() && (state.Enabled == nil || *state.Enabled)
	})
}

// Approved implements [host.Approving].
func (Host) Approved(scope host.Scope) bool {
	dir := userDir(scope.Home)
	return len(readSettings(dir).unapproved(readInstalled(dir))) == 0
}

// Superseded implements [host.Doubling]. A project's hook yields to the user's for every project, and an opt-in
// hook to a project's. Each yields only to one that is sure to run: when in doubt, a double does less harm than a loss.
func (h Host) Superseded(e host.Event, from host.Installation) bool {
	if from.User && !from.OptIn || e.Session == host.RehearsalSession {
		return false
	}
	user := userDir(from.Home)
	answering := func(dir string) []installed {
		return slices.DeleteFunc(readInstalled(dir), func(other installed) bool {
			return other.event != e.Native || !host.Always(other.Command) || !other.unchanged() || !from.Acts(other.Command, h.Name())
		})
	}
	if !from.OptIn {
		return slices.ContainsFunc(answering(user), func(other installed) bool {
			return strings.Contains(other.Command, " --user") && readSettings(user).approves(other)
		})
	}
	rivals := answering(projectDir(from.Main))
	if len(rivals) == 0 {
		return false
	}
	s := readSettings(user)
	// If this hook runs without its approval, Codex was told to ask for none.
	bypassed := slices.Contains(s.unapproved(readInstalled(user)), e.Native)
	return s.loadsProject(from.Main, from.Root) && (bypassed || slices.ContainsFunc(rivals, s.approves))
}

// loadsProject reports whether Codex reads the main checkout's hooks in a worktree.
func (s settings) loadsProject(main, worktree string) bool {
	_, err := os.Stat(projectDir(worktree))
	return err == nil && (s.trusts(main) || s.trusts(worktree))
}

// unchanged reports whether the entry gets every call that ours would, and can answer it in full.
func (h installed) unchanged() bool {
	return !h.Async && !h.capped() &&
		slices.ContainsFunc(hooks(), func(ours host.Hook) bool { return ours.Event == h.event && ours.Matcher == h.matcher })
}

func (h installed) capped() bool { return takesContext(h.event) && (h.Limit == nil || *h.Limit != 0) }
