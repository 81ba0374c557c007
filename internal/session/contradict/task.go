package contradict

import "strings"

const (
	done   = "done complete completed finished implemented merged shipped landed resolved fixed delivered met ✅ ✓ ✔"
	making = "add added implement write wrote written create created build built"
	// These do not tell one task from another.
	unnamed = done + " " + making + " fix fully successfully already task todo status work feature support"
)

// earlyFinishes finds open tasks that the summary calls done, in the task's own words.
func earlyFinishes(sentences []sentence, open []Task) findings {
	found := make(findings, len(open))
	if len(open) == 0 {
		return found
	}
	byName := map[string][]int{}
	for i, task := range open {
		// A task's purpose and asides are seldom repeated.
		if name := nameOf(split(task.Text).Before("so because ( ;")); name != "" {
			byName[name] = append(byName[name], i)
		}
	}
	for n, s := range sentences {
		if s.words.Has(hedges) || s.words.Has(negations) {
			continue
		}
		for _, claim := range s.claims {
			for _, stretch := range append(clauses(claim), claim, claim[claim.Index(":")+1:]) {
				if s.mode != finished && !saysDone(stretch) {
					continue
				}
				// The task may be followed by where and how it was done, but nothing else may come first.
				for end := range stretch {
					if next := stretch.At(end + 1); next.Text == "" || next.Is("with in using by via across ( —") {
						for _, i := range byName[nameOf(stretch[:end+1])] {
							found.note(i, finding{n, stretch[0].Start, open[i].Says, open[i].Event})
						}
					}
				}
			}
		}
	}
	return found
}

func nameOf(ws words) string { return strings.Join(terms(ws, unnamed), " ") }

// saysDone knows "X is done", "removed X" and "X was removed".
func saysDone(ws words) bool {
	for i, w := range ws {
		pastTense := strings.HasSuffix(w.Text, "ed") || w.Is("wrote written built")
		if w.Is(done) && !ws.At(i-1).Is(articles) || pastTense && (i == 0 || ws[i-1].Is("i we have has been was were : successfully")) {
			return true
		}
	}
	return false
}
