package work

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	commandLimit = 400      // bytes of a command that are kept
	digestLimit  = 32 << 20 // a larger file gets no digest
)

// Sighting is one thing that was seen, ready for the record. Making one reads
// the disk, so do that before taking the write lock.
type Sighting struct {
	worktree string
	checkout store.Checkout
	kind     record.Kind
	body     any
	author   record.Author

	// Unsigned marks one that counts only while no subagent runs, since it may be theirs.
	Unsigned bool
}

// Eye looks at a worktree.
type Eye struct {
	store.Place
	Cwd string

	// Late marks an event from the spool: the files are no longer as they were then.
	Late bool
}

func (eye Eye) sighting(kind record.Kind, body any) Sighting {
	return Sighting{worktree: eye.Worktree, checkout: eye.Checkout(), kind: kind, body: body, author: record.Observed}
}

// written is a sighting of the agent's own words.
func (eye Eye) written(kind record.Kind, body any) Sighting {
	s := eye.sighting(kind, body)
	s.author = record.Agent
	return s
}

// Plan sees that a plan was approved.
func (eye Eye) Plan(p Plan) Sighting { return eye.written(KindPlan, p) }

// Tasks sees the host's task list written whole.
func (eye Eye) Tasks(list Tasks) Sighting { return eye.written(KindTasks, list) }

// Task sees one task added or changed.
func (eye Eye) Task(t Task) Sighting { return eye.written(KindTask, t) }

// Errand sees a subagent sent off, or called back.
func (eye Eye) Errand(e Errand) Sighting { return eye.written(KindErrand, e) }

// Edit sees that a tool changed a file. Its content is never kept.
func (eye Eye) Edit(path string) Sighting { return eye.EditAt(path, 0) }

// EditAt is [Eye.Edit] for one that a transcript shows. It counts only if the file has no edit on the trail since.
func (eye Eye) EditAt(path string, at record.Time) Sighting {
	if !filepath.IsAbs(path) {
		path = filepath.Join(eye.Cwd, path)
	}
	eye.Place = eye.At(filepath.Dir(path))
	relative, inside := eye.Relative(path)
	edit := Edit{Path: relative, Outside: !inside, At: at}
	if !eye.Late && at == 0 {
		edit.Digest = disk.Digest(path, digestLimit)
	}
	return eye.sighting(KindEdit, edit)
}

// ChecksOf finds the checks in a command, and how each ended.
func ChecksOf(c Command, output string) []shell.Check {
	if c.Exit == nil || c.PowerShell && prose.HasAny(c.Line, "{", "||") { // the translation does not show what may have been skipped
		return shell.Checks(c.script(), -1, output)
	}
	return shell.Checks(c.script(), *c.Exit, output)
}

// Command sees that a shell command ended. The checks are those of [ChecksOf], or nil if there was no output to read.
func (eye Eye) Command(command Command, checks []shell.Check) Sighting {
	if checks == nil {
		checks = ChecksOf(command, "")
	}
	line := command.script()
	command.Line = Shorten(command.Line)
	// A check in some other repository says nothing of this one.
	if _, inside := eye.Relative(eye.Cwd); inside || command.Packet != "" {
		for _, c := range checks {
			if by := eye.changerAfter(line, c); by != "" {
				c.Outcome, c.Mask = shell.Unknown, "followed by "+by+", which changes files"
			}
			command.Checks = append(command.Checks, Check{c.Kind, Shorten(c.Command), c.Outcome, c.Mask, Shorten(c.Failing)})
		}
	}
	if len(command.Checks) == 0 {
		return eye.sighting(KindCommand, command)
	}
	if command.Tree = lateTree; !eye.Late {
		command.Tree = scanTree(eye.Place, never).sum
	}
	return eye.sighting(KindRun, command)
}

// changerAfter names what changes files later in the line of a check that passed.
// The fingerprint is taken when the line has ended, so it cannot tell.
func (eye Eye) changerAfter(line string, c shell.Check) string {
	later := shell.After(line, c)
	if len(later) == 0 || c.Outcome != shell.Passed {
		return ""
	}
	call := forbid.Call{Cwd: store.Real(eye.Cwd), Root: eye.Root, Home: store.Home()}
	return forbid.Changer(call, later, func(path string) bool {
		return !incidental(path) && !eye.Tree().Ignores(path)
	})
}

// Shorten keeps what names a command, and drops here-documents, which are files' contents.
func Shorten(line string) string {
	line = strings.TrimSpace(mask.Text(prose.Head(strings.TrimSpace(line), shell.MaxLine)))
	short := prose.Head(line, commandLimit)
	if start := strings.Index(short, "<<"); start >= 0 {
		if end := strings.IndexByte(short[start:], '\n'); end >= 0 {
			short = short[:start+end]
		}
	}
	if short != line {
		short += " […]"
	}
	return short
}

// Subagent sees a subagent start or end.
func (eye Eye) Subagent(s Subagent) Sighting { return eye.sighting(KindSubagent, s) }

// Record puts the sighting on the trail of a session, given by its subject.
func (s Sighting) Record(tx *record.Tx, session string) error {
	trail, err := TrailView.Find(tx, s.worktree, session)
	if err != nil {
		return err
	}
	if edit, _ := s.body.(Edit); edit.At != 0 && trail != nil &&
		slices.ContainsFunc(trail.Files, func(f Touch) bool { return f.Path == edit.Path && f.Time >= edit.At }) {
		return nil
	}
	observe := func(author record.Author, kind record.Kind, body any) {
		if err == nil {
			_, err = tx.Append(record.Draft{Kind: kind, Author: author, Subject: trail.Subject, Body: body})
		}
	}
	if trail == nil {
		trail = &Trail{Subject: record.NewSubject('t')}
		observe(record.Observed, KindTrail, Owner{session, s.worktree})
	}
	if s.checkout != trail.Checkout {
		observe(record.Observed, KindCheckout, s.checkout)
	}
	observe(s.author, s.kind, s.body)
	return err
}
