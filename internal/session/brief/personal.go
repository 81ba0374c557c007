package brief

import (
	"strings"

	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// everywhere stands in the line of a personal rule where others have their turn.
const everywhere = string(memory.Everywhere)

const (
	personalLead = "- " + everywhere + " "
	personalStub = personalLead + "(a personal rule, not recorded here) "
)

// withPersonal starts the brief of a boundary.
func withPersonal(tx *record.Tx, here []*memory.Entry) *Brief {
	b := &Brief{opening: briefOpening}
	b.entries, b.Fault = memory.WithPersonal(tx, here)
	return b
}

// ForRecord is a brief as a project's record may keep it: each personal rule is only an id.
func ForRecord(tx *record.Tx, text string) string {
	if !strings.Contains(text, "\n"+personalLead) {
		return text
	}
	rules, _ := memory.Personal(tx) // then it has no id
	var lines []string
	within := false
	for line := range strings.SplitSeq(text, "\n") {
		if within && strings.HasPrefix(line, continuation) {
			continue
		}
		if within = strings.HasPrefix(line, personalLead); within {
			line = stubFor(rules, line)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// stubFor keeps the mark after a rule, which quotes no personal one.
func stubFor(rules []*memory.Entry, line string) string {
	for _, e := range rules {
		if mark, marked := strings.CutPrefix(line, entryLine(e)); marked {
			return personalStub + e.ID + mark
		} else if strings.HasPrefix(entryLine(e), line) {
			return personalStub + e.ID
		}
	}
	return personalStub
}

// FromRecord is the reverse of [ForRecord]. It is not whole if one of the rules is gone.
func FromRecord(tx *record.Tx, text string) (_ string, whole bool) {
	if !strings.Contains(text, personalStub) {
		return text, true
	}
	rules, _ := memory.Personal(tx) // then it is not whole
	for _, e := range rules {
		text = strings.Replace(text, "\n"+personalStub+e.ID, "\n"+entryLine(e), 1)
	}
	return text, !strings.Contains(text, "\n"+personalStub)
}
