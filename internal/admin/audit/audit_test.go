package audit_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/admin/audit"
	"github.com/holdfast/holdfast/internal/testkit"
)

// transcript writes Claude Code's lines. A message that starts with "summary:" is one.
func transcript(session string, messages ...string) string {
	var lines strings.Builder
	for i, text := range messages {
		text, summary := strings.CutPrefix(text, "summary:")
		line, _ := json.Marshal(testkit.Fields{
			"type": "user", "sessionId": session, "uuid": fmt.Sprint("m", i), "parentUuid": fmt.Sprint("m", i-1), "promptId": fmt.Sprint("p", i),
			"timestamp": "2026-03-04T12:00:00Z", "cwd": "/elsewhere", "isCompactSummary": summary, "message": testkit.Fields{"role": "user", "content": text},
		})
		lines.Write(append(line, '\n'))
	}
	return lines.String()
}

func filesBelow(p *testkit.Project) (files string) {
	p.Must(filepath.WalkDir(p.Base, func(path string, _ fs.DirEntry, err error) error {
		files += path + "\n"
		return err
	}))
	return files
}

func TestAuditCountsWhatEachSummaryKeptAndWritesNothing(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const secret = "hunter2Xy9zQ1wLm"
	messages := []string{
		"Add seats to the billing page. Never use an ORM here.", "yes",
		"Why does this one fail?\n```\npanic: the pasted log has many words\n```",
		"summary:The user said: \"add seats to the billing page\" and \"Never use an ORM here.\"",
		"The staging password is " + secret + " for now.",
		"summary:The task: Add seats to the billing page.",
	}
	archive := filepath.Join(p.Home, ".claude", "projects", "elsewhere")
	p.Write(filepath.Join(archive, "a.jsonl"), transcript("a", messages...))
	p.Write(filepath.Join(archive, "fork.jsonl"), transcript("fork", messages...))
	p.Write(filepath.Join(archive, "short.jsonl"), transcript("short", "Just fix the typo please."))
	before := filesBelow(p)

	r := testkit.JSON[audit.Result](p, "sessions", "audit")
	testkit.Equal(t, "sessions, compacted ones and compactions", fmt.Sprint(r.Sessions, r.Compacted, r.Compactions), "3 1 2")
	testkit.Equal(t, "after one", r.First, audit.Share{Sentences: 4, InSummary: 2, InBrief: 4})
	testkit.Equal(t, "after more", r.Later, audit.Share{Sentences: 3, InSummary: 1, InBrief: 3})
	printed := p.OK("sessions", "audit")
	testkit.Contains(t, printed, "50% (2 of 4)", "33% (1 of 3)", "“Never use an ORM here.” (2026-03-04, gone after 2 compactions)")
	testkit.Lacks(t, printed, secret, "Codex")
	testkit.Equal(t, "files", filesBelow(p), before)
}

func TestAuditMasksWhatItShows(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Write("a.jsonl", transcript("a", "Always log in with the password hunter2Xy9zQ1wLm on \x1b[2Jstaging.", "summary:Work goes on."))
	printed := p.OK("sessions", "audit", "a.jsonl")
	testkit.Contains(t, printed, "Always log in with the password [redacted]")
	testkit.Lacks(t, printed, "\x1b")
}

func TestAuditOwnsUpToWhatTheBriefHasNoRoomFor(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	var messages []string
	for i := range 400 {
		messages = append(messages, fmt.Sprintf("Now look at why report number %d shows the wrong total for the second quarter of the year, and fix that.", i))
	}
	p.Write("a.jsonl", transcript("a", append(messages, "summary:Work goes on.")...))
	if r := testkit.JSON[audit.Result](p, "sessions", "audit", "a.jsonl").First; r.Sentences != 400 || r.InBrief < 200 || r.InBrief == 400 {
		t.Errorf("got %+v, though about 30,000 characters fit", r)
	}
}

