package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/holdfast/holdfast/internal/prose"
)

// printer writes for people. Every argument is made printable, so stored text
// cannot steer the terminal; only a styled value adds escape codes.
type printer struct {
	w        io.Writer
	terminal bool
	dumb     bool // it knows no escape codes
	colour   bool
	raw      bool // it is in raw mode, where a line feed does not return the cursor
	width    int  // of the terminal, or 0
	failure  error
}

func newPrinter(w io.Writer) *printer {
	p := &printer{w: w}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal, p.dumb = true, os.Getenv("TERM") == "dumb"
		p.colour = os.Getenv("NO_COLOR") == "" && !p.dumb
		p.measure()
	}
	return p
}

// measure reads the terminal's width, which changes with its window.
func (p *printer) measure() {
	if file, ok := p.w.(*os.File); ok && p.terminal {
		p.width, _, _ = term.GetSize(int(file.Fd()))
	}
}

// printable also spells out what only a screen must fear: stray bytes, and the marks that turn a line's direction.
func printable(s string) string {
	s = prose.Printable(strings.ToValidUTF8(s, "\ufffd"))
	for _, mark := range []rune{0x061c, 0x200e, 0x200f} {
		if strings.ContainsRune(s, mark) {
			s = strings.ReplaceAll(s, string(mark), fmt.Sprintf(`\u%04x`, mark))
		}
	}
	return s
}

type styled struct{ code, text string }

func bold(s string) styled   { return styled{"1", s} }
func faint(s string) styled  { return styled{"2", s} }
func red(s string) styled    { return styled{"31", s} }
func green(s string) styled  { return styled{"32", s} }
func yellow(s string) styled { return styled{"33", s} }
func plain(s string) styled  { return styled{"", s} }

func (p *printer) render(s styled) string {
	shown := printable(s.text)
	if p.terminal {
		shown = strings.ReplaceAll(shown, "\t", "    ")
	}
	if !p.colour || s.code == "" {
		return shown
	}
	return "\x1b[" + s.code + "m" + shown + "\x1b[0m"
}

func (p *printer) format(format string, args ...any) string {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case styled:
			safe[i] = p.render(arg)
		case int, int64, float64:
			safe[i] = arg
		default:
			safe[i] = p.render(plain(fmt.Sprint(arg)))
		}
	}
	return fmt.Sprintf(format, safe...)
}

// line prints as Printf would, and ends the line. On a terminal it wraps.
func (p *printer) line(format string, args ...any) { p.hanging("", 0, p.format(format, args...)) }

// verbatim is line without wrapping, for a command that is to be copied.
func (p *printer) verbatim(format string, args ...any) { p.write(p.format(format, args...) + "\n") }

// hanging prints a rendered text after a lead, with every further line under its first.
// A line that wraps goes on under its own indent or bullet, and deeper by extra.
func (p *printer) hanging(lead string, extra int, rendered string) {
	margin := columns(lead)
	for line := range strings.SplitSeq(rendered, "\n") {
		if p.width > 0 {
			indent := len(line) - len(strings.TrimPrefix(strings.TrimLeft(line, " "), "- "))
			line = wrap(line, margin, margin+min(max(indent, extra), (p.width-margin)/2), p.width)
		}
		p.write(lead + line + "\n")
		lead = strings.Repeat(" ", margin)
	}
}

// prompt leaves the cursor after a question.
func (p *printer) prompt(question string) {
	rendered := p.render(bold(question)) + " "
	if p.width > 0 {
		rendered = wrap(rendered, 0, 0, p.width-1)
	}
	p.write(strings.TrimSuffix(rendered, " ") + " ")
}

// labelled prints a value beside its label.
func (p *printer) labelled(label styled, parts ...styled) {
	lead := "  " + p.render(label) + strings.Repeat(" ", max(10-len(label.text), 0)+1)
	p.hanging(lead, 0, strings.Join(prose.Names(parts, p.render), ""))
}

func (p *printer) write(s string) {
	if p.raw {
		s = strings.ReplaceAll(s, "\n", "\r\n")
	}
	_, err := io.WriteString(p.w, s)
	p.failure = cmp.Or(p.failure, err)
}

// encode prints JSON. What printable spells out can only be in a string, where it reads back the same.
func (p *printer) encode(v any) {
	var data strings.Builder
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	p.failure = cmp.Or(p.failure, encoder.Encode(v))
	p.write(printable(data.String()))
}

// jsonLines is where signed lines go. Their bytes count, so only a terminal gets them made printable.
func (p *printer) jsonLines() io.Writer {
	if !p.terminal {
		return p.w
	}
	return &printableLines{to: p}
}

type printableLines struct {
	to      *printer
	pending []byte // a write may end inside a character
}

func (l *printableLines) Write(data []byte) (int, error) {
	l.pending = append(l.pending, data...)
	end := bytes.LastIndexByte(l.pending, '\n') + 1
	l.to.write(printable(string(l.pending[:end])))
	l.pending = l.pending[end:]
	return len(data), l.to.failure
}

// leastRoom is the narrowest column that is worth reading.
const leastRoom = 30

// table aligns all columns but the last, whose further lines are indented under it.
// Where a terminal leaves the last too little room, it goes below the others.
func (p *printer) table(rows [][]styled) {
	const widest = 40 // one long cell must not push the rest off the screen
	cell := func(s styled) string { return strings.ReplaceAll(p.render(s), "\n", " ") }
	var widths []int
	needed := 0
	for _, row := range rows {
		for i, s := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(columns(cell(s)), widest))
		}
		needed = max(needed, min(columns(cell(row[len(row)-1])), leastRoom))
	}
	for _, row := range rows {
		lead := ""
		for i, s := range row[:len(row)-1] {
			lead += cell(s) + strings.Repeat(" ", max(widths[i]-columns(cell(s)), 0)+2)
		}
		switch last := strings.TrimRight(p.render(row[len(row)-1]), " "); {
		case columns(last) == 0:
			p.hanging("", 2, strings.TrimRight(lead, " "))
		case p.width > 0 && lead != "" && columns(lead)+needed > p.width:
			p.hanging("", 2, strings.TrimRight(lead, " "))
			p.hanging("    ", 0, last)
		default:
			p.hanging(lead, 0, last)
		}
	}
}

// room is the width left for a preview in a table's last column, after used columns.
func (p *printer) room(used int) int {
	if left := cmp.Or(p.width, 160) - used; left >= leastRoom {
		return left
	}
	return max(p.width-4, leastRoom)
}
