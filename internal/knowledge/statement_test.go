package knowledge_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

// history takes random steps on one statement, each wording of which has a mark of its own.
type history struct {
	*testkit.Project
	random   *rand.Rand
	key      string
	wordings int
	steps    []string
}

var marks = regexp.MustCompile(`codename\d+x`)

func (h *history) newWords() string {
	h.wordings++
	return fmt.Sprintf("Never deploy the mailer to codename%dx", h.wordings)
}

// try takes a step that may be refused, and confirms its preview if it has one.
func (h *history) try(args ...string) {
	result := h.Run("", append(args, "--json")...)
	h.steps = append(h.steps, strings.Join(args, " ")+" "+strings.TrimSpace(result.Stderr))
	if strings.Contains(strings.ReplaceAll(result.Stdout, " ", ""), `"needs_confirmation":true`) {
		h.OK(testkit.Confirming(testkit.Decode[testkit.Outcome](h.T, result.Stdout).OperationID, args...)...)
	}
}

type standing struct {
	testkit.Candidate
	Standing string
}

func (h *history) queue() []standing {
	return testkit.JSON[struct{ Candidates []standing }](h.Project, "review", "--all").Candidates
}

func (h *history) step() {
	ref := "cnone@1"
	if queue := h.queue(); len(queue) > 0 {
		ref = queue[0].Ref()
	}
	switch h.random.IntN(13) {
	case 0:
		h.try("keep", h.key, "--session", "s")
	case 1:
		if strings.Contains(h.OK("list"), h.key) { // or else it would be a new statement
			h.try("remember", h.key, h.newWords(), "--session", "s", "--persist")
		}
	case 2, 3:
		h.try("review", "edit", ref, h.newWords())
	case 4:
		h.try("review", "accept", ref)
	case 5:
		h.try("review", "reject", ref)
	case 6, 7, 8:
		h.try("review", "accept", ref)
		h.try("promote", ref, "--to", []string{"line", "line", "instructions", "wiki"}[h.random.IntN(4)])
	case 9:
		h.try("forget", h.key, "--session", "s")
	default:
		h.try("undo")
	}
}

// check also takes the step that a file waits for, half of the time.
func (h *history) check() {
	var inForce []string
	for _, args := range [][]string{{"list", "--session", "s"}, {"facts"}, {"search", "mailer"}, {"context", "deploy the mailer", "--no-touch"}} {
		inForce = append(inForce, h.Run("", args...).Stdout)
	}
	brief, _, _ := strings.Cut(h.Start("s", "compact"), "No longer in force")
	all := strings.ReplaceAll(strings.Join(append(inForce, brief), "\n"), h.key, "KEY")
	file, _ := os.ReadFile(h.Path("CLAUDE.md"))
	waits := regexp.MustCompile("`holdfast (promote [^`]*)`[^.]*after a preview").FindStringSubmatch(strings.Join(strings.Fields(h.OK("review", "--list")), " "))
	if waits == nil {
		all += string(file)
		if len(file) > 0 && !strings.Contains(h.OK("review", "--all"), "CLAUDE.md") {
			h.T.Fatalf("CLAUDE.md has %q, and nothing says so, after\n%s", file, strings.Join(h.steps, "\n"))
		}
	} else if h.random.IntN(2) == 0 {
		h.try(strings.Fields(waits[1])...)
	}
	if found := slices.Compact(slices.Sorted(slices.Values(marks.FindAllString(all, -1)))); len(found) > 1 {
		h.T.Fatalf("%q are in force after\n%s\n\n%s", found, strings.Join(h.steps, "\n"), all)
	}
}

func TestNoTwoVersionsOfAStatementAreInForce(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			h := &history{Project: testkit.New(t), random: rand.New(rand.NewPCG(seed, 1))}
			h.Say("s", h.newWords()+".")
			h.key = h.Entries("s")[0].Key
			if seed%2 == 0 {
				h.try("keep", h.key, "--session", "s")
			} else {
				h.OK("dream")
			}
			for range 20 {
				h.step()
				h.check()
			}
			h.OK("verify")
		})
	}
}
