package review

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Detail is all that a person needs in order to decide on one candidate.
type Detail struct {
	candidate.Listed
	Quotes []Quote  `json:"quotes"`
	Places []string `json:"places"` // where it has yet to be promoted
	Offers []Offer  `json:"offers"` // its guards that are not set

	Plainly string `json:"-"` // its standing, with no id or command
	From    string `json:"-"` // its source, likewise
	Stale   bool   `json:"-"` // an instruction file still has what was reworded or taken back
	Asks    bool   `json:"-"` // it is kept, and was put forward for the instruction files too
}

// Quote is a candidate's evidence: the words as they were found, and some of what stood around them.
type Quote struct {
	Event  string        `json:"event"`
	File   string        `json:"file,omitempty"` // in place of an event: PATH:LINE in a host's memory, as it is now
	Kind   record.Kind   `json:"kind,omitempty"`
	Author record.Author `json:"author,omitempty"`
	Time   record.Time   `json:"time,omitempty"`
	Before string        `json:"before,omitempty"`
	Text   string        `json:"text"` // empty if the event is erased, or is a whole document
	After  string        `json:"after,omitempty"`
}

// Offer is a guard that would enforce a candidate, as [guard.Add] takes it.
type Offer struct {
	forbid.Rule
	Reason string      `json:"reason"`
	Trial  guard.Trial `json:"trial"`
}

// OfferOf is a guard for some words, not yet tried.
func OfferOf(rule forbid.Rule, words string) Offer {
	return Offer{Rule: rule, Reason: prose.Line(words, facts.LineLimit)}
}

// Unset leaves out the guards that are set.
func Unset(rules []forbid.Rule, set []*guard.Guard) []forbid.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule forbid.Rule) bool {
		return slices.ContainsFunc(set, func(g *guard.Guard) bool { return g.Enforces(rule) })
	})
}

// ErrNotOffered refuses a guard that is not among a rule's offers.
var ErrNotOffered = errors.New("that guard is set already, or the rule does not offer it; the overview lists the guards")

// Offers lists for each candidate the guards that would enforce it, set or not. One trial serves them all.
func Offers(p *store.Project, candidates ...candidate.Listed) ([][]Offer, error) {
	var rules []forbid.Rule
	for _, c := range candidates {
		rules = append(rules, c.Guards...)
	}
	trials, err := guard.Try(p, rules...)
	offers := make([][]Offer, len(candidates))
	for i, c := range candidates {
		offers[i] = []Offer{}
		for _, rule := range c.Guards {
			offer := OfferOf(rule, c.Text)
			offer.Trial, trials = trials[0], trials[1:]
			offers[i] = append(offers[i], offer)
		}
	}
	return offers, err
}

// SetOffered sets one of the guards that a candidate offers, with its words as the reason.
func SetOffered(p *store.Project, ref string, rule forbid.Rule) error {
	d, err := Show(p, ref)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(d.Offers, func(offer Offer) bool { return offer.Rule == rule })
	if i < 0 {
		return ErrNotOffered
	}
	_, err = guard.Add(p, rule, d.Offers[i].Reason)
	return err
}

// Show reads one exact version with its evidence.
func Show(p *store.Project, ref string) (d Detail, err error) {
	var set []*guard.Guard
	err = p.Record.Read(func(tx *record.Tx) error {
		c, err := candidate.Exact(tx, ref)
		if err != nil {
			return err
		}
		group, err := candidate.GroupOf(tx, c)
		if err != nil {
			return err
		}
		d = Detail{Listed: group.Listed(), Quotes: []Quote{}}
		d.Places = slices.DeleteFunc(slices.Clone(PlacesFor(c)), func(to string) bool {
			return slices.ContainsFunc(c.Promotions, func(done candidate.Promotion) bool { return done.To == to && stands(p.Place, c, done) })
		})
		if c.Ended() {
			d.Places = []string{}
		} else if c.FilesBehind() {
			d.Places = []string{ToInstructions}
		}
		if d.Standing, err = statement.NewReader(tx).OfCandidate(c); err != nil {
			return err
		}
		if d.Plainly, err = statement.NewPlainReader(tx).OfCandidate(c); err != nil {
			return err
		}
		d.From, d.Stale, d.Asks = plainSource(c), c.FilesBehind(), c.AsksForInstructions() && len(c.Promotions) > 0
		var places []candidate.Evidence
		for _, member := range group {
			places = append(places, member.Evidence...)
		}
		if c.Type != candidate.Page {
			places = places[:min(len(places), quotesShown)]
		}
		for _, evidence := range places {
			q, err := quote(tx, evidence)
			if err != nil {
				return err
			}
			d.Quotes = append(d.Quotes, q)
		}
		if len(c.Evidence) == 0 {
			for source := range strings.SplitSeq(c.Source, ", ") {
				d.Quotes = append(d.Quotes, quoteFromMemory(source, c.Text)...)
			}
		}
		set, err = guard.Active(tx)
		return err
	})
	if err != nil {
		return d, err
	}
	unset := d.Listed
	unset.Guards = Unset(d.Guards, set)
	offers, err := Offers(p, unset)
	d.Offers = offers[0]
	return d, err
}

