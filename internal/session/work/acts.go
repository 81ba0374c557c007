package work

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// textLimit is how many characters one step may add to a packet, so that a brief can deliver it whole.
const textLimit = 8000

// Desk is where one author works on a worktree's packets.
type Desk struct {
	*store.Project
	Author record.Author
}

func checkTexts(required, name string, more ...string) error {
	all := required + strings.Join(more, "")
	switch length := utf8.RuneCountInString(all); {
	case strings.TrimSpace(required) == "":
		return fmt.Errorf("the %s is empty; say it in a few words", name)
	case !utf8.ValidString(all):
		return errors.New("the text is not valid UTF-8; convert it first")
	case length > textLimit:
		return fmt.Errorf("the texts have %d characters and the limit is %d; nothing was saved, so shorten them", length, textLimit)
	}
	return nil
}

// Open starts a packet in this worktree.
func (d Desk) Open(order Order) (packet *Packet, err error) {
	if err := checkTexts(order.Objective, "objective", slices.Concat(order.Criteria, order.Forbid)...); err != nil {
		return nil, err
	}
	for _, criterion := range order.Criteria {
		if err := checkTexts(criterion, "criterion"); err != nil {
			return nil, err
		}
	}
	for i, pattern := range order.Forbid {
		order.Forbid[i] = strings.TrimPrefix(disk.FromFolder(d.Folder, pattern), d.Root+"/")
		if err := disk.CheckGlob(order.Forbid[i]); err != nil {
			return nil, err
		}
	}
	order.Worktree = d.Worktree
	before := takeBaseline(d.Place, order.Forbid)
	err = d.Record.Write(record.Durable, func(tx *record.Tx) error {
		packet = &Packet{ID: record.NewSubject('w')}
		if err := d.append(tx, packet, KindOpen, order); err != nil || before.Trees == nil && before.Outset == nil {
			return err
		}
		return d.append(tx, packet, KindAssess, before)
	})
	return packet, err
}

func (d Desk) append(tx *record.Tx, packet *Packet, kind record.Kind, body any) error {
	draft := record.Draft{Chain: record.Shared, Kind: kind, Author: d.Author, Subject: packet.ID, Body: body}
	if kind == KindAssess { // what is observed stays on this machine
		draft.Chain, draft.Author = record.Private, record.Observed
	}
	e, err := tx.Append(draft)
	if err != nil {
		return err
	}
	return foldPacket(packet, e)
}

// allows refuses a wrong transition.
func (p *Packet) allows(kind record.Kind) error {
	switch state := p.State(); {
	case state == Returned:
		return fmt.Errorf("packet %s was already returned, and is closed; open a new one for further work", p.ID)
	case kind == KindRelease && state != Held:
		return fmt.Errorf("packet %s is %s, not on hold, so there is nothing to release", p.ID, state)
	case kind != KindRelease && state == Held:
		return fmt.Errorf("packet %s is on hold (%s); only a person can release it, with `holdfast work release %[1]s`",
			p.ID, cmp.Or(p.HoldReason, "no reason given"))
	}
	return nil
}

// ready finds a packet that allows a step, without taking the write lock.
func (d Desk) ready(id string, kind record.Kind) (packet *Packet, err error) {
	err = d.Record.Read(func(tx *record.Tx) error {
		if packet, err = Find(tx, d.Place, id); err != nil {
			return err
		}
		return packet.allows(kind)
	})
	return packet, err
}

// step appends to a packet if, under the lock, it still allows that.
func (d Desk) step(packet *Packet, kind record.Kind, body any, then ...Assessment) (_ *Packet, err error) {
	err = d.Record.Write(record.Durable, func(tx *record.Tx) error {
		if packet, err = Find(tx, d.Place, packet.ID); err == nil {
			err = packet.allows(kind)
		}
		if err == nil {
			err = d.append(tx, packet, kind, body)
		}
		for _, assessment := range then {
			err = cmp.Or(err, d.append(tx, packet, KindAssess, assessment))
		}
		return err
	})
	return packet, err
}

func (d Desk) simpleStep(id string, kind record.Kind, body any) (*Packet, error) {
	packet, err := d.ready(id, kind)
	if err != nil {
		return nil, err
	}
	return d.step(packet, kind, body)
}

// Dispatch hands a packet to an agent, a host or a person. It can be handed on.
func (d Desk) Dispatch(id, to string) (*Packet, error) {
	if err := checkTexts(to, "recipient"); err != nil {
		return nil, err
	}
	return d.simpleStep(id, KindDispatch, Dispatch{to})
}

// Hold stops all steps on a packet until a person releases it.
func (d Desk) Hold(id, reason string) (*Packet, error) {
	return d.simpleStep(id, KindHold, hold{reason})
}

