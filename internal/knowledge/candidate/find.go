package candidate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store/record"
)

// In lists the candidates in some states: state by state, critical rules,
// then the highest score and then the oldest first.
func In(tx *record.Tx, states ...State) (all []*Candidate, err error) {
	for _, state := range states {
		some, err := View.In(tx, string(state), record.All)
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(some, func(a, b *Candidate) int {
			return cmp.Or(cmp.Compare(b.urgency(), a.urgency()), cmp.Compare(a.Time, b.Time))
		})
		all = append(all, some...)
	}
	return all, nil
}

func (c *Candidate) urgency() float64 {
	if c.Assessment.Critical {
		return 1 + c.Score
	}
	return c.Score
}

// Waiting counts the candidates that nobody has looked at.
func Waiting(tx *record.Tx) (int, error) { return View.Count(tx, string(Pending)) }

// Exact finds ID@VERSION, and refuses a version that is not the current one:
// a person decides on the words that they read.
func Exact(tx *record.Tx, ref string) (*Candidate, error) {
	id, number, _ := strings.Cut(ref, "@")
	c, err := View.ByPrefix(tx, id)
	if err != nil {
		return nil, err
	}
	if c == nil || c.State == Erased {
		return nil, fmt.Errorf("review has no %q%s; `holdfast review --list` shows what it has", id, suggest(tx, id))
	}
	if version, err := strconv.Atoi(number); err != nil {
		return nil, fmt.Errorf("name the version that you read, as in %s", c.Ref())
	} else if version != c.Version {
		return nil, fmt.Errorf("version %d is stale or unknown: it is now %s; read that version before you decide", version, c.Ref())
	}
	return c, nil
}

func suggest(tx *record.Tx, id string) string {
	return View.Suggest(tx, id, func(c *Candidate) string {
		if c.State == Erased || c.State == Withdrawn {
			return ""
		}
		return c.Ref()
	})
}

// Listed is a candidate as the JSON output gives it.
type Listed struct {
	ID      string `json:"id"`
	Version int    `json:"version"`
	State   State  `json:"state"`
	Proposal
	Critical   bool          `json:"critical"`
	Harm       string        `json:"harm,omitempty"`
	Guards     []forbid.Rule `json:"guards,omitempty"` // that would enforce it
	Warnings   []string      `json:"warnings"`
	Reviewer   string        `json:"reviewer,omitempty"`
	Reason     string        `json:"reason,omitempty"`
	Promotions []Promotion   `json:"promotions,omitempty"`
	Earlier    []string      `json:"earlier,omitempty"`  // the words of its earlier versions
	Standing   string        `json:"standing,omitempty"` // in plain words

	Times   int      `json:"times"`             // in how many places it was found
	Repeats []Listed `json:"repeats,omitempty"` // in the queue: the candidates that a decision on this one covers
	Around  string   `json:"around,omitempty"`  // in the queue: its words within their turn or passage
}

// Ref is ID@VERSION.
func (l Listed) Ref() string { return fmt.Sprintf("%s@%d", l.ID, l.Version) }

// Listed gives the candidate's public form.
func (c *Candidate) Listed() Listed {
	warnings := append([]string{}, Warnings(strings.TrimSpace(c.Title+"\n"+c.Text))...)
	l := Listed{
		ID: c.ID, Version: c.Version, State: c.State, Proposal: c.Proposal, Critical: c.Assessment.Critical, Harm: c.Assessment.Harm,
		Warnings: warnings, Reviewer: c.Review.Reviewer, Reason: c.Review.Reason, Promotions: c.Promotions, Times: c.times(),
		Earlier: c.Earlier,
	}
	if l.Critical {
		l.Guards = forbid.Offered(capture.Unfold(c.Text))
	} else if c.Type != Page {
		l.Guards = forbid.Named(capture.Unfold(c.Text))
	}
	return l
}

// List gives the public form of each candidate.
func List(candidates []*Candidate) []Listed {
	listed := make([]Listed, len(candidates))
	for i, c := range candidates {
		listed[i] = c.Listed()
	}
	return listed
}
