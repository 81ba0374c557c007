package web

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/holdfast/holdfast/internal/admin/timeline"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell"
)

// A chart's x is a percentage, so that it fits any window while its text and marks keep their size.
// Steps are evenly spaced: by the clock, a night's pause would take all the room. Its y is in pixels.
const (
	plotTop    = 30
	plotHeight = 120
	laneHeight = 26
	columns    = 90 // at most so many marks in a lane
)

type chart struct {
	Top, Floor         int // of the plot
	Bottom, Depth      int // of the plot and the lanes together
	Height             int
	Rails              []float64
	Lanes              []label // with the scale of the plot
	Turns              []label
	Limit              float64 // its y, or 0 if it is not known
	Curves             []curve
	Guesses            []curve // from a compaction to the first reading after it, which is all that is known
	Marks, Compactions []mark
	Window             struct{ X, Width float64 } // the page of steps that is shown, if there are several
	Dense              bool                       // it scrolls in a narrow window
	Grouped            bool                       // steps share columns
}

type label struct {
	X, Y float64
	Text string
}

// curve is the context use between two compactions, as points of SVG.
type curve struct{ Line, Area string }

type mark struct {
	label
	Shape, Title, Href string
	weight, count      int
}

func round(x float64) float64 { return math.Round(x*100) / 100 }

// plotter lays out one timeline.
type plotter struct {
	chart
	t *sessionView
}

func chartOf(t *sessionView) chart {
	p := plotter{t: t}
	p.Top, p.Floor, p.Grouped = plotTop, plotTop, len(t.Steps) > columns
	p.Dense = len(t.Steps) > columns/2
	if len(t.Readings) > 0 {
		p.Floor += plotHeight
		p.Rails = append(p.Rails, float64(p.Floor))
		p.plotContext()
	}
	p.plotLanes()
	p.plotCompactions()
	if len(t.Shown) < len(t.Steps) {
		p.Window.X = p.edge(t.Shown[0].Number - 1)
		p.Window.Width = max(round(p.edge(t.Shown[len(t.Shown)-1].Number)-p.Window.X), 0.3)
	}
	return p.chart
}

func (p *plotter) link(step int) string {
	if step > len(p.t.Steps) {
		return ""
	}
	return p.t.Link(step, p.t.Steps[step-1].Time)
}

// edge is the x between a step and the next, and middle that of a step.
func (p *plotter) edge(after int) float64 {
	return round(100 * float64(after) / float64(max(len(p.t.Steps), 1)))
}

func (p *plotter) middle(step int) float64 { return round((p.edge(step-1) + p.edge(step)) / 2) }

func (p *plotter) plotContext() {
	limit, most := 0, 0
	for _, r := range p.t.Readings {
		limit, most = cmp.Or(r.Limit, limit), max(most, r.Tokens)
	}
	y := func(n int) float64 { return round(float64(p.Floor) - plotHeight*float64(n)/float64(max(limit, most))) }
	if limit > 0 {
		p.Limit = y(limit)
	}
	scale := cmp.Or(limit, most)
	p.Lanes = append(p.Lanes, label{Y: y(scale), Text: tokens(scale)}, label{Y: plotTop + plotHeight/2, Text: "Context"})

	for _, epoch := range p.t.Epochs() {
		readings := epoch.Readings
		for i, r := range readings {
			if len(p.t.Readings) <= columns/2 || i == len(readings)-1 {
				p.Marks = append(p.Marks, mark{
					label: label{X: p.edge(r.After), Y: y(r.Tokens)}, Shape: "reading",
					Title: tokens(r.Tokens) + " tokens in use", Href: p.link(max(r.After, 1)),
				})
			}
		}
		p.Curves = append(p.Curves, p.curve(readings, y))
		if epoch.Since > 0 {
			p.Guesses = append(p.Guesses, p.curve([]timeline.Reading{{Reading: readings[0].Reading, After: epoch.Since - 1}, readings[0]}, y))
		}
	}
}

