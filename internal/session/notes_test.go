package session_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

func today() string { return time.Now().UTC().Format(time.DateOnly) }

func TestAHandWrittenLineKeepsItsHeading(t *testing.T) {
	t.Parallel()
	for file, heading := range map[string]string{"SESSION-STATE.md": "## Immediate Context\n", "memory/" + today() + ".md": "## Decisions\n"} {
		p := testkit.New(t)
		byHand := func() string {
			p.OK("state", "--write")
			written, events := p.Read(file), p.Status().Events
			p.OK("state", "--write")
			testkit.Equal(t, "the file after a repeat", p.Read(file), written)
			testkit.Equal(t, "events after a repeat", p.Status().Events, events)
			_, taken, _ := strings.Cut(written, "## Added by hand\n\n")
			return taken
		}
		const never = "## Do not\n- touch prod\n"
		p.Write(file, heading+"- migrate billing\n\n"+never)
		testkit.Equal(t, "what is taken in", byHand(), heading+"- migrate billing\n\n"+never)

		p.Write(file, strings.Replace(p.Read(file), heading, heading+"- rotate the logs\n", 1))
		testkit.Equal(t, "with a later line", byHand(), heading+"- migrate billing\n\n- rotate the logs\n\n"+never)
		if file == "SESSION-STATE.md" {
			testkit.Contains(t, p.OK("resume"), "## Immediate Context")
		}

		p.Write(file, strings.NewReplacer("- migrate billing\n", "", "- rotate the logs\n", "").Replace(p.Read(file)))
		testkit.Equal(t, "once both are deleted", byHand(), never)
	}
}