// Release undoes [Desk.Hold].
func (d Desk) Release(id string) (*Packet, error) { return d.simpleStep(id, KindRelease, hold{}) }

// SignalKinds lists the kinds of signal.
func SignalKinds() []string {
	return []string{string(Progress), string(Decision), string(Blocker), string(Fact)}
}

// Signal reports on a packet. met names criteria by number or by their text.
func (d Desk) Signal(id string, s Signal, met []string) (*Packet, error) {
	if s.Key = strings.TrimSpace(s.Key); (s.Key == "") != (s.Value == "") {
		return nil, errors.New("a keyed fact needs both a key and a value")
	}
	if s.Key != "" {
		s.Kind, s.Value = cmp.Or(s.Kind, Fact), mask.Value(s.Key, s.Value)
	}
	if s.Kind = cmp.Or(s.Kind, Progress); !slices.Contains(SignalKinds(), string(s.Kind)) {
		return nil, fmt.Errorf("unknown kind of signal %q%s; use progress, decision, blocker or fact", s.Kind, prose.Suggest(string(s.Kind), SignalKinds()))
	}
	if err := checkTexts(s.Text+s.Key+strings.Join(met, ""), "signal", s.Value); err != nil {
		return nil, err
	}
	packet, err := d.ready(id, KindSignal)
	if err != nil {
		return nil, err
	}
	if s.Met, err = packet.numbers(met); err != nil {
		return nil, err
	}
	return d.step(packet, KindSignal, s)
}

// Return closes a packet, and sets holdfast's own observations beside its
// claims. With no met, it claims every criterion that is not named as unproven.
func (d Desk) Return(id string, r Return, met []string) (*Packet, error) {
	if err := checkTexts(r.Summary, "summary", slices.Concat(r.Evidence, r.Unproven)...); err != nil {
		return nil, err
	}
	packet, err := d.ready(id, KindReturn)
	if err != nil {
		return nil, err
	}
	named, err := packet.numbers(met)
	if err != nil {
		return nil, err
	}
	r.Met = []int{}
	unproven := map[int]bool{}
	for i, name := range r.Unproven {
		if n := packet.doubted(name); n > 0 {
			unproven[n] = true
			if _, err := strconv.Atoi(name); err == nil {
				r.Unproven[i] = packet.Criteria[n-1]
			}
		}
	}
	for n := 1; n <= len(packet.Criteria); n++ {
		if !unproven[n] && (len(met) == 0 || slices.Contains(named, n) || packet.Met(n)) {
			r.Met = append(r.Met, n)
		}
	}
	var assessment Assessment
	err = d.Record.Read(func(tx *record.Tx) error {
		assessment, err = assess(tx, d.Place, packet, &r)
		return err
	})
	if err != nil {
		return nil, err
	}
	r.Marked = kindsOf(assessment.Marks)
	return d.step(packet, KindReturn, r, assessment)
}

// number finds a criterion by its number or its text. It is 0 unless exactly one fits.
func (p *Packet) number(name string) (found int) {
	if n, err := strconv.Atoi(name); err == nil && 1 <= n && n <= len(p.Criteria) {
		return n
	}
	name, fits := strings.ToLower(strings.TrimSpace(name)), 0
	for i, criterion := range p.Criteria {
		criterion = strings.ToLower(criterion)
		if criterion == name {
			return i + 1
		}
		if len(name) > 1 && (strings.Contains(criterion, name) || strings.Contains(name, criterion)) {
			found, fits = i+1, fits+1
		}
	}
	if fits != 1 {
		return 0
	}
	return found
}

// doubted finds the criterion that is called unproven, or 0. A doubt that is narrower
// than a criterion, "the tests pass on Windows", stands beside it. A reason may follow.
func (p *Packet) doubted(name string) int {
	n := p.number(name)
	if _, err := strconv.Atoi(name); err == nil || n == 0 || strings.Contains(strings.ToLower(p.Criteria[n-1]), strings.ToLower(strings.TrimSpace(name))) {
		return n
	}
	asked := prose.ContentTerms(p.Criteria[n-1])
	for _, w := range prose.Split(name).Before(": ( , ; - — because since") {
		if !w.Is("whether if that") && slices.ContainsFunc(prose.ContentTerms(w.Raw), func(term string) bool { return !slices.Contains(asked, term) }) {
			return 0
		}
	}
	return n
}

func (p *Packet) numbers(names []string) (numbers []int, err error) {
	for _, name := range names {
		n := p.number(name)
		if n == 0 {
			return nil, fmt.Errorf("%q does not name one criterion of packet %s; give its number or text from %q", name, p.ID, p.Criteria)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}
