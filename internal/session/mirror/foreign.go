package mirror

import (
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose/markdown"
)

// foreign returns all that is under our heading for a person's lines, and the
// other lines of a file that are not among ours. Each keeps the headings that
// it stood under, since "Do not" above a line reverses it.
func foreign(found, ours string) string {
	above, below, _ := strings.Cut(found, "\n"+takenHeading+"\n")
	own := ownLines{headings: map[string]bool{}, anywhere: map[string]bool{}, unmet: map[placed]bool{}}
	outline(ours).each(own.learn)

	added, under := outline(above), ""
	added.each(func(s *section) {
		if own.headings[s.title()] {
			under = s.title()
		}
		own.remove(s, under)
	})
	taken := outline(below)
	own.merge(taken, added)
	own.prune(taken)
	return taken.text()
}

// TaskHeading is the section of the state that a new task replaces.
const TaskHeading = "Current Task"

// withOneTask dates a current task that was written by hand, since it will not stay current.
// It takes the place of the one before, if that is on the record as it stands.
func withOneTask(found, recorded string, now time.Time) string {
	const dated = "## Task noted on "
	whole, noted := outline(found), false
	isCurrent := func(s *section) bool { return s.title() == "## "+TaskHeading }
	whole.each(func(s *section) { noted = noted || isCurrent(s) })
	if !noted {
		return found
	}
	whole.each(func(s *section) {
		if isCurrent(s) {
			s.heading = dated + now.Format(time.DateOnly) + "\n"
		}
		s.within = slices.DeleteFunc(s.within, func(inner *section) bool {
			return strings.HasPrefix(inner.title(), dated) && strings.Contains(recorded, inner.text())
		})
	})
	return whole.text()
}

// A section is a heading, the lines up to the next one, and the sections within it. A whole file has no heading.
type section struct {
	heading, body string
	level         int
	within        []*section
}

func (s *section) title() string { return strings.TrimSpace(s.heading) }

func (s *section) text() string {
	var parts []string
	s.each(func(s *section) {
		if part := strings.Trim(s.heading+s.body, "\n"); part != "" {
			parts = append(parts, part)
		}
	})
	return strings.Join(parts, "\n\n")
}

// each visits the sections in the order of the file.
func (s *section) each(visit func(*section)) {
	visit(s)
	for _, inner := range s.within {
		inner.each(visit)
	}
}

func outline(document string) *section {
	document = strings.TrimSuffix(document, "\n") + "\n"
	open, from := []*section{{}}, 0
	for _, h := range headings(document) {
		open[len(open)-1].body, from = document[from:h.Start], h.End
		open = slices.DeleteFunc(open, func(s *section) bool { return s.level >= h.Level })
		s, outer := &section{heading: document[h.Start:h.End], level: h.Level}, open[len(open)-1]
		outer.within, open = append(outer.within, s), append(open, s)
	}
	open[len(open)-1].body = document[from:]
	return open[0]
}

// headings finds those that start a line with #. Dashes that a person types under a line of ours make none.
func headings(document string) (found []markdown.Block) {
	for b := range markdown.Blocks(document) {
		if b.Kind == markdown.Fenced && b.End == len(document) { // a fence that is never closed hides no heading
			return headings(document[:b.Start] + strings.NewReplacer("`", "'", "~", "'").Replace(document[b.Start:]))
		}
		if b.Kind == markdown.Heading && !b.Underlined && len(b.Lines) == 1 && document[b.Start] == '#' {
			found = append(found, b)
		}
	}
	return found
}

// ownLines is what holdfast wrote.
type ownLines struct {
	headings, anywhere map[string]bool
	unmet              map[placed]bool // not yet seen in the file
}

type placed struct{ heading, line string }

func (o ownLines) learn(s *section) {
	o.headings[s.title()] = s.level > 0
	for line := range strings.Lines(s.body) {
		line = strings.TrimSpace(line)
		o.anywhere[line], o.unmet[placed{s.title(), line}] = true, true
	}
}

// remove takes our lines out of a section. Under a person's heading, a line
// like ours is theirs, unless they put that heading into our section above it.
func (o ownLines) remove(s *section, under string) {
	theirs := s.level > 0 && !o.headings[s.title()]
	var kept strings.Builder
	inRun := true
	for line := range strings.Lines(s.body) {
		if here := (placed{under, strings.TrimSpace(line)}); here.line != "" {
			inRun = !o.anywhere[here.line] || theirs && !o.unmet[here]
			delete(o.unmet, here)
		}
		if inRun {
			kept.WriteString(line)
		}
	}
	s.body = kept.String()
}

// merge adds the content of one section to another, and repeats none of our headings.
func (o ownLines) merge(into, from *section) {
	if strings.TrimSpace(from.body) != "" {
		into.body = strings.TrimRight(into.body, "\n") + "\n\n" + strings.TrimLeft(from.body, "\n")
	}
	for _, s := range from.within {
		same := -1
		if o.headings[s.title()] {
			if s.level == 1 { // the file's title is above everything anyway
				o.merge(into, s)
				continue
			}
			same = slices.IndexFunc(into.within, func(other *section) bool { return other.title() == s.title() })
		}
		if same >= 0 {
			o.merge(into.within[same], s)
		} else {
			into.within = append(into.within, s)
		}
	}
	// After a higher heading, a section would become part of it.
	slices.SortStableFunc(into.within, func(a, b *section) int { return b.level - a.level })
}

// prune drops those of our headings that have nothing under them.
func (o ownLines) prune(s *section) {
	s.within = slices.DeleteFunc(s.within, func(inner *section) bool {
		o.prune(inner)
		return o.headings[inner.title()] && strings.TrimSpace(inner.body) == "" && len(inner.within) == 0
	})
}