func plainSource(c *candidate.Candidate) string {
	names := strings.Split(c.Source, ", ")
	for i, name := range names {
		if strings.HasPrefix(name, "session ") {
			names[i] = "a session"
		} else if key, is := strings.CutPrefix(name, "entry ["); is {
			names[i] = "the rule named “" + strings.TrimSuffix(key, "]") + "”"
		}
	}
	return strings.Join(slices.Compact(names), ", ")
}

// quotesShown is how many places are quoted of something that was said again and again.
const quotesShown = 3

// surroundings is how many bytes of a quote stand on each side of the candidate's words.
const surroundings = 160

func quote(tx *record.Tx, evidence candidate.Evidence) (Quote, error) {
	q := Quote{Event: evidence.Event}
	ref, ok := record.ParseID(evidence.Event)
	if !ok {
		return q, nil
	}
	e, found, err := tx.Event(ref)
	if !found || err != nil {
		return q, err
	}
	q.Kind, q.Author, q.Time = e.Kind, e.Author, e.Time
	var body struct{ Text, Value string }
	if err := e.Decode(&body); err != nil {
		return q, err
	}
	if turn := new(history.Turn); e.Kind == history.KindTurn && e.Decode(turn) == nil {
		q.Time = cmp.Or(turn.At, q.Time) // when it was said, not when it was imported
	}
	whole := cmp.Or(body.Text, body.Value)
	if evidence.Start < 0 || evidence.Start >= evidence.End || evidence.End > len(whole) {
		return q, nil
	}
	if e.Kind == memory.KindWrite {
		turn, err := turnOf(tx, e)
		if err != nil {
			return q, err
		}
		if at := strings.Index(turn, whole); at >= 0 {
			return q.of(turn, at+evidence.Start, at+evidence.End), nil
		}
	}
	return q.of(whole, evidence.Start, evidence.End), nil
}

// quoteFromMemory finds a candidate in the memory file that it came from, which is not on the record.
func quoteFromMemory(path, rule string) []Quote {
	const fileLimit = 1 << 20
	if !filepath.IsAbs(path) || !strings.EqualFold(filepath.Ext(path), ".md") {
		return nil
	}
	content, err := prose.ReadFile(path, fileLimit)
	if err != nil {
		return nil // the agent may have removed it since
	}
	content = mask.Text(content)
	start := strings.Index(content, rule)
	if start < 0 {
		return nil
	}
	q := Quote{File: fmt.Sprintf("%s:%d", path, 1+strings.Count(content[:start], "\n"))}
	return []Quote{q.of(content, start, start+len(rule))}
}

// of fills in a range of whole, and its surroundings.
func (q Quote) of(whole string, start, end int) Quote {
	q.Before, q.Text, q.After = whole[:start], whole[start:end], whole[end:]
	if len(q.Before) > surroundings {
		q.Before = prose.Tail(q.Before, surroundings)
		q.Before = "…" + q.Before[strings.IndexAny(q.Before, " \n")+1:]
	}
	if len(q.After) > surroundings {
		q.After = prose.Head(q.After, surroundings)
		if end := strings.LastIndexAny(q.After, " \n"); end >= 0 {
			q.After = q.After[:end]
		}
		q.After += "…"
	}
	return q
}