func (p *plotter) curve(readings []timeline.Reading, y func(tokens int) float64) curve {
	points := make([]string, len(readings))
	for i, r := range readings {
		points[i] = fmt.Sprint(p.edge(r.After), ",", y(r.Tokens))
	}
	line, from, to := strings.Join(points, " "), p.edge(readings[0].After), p.edge(readings[len(readings)-1].After)
	return curve{line, fmt.Sprintf("%v,%d %s %v,%d", from, p.Floor, line, to, p.Floor)}
}

// markOf says in which lane and how a step is drawn. Of the steps that share a column, the weightiest shows.
func markOf(s timeline.Step) (lane int, m mark) {
	switch {
	case s.Turn > 0:
		return 0, mark{Shape: "prompt", Title: fmt.Sprintf("Turn %d: %s", s.Turn, cmp.Or(s.Text, "erased"))}
	case s.Work.Edits > 0:
		return 1, mark{Shape: "edit", Title: prose.Count(s.Work.Edits, "edit") + ": " + prose.List(s.Work.Files, 3), weight: s.Work.Edits}
	case s.Kind == timeline.Checked:
		m = mark{Shape: string(s.Outcome), Title: string(s.Outcome) + ": " + cmp.Or(s.Text, "erased")}
		if s.Outcome == shell.Failed {
			m.weight = 1
		}
		return 2, m
	case s.Kind == timeline.Stopped && !s.Stop.Passed:
		return 3, mark{Shape: "stop", Title: "Stopped: " + cmp.Or(s.Text, "erased")}
	}
	return 0, mark{}
}

func (p *plotter) plotLanes() {
	lanes := []string{"Prompts", "Edits", "Checks", "Guard stops"}
	y := func(lane int) float64 { return float64(p.Floor + laneHeight*lane + laneHeight/2 + 6) }
	for i, name := range lanes {
		p.Lanes, p.Rails = append(p.Lanes, label{Y: y(i), Text: name}), append(p.Rails, y(i))
	}
	p.Bottom = p.Floor + laneHeight*len(lanes) + 6
	p.Depth, p.Height = p.Bottom-p.Top, p.Bottom+20
	grid := make([][columns]mark, len(lanes))
	for _, s := range p.t.Steps {
		lane, m := markOf(s)
		if m.Shape == "" {
			continue
		}
		column := (s.Number - 1) * columns / len(p.t.Steps)
		m.X, m.Y, m.Href = p.middle(s.Number), y(lane), p.link(s.Number)
		if p.Grouped {
			m.X = round(100 * (float64(column) + 0.5) / columns)
		}
		cell := &grid[lane][column]
		m.count = cell.count + 1
		if cell.count == 0 || m.weight > cell.weight {
			*cell = m
		}
		cell.count = m.count
		if n := len(p.Turns); s.Turn > 0 && (n == 0 || m.X-p.Turns[n-1].X >= 2.5*float64(len(fmt.Sprint("t", s.Turn)))) {
			p.Turns = append(p.Turns, label{m.X, float64(p.Height - 8), fmt.Sprint("t", s.Turn)})
		}
	}
	for _, lane := range grid {
		for _, m := range lane {
			m.Title = prose.Line(m.Title, 120)
			if m.count > 1 {
				m.Title += fmt.Sprintf(" (and %d more)", m.count-1)
			}
			if m.count > 0 {
				p.Marks = append(p.Marks, m)
			}
		}
	}
}

func (p *plotter) plotCompactions() {
	numbered := math.Inf(-1)
	for _, s := range p.t.Compacted() {
		c := s.Compaction
		m := mark{label: label{X: p.edge(s.Number - 1)}, Href: p.link(s.Number), Title: fmt.Sprint("Compaction ", c.Number)}
		for _, share := range c.Tally() {
			m.Title += fmt.Sprintf(", %d %s", share.Turns, share.Verdict)
		}
		if m.X-numbered >= 2.5 {
			m.Text, numbered = fmt.Sprint(c.Number), m.X
		}
		p.Compactions = append(p.Compactions, m)
	}
}
