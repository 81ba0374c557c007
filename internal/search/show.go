package search

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// About says in a few words what a hit is, whose words it has and where they are from.
func (h Hit) About() string {
	var about []string
	if h.Status != store.Current {
		about = append(about, string(h.Status))
	}
	if h.Rung == store.Kept {
		about = append(about, "kept")
	} else if h.unreviewed() {
		about = append(about, "unreviewed")
	}
	name := ""
	if h.Ref != h.ID && h.Kind != Turn {
		name = " [" + prose.Line(h.Ref, 80) + "]"
	}
	day := h.at.Wall().Local().Format(time.DateOnly)
	about = slices.DeleteFunc(slices.Concat(about, []string{h.Whose()}, h.Where(), []string{day, h.Repeats()}), func(s string) bool { return s == "" })
	return cmp.Or(h.noun, string(h.Kind)) + " " + h.ID + name + " (" + strings.Join(about, ", ") + ")"
}

func (h Hit) unreviewed() bool {
	if h.Rung == store.Held {
		return h.Author != record.User && h.Author != record.Teammate
	}
	return h.Kind != Command && h.Kind != Edit && h.Kind != Call
}

// Where lists what is known of a hit's place: the file that it led to editing, its source, and its session and turn.
func (h Hit) Where() (parts []string) {
	if h.Edited != "" {
		parts = append(parts, "led to editing "+prose.Line(h.Edited, 120))
	}
	if h.Kind != Passage && h.Source != "" && (h.Session == "" || !strings.HasPrefix(h.Source, "session ")) {
		parts = append(parts, prose.Line(strings.ReplaceAll(h.Source, "entry [", "from ["), 48))
	}
	if h.Disputed != "" {
		parts = append(parts, prose.Line(h.Disputed, 600))
	}
	if h.Session == "" {
		return parts
	}
	const short = 8 // of a long id, which is what --session needs
	where := "session " + prose.Line(h.Session, 48)
	if uuid := len(h.Session) == 36 && h.Session[short] == '-'; uuid && h.Session[14] == '7' {
		where = "session " + prose.Line(h.Session[:13], 48) // this version begins with the time
	} else if uuid {
		where = "session " + prose.Line(h.Session[:short], 48)
	}
	if h.Title != "" {
		where += " “" + prose.Line(h.Title, 50) + "”"
	}
	if h.Turn != "" && len(h.Turn) <= short {
		where += " " + prose.Line(h.Turn, short)
	}
	return append(parts, where)
}

// Origin is a hit's source, unless that names something by its id.
func (h Hit) Origin() string {
	if slices.Contains([]Kind{Passage, "packet", "signal", "review"}, h.Kind) || strings.HasPrefix(h.Source, "session ") {
		return ""
	}
	return h.Source
}

// Repeats says how often a hit's words were found, if more than once.
func (h Hit) Repeats() string {
	switch {
	case h.Count < 2:
		return ""
	case h.Sessions < 2:
		return prose.Count(h.Count, "time")
	}
	return prose.Count(h.Count, "time") + " in " + prose.Count(h.Sessions, "session")
}

// Whose says whose words a hit has, or is empty where they are nobody's.
func (h Hit) Whose() string {
	switch {
	case h.Teammate != "":
		return "from the " + h.Author.Named(h.Teammate)
	case h.Kind == Turn:
		return "imported, speaker " + prose.Line(h.Speaker, 30)
	case h.Kind == Passage:
		return "a document"
	case h.Kind == Prompt && h.Author != record.User:
		return "not the user's words"
	case h.Pasted:
		return "the user's, with pasted text"
	case h.Author == record.User:
		return "the user's words"
	case h.Author == record.Agent:
		return "an agent's words"
	}
	return ""
}

// Excerpt is the text, or of a long one about size bytes around the most words of the query.
func (h Hit) Excerpt(typed string, size int) string {
	if len(h.Text) <= size || h.Rung != store.Said && len(h.Text) <= 2*size { // half a rule can say the opposite
		return h.Text
	}
	q, best, most := parse(typed), 0, 0.0
	for start := 0; start < len(h.Text); start += size / 4 {
		// Counting in the first three quarters leaves the words some of what follows them.
		if count := q.count(prose.Head(prose.Tail(h.Text, len(h.Text)-start), size*3/4)); count > most {
			best, most = start, count
		}
	}
	rest := prose.Tail(h.Text, max(len(h.Text)-best, size))
	excerpt := prose.Head(rest, size)
	if len(excerpt) < len(rest) {
		excerpt += "…"
	}
	if len(rest) < len(h.Text) {
		excerpt = "…" + excerpt
	}
	return excerpt
}

// ForModel gives hits as short quotations.
func ForModel(hits []Hit, typed string) string {
	if len(hits) == 0 {
		return "Nothing found."
	}
	lines := []string{brief.Voice + brief.FoundOpening}
	for _, h := range hits {
		lines = append(lines, brief.FoundLine(h.About(), h.Excerpt(typed, 400)))
	}
	return strings.Join(lines, "\n")
}
