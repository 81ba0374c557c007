package test

import (
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAHandWrittenLineKeepsItsHeading(t *testing.T) {
	for file, heading := range map[string]string{"SESSION-STATE.md": "## Current Task\n", "memory/" + today() + ".md": "## Decisions\n"} {
		p := testkit.New(t)
		byHand := func() string {
			p.OK("state", "--write")
			written, events := p.Read(file), p.Status().Events
			p.OK("state", "--write")
			equal(t, "the file after a repeat", p.Read(file), written)
			equal(t, "events after a repeat", p.Status().Events, events)
			_, taken, _ := strings.Cut(written, "## Added by hand\n\n")
			return taken
		}
		const never = "## Do not\n- touch prod\n"
		p.Write(file, heading+"- migrate billing\n\n"+never)
		equal(t, "what is taken in", byHand(), heading+"- migrate billing\n\n"+never)

		p.Write(file, strings.Replace(p.Read(file), heading, heading+"- rotate the logs\n", 1))
		equal(t, "with a later line", byHand(), heading+"- migrate billing\n\n- rotate the logs\n\n"+never)
		if file == "SESSION-STATE.md" {
			testkit.Contains(t, p.OK("resume"), "## Current Task")
		}

		p.Write(file, strings.NewReplacer("- migrate billing\n", "", "- rotate the logs\n", "").Replace(p.Read(file)))
		equal(t, "once both are deleted", byHand(), never)
	}
}
