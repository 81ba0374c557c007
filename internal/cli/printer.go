package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/holdfast/holdfast/internal/text"
)

// printer writes for people. Every argument is made printable, so stored text
// cannot steer the terminal; only a styled value adds escape codes.
type printer struct {
	w        io.Writer
	terminal bool
	colour   bool
	width    int // of the terminal, or 0
	failure  error
}

func newPrinter(w io.Writer) *printer {
	p := &printer{w: w}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = true
		p.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		p.width, _, _ = term.GetSize(int(file.Fd()))
	}
	return p
}

type styled struct{ code, text string }

func bold(s string) styled   { return styled{"1", s} }
func faint(s string) styled  { return styled{"2", s} }
func red(s string) styled    { return styled{"31", s} }
func green(s string) styled  { return styled{"32", s} }
func yellow(s string) styled { return styled{"33", s} }
func plain(s string) styled  { return styled{"", s} }

func (p *printer) render(s styled) string {
	if !p.colour || s.code == "" {
		return text.Printable(s.text)
	}
	return "\x1b[" + s.code + "m" + text.Printable(s.text) + "\x1b[0m"
}

// line prints one line, as Printf would.
func (p *printer) line(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case styled:
			safe[i] = p.render(arg)
		case int, int64, float64:
			safe[i] = arg
		default:
			safe[i] = text.Printable(fmt.Sprint(arg))
		}
	}
	p.write(fmt.Sprintf(format+"\n", safe...))
}

func (p *printer) write(s string) {
	_, err := io.WriteString(p.w, s)
	p.failure = cmp.Or(p.failure, err)
}

func (p *printer) encode(v any) {
	encoder := json.NewEncoder(p.w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	p.failure = cmp.Or(p.failure, encoder.Encode(v))
}

// table aligns all columns but the last, whose further lines are indented under it.
func (p *printer) table(rows [][]styled) {
	const widest = 40 // one long cell must not push the rest off the screen
	var widths []int
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(utf8.RuneCountInString(cell.text), widest))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		indent := 0
		for i, cell := range row[:len(row)-1] {
			line.WriteString(p.render(cell) + strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell.text), 0)+2))
			indent += widths[i] + 2
		}
		line.WriteString(strings.ReplaceAll(p.render(row[len(row)-1]), "\n", "\n"+strings.Repeat(" ", indent)))
		p.write(strings.TrimRight(line.String(), " ") + "\n")
	}
}

// room is the width left for a preview after used columns.
func (p *printer) room(used int) int { return max(cmp.Or(p.width, 160)-used, 30) }
