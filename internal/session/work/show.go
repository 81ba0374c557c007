package work

import (
	"fmt"
	"slices"

	"github.com/holdfast/holdfast/internal/shell"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Listed is a packet as the JSON output gives it.
type Listed struct {
	ID         string         `json:"id"`
	Objective  string         `json:"objective"`
	State      State          `json:"state"`
	Badge      Badge          `json:"badge"`
	Author     record.Author  `json:"author"`
	Teammate   string         `json:"teammate,omitempty"`
	Opened     string         `json:"opened"`
	Worktree   string         `json:"worktree"`
	Criteria   []Criterion    `json:"criteria"`
	Forbid     []string       `json:"forbid"`
	To         []string       `json:"dispatched_to"`
	HoldReason string         `json:"hold_reason,omitempty"`
	Signals    []ListedSignal `json:"signals"`
	Return     *ListedReturn  `json:"return,omitempty"`
}

// Tally counts the return's claims by what was found. Before a return, nothing is checked.
func (l Listed) Tally() string {
	if l.Return != nil {
		return Tally(l.Return.Claims)
	}
	met := len(slices.DeleteFunc(slices.Clone(l.Criteria), func(c Criterion) bool { return !c.Met }))
	if met == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d said to be met, not checked yet", met, len(l.Criteria))
}

// Criterion is one acceptance criterion, and whether it is claimed to be met.
type Criterion struct {
	Text string `json:"text"`
	Met  bool   `json:"met"`
}

// ListedSignal is a signal in [Listed].
type ListedSignal struct {
	Signal
	Author     record.Author `json:"author"`
	Teammate   string        `json:"teammate,omitempty"`
	Event      string        `json:"event"`
	Superseded bool          `json:"superseded,omitempty"` // its key has a later value
}

// Credit says whose word a signal is, and whether it still stands. holdfast checks none.
func (s ListedSignal) Credit() string {
	switch who := s.Author.Named(s.Teammate); {
	case s.Superseded:
		return "from the " + who + ", superseded by a later value"
	case s.Assumed:
		return "assumed by the " + who
	default:
		return "checked, by the word of the " + who
	}
}

// ListedReturn is a return's claims beside what was observed when it was made.
type ListedReturn struct {
	Return
	Assessment
	Claims   []Claim       `json:"claims"` // in full, in place of the return's own
	Author   record.Author `json:"author"`
	Teammate string        `json:"teammate,omitempty"`
	Event    string        `json:"event"`
}

// Listed gives the packet's public form.
func (p *Packet) Listed() Listed {
	l := Listed{
		ID: p.ID, Objective: p.Objective, State: p.State(), Badge: p.Badge(), Author: p.Opened.Author, Teammate: p.Opened.Teammate,
		Opened:   p.Opened.Time.RFC3339(),
		Worktree: p.Worktree, Criteria: []Criterion{}, Forbid: append([]string{}, p.Forbid...), To: append([]string{}, p.To...),
		HoldReason: p.HoldReason, Signals: []ListedSignal{},
	}
	for i, text := range p.Criteria {
		l.Criteria = append(l.Criteria, Criterion{text, p.Met(i + 1)})
	}
	for i, s := range p.Signals {
		l.Signals = append(l.Signals, ListedSignal{s.Signal, s.Author, s.Teammate, s.Event, p.superseded(i)})
	}
	if l.State == Returned {
		l.Return = &ListedReturn{p.Return, p.Assessment, p.Claims(), p.Returned.Author, p.Returned.Teammate, p.Returned.Event}
		l.Return.Grounds = nil
	}
	return l
}

// List gives this worktree's packets, those that are out first.
func List(p *store.Project) ([]Listed, error) {
	listed := []Listed{}
	err := p.Record.Read(func(tx *record.Tx) error {
		packets, err := All(tx, p.Place)
		for _, packet := range packets {
			listed = append(listed, packet.Listed())
		}
		return err
	})
	return listed, err
}

// Shown is a packet with what was observed while it was out.
type Shown struct {
	Listed
	Runs      []ShownRun `json:"runs"`
	Files     []string   `json:"files"`
	Forbidden []string   `json:"forbidden_edits"`
	Subagents []Subagent `json:"subagents"`
}

// ShownRun is the latest run of a check, held against the files as they are now.
type ShownRun struct {
	Kind    shell.Kind    `json:"kind"`
	Command string        `json:"command"`
	Outcome shell.Outcome `json:"outcome"`
	Stale   bool          `json:"stale"`
	Says    string        `json:"says"`
	Event   string        `json:"event"`
}

// Show gives one packet in full.
func Show(p *store.Project, id string) (shown Shown, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		packet, err := Find(tx, p.Place, id)
		if err != nil {
			return err
		}
		shown = Shown{packet.Listed(), []ShownRun{}, []string{}, []string{}, []Subagent{}}
		if err := shown.addHappenings(tx, packet); err != nil || packet.Worktree != p.Worktree || packet.State() == Returned {
			return err
		}
		seen, err := Look(tx, p.Place, Span{After: packet.Opened.Time})
		for _, v := range seen.Verdicts {
			shown.Runs = append(shown.Runs, ShownRun{v.Kind, v.Command, v.Outcome, v.Stale, v.String(), v.Event})
		}
		return err
	})
	return shown, err
}

func (s *Shown) addHappenings(tx *record.Tx, packet *Packet) error {
	events, err := Happened(tx, packet.Worktree, "", packet.Opened.Time, packet.Returned.Time, KindEdit, KindSubagent)
	if err != nil {
		return err
	}
	for _, e := range events {
		var body struct {
			Edit
			Subagent
		}
		switch err := e.Decode(&body); {
		case err != nil:
			return err
		case e.Kind == KindSubagent:
			s.Subagents = renew(s.Subagents, body.Subagent, func(a Subagent) string { return a.ID }, len(events))
		case !slices.Contains(s.Files, body.Path):
			s.Files = append(s.Files, body.Path)
			if !body.Outside && packet.Forbids(body.Path) {
				s.Forbidden = append(s.Forbidden, body.Path)
			}
		}
	}
	return nil
}

// Evidence chooses the events whose bodies an export of one packet keeps: its
// own, and the edits, checks and subagents in its worktree while it was out.
func Evidence(p *store.Project, id string) (keep func(record.Event) bool, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		packet, err := Find(tx, p.Place, id)
		if err != nil {
			return err
		}
		events, err := Happened(tx, packet.Worktree, "", packet.Opened.Time, packet.Returned.Time, KindEdit, KindRun, KindCheckout, KindSubagent)
		observed := map[record.Ref]bool{}
		for _, e := range events {
			var run Command
			// A check that was run for another packet is that one's evidence.
			observed[e.Ref] = e.Decode(&run) == nil && (run.Packet == "" || run.Packet == packet.ID)
		}
		keep = func(e record.Event) bool { return e.Subject == packet.ID || observed[e.Ref] }
		return err
	})
	return keep, err
}
