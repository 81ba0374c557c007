package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/record"
)

// Prompt is the body of [KindPrompt]. The ranges keep what capture made of the
// text when it was said, so that a later version delivers the same words.
type Prompt struct {
	Text     string `json:"text"`
	Turn     int    `json:"turn"`
	ID       string `json:"id,omitempty"`
	Host     string `json:"host,omitempty"`
	Question string `json:"question,omitempty"` // set when Text answers the model's dialog
	Cut      bool   `json:"cut,omitempty"`

	Substantive bool    `json:"substantive,omitempty"`
	Held        []Range `json:"held,omitempty"`
	Rest        []Range `json:"rest,omitempty"` // the user's words that no entry holds
	Pasted      []Range `json:"pasted,omitempty"`
	Foreign     []Range `json:"foreign,omitempty"` // written by the host or by holdfast

	Time record.Time `json:"-"`
}

// Range is a stretch of a prompt's text, in bytes.
type Range struct {
	Start  int `json:"start"`
	End    int `json:"end"`
	Weight int `json:"weight,omitempty"` // how rule-like it is, up to 100
}

// Slice returns the text of r. An imported record could hold any numbers.
func (p *Prompt) Slice(r Range) string {
	if r.Start < 0 || r.Start > r.End || r.End > len(p.Text) {
		return ""
	}
	return p.Text[r.Start:r.End]
}

// Typed is the user's own words in a prompt that says something.
func (p *Prompt) Typed() string {
	var words []string
	if p.Substantive {
		for _, r := range slices.Concat(p.Rest, p.Held) {
			words = append(words, p.Slice(r))
		}
	}
	return strings.Join(words, "\n")
}

// LastTyped is [Prompt.Typed] of the latest prompt, if that was the user's.
func (s *Session) LastTyped(tx *record.Tx) (string, error) {
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindPrompt}, Newest: 1})
	var p Prompt
	if len(events) > 0 {
		err = events[0].Decode(&p)
	}
	return p.Typed(), err
}

// Say records a prompt. Only the user's own count as turns.
func (s *Session) Say(tx *record.Tx, author record.Author, p Prompt) error {
	p.Turn = s.Turns
	if author == record.User && p.Question == "" {
		p.Turn++
	}
	return s.append(tx, KindPrompt, author, p)
}

// promptLimit is how far back a brief looks for the user's words.
const promptLimit = 1000

// Prompts returns what the user said on the live branch, inherited turns included, oldest first.
func (s *Session) Prompts(tx *record.Tx) ([]*Prompt, error) {
	lineage, err := s.Lineage(tx)
	if err != nil {
		return nil, err
	}
	var prompts []*Prompt
	var rewound []string
	for _, stretch := range lineage {
		if len(prompts) >= promptLimit {
			break
		}
		rewound = append(rewound, stretch.Rewound...)
		events, err := tx.Events(record.Filter{
			Subject: stretch.Subject, Kinds: []record.Kind{KindPrompt}, Until: stretch.Until, Newest: promptLimit - len(prompts),
		})
		if err != nil {
			return nil, err
		}
		for _, e := range slices.Backward(events) {
			if e.Author != record.User || e.Body == nil {
				continue
			}
			p := &Prompt{Time: e.Time}
			if err := e.Decode(p); err != nil {
				return nil, err
			}
			p.Turn += stretch.Parent.Turns
			if !slices.Contains(rewound, p.ID) {
				prompts = append(prompts, p)
			}
		}
	}
	slices.Reverse(prompts)
	slices.SortStableFunc(prompts, func(a, b *Prompt) int { return cmp.Compare(a.Time, b.Time) }) // two hosts may have taken turns
	return prompts, nil
}

// LastBusy is when the user last said something of substance in s, or in a session that it goes on from.
func (s *Session) LastBusy(tx *record.Tx) (record.Time, error) {
	prompts, err := s.Prompts(tx)
	for _, p := range slices.Backward(prompts) {
		if p.Substantive {
			return p.Time, err
		}
	}
	return 0, err
}
