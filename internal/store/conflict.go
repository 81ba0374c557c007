package store

import (
	"cmp"
	"maps"
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// Contender is what one event wrote.
type Contender[C any] struct {
	Event   string      `json:"event"`
	Time    record.Time `json:"time"`
	Content C           `json:"content"`
}

// Contenders is the values that a subject had, and that were overwritten unseen.
type Contenders[C any] []Contender[C]

// Overwritten is the set after a write that took the place of old, and had seen some events.
func (s Contenders[C]) Overwritten(old Contender[C], seen []string) Contenders[C] {
	return slices.DeleteFunc(append(slices.Clone(s), old), func(v Contender[C]) bool { return slices.Contains(seen, v.Event) })
}

// Choice is the body of [memory.KindChoose] and [facts.KindChoose], in which a person picks a value.
type Choice struct {
	Event string   `json:"event"`
	Over  []string `json:"over"` // all that they saw

	Truce       // if there is one, no value is picked
	Undone bool `json:"undone,omitempty"` // the truce is taken back
}

// Truce is what a person has said of the things that some words disagree with.
type Truce struct {
	Beside  []string `json:"beside,omitempty"`  // subjects, or events of personal rules, that only seem to disagree
	Instead []string `json:"instead,omitempty"` // events of personal rules, whose words give way in this project
}

// Empty reports whether nothing was said.
func (t Truce) Empty() bool { return len(t.Beside)+len(t.Instead) == 0 }

// Without leaves out what other has.
func (t Truce) Without(other Truce) Truce {
	without := func(ids, gone []string) []string {
		return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(gone, id) })
	}
	return Truce{without(t.Beside, other.Beside), without(t.Instead, other.Instead)}
}

// After is the truce that a choice leaves.
func (t Truce) After(c Choice) Truce {
	if c.Undone {
		return t.Without(c.Truce)
	}
	return Truce{slices.Concat(t.Beside, c.Beside), slices.Concat(t.Instead, c.Instead)}
}

// Choose gives the chosen value and the set after a choice. Of two opposite choices the first stands: ok is false for the second.
func (s Contenders[C]) Choose(current Contender[C], c Choice) (chosen Contender[C], rest Contenders[C], ok bool) {
	all := append(slices.Clone(s), current)
	i := slices.IndexFunc(all, func(v Contender[C]) bool { return v.Event == c.Event })
	if i < 0 {
		return current, s, false
	}
	return all[i], s.Overwritten(current, append(slices.Clone(c.Over), c.Event)), true
}

// Offer is one of a key's values, as a person is shown it.
type Offer struct {
	Event    string        `json:"event"`
	ID       string        `json:"id"` // of the entry or item
	Text     string        `json:"text"`
	Author   record.Author `json:"author"`
	Teammate string        `json:"teammate,omitempty"`
	Time     string        `json:"time"`
	Personal bool          `json:"personal,omitempty"` // it holds in all the person's projects

	Over []string `json:"-"` // the events that it settles
}

// Offers lists a subject's values, the current one first and then the latest. describe gives the fields that lie in the content.
func (s Contenders[C]) Offers(id string, current Contender[C], describe func(C) Offer) (offers []Offer) {
	for _, v := range slices.Backward(append(slices.Clone(s), current)) {
		o := describe(v.Content)
		o.Event, o.ID, o.Time = v.Event, id, v.Time.RFC3339()
		offers = append(offers, o)
	}
	return offers
}

// Conflict is a key that has several values. The first is in force.
type Conflict struct {
	Kind   string  `json:"kind"` // "entry", "canon" or "page"
	Key    string  `json:"key"`
	Values []Offer `json:"values"`

	Personal bool `json:"personal,omitempty"` // it is among the personal rules
	OneOnly  bool `json:"-"`                  // a disagreement whose values are wordings of one statement
}

// UntilChosen ends the mark on what disagrees with something else.
const UntilChosen = ", and the user has yet to choose"

// Contested gives one subject for each name among places that has rivals or several subjects, in order of name.
func Contested(places []record.Placed) (subjects []string) {
	byName := map[string][]record.Placed{}
	for _, p := range places {
		byName[p.Name] = append(byName[p.Name], p)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if same := byName[name]; len(same) > 1 || same[0].Flags&record.HasRivals != 0 {
			subjects = append(subjects, slices.MinFunc(same, func(a, b record.Placed) int { return cmp.Compare(a.Subject, b.Subject) }).Subject)
		}
	}
	return subjects
}

// OfferEvents lists the events of some offers.
func OfferEvents(offers []Offer) (events []string) {
	for _, o := range offers {
		events = append(events, o.Event)
	}
	return events
}

// ConflictAmong finds the conflict in all of one key's values, of which the first is in force. It is nil if they agree or are settled.
func ConflictAmong(tx *record.Tx, kind, key string, offers []Offer) (*Conflict, error) {
	c := &Conflict{Kind: kind, Key: key}
	for i, o := range offers {
		settled := slices.ContainsFunc(offers[:i], func(later Offer) bool { return slices.Contains(later.Over, o.Event) })
		if settled || slices.ContainsFunc(c.Values, func(v Offer) bool { return v.Text == o.Text }) {
			continue
		}
		var err error
		if o.Teammate, err = tx.Attribute(o.Event, &o.Author); err != nil {
			return nil, err
		}
		c.Values = append(c.Values, o)
	}
	if len(c.Values) < 2 {
		return nil, nil
	}
	return c, nil
}
