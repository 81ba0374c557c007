package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const settingsName = "config.toml"

// Settings is config.toml. The help tags are the reference in the docs.
type Settings struct {
	Enabled       bool          `toml:"enabled" help:"Set to false in a store's file to turn holdfast off for that project."`
	AgentPersists bool          `toml:"deliver_unreviewed" help:"Set to false to hold back what an agent persists until a person keeps it."`
	WriteFiles    bool          `toml:"write_files" help:"Keep SESSION-STATE.md and memory/YYYY-MM-DD.md up to date in the worktree."`
	IdentityFiles []string      `toml:"identity_files" help:"Files, such as SOUL.md or ~/USER.md, that a session gets at its start and after a compaction."`
	RetentionDays int           `toml:"retention_days" help:"The age in days at which holdfast maintain proposes to erase prompts, turns and observations that nothing cites. 0 keeps them."`
	Flush         FlushSettings `toml:"flush"`
	Dream         DreamSettings `toml:"dream"`
	Sync          SyncSettings  `toml:"sync"`
	Validators    []Command     `toml:"validator" help:"Commands that can refuse a write to the working memory."`
	Listeners     []Command     `toml:"listener" help:"Commands that are told of each write to the working memory."`

	// Unknown names the keys that this version does not know. They are no
	// error, so that two versions can share one file.
	Unknown []string `toml:"-"`
	// Faults is what could not be read. The rest holds.
	Faults []SettingFault `toml:"-"`
}

// FlushSettings says when the model is reminded to write, in percent of the way to a compaction.
type FlushSettings struct {
	Window     int `toml:"window" help:"The context window in tokens, where holdfast cannot tell or gets it wrong."`
	Findings   int `toml:"findings" help:"The percentage at which the model is reminded to note key findings. 0 turns a threshold off."`
	Everything int `toml:"everything" help:"The percentage at which it is reminded to note everything that matters."`
	Notes      int `toml:"notes" help:"The percentage at which holdfast puts its own hand-off in the daily notes."`
	Handoff    int `toml:"handoff" help:"The percentage at which the model is reminded to write a hand-off."`
}

// DreamSettings says how critical rules are found and flagged.
type DreamSettings struct {
	Threshold float64 `toml:"threshold" help:"The score, above 0 and up to 1, from which a rule is critical."`
	Tag       bool    `toml:"tag" help:"Tag a critical rule's line in Claude Code's MEMORY.md until you have decided on it."`
	Unasked   bool    `toml:"unasked" help:"Dream when a session starts or ends."`
}

// SyncSettings says how a store that has joined a project keeps up with it.
type SyncSettings struct {
	Background bool     `toml:"background" help:"Start a short-lived sync in the background when a session starts or ends."`
	Ignore     []string `toml:"ignore" help:"The origins that sync leaves out, such as one whose clock was wrong."`
}

// Command is one of the user's own commands.
type Command struct {
	Command string   `toml:"command" help:"A shell command. It runs in the store's folder, with the event as JSON on stdin."`
	Timeout Duration `toml:"timeout" help:"How long it may run, such as \"500ms\". The default is 5s; a hook allows about 1s in all."`
}

// Duration is a time span written as "500ms" or "2s".
type Duration struct{ time.Duration }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(data []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(data)); err != nil || d.Duration < 0 {
		return fmt.Errorf(`%s is not a time span; write it as "500ms" or "2s"`, data)
	}
	return nil
}

// Defaults are the settings with no file.
func Defaults() Settings {
	return Settings{
		Enabled: true, AgentPersists: true, Dream: DreamSettings{Threshold: 0.5, Tag: true, Unasked: true},
		Flush: FlushSettings{Findings: 50, Everything: 70, Notes: 80, Handoff: 85},
	}
}

// SettingsFile holds this project's own settings.
func (p Place) SettingsFile() string { return filepath.Join(p.Store, settingsName) }

// fallBack puts what a key stands for on the safe side: a switch is off, and nothing is erased for its age.
// It says what follows from that. Any other setting stays as it was.
func (s *Settings) fallBack(key string) (outcome string) {
	if covers(key, "retention_days") {
		s.RetentionDays, outcome = 0, "nothing is erased for its age"
	}
	var off []string
	for name, on := range map[string]*bool{
		"enabled": &s.Enabled, "deliver_unreviewed": &s.AgentPersists, "write_files": &s.WriteFiles,
		"dream.tag": &s.Dream.Tag, "dream.unasked": &s.Dream.Unasked, "sync.background": &s.Sync.Background,
	} {
		if covers(key, name) {
			*on, off = false, append(off, name+" = false")
		}
	}
	slices.Sort(off)
	switch {
	case covers(key, "enabled"):
		return "holdfast is off: it records, delivers and guards nothing"
	case covers(key, "validator.command"):
		return "every entry is refused"
	case covers(key, "sync.ignore"):
		return "nothing is synced"
	case len(off) > 0:
		return "it counts as " + strings.Join(off, " and ")
	}
	return cmp.Or(outcome, "it is left out")
}

func (s Settings) check() error {
	if s.Dream.Threshold <= 0 || s.Dream.Threshold > 1 {
		return errors.New("under [dream], threshold is a score above 0 and up to 1")
	}
	f := s.Flush
	if min(f.Window, f.Findings, f.Everything, f.Notes, f.Handoff) < 0 || max(f.Findings, f.Everything, f.Notes, f.Handoff) > 100 {
		return errors.New("under [flush], window is a number of tokens and the others are percentages from 0 to 100")
	}
	if s.RetentionDays < 0 {
		return errors.New("retention_days is a number of days, or 0 to keep everything")
	}
	return nil
}

// Disabled reports whether the environment turns holdfast off.
func Disabled() bool {
	value := os.Getenv("HOLDFAST_DISABLE")
	return value != "" && value != "0" && value != "false"
}
