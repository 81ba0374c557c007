// Package audit measures, on a person's own transcripts, how many of their sentences
// the hosts' summaries kept, and how many a brief would have. It writes nothing.
package audit

import (
	"slices"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/knowledge/history"
)

// Limit is how many compactions of one session are compared. Each is held against all the turns before it.
const Limit = 100

// Result is what an audit found.
type Result struct {
	Files       int      `json:"files"`
	Sessions    int      `json:"sessions"`  // in which the person typed
	Compacted   int      `json:"compacted"` // those of them with a compaction
	Compactions int      `json:"compactions"`
	Hidden      int      `json:"hidden"`     // compactions whose summary is not in the transcript, and so not compared
	OverLimit   int      `json:"over_limit"` // compactions past [Limit] in their session, likewise
	Hosts       []string `json:"hosts"`      // whose summaries were compared

	First Share  `json:"after_one"`  // at the first compaction after a sentence was typed
	Later Share  `json:"after_more"` // at each one after that
	Lost  []Lost `json:"lost"`

	Skipped  int               `json:"skipped"`
	Problems []history.Problem `json:"problems"`
	Refused  []history.Problem `json:"refused"`
}

// Share counts the person's sentences, and those that came back word for word.
type Share struct {
	Sentences int `json:"sentences"`
	InSummary int `json:"in_summary"`
	Beside    int `json:"beside_summary"` // not in it, but in a message that the host kept whole
	InBrief   int `json:"in_brief"`
}

// Lost is a sentence that a compaction dropped and the brief would have had.
type Lost struct {
	Text        string    `json:"text"`
	Session     string    `json:"session"`
	Time        time.Time `json:"time,omitzero"` // when it was typed
	Compactions int       `json:"compactions"`   // that it took to lose it

	weight int
}

type auditor struct {
	Result
	seen map[compactionID]bool // a fork repeats those of its parent
}

type compactionID struct {
	ref string
	at  time.Time
}

// Run audits the transcripts at the request's paths, or with none those of all projects.
func Run(request history.Request) (Result, history.Report, error) {
	a := auditor{Result: Result{Hosts: []string{}, Lost: []Lost{}}, seen: map[compactionID]bool{}}
	report, err := history.Scan(request, a.transcript)
	a.Files, a.Skipped, a.Problems, a.Refused = report.Files, report.Skipped, report.Problems, report.Refused
	return a.Result, report, err
}

func (a *auditor) transcript(t history.Transcript) {
	var c conversation
	var compacted bool
	for m := range t.Messages {
		switch m.Role {
		case host.Person:
			c.add(m)
		case host.Assistant:
			c.reply = m.Text
		case host.Summarizer:
			if id := (compactionID{m.ID, m.Time.UTC()}); len(c.turns) > 0 && (id == compactionID{} || !a.seen[id]) {
				a.seen[id], compacted = true, true
				a.compaction(&c, t, m)
			}
			c.compactions++
		}
	}
	if c.typed > 0 {
		a.Sessions++
	}
	if compacted {
		a.Compacted++
	}
}

func (a *auditor) compaction(c *conversation, t history.Transcript, summary host.Message) {
	switch a.Compactions++; {
	case summary.Text == "":
		a.Hidden++
		return
	case c.compactions >= Limit:
		a.OverLimit++
		return
	}
	if !slices.Contains(a.Hosts, t.Host.Name()) {
		a.Hosts = append(a.Hosts, t.Host.Name())
	}
	c.without(t.Rewound())
	for s := range c.beside(summary, t.Host.Room()) {
		share := &a.Later
		if s.Compactions == 1 {
			share = &a.First
		}
		share.Sentences++
		if s.inSummary {
			share.InSummary++
		} else if s.beside {
			share.Beside++
		}
		if s.inBrief {
			share.InBrief++
		}
		if s.inBrief && !s.inSummary && !s.beside {
			a.offer(s)
		}
	}
}
