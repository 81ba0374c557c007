package contradict

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	articles   = "the a an our its their der die das el la le"
	copulas    = "is are remains stays : = ist sind es est"
	negations  = prose.Negations + " without instead rather unable"
	joints     = "and , ( ) — which"
	conditions = "if once when whenever unless until whether"
	// What follows one of these is planned, wanted, possible or reported.
	unreal = "will would should shall must may might could can need needs needed want wants wanted plan plans going goal aim " +
		"ensure ensuring sure hope expect expects try trying tried consider considered proposed suggested recommended " +
		"ask asked requested said says claimed thought assumed maybe perhaps probably likely please let next example e.g " +
		"expected waiting verify verifying confirm getting making requires why how"
	// A clause with one of these is about an earlier state.
	former = "previously originally initially formerly earlier before old former previous prior original first temporarily yesterday"
	// A sentence that opens with one of these is an order.
	orders = "add implement fix write create make get run rerun re-run check update upgrade bump change switch move migrate " +
		"remove delete set keep use see investigate finish"
	// These take back a part of what their sentence says.
	hedges = "partial partially partly mostly most some half almost nearly except apart besides excluding remaining rest other " +
		"pending progress started being incomplete blocked deferred reverted stub stubbed only alone isolation"
)

// A sentence is one of the summary's, or a line that is less than that.
type sentence struct {
	text   string
	mode   mode
	words  words   // all but quotations
	claims []words // the stretches that say how things are now
}

// longestSentence bounds the work on what is not prose.
const longestSentence = 200

func parse(text string, m mode) sentence {
	ws := split(strings.TrimRight(text, ".!:"))
	s := sentence{text: text, mode: m, words: joinNoFailure(unquoted(ws[:min(len(ws), longestSentence)]))}
	if last := s.words.Cut("( ) : —"); m != history && len(last) > 1 && len(last[len(last)-1]) == 1 && last[len(last)-1].Has(done) {
		s.mode = finished // "Add the guide (done)"
	}
	if s.mode == planned || s.mode == history || s.words.Has("?") {
		return s
	}
	for _, part := range s.words.Cut("; but however although though while whereas because since so then") {
		if claim := asserted(part, s.mode); len(claim) > 0 {
			s.claims = append(s.claims, claim)
		}
	}
	return s
}

// clauses cuts a claim into its smallest statements, less what they deny.
func clauses(claim words) (all []words) {
	for _, clause := range claim.Cut(joints) {
		all = append(all, clause.Before(negations))
	}
	return all
}

// asserted returns what a part of a sentence states about the present.
func asserted(part words, m mode) (claim words) {
	if part.Has(conditions) {
		return nil
	}
	if m == binding {
		part = slices.DeleteFunc(slices.Clone(part), func(w word) bool { return w.Is("must should always") })
	}
	for len(part) > 0 {
		end := min(len(part.Before(joints))+1, len(part))
		clause := part[:end].Before("after")
		if unrealFrom(clause, m, len(claim) == 0) {
			break // and so is all that is joined to it
		}
		if !past(clause) {
			claim = append(claim, clause...)
			if len(clause) < end && part[end-1].Is(joints) {
				claim = append(claim, part[end-1])
			}
		}
		part = part[end:]
	}
	return claim
}

// unrealFrom reports a clause that begins a plan, an order or a tale.
func unrealFrom(clause words, m mode, opening bool) bool {
	for i, w := range clause {
		before := clause.At(i - 1)
		order := m == plain && w.Is(orders) && (i == 0 && opening || before.Is(": to"))
		if order || w.Is(unreal) && !before.Is("as") || w.Is(former) && i == 0 {
			return true
		}
	}
	return false
}

// past tells "it was 5" from "it was raised to 5", which reports the result.
func past(clause words) bool {
	i := clause.Index("was were had war")
	if i >= 0 && clause.At(i+1).Is("not never") && clause.At(i+2).Is("touched changed modified edited") {
		i++
	}
	return clause.Has(former) || i >= 0 && !strings.HasSuffix(clause.At(i+1).Text, "ed") && !clause.At(i+1).Is("left made")
}

// unquoted drops speech. A single word in quotes is a value.
func unquoted(ws words) (kept words) {
	for i := 0; i < len(ws); i++ {
		if !ws[i].Is(`"`) {
			kept = append(kept, ws[i])
			continue
		}
		quoted := ws[i+1:].Before(`"`)
		if i += len(quoted) + 1; len(quoted) == 1 {
			quoted[0].Literal = true
			kept = append(kept, quoted[0])
		}
	}
	return kept
}

// joinNoFailure reads "no failures" as "clean", and "no failing tests" as "tests clean".
func joinNoFailure(ws words) (joined words) {
	const faults = "failed failing failures errors warnings issues problems"
	for i := 0; i < len(ws); i++ {
		w := ws[i]
		if gap := ws[i+1 : min(i+3, len(ws))].Index(faults); gap >= 0 && w.Is("no 0 zero without") {
			joined = append(joined, ws[i+1:i+1+gap]...)
			w.Text, w.Raw, i = "clean", "clean", i+1+gap
			if ws.At(i + 1).Is("tests") {
				joined, i = append(joined, ws[i+1]), i+1
			}
		}
		joined = append(joined, w)
	}
	return joined
}
