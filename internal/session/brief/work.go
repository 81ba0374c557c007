package brief

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/session/contradict"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	workLead     = "Work "
	seenLead     = "Seen: "
	keyFilesLead = "Edited, latest first: "

	// pathsRoom is the length past which the edited files are grouped by folder.
	pathsRoom = 800

	// progressShown is how many progress reports come back. Facts, decisions and blockers all do.
	progressShown = 5
)

func (b *Brief) addContradictions(found []contradict.Contradiction) {
	for i, c := range found {
		b.add([]item{{section: contradictions, order: i, text: fmt.Sprintf("- the summary says %s; the record has %s (event %s)",
			Quote(c.Claim), inline(c.Record), inline(c.Event))}})
	}
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, s := range texts {
		quoted[i] = Quote(s)
	}
	return strings.Join(quoted, ", ")
}

// labelled is " Label: list." or, for an empty list, nothing.
func labelled(label, list string) string {
	if list == "" {
		return ""
	}
	return " " + label + ": " + list + "."
}

func packetLine(p *work.Packet) string {
	standing := "by the " + inline(p.Opened.Who())
	switch p.State() {
	case work.Held:
		standing += ", put on hold by a person"
		if p.HoldReason != "" {
			standing += ": " + Quote(p.HoldReason)
		}
	case work.Dispatched:
		standing += ", dispatched to " + Quote(p.To[len(p.To)-1])
	case work.Returned:
		standing += ", " + p.Badge().Text
	case work.Opened:
	}
	met, open := p.Split()
	return fmt.Sprintf("%s%s %s (%s).", workLead, p.ID, Quote(p.Objective), standing) +
		labelled("Claimed met", quoteAll(met)) + labelled("Open", quoteAll(open)) + labelled("Forbidden", inline(strings.Join(p.Forbid, ", ")))
}

func signalLine(s work.SaidSignal) string {
	line := fmt.Sprintf("- %s %s (%s):", s.Basis(), inline(string(s.Kind)), inline(s.Who()))
	if s.Key != "" {
		line += " " + Quote(s.Key+" = "+s.Value)
	}
	if s.Text != "" && s.Text != s.Key && s.Text != s.Value {
		line += " " + Quote(s.Text)
	}
	return line
}

// addPacket shows the signals in order, and gives room to the latest first.
func (b *Brief) addPacket(p *work.Packet, progress int) {
	b.packets++
	base := len(b.items) * 10_000
	add := func(order int, line string) {
		b.add([]item{{section: packets, order: base + order, text: line, name: "work " + p.ID}})
	}
	add(0, packetLine(p))
	signals := p.Current()
	if p.State() == work.Returned {
		add(len(signals)+1, fmt.Sprintf("- returned (%s): %s.%s%s", inline(p.Returned.Who()), Quote(p.Return.Summary),
			labelled("Evidence given", quoteAll(p.Return.Evidence)), labelled("Unproven", quoteAll(p.Return.Unproven))))
		for i, mark := range p.Assessment.Marks {
			add(len(signals)+2+i, "- holdfast marked this return: "+inline(mark))
		}
	}
	for i, s := range slices.Backward(signals) {
		if s.Kind == work.Progress && s.Key == "" {
			if progress--; progress < 0 || s.Text == "" {
				continue
			}
		}
		add(1+i, signalLine(s))
	}
}

// addClaims says what was found of each claim of the packet that was added last.
func (b *Brief) addClaims(p *work.Packet) {
	base := len(b.items) * 10_000
	for i, c := range p.Claims() {
		line := fmt.Sprintf("- %s %s: %s", c.Finding, Quote(c.Text), inline(c.Evidence))
		b.add([]item{{section: packets, order: base + i, text: line, name: "work " + p.ID}})
	}
}

func (b *Brief) addWork(state work.Standing) {
	for _, p := range state.Open {
		b.addPacket(p, progressShown)
	}
	b.addAgenda(state)
	b.addObserved(state)
	for _, p := range state.Returned {
		b.addPacket(p, 0)
	}
}

func (b *Brief) addObserved(state work.Standing) {
	for i, line := range state.Lines() {
		b.add([]item{{section: observed, order: i, text: seenLead + inline(line) + "."}})
	}
}

func (b *Brief) addForbidden(tx *record.Tx, place store.Place) error {
	open, err := work.Unreturned(tx, place)
	for i, p := range open {
		if len(p.Forbid) > 0 {
			b.packets++
			line := fmt.Sprintf("%s%s (by the %s).%s", workLead, p.ID, inline(p.Opened.Who()), labelled("Forbidden", inline(strings.Join(p.Forbid, ", "))))
			b.add([]item{{section: packets, order: i, text: line}})
		}
	}
	return err
}

func (b *Brief) addKeyFiles(files []work.Touch) {
	var paths []string
	for _, f := range slices.Backward(files) {
		paths = append(paths, inline(f.Path))
	}
	list := strings.Join(paths, ", ")
	if len(list) > pathsRoom {
		list = byFolder(paths)
	}
	if list != "" {
		b.add([]item{{section: keyFiles, text: keyFilesLead + list, name: "edited files"}})
	}
}

// byFolder names each folder once: `billing/{seats.go, invoice.go}, README.md`.
func byFolder(paths []string) string {
	var folders []string
	names := map[string][]string{}
	for _, p := range paths {
		folder, name := path.Split(p)
		if names[folder] == nil {
			folders = append(folders, folder)
		}
		names[folder] = append(names[folder], name)
	}
	for i, folder := range folders {
		list := strings.Join(names[folder], ", ")
		if folder != "" && len(names[folder]) > 1 {
			list = "{" + list + "}"
		}
		folders[i] += list
	}
	return strings.Join(folders, ", ")
}
