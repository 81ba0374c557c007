package dream

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/harm"
)

// note is one place where something is said.
type note struct {
	candidate.Proposal
	about string // the text with whatever explains it
	bare  string // the text without the lead-ins that may only name a subject
	ban   string // its prohibition, without the details
	Lines []candidate.Line

	topics    []*note // for a line of the index, the notes of the file that it links to
	session   string  // in which the user said it
	passing   bool    // said once, it may have been meant for that session alone
	fired     bool    // it stopped a call
	inherited bool    // the session took it over, so it was not said again

	verdict harm.Verdict
	gist    prose.Gist
}

// rule is the notes that say the same thing.
type rule struct {
	notes []*note // the most harmful wording first
	candidate.Assessment
	recurs bool
}

// What a rule's score gains when the user has had to say it again, or the agent went against it.
const recurrenceGain = 0.15

// gather groups paraphrases, and keeps the rules that are worth a person's look.
func gather(notes []*note, threshold float64) (rules []*rule) {
	for _, n := range notes {
		n.verdict = harm.Judge(n.about)
	}
	notes = slices.DeleteFunc(notes, func(n *note) bool {
		return n.Text == "" || n.session == "" && n.verdict.Score < threshold-recurrenceGain || n.isHint(threshold)
	})
	slices.SortStableFunc(notes, func(a, b *note) int { return int(math.Round(1000 * (b.verdict.Score - a.verdict.Score))) })
	for _, n := range notes {
		n.gist = prose.GistOf(n.Text)
		if i := slices.IndexFunc(rules, func(r *rule) bool { return r.says(n.Text, n.gist) }); i >= 0 {
			rules[i].notes = append(rules[i].notes, n)
		} else {
			rules = append(rules, &rule{notes: []*note{n}})
		}
	}
	return slices.DeleteFunc(rules, func(r *rule) bool {
		r.assess(threshold)
		lasts := slices.ContainsFunc(r.notes, func(n *note) bool { return !n.passing })
		return !r.recurs && (!r.Critical || !lasts)
	})
}

// isHint reports whether a line of the index only summarises the critical rules of its topic file.
func (n *note) isHint(threshold float64) bool {
	var rules []prose.Gist
	for _, topic := range n.topics {
		if topic.verdict.Score >= threshold {
			rules = append(rules, prose.GistOf(topic.about))
		}
	}
	if len(rules) == 0 {
		return false
	}
	// A line may go on to a rule of its own.
	for i, sentence := range strings.Split(strings.ReplaceAll(cmp.Or(n.bare, n.Text), ". ", "; "), "; ") {
		if (i == 0 || harm.Judge(sentence).Score >= threshold) && !prose.GistOf(sentence).Summarises(rules) {
			return false
		}
	}
	return true
}

func (r *rule) says(wording string, gist prose.Gist) bool {
	return slices.ContainsFunc(r.notes, func(n *note) bool { return n.Text == wording || n.gist.Same(gist) })
}

func (r *rule) assess(threshold float64) {
	first := r.notes[0].verdict
	a := candidate.Assessment{Score: first.Score, Harm: string(first.Harm), Reasons: slices.Clone(first.Reasons), Seen: len(r.notes)}
	var sources, sessions []string
	fired := false
	for _, n := range r.notes {
		if !slices.Contains(sources, n.Source) {
			sources = append(sources, n.Source)
		}
		if n.session != "" && !n.inherited && !slices.Contains(sessions, n.session) {
			sessions = append(sessions, n.session)
		}
		a.Lines = append(a.Lines, n.Lines...)
		if n.fired {
			fired, a.Seen = true, a.Seen+1
		}
	}
	if len(sessions) > 1 {
		a.Score, a.Reasons = a.Score+recurrenceGain, append(a.Reasons, fmt.Sprintf("the user said it in %d sessions", len(sessions)))
	}
	if fired {
		a.Score, a.Reasons = a.Score+recurrenceGain, append(a.Reasons, "the agent went against it, and was reminded")
	}
	a.Source, a.Score = strings.Join(sources, ", "), math.Round(100*min(a.Score, 1))/100
	a.Critical = a.Score >= threshold
	r.Assessment, r.recurs = a, fired || len(sessions) > 1
}

// loadedLine is a line of an instruction file, read once.
type loadedLine struct {
	text       string
	gist, bare prose.Gist
}

func readLines(files []InstructionFile) (lines []loadedLine) {
	for _, f := range files {
		for _, b := range blocks(f.Text) {
			said := strings.TrimSpace(b.lead + " " + b.text)
			line := loadedLine{text: said, gist: prose.GistOf(said)}
			if line.bare = line.gist; b.firm != b.lead {
				line.bare = prose.GistOf(b.firm + " " + b.text)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// isLoaded reports whether the instruction files say a note. Under another subject it takes a
// paraphrase, and a whole statement: "Dangerous: `make reset`" is not said by a list of commands.
func (n *note) isLoaded(lines []loadedLine) bool {
	const shortest = 4 // words
	bare, ban, whole := prose.GistOf(n.bare), prose.GistOf(n.ban), len(strings.Fields(n.bare)) >= shortest
	return saidBy(lines, n.Text, n.gist) ||
		slices.ContainsFunc(lines, func(l loadedLine) bool { return whole && bare.Same(l.bare) || ban.Same(l.gist) })
}

func saidBy(lines []loadedLine, wording string, gist prose.Gist) bool {
	promoted, _ := RuleLine(wording) // one that cannot be promoted is not there in that form
	return slices.ContainsFunc(lines, func(l loadedLine) bool { return "- "+l.text == promoted || gist.SaidBy(l.gist) })
}
