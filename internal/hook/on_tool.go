package hook

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// afterTool records what a tool or a subagent did and what the user answered,
// and takes the chance to say what is waiting. After a mere read it seldom writes.
func (c *handling) afterTool() error {
	seen, remarks, usage := c.Sightings(), c.HearRemarks(c.Event.Remarks), c.Usage()
	if len(seen)+len(remarks)+len(c.Event.Scheduled) == 0 {
		if waiting, err := c.AnythingWaits(usage); err != nil || !waiting {
			return err
		}
	}
	return c.record(chat.DurabilityOf(remarks), func(tx *record.Tx, s *session.Session) error {
		if err := chat.RecordAll(tx, s, seen); err != nil {
			return err
		}
		if err := c.TakeAll(tx, s, remarks); err != nil {
			return err
		}
		if err := c.Settle(tx, s); err != nil || c.rehearsal {
			return err
		}
		return c.Inform(tx, s, usage)
	})
}

// beforeTool is the only place that stops a tool call. Unless a rule matches, it reads one small file and writes nothing.
func (c *handling) beforeTool() error {
	e := c.Event
	if e.Tool.Own && e.Tool.Unbound {
		return store.AnnounceCall(c.Project.Place, e.Tool.Input, e.Session)
	}
	if e.Tool.Command == "" && len(e.Tool.Edits)+len(e.Tool.Reads) == 0 {
		return nil
	}
	call := toolCall(e, c.Project.Root)
	call.Visiting = c.visiting
	action := forbid.Read(call)
	matches, judgeErr := c.judge(action)
	if c.live() && slices.ContainsFunc(matches, func(m guard.Match) bool { return m.Basis != guard.ByGuard }) {
		// The person may have taken the rule back, which no hook reports. If that cannot be learned now, it stands.
		host.AwaitLine(e.Transcript, func(line []byte) bool { return host.Mentions(line, e.PromptID) })
		_ = c.briefly(func() error { return c.Follow(true) })
		matches, judgeErr = c.judge(action)
	}
	if len(matches) == 0 {
		return judgeErr
	}
	attempt := guard.AttemptOf(call, e.Agent, e.ToolCall, matches)
	for i, path := range attempt.Paths {
		attempt.Paths[i] = strings.TrimPrefix(path, c.Project.Root+string(filepath.Separator))
	}
	what := prose.Line(cmp.Or(attempt.Command, strings.Join(attempt.Paths, ", ")), 80)
	var drainErr error
	if c.live() { // the same call may wait in the spool
		drainErr = c.drain()
	}
	settle := func(tx *record.Tx, s *session.Session) error {
		ruling, err := guard.Settle(tx, s, attempt, matches, guard.Circumstances{CanAsk: e.CanAsk, Late: !c.live()})
		if err != nil {
			return err
		}
		c.answerWith(ruling)
		if notice := ruling.Notice(what); notice != "" {
			c.Tell("%s", notice)
		}
		return nil
	}
	err := c.briefly(func() error { return c.record(record.Quick, settle) })
	if c.reminds = matches[0].Basis != guard.ByGuard; c.reminds && c.live() && unreachable(err) {
		_ = c.rehearse(func(r *handling) error { // on the spool alone, at worst it reminds once more
			err := r.beforeTool()
			c.Said.Denial = r.Said.Denial
			return err
		})
	}
	return cmp.Or(err, judgeErr, drainErr)
}

func (c *handling) answerWith(ruling guard.Ruling) {
	c.Said.Denial, c.Said.Ask = ruling.Denial(), ruling.Decision == guard.Ask
}

// judge asks the record only if the sheet is not current, or the spool may have more of the user's words.
// It secures a guard's denial, which holds whatever becomes of the record.
func (c *handling) judge(action *forbid.Action) (matches []guard.Match, err error) {
	p, id := c.Project, c.Event.Session
	by := func(sheet guard.Sheet) {
		// The personal rules have had their say where the agent was started.
		matches = slices.DeleteFunc(sheet.Judge(p.Place, id, action), func(m guard.Match) bool { return m.Personal && c.visiting })
		guards := slices.DeleteFunc(slices.Clone(matches), func(m guard.Match) bool { return m.Basis != guard.ByGuard })
		c.answerWith(guard.Decide(guards, c.Event.CanAsk))
		c.secure()
	}
	alone := false
	derive := func(tx *record.Tx) error {
		sheet, err := guard.Derive(tx, id)
		if alone = tx.Alone(); err == nil && (!alone || len(matches) == 0) { // a lost record has lifted nothing
			by(sheet)
		}
		return err
	}
	sheet, current := guard.Kept(p, id)
	by(sheet)
	if current && slices.ContainsFunc(matches, func(m guard.Match) bool { return m.Personal }) { // an entry here may take its place
		err = p.Record.Read(derive)
	} else if !current && p.Record.Exists() {
		if err = p.Record.Read(derive); err == nil && c.live() && !alone {
			_ = p.Record.TryWrite(func(tx *record.Tx) error { return guard.Enlist(tx, id) }) // or the next call does
		}
	}
	if c.Said.Denial == "" && c.live() && len(store.Spooled(p.Place)) > 0 {
		err = cmp.Or(err, c.rehearse(func(r *handling) error { return r.Project.Record.Read(derive) }))
	}
	return matches, err
}
