package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Prompt is the body of [KindPrompt]. The ranges keep what capture made of the
// text when it was said, so that a later version delivers the same words.
type Prompt struct {
	Text string `json:"text"`
	Turn int    `json:"turn"`
	ID   string `json:"id,omitempty"` // the host's, of the turn that it started or came during
	Host string `json:"host,omitempty"`
	Cut  bool   `json:"cut,omitempty"`

	// Question is set on a remark, which starts no turn: it is the model's question, or the call commented on.
	Question string        `json:"question,omitempty"`
	Occasion host.Occasion `json:"occasion,omitempty"`
	Remark   string        `json:"remark,omitempty"` // its id in the transcript

	Routine bool    `json:"routine,omitempty"`
	Weight  int     `json:"weight,omitempty"` // how likely it is to matter later, up to 100
	Held    []Range `json:"held,omitempty"`
	Pasted  []Range `json:"pasted,omitempty"`
	Foreign []Range `json:"foreign,omitempty"` // written by the host or by holdfast
}

// Unnamed is the Question of a remark whose host does not say what it is about.
const Unnamed = "?"

// Range is a stretch of a prompt's text, in bytes.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Slice returns the text of r. An imported record could hold any numbers.
func (p *Prompt) Slice(r Range) string {
	if r.Start < 0 || r.Start > r.End || r.End > len(p.Text) {
		return ""
	}
	return p.Text[r.Start:r.End]
}

// Piece is a stretch of a prompt that a person typed or pasted.
type Piece struct {
	Text   string
	Pasted bool
}

// Pieces gives the prompt in order, without what the host or holdfast put into it.
func (p *Prompt) Pieces() (pieces []Piece) {
	borders := []int{0, len(p.Text)}
	for _, r := range slices.Concat(p.Pasted, p.Foreign) {
		borders = append(borders, r.Start, r.End)
	}
	slices.Sort(borders)
	borders = slices.Compact(borders)
	pasted, foreign := newCover(p.Pasted), newCover(p.Foreign)
	for i := 1; i < len(borders); i++ {
		r := Range{borders[i-1], borders[i]}
		piece := Piece{p.Slice(r), pasted.has(r.Start)}
		switch last := len(pieces) - 1; {
		case piece.Text == "" || foreign.has(r.Start):
		case last >= 0 && pieces[last].Pasted == piece.Pasted:
			pieces[last].Text += piece.Text
		default:
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// cover answers, for rising offsets, whether one of some ranges has them.
type cover []Range

func newCover(ranges []Range) cover {
	return slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
}

func (c *cover) has(offset int) bool {
	for len(*c) > 0 && (*c)[0].End <= offset {
		*c = (*c)[1:]
	}
	return len(*c) > 0 && (*c)[0].Start <= offset
}

// Typed joins the pieces that were not pasted.
func Typed(pieces []Piece) string {
	var typed []string
	for _, piece := range pieces {
		if words := strings.TrimSpace(piece.Text); words != "" && !piece.Pasted {
			typed = append(typed, words)
		}
	}
	return strings.Join(typed, "\n")
}

// Topic is the typed words of a prompt that says something.
func (p *Prompt) Topic() string {
	if p.Routine {
		return ""
	}
	return Typed(p.Pieces())
}

// LastTopic is [Prompt.Topic] of the latest prompt, if that was the user's.
func (s *Session) LastTopic(tx *record.Tx) (string, error) {
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: []record.Kind{KindPrompt}, Newest: 1})
	var p Prompt
	if len(events) > 0 && events[0].Author == record.User {
		err = events[0].Decode(&p)
	}
	return p.Topic(), err
}

// Say records a prompt. Only the user's own count as turns. A remark that is read late may name its turn.
func (s *Session) Say(tx *record.Tx, author record.Author, p Prompt) error {
	p.Turn = cmp.Or(p.Turn, s.Turns)
	if author == record.User && p.Question == "" {
		p.Turn++
	}
	return s.append(tx, KindPrompt, author, p)
}