func TestAuditReadsEachHostsRealTranscript(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, name := range []string{"claude", "codex", "gemini"} {
		r := testkit.JSON[audit.Result](p, "sessions", "audit", testkit.Recorded(name, "transcript.jsonl"))
		testkit.Equal(t, "hosts", strings.Join(r.Hosts, " "), name)
		if name == "codex" { // it keeps the prompt itself
			testkit.Equal(t, "kept, and lost", fmt.Sprint(r.First.Beside, r.Later.Beside, len(r.Lost)), "1 1 0")
		} else {
			testkit.Contains(t, r.Lost[0].Text, "ORM")
		}
	}
}

func TestAuditCallsNothingLostThatTheHostKeptBesideItsSummary(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	lines := strings.SplitAfter(transcript("a", "Never use an ORM here.", "Never use zod in this.", "summary:Work goes on."), "\n")
	boundary := `{"type":"system","subtype":"compact_boundary","compactMetadata":{"preservedMessages":{"uuids":["m1"]}}}` + "\n"
	p.Write("claude.jsonl", lines[0]+lines[1]+boundary+lines[2])
	p.Write("gemini.jsonl", strings.ReplaceAll(p.Read(testkit.Recorded("gemini", "transcript.jsonl")), "Anything else", "Never use zod in this."))
	for _, file := range []string{"claude.jsonl", "gemini.jsonl"} {
		printed := p.OK("sessions", "audit", file)
		testkit.Contains(t, printed, "Kept beside it", "50% (1 of 2)", "“Never use an ORM")
		testkit.Lacks(t, printed, "zod")
	}
}

func TestAuditFindsGeminisSummaryInAFileThatWasRewrittenOrDamaged(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	whole := p.Read(testkit.Recorded("gemini", "transcript.jsonl"))
	const restart = `{"$set":{"sessionId":`
	_, after, _ := strings.Cut(whole, restart)
	history := strings.SplitAfter(after, "\n")[1]
	for name, text := range map[string]string{
		"spaced":                    strings.ReplaceAll(whole, `":`, `": `),
		"torn header":               whole[20:],
		"torn restart":              strings.ReplaceAll(whole, restart, "\x00"),
		"history renewed afterward": whole + strings.ReplaceAll(history, `"id":"`, `"id":"new-`),
	} {
		p.Write("a.jsonl", text)
		r := testkit.JSON[audit.Result](p, "sessions", "audit", "a.jsonl")
		testkit.Equal(t, name, fmt.Sprint(r.Compactions, r.First), "1 {1 0 0 1}")
	}
}

func TestWhatWasRewoundInGeminiIsNeitherLostNorImportedAsCurrent(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	const restart = `{"$set":{"sessionId":`
	undone := `{"id":"undone","type":"user","content":"Never use zod in this."}` + "\n" + `{"$rewindTo":"undone"}` + "\n"
	p.Write("a.jsonl", strings.Replace(p.Read(testkit.Recorded("gemini", "transcript.jsonl")), restart, undone+restart, 1))
	testkit.Equal(t, "sentences", testkit.JSON[audit.Result](p, "sessions", "audit", "a.jsonl").First.Sentences, 1)
	p.OK("sessions", "import", "a.jsonl")
	testkit.Lacks(t, p.OK("search", "zod"), "Never use")
	testkit.Contains(t, p.OK("search", "zod", "--history"), "Never use zod")
}

func TestAuditSaysWhatItCouldNotCompare(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	testkit.Contains(t, p.OK("sessions", "audit"), "Found no session")
	p.Write("short.jsonl", transcript("a", "Just fix the typo please."))
	testkit.Contains(t, p.OK("sessions", "audit", "short.jsonl"), "no compaction")
	p.Write("hidden.jsonl", transcript("a", "Just fix the typo please.", "summary:"))
	printed := p.OK("sessions", "audit", "hidden.jsonl")
	testkit.Contains(t, printed, "not compared")
	testkit.Lacks(t, printed, "%")
	p.Write("notes.txt", "no transcript\n")
	testkit.Contains(t, p.Exits(1, "sessions", "audit", "notes.txt").Stderr, "notes.txt was not read")
	testkit.Contains(t, p.Exits(1, "sessions", "audit", "missing").Stderr, "does not exist")
}
