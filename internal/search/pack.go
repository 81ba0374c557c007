package search

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// UsualBudget is in characters.
const UsualBudget = 8000

// shortestLine bounds how many pieces a budget can hold.
const shortestLine = 20

// KindPack records a pack, so that an output can name it.
const KindPack record.Kind = "pack.make"

// MadePack is the body of [KindPack]. It names its items, and does not copy them.
type MadePack struct {
	ID     string   `json:"id"`
	Task   string   `json:"task"`
	Budget int      `json:"budget"`
	Items  []string `json:"items"`
	Events []string `json:"events"` // of the items' revisions
}

// PackView keeps packs by id.
var PackView = &record.View[MadePack]{
	Name: "pack", Kinds: []record.Kind{KindPack},
	Fold:  func(m *MadePack, e record.Event) error { return e.Decode(m) },
	Place: func(m *MadePack) record.Place { return record.Place{Name: m.ID} },
}

// FindPack returns a pack that was recorded.
func FindPack(tx *record.Tx, id string) (*MadePack, error) {
	made, err := PackView.Find(tx, "", id)
	if err == nil && (made == nil || id == "") {
		packs, _ := PackView.Places(tx, record.In("")) // the mistake is still reported, without the help
		near := prose.Suggest(id, prose.Names(packs, func(p record.Placed) string { return p.Name }))
		err = fmt.Errorf("no pack %q is on the record%s; `holdfast context TASK` records one, unless it has --no-touch", id, near)
	}
	return made, err
}

// Pack is the answer to a task.
type Pack struct {
	ID       string      `json:"id"`
	Text     string      `json:"text"`
	Budget   int         `json:"budget"`
	Items    []PackItem  `json:"items"`
	Excluded []Exclusion `json:"excluded"`
	Recorded bool        `json:"recorded"`

	chosen []*facts.Item
}

// PackItem is one fact or passage in a pack.
type PackItem struct {
	ID       string         `json:"id"`
	Kind     facts.Form     `json:"kind"`
	Name     string         `json:"name,omitempty"`
	Text     string         `json:"text"`
	Author   record.Author  `json:"author"`
	Teammate string         `json:"teammate,omitempty"`
	Sources  []facts.Source `json:"sources"`
	Event    string         `json:"event"`
}

// Exclusion is a relevant piece that is not in a pack. It has no text: what is
// not current must not come back this way.
type Exclusion struct {
	ID     string     `json:"id"`
	Kind   facts.Form `json:"kind"`
	Line   int        `json:"line,omitempty"`
	Reason string     `json:"reason"` // a status other than current, "duplicate" or "budget"
}

// BuildPack makes a pack. With touch it records the pack and the use of its facts.
// Where that fails the pack is still returned, beside the error.
func BuildPack(p *store.Project, by record.Author, task string, budget int, touch bool) (pack *Pack, err error) {
	task = mask.Text(strings.TrimSpace(task))
	err = p.Record.Read(func(tx *record.Tx) error {
		items, err := facts.WithHistory(tx, facts.Canon, facts.Fact, facts.Page)
		if err != nil {
			return err
		}
		pieces := facts.Match(items, task)
		err = statement.NewReader(tx).Mark(pieces[:min(len(pieces), max(budget, 0)/shortestLine)])
		pack = fill(pieces, task, budget)
		return err
	})
	if err != nil || !touch {
		return pack, err
	}
	err = p.Record.Write(record.Quick, func(tx *record.Tx) error {
		made := MadePack{ID: pack.ID, Task: prose.Head(task, 2000), Budget: budget}
		for _, it := range pack.chosen {
			made.Items, made.Events = append(made.Items, it.ID), append(made.Events, it.Event)
		}
		known, err := PackView.Find(tx, "", pack.ID)
		if err == nil && known == nil {
			_, err = tx.Append(record.Draft{Kind: KindPack, Author: by, Subject: record.NewSubject('p'), Body: made})
		}
		if err != nil {
			return err
		}
		return facts.Touch(tx, pack.chosen)
	})
	pack.Recorded = err == nil
	return pack, err
}

func fill(pieces []facts.Piece, task string, budget int) *Pack {
	pack := &Pack{Budget: budget, Items: []PackItem{}, Excluded: []Exclusion{}}
	lines := []string{brief.Voice + brief.KeptOpening}
	free, now := budget-utf8.RuneCountInString(lines[0]), time.Now()
	id := sha256.New()
	fmt.Fprintf(id, "%q %d", task, budget)
	for _, piece := range pieces {
		line := piece.Cite()
		reason := string(piece.StatusAt(now))
		switch size := 1 + utf8.RuneCountInString(line); {
		case !piece.Current():
		case slices.ContainsFunc(pack.Items, func(it PackItem) bool {
			return it.Kind != facts.Canon && piece.Form != facts.Canon && it.Text == piece.Part
		}):
			reason = "duplicate"
		case size > free:
			reason = "budget"
		default:
			lines, free = append(lines, line), free-size
			pack.add(piece)
			fmt.Fprintf(id, " %s %d", piece.Event, piece.Line)
			continue
		}
		if out := (Exclusion{piece.ID, piece.Form, piece.Line, reason}); !slices.Contains(pack.Excluded, out) {
			pack.Excluded = append(pack.Excluded, out)
		}
	}
	pack.ID = fmt.Sprintf("pack-%x", id.Sum(nil)[:8])
	if len(pack.Items) > 0 {
		pack.Text = strings.Join(lines, "\n")
	}
	return pack
}

func (p *Pack) add(piece facts.Piece) {
	p.Items = append(p.Items, PackItem{piece.ID, piece.Form, piece.Name(), piece.Part, piece.Author, piece.Teammate, piece.Listed().Sources, piece.Event})
	if !slices.Contains(p.chosen, piece.Item) {
		p.chosen = append(p.chosen, piece.Item)
	}
}
