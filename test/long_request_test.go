package test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

func TestALongRequestIsNotCutBetweenAListAndItsLeadIn(t *testing.T) {
	var prompt strings.Builder
	for i := range 150 {
		fmt.Fprintf(&prompt, "Add the column number %d to the export endpoint. ", i)
	}
	prompt.WriteString("\n\nThese are the things that did not help last time:\n")
	for i := range 38 {
		fmt.Fprintf(&prompt, "- restart the worker number %d and empty the queue behind it\n", i)
	}
	prompt.WriteString("\nThen open a pull request.")
	p := trial.New(t)
	p.Say("s", prompt.String())
	_, request, _ := strings.Cut(strings.Join(p.Parts("s", "compact"), "\n"), "Current request")
	request, _, _ = strings.Cut(request, "Earlier words")
	trial.Contains(t, request, "only in `holdfast log`", "Then open a pull request.")
	if strings.Contains(request, "restart the worker") {
		trial.Contains(t, request, "did not help")
	}
}
