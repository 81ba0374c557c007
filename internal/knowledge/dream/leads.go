package dream

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/prose/harm"
)

// joinLimit is the most bytes of a rule with its details. Past it, each detail is a note.
const joinLimit = 1000

// A head is a piece that another needs.
type head struct {
	index int
	from  int // where in its text the lead-in starts
}

// withLeads gives each piece the lead-ins that it needs, or makes it a part of the rule that it stands under.
func withLeads(all []piece) []block {
	var outline capture.Outline
	var starts []int // of each piece, as if they stood end to end
	found, heads := make([]block, len(all)), make([][]head, len(all))
	at, explaining := 0, false
	for i, p := range all {
		p.Start, starts, at = at, append(starts, at), at+len(p.Text)+1
		if p.code {
			outline.Skip()
			found[i] = block{text: p.Text, code: true}
			continue
		}
		lead := outline.Next(p.Block)
		if p.Heading > 0 {
			explaining = explains(p.Text + ":")
		}
		if p.Heading > 0 && !p.underlined || isRule(p.Text) {
			continue
		}
		found[i] = block{text: p.Text, lead: lead.Text, firm: lead.Firm, topic: lead.Topic, nested: explaining || p.Item && p.Indent > 1, line: p.line}
		if !explaining {
			heads[i] = headsAt(starts, lead.Spans)
		}
		explaining = explaining || !p.Item && explains(p.Text) && strings.HasSuffix(strings.TrimRight(p.Text, "*_"), ":")
	}
	for i, p := range all {
		for _, h := range heads[i] {
			if above := all[h.index]; isLeadIn(above, h.from) {
				found[h.index].text = strings.TrimSpace(found[h.index].text[:min(h.from, len(found[h.index].text))])
				found[i].nested = found[i].nested && above.Heading > 0
			} else {
				found[i].nested = found[i].nested || above.Item && above.Indent < p.Indent
			}
		}
	}
	absorbDetails(all, heads, found)
	return slices.DeleteFunc(found, func(b block) bool { return b.text == "" })
}

func headsAt(starts []int, spans []capture.Span) (heads []head) {
	for _, s := range spans {
		j, exact := slices.BinarySearch(starts, s.Start)
		if !exact {
			j--
		}
		heads = append(heads, head{j, s.Start - starts[j]})
	}
	return heads
}

// isLeadIn tells "Never:" from an item that is a rule itself, and has its reasons below it.
func isLeadIn(p piece, from int) bool {
	words := strings.TrimRight(p.Text[from:], "*_")
	return !explains(words) && (!p.Item || strings.HasSuffix(words, ":") || !strings.HasSuffix(words, ".") && len(strings.Fields(words)) <= 4)
}

// absorbDetails makes one block of a rule and what stands under it, since each detail would repeat the rule.
func absorbDetails(all []piece, heads [][]head, found []block) {
	details, rules, owners := make([][]int, len(all)), map[head]bool{}, map[int]int{}
	for i, p := range all {
		if len(heads[i]) == 0 || p.Labelled {
			continue
		}
		if p.Forbids() && harm.Judge(p.Text).Harmful() {
			found[i].nested = false
			continue
		}
		h := heads[i][len(heads[i])-1]
		if _, known := rules[h]; !known {
			rules[h] = statesRule(all[h.index], h.from)
		}
		owner, owned := owners[h.index]
		// A heading may only name a subject, and keeps no lead-in of its own.
		if rules[h] && (all[h.index].Heading == 0 || len(heads[i]) == 1 && !found[i].topic) {
			owner, owned = h.index, true
		}
		if owned {
			owners[i], details[owner] = owner, append(details[owner], i)
		}
	}
	for j, below := range slices.Backward(details) {
		if len(below) > 0 {
			absorb(all, found, j, below)
		}
	}
}

// statesRule tells "Never run `terraform destroy`:" from "Never run:" and "Never run these on production:".
func statesRule(p piece, from int) bool {
	return !explains(p.Text) && harm.Judge(p.Text[from:]).Harmful() && !p.Points()
}

// absorb completes a rule that announces its details with them. Those of any other only count toward its score.
func absorb(all []piece, found []block, index int, details []int) {
	p, rule := all[index], &found[index]
	announces := rule.text != p.Text // or it would not have been cut
	var said []string
	var reasons string
	line := p.line
	for _, i := range details {
		words := found[i].text
		if len(words) < len(all[i].Text) { // a lead-in itself
			words = strings.TrimRight(unbold(all[i].Text), ":") + ":"
		}
		if announces && (all[i].Item || !explains(words)) {
			said, line = append(said, strings.TrimRight(words, ".,;")), found[i].line
		} else {
			reasons += "\n" + words
		}
		reasons += found[i].reasons
	}
	whole := p.Text
	if len(said) > 0 {
		whole = strings.TrimRight(unbold(whole), ".: ") + ": " + strings.ReplaceAll(strings.Join(said, "; "), ":; ", ": ")
		if len(whole) > joinLimit {
			return
		}
	}
	rule.text, rule.reasons, rule.line = whole, reasons, line
	if rule.firm == "" && p.Forbids() {
		rule.ban = p.Text
	}
	for _, i := range details {
		found[i].absorbed = true
	}
}

// unbold takes off the marks of a lead-in that is bold as a whole.
func unbold(s string) string {
	if strings.HasPrefix(s, "**") && strings.HasSuffix(strings.TrimSuffix(s, ":"), "**") {
		return strings.ReplaceAll(s, "**", "")
	}
	return s
}
