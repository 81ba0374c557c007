package contradict

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	// These say how firmly something holds, and not what.
	firmness = "you we i must should shall may can will do does always ever use uses prefer add be " + copulas + " " + articles
	// Of each line, a project picks one for one job.
	alternatives = "tabs spaces\nnpm pnpm yarn bun\npip poetry uv pipenv\nsingle double\nmain master trunk develop\n" +
		"postgres postgresql mysql sqlite mongodb\njest vitest mocha\npytest unittest\ncamelcase snake_case kebab-case pascalcase\n" +
		"british american\nenglish german french spanish portuguese russian japanese chinese\ntrue false"
	amount = "#"
)

// A frame is a statement with its side and its picks taken out. Two that have the same words left say one thing, or oppose each other.
type frame struct {
	words  []string
	picks  []string
	denied bool
	limit  bool // it picks an amount, which a ban does too: "never more than 3"
}

func frameOf(g prose.Gist) frame {
	f, ws := frame{denied: g.Forbids()}, strings.Fields(g.Topic())
	for i, w := range ws {
		before, rest := ws[max(i-1, 0)], ws[i+1:]
		switch opposite := oppositeOf(w); {
		case len(f.picks) > 0 && prose.OneOf(w, "not over instead rather") && len(rest) > 0 && len(rest) < 3 && choiceOf(rest[len(rest)-1]) != "":
			return f // "pnpm, not npm"
		case prose.OneOf(w, prose.Negations+" avoid"):
			f.denied = !f.denied
		case opposite != "":
			f.words, f.denied = append(f.words, prose.Stem(opposite)), !f.denied
		case prose.OneOf(w, firmness):
		case prose.Digits(w) > 0 && prose.OneOf(before, "most least than under within"):
			f.words, f.picks, f.limit = append(f.words, amount), append(f.picks, w), true
		case choiceOf(w) != "" && (i > 0 && prose.OneOf(before, firmness+" in on to from with") || i == 0 && (len(rest) == 0 || !prose.OneOf(rest[0], linking))):
			f.words, f.picks = append(f.words, choiceOf(w)), append(f.picks, strings.TrimSuffix(strings.ToLower(strings.Trim(w, "`")), "ql"))
		default:
			f.words = append(f.words, stemmed(w))
		}
	}
	return f
}

// stemmed leaves a flag, a path or a number as it is.
func stemmed(w string) string {
	if strings.Trim(w, "abcdefghijklmnopqrstuvwxyz") != "" || strings.ContainsAny(w, "./-_") {
		return w
	}
	return prose.Stem(w)
}

func oppositeOf(w string) string {
	switch w {
	case "disabled", "disable":
		return "enabled"
	case "forbidden", "banned", "prohibited":
		return "allowed"
	case "optional":
		return "required"
	}
	return ""
}

// choiceOf names the alternatives that a word is one of.
func choiceOf(w string) string {
	for line := range strings.Lines(alternatives) {
		if prose.OneOf(strings.ToLower(strings.Trim(w, "`")), line) {
			first, _, _ := strings.Cut(line, " ")
			return amount + first
		}
	}
	return ""
}

func (f frame) opposes(o frame) bool {
	if len(f.words) == 0 || !slices.Equal(f.words, o.words) {
		return false
	}
	other := 0
	for i := range min(len(f.picks), len(o.picks)) {
		if f.picks[i] != o.picks[i] {
			other++
		}
	}
	if f.denied != o.denied {
		return other == 0
	}
	return other == 1 && (!f.denied || f.limit)
}
