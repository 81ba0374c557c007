package hook_test

import (
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/testkit"
)

func importedTurns(p *testkit.Project) string {
	turns, _ := recordedTexts(p, "history.turn")
	return turns
}

// recordedTexts gives the author and text of each event of a kind, by the event's id.
func recordedTexts(p *testkit.Project, kind string) (inOrder string, byID map[string]string) {
	byID = map[string]string{}
	for line := range strings.Lines(p.OK("export")) {
		e := testkit.Decode[struct {
			Origin, Chain, Kind, Author, Body string
			Seq                               int
		}](p.T, line)
		if e.Kind == kind && e.Body != "" {
			said := testkit.Decode[struct{ Text string }](p.T, e.Body).Text
			inOrder, byID[fmt.Sprintf("%s-%.1s%d", e.Origin, e.Chain, e.Seq)] = inOrder+e.Author+": "+said+"\n", said
		}
	}
	return inOrder, byID
}
