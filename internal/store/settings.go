package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/prose"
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

// LoadSettings reads the project's file over the user's. With an error it
// still returns what it could read, so that a hook can go on.
func (p Place) LoadSettings() (Settings, error) {
	settings := Defaults()
	var errs []error
	for _, file := range []string{UserSettingsFile(), p.SettingsFile()} {
		if merged, err := settings.overlay(file); err != nil {
			settings.Enabled = settings.Enabled && merged.Enabled // a typo further down must not turn recording on
			errs = append(errs, fmt.Errorf("cannot read the settings in %s: %w; correct or remove the file", file, err))
		} else {
			settings = merged
		}
	}
	return settings, errors.Join(errs...)
}

const settingsLimit = 1 << 20

func (s Settings) overlay(file string) (Settings, error) {
	source, err := prose.ReadFile(file, settingsLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	// The commands of both files run: a project cannot drop the user's validator by adding its own.
	validators, listeners := s.Validators, s.Listeners
	s.Validators, s.Listeners = nil, nil
	err = toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields().Decode(&s)
	s.Validators, s.Listeners = append(validators, s.Validators...), append(listeners, s.Listeners...)

	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, unknown := range strict.Errors {
			s.Unknown = append(s.Unknown, fmt.Sprintf("%s in %s", strings.Join(unknown.Key(), "."), file))
		}
	} else if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		if lines := strings.Split(source, "\n"); 0 < line && line <= len(lines) && strings.ContainsAny(lines[line-1], "\u00a0“”‘’") {
			return s, fmt.Errorf("line %d has a no-break space or a curly quote, where TOML takes only plain ones (%w)", line, err)
		}
		if _, wanted, mistyped := strings.Cut(err.Error(), " of type "); mistyped {
			return s, fmt.Errorf("line %d: the value must be of type %s", line, strings.TrimPrefix(wanted, "store."))
		}
		return s, fmt.Errorf("line %d: %w", line, err)
	} else if err != nil {
		return s, err
	}
	return s, s.check()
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
	for _, commands := range [][]Command{s.Validators, s.Listeners} {
		for _, c := range commands {
			if strings.TrimSpace(c.Command) == "" {
				return errors.New("a validator or listener has no command")
			}
		}
	}
	return nil
}

// Disabled reports whether the environment turns holdfast off.
func Disabled() bool {
	value := os.Getenv("HOLDFAST_DISABLE")
	return value != "" && value != "0" && value != "false"
}
