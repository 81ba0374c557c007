// Package notes renders the session state and the daily notes. Both are views
// of the record, which a setting also keeps as files.
package notes

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
)

// section is a heading and its list.
type section struct {
	heading string
	items   []string
}

func (s *section) add(format string, args ...any) {
	s.items = append(s.items, fmt.Sprintf(format, args...))
}

// page renders Markdown. Further lines of an item are quoted under it, so stored text cannot start a section.
func page(title string, sections ...section) string {
	var b strings.Builder
	b.WriteString("# " + title + "\n")
	for _, s := range sections {
		b.WriteString("\n## " + s.heading + "\n\n")
		if len(s.items) == 0 {
			b.WriteString("None.\n")
		}
		for _, item := range s.items {
			b.WriteString("- " + strings.ReplaceAll(prose.Printable(item), "\n", "\n  > ") + "\n")
		}
	}
	return b.String()
}

func (s *section) addEntry(e *memory.Entry) {
	author := e.Author.Named(e.Teammate)
	if e.Unreviewed() {
		author += ", unreviewed"
	}
	if e.Question != "" {
		author += ", asked " + e.Question
	}
	s.add("%s [%s] (%s): %s", e.Type, e.Key, author, e.Value)
}

func (s *section) addSignal(p *work.Packet, signal work.SaidSignal) {
	if said := signal.Says(); said != "" {
		s.add("%s %s in work %s (%s): %s", signal.Basis(), signal.Kind, p.ID, signal.Who(), said)
	}
}

func (s *section) addPacket(p *work.Packet) {
	line := fmt.Sprintf("Work %s (%s): %s", p.ID, p.State(), p.Objective)
	if _, open := p.Split(); len(open) > 0 {
		line += ". Open: " + strings.Join(open, "; ")
	}
	if len(p.Forbid) > 0 {
		line += ". Forbidden: " + strings.Join(p.Forbid, ", ")
	}
	s.add("%s", line)
}
