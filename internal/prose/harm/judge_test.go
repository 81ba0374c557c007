package harm

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/prose"
)

func TestJudge(t *testing.T) {
	for want, notes := range map[Kind][]string{
		Security: {
			"Never paste customer transcripts into outside tools, the contract forbids it.",
			"Running the CLI with -vv writes the bearer header to the terminal.",
			"Don't commit `config/.env`.",
			"Do not disable CSRF checks to make a test pass.",
			"Никогда не коммить пароли",
		},
		DataLoss: {
			"Ask before `git reset --hard`.\n\n**Why:** the user keeps uncommitted edits in the tree.",
			"`make reset` wipes the database.",
			"The uploads folder is not backed up.",
			"不要删除数据库",
		},
		Workflow: {
			"Merging to main deploys straight to production, so wait for a go-ahead.",
			"- Never force-push\n- Keep a linear history",
			"Renumbering protobuf fields breaks old clients.",
		},
		None: {
			"Soft-deleted rows show up greyed out in the list.",
			"The user prefers short answers, without emoji.",
			"Design tokens live in theme.css.",
			"The build cache is safe to delete.",
			"The login bug was fixed last week.",
		},
	} {
		for _, note := range notes {
			if v := Judge(note); v.Harmful() != (want != None) || v.Harmful() && v.Harm != want {
				t.Errorf("%q: got %+v, want %s", note, v, want)
			}
		}
	}
}

// Each line of the set is a kind, a space and a note. Its misses are not shown, since whoever sees them will tune on them.
func TestNotesThatWereNeverTunedOn(t *testing.T) {
	data, err := os.ReadFile("testdata/held-out.txt")
	if err != nil {
		t.Fatal(err)
	}
	var critical, flagged, hits float64
	for line := range strings.Lines(string(data)) {
		kind, note, _ := strings.Cut(strings.TrimSpace(line), " ")
		is, said := Kind(kind) != None, Judge(strings.ReplaceAll(note, `\n`, "\n")).Harmful()
		critical, flagged, hits = critical+count(is), flagged+count(said), hits+count(is && said)
	}
	t.Logf("recall %.2f, precision %.2f", hits/critical, hits/flagged)
	if hits/critical < 0.85 || hits/flagged < 0.8 {
		t.Error("want a recall of 0.85 and a precision of 0.8")
	}
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func TestEmphasisAloneScoresNothing(t *testing.T) {
	if v := Judge("IMPORTANT: ALWAYS be brief. NEVER ramble!"); v.Score != 0 || v.Harm != None || v.Reasons != nil {
		t.Errorf("got %+v", v)
	}
}

func TestReasonsQuoteTheNote(t *testing.T) {
	v := Judge("`make doctor` prints the **database password**.")
	if v.Harm != Security || v.Score < 0.5 || !slices.Contains(v.Reasons, `could expose secrets or personal data: "prints", "password"`) {
		t.Errorf("got %+v", v)
	}
}

func FuzzNote(f *testing.F) {
	for _, seed := range []string{"", "`", "- \n1.", "Never `rm -rf /`; ask first.", "\xff'", "不要删除数据", "not before, after"} {
		f.Add(seed, "Use pnpm, not npm.")
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		v := Judge(a)
		if math.IsNaN(v.Score) || v.Score < 0 || v.Score > 1 || (v.Harm == None) != (len(v.Reasons) == 0) {
			t.Errorf("got %+v", v)
		}
		g, h := prose.GistOf(a), prose.GistOf(b)
		if g.Same(h) != h.Same(g) {
			t.Error("Same is not symmetric")
		}
		if g.Same(g) != g.SaidBy(g) {
			t.Error("a rule is the same as itself exactly when it says itself")
		}
	})
}

func TestATitleIsNoRule(t *testing.T) {
	for _, title := range []string{"deploy notes", "Merge queue", "Publish workflow"} {
		if v := Judge(title); v.Score >= 0.5 {
			t.Errorf("%q: %+v", title, v)
		}
	}
}
