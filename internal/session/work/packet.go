package work

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a packet. All but [KindAssess] are on the shared chain.
const (
	KindOpen     record.Kind = "packet.open"
	KindDispatch record.Kind = "packet.dispatch"
	KindSignal   record.Kind = "packet.signal"
	KindHold     record.Kind = "packet.hold"
	KindRelease  record.Kind = "packet.release"
	KindReturn   record.Kind = "packet.return"
	KindAssess   record.Kind = "packet.assess"
)

// Order is the body of [KindOpen].
type Order struct {
	Objective string   `json:"objective"`
	Criteria  []string `json:"criteria,omitempty"`
	Forbid    []string `json:"forbid,omitempty"`
	Worktree  string   `json:"worktree"`
}

// Dispatch is the body of [KindDispatch].
type Dispatch struct {
	To string `json:"to"`
}

// SignalKind says what a signal reports.
type SignalKind string

// The kinds of signal.
const (
	Progress SignalKind = "progress"
	Decision SignalKind = "decision"
	Blocker  SignalKind = "blocker"
	Fact     SignalKind = "fact"
)

// Signal is the body of [KindSignal].
type Signal struct {
	Kind    SignalKind `json:"kind"`
	Text    string     `json:"text,omitempty"`
	Key     string     `json:"key,omitempty"`
	Value   string     `json:"value,omitempty"`
	Assumed bool       `json:"assumed"`
	Met     []int      `json:"met,omitempty"` // criteria, counted from 1
}

// Return is the body of [KindReturn].
type Return struct {
	Summary  string   `json:"summary"`
	Met      []int    `json:"met"`
	Evidence []string `json:"evidence,omitempty"`
	Unproven []string `json:"unproven,omitempty"`
	Marked   []string `json:"marked,omitempty"` // the kinds of holdfast's marks
	Claims   []Claim  `json:"claims,omitempty"`
	Failing  bool     `json:"failing,omitempty"` // a check had failed, and had not passed since
}

// Assessment is the body of [KindAssess]: what holdfast saw when the packet came back.
type Assessment struct {
	Marks    []string `json:"marks,omitempty"` // where a claim and the observations part
	Observed []string `json:"observed,omitempty"`
	Grounds  []string `json:"grounds,omitempty"` // the evidence for each of the return's claims
}

// hold is the body of [KindHold].
type hold struct {
	Reason string `json:"reason,omitempty"`
}

// Said says who made a claim, and when.
type Said struct {
	Stamp
	Author   record.Author `json:"author"`
	Teammate string        `json:"-"`
}

// Who is the author as a text shows it.
func (s Said) Who() string { return s.Author.Named(s.Teammate) }

// SaidSignal is a signal on the record.
type SaidSignal struct {
	Signal
	Said
}

// State is where a packet stands.
type State string

// The states.
const (
	Opened     State = "open"
	Dispatched State = "dispatched"
	Held       State = "held"
	Returned   State = "returned"
)

// Packet is one piece of work.
type Packet struct {
	ID string `json:"id"`
	Order
	Opened     Said         `json:"opened"`
	Time       record.Time  `json:"time"`
	To         []string     `json:"to,omitempty"` // each dispatch, in order
	Signals    []SaidSignal `json:"signals,omitempty"`
	Held       bool         `json:"held,omitempty"`
	HoldReason string       `json:"hold_reason,omitempty"`
	Return     Return       `json:"return,omitzero"`
	Returned   Said         `json:"returned,omitzero"`
	Assessment Assessment   `json:"assessment,omitzero"`
}

// State derives the packet's state.
func (p *Packet) State() State {
	switch {
	case p.Returned.Time != 0:
		return Returned
	case p.Held:
		return Held
	case len(p.To) > 0:
		return Dispatched
	}
	return Opened
}

// Met reports whether criterion n, counted from 1, is claimed to be met. A return has the last word.
func (p *Packet) Met(n int) bool {
	if p.State() == Returned {
		return slices.Contains(p.Return.Met, n)
	}
	return slices.ContainsFunc(p.Signals, func(s SaidSignal) bool { return slices.Contains(s.Met, n) })
}

// Split returns the criteria that are claimed to be met, and the others.
func (p *Packet) Split() (met, open []string) {
	for i, criterion := range p.Criteria {
		if p.Met(i + 1) {
			met = append(met, criterion)
		} else {
			open = append(open, criterion)
		}
	}
	return met, open
}

// Current returns the signals without those whose key has a later value.
func (p *Packet) Current() (signals []SaidSignal) {
	for i, s := range p.Signals {
		if !p.superseded(i) {
			signals = append(signals, s)
		}
	}
	return signals
}

func (p *Packet) superseded(signal int) bool {
	key := p.Signals[signal].Key
	return key != "" && slices.ContainsFunc(p.Signals[signal+1:], func(later SaidSignal) bool { return later.Key == key })
}

// The scopes of [PacketView] are these, followed by a worktree.
const (
	openScope     = "open "
	returnedScope = "returned "
	erasedScope   = "erased"
)

// PacketView keeps packets by worktree and by whether they have come back, the latest first.
var PacketView = &record.View[Packet]{
	Name:     "packet",
	Version:  2,
	Kinds:    []record.Kind{KindOpen, KindDispatch, KindSignal, KindHold, KindRelease, KindReturn, KindAssess},
	Fold:     foldPacket,
	Complete: attribute,
	Place: func(p *Packet) record.Place {
		place := record.Place{Scope: openScope + p.Worktree, Rank: int64(p.Time)}
		if p.Objective == "" {
			place.Scope = erasedScope
		} else if p.State() == Returned {
			place.Scope = returnedScope + p.Worktree
		}
		return place
	},
}

func attribute(tx *record.Tx, p *Packet) (err error) {
	claims := []*Said{&p.Opened, &p.Returned}
	for i := range p.Signals {
		claims = append(claims, &p.Signals[i].Said)
	}
	for _, said := range claims {
		if said.Teammate, err = tx.Attribute(said.Event, &said.Author); err != nil {
			return err
		}
	}
	if p.Returned.Teammate != "" {
		p.Assessment = Assessment{}
		for _, kind := range kindsOf(p.Return.Marked) {
			p.Assessment.Marks = append(p.Assessment.Marks, kind+", "+elsewhere)
		}
	}
	return nil
}

func foldPacket(p *Packet, e record.Event) (err error) {
	p.ID, p.Time = e.Subject, e.Time
	said := Said{Stamp: stamp(e), Author: e.Author}
	switch e.Kind {
	case KindOpen:
		p.Opened, err = said, e.Decode(&p.Order)
	case KindDispatch:
		var body Dispatch
		err = e.Decode(&body)
		p.To = append(p.To, body.To)
	case KindSignal:
		var body Signal
		err = e.Decode(&body)
		if e.Body != nil {
			p.Signals = append(p.Signals, SaidSignal{body, said})
		}
	case KindHold, KindRelease:
		var body hold
		err = e.Decode(&body)
		p.Held, p.HoldReason = e.Kind == KindHold, body.Reason
	case KindReturn:
		p.Return, p.Returned = Return{}, said
		err = e.Decode(&p.Return)
	case KindAssess:
		p.Assessment = Assessment{}
		err = e.Decode(&p.Assessment)
	}
	return err
}

// Basis is "checked" or "assumed".
func (s Signal) Basis() string {
	if s.Assumed {
		return "assumed"
	}
	return "checked"
}

// Says is the signal's fact and text on one line.
func (s Signal) Says() string {
	if s.Key == "" {
		return s.Text
	}
	return strings.TrimSuffix(s.Key+" = "+s.Value+"; "+s.Text, "; ")
}
