package host_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/testkit"
)

const kimiSession = "session_6da4ab39-74dd-49b1-8871-bf4263169623"

func kimiInstalled(t *testing.T) standIn {
	t.Parallel()
	p := testkit.New(t)
	p.OK("init", "--host", "kimi", "--user")
	return standIn{Project: p, host: "kimi", files: []string{filepath.Join(p.Home, ".kimi-code/config.toml")}}
}

func kimiPrompt(text string) testkit.Fields {
	return testkit.Fields{"prompt": []testkit.Fields{{"type": "image_url"}, {"type": "text", "text": text}}}
}

func TestKimiConfigHasNoUnknownField(t *testing.T) {
	k := kimiInstalled(t)
	var config struct {
		Hooks []struct {
			Event, Command, Matcher string
			Timeout                 int
		}
	}
	k.Must(toml.NewDecoder(strings.NewReader(k.Read(k.files[0]))).DisallowUnknownFields().Decode(&config))
	testkit.Contains(t, k.Read(filepath.Join(k.Home, ".kimi-code/AGENTS.md")), "work_resume")
}

func TestKimiInAProjectPointsToTheUsersHooks(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	result := p.Exits(0, "init", "--project", "--host", "kimi")
	testkit.Contains(t, result.Stdout+result.Stderr, "`holdfast init --host kimi`")
	testkit.Contains(t, p.Read(".kimi-code/AGENTS.md"), "work_resume")
	if status := p.Git("status", "--porcelain"); status != "" {
		t.Errorf("git would commit:\n%s", status)
	}
}

func TestKimiSpeaksOnlyAtAPrompt(t *testing.T) {
	k := kimiInstalled(t)
	k.OK("remember", "db", "The database is Postgres")
	k.silent("SessionStart", nil)
	testkit.Contains(t, onlyMember(t, k.fire("UserPromptSubmit", kimiPrompt(standInRule)), "message"), "Postgres", "holdfast: held")
	for _, name := range []string{
		"PreCompact", "PostCompact", "PreToolUse-Bash", "PostToolUseFailure-Bash", "PostToolUse-Write",
		"SubagentStart", "SubagentStop", "Stop", "SessionStart-resume",
	} {
		k.silent(name, nil)
	}
	testkit.Contains(t, onlyMember(t, k.fire("UserPromptSubmit", nil), "message"), standInRule, "`go test ./...` failed", "a.txt")
	k.silent("UserPromptSubmit", testkit.Fields{"prompt": "a plain string"})
	recordedTimes(k.Project, "session.prompt", 3)
	k.noteLands("PreToolUse-mcp__holdfast__memory_write", kimiSession)
}

func TestKimiSummaryIsMaskedBeforeItIsKept(t *testing.T) {
	k := kimiInstalled(t)
	secret := "ghp_" + strings.Repeat("a1B2c3", 6)
	wire := filepath.Join(k.Home, ".kimi-code/sessions/wd_project_1", kimiSession, "agents/main/wire.jsonl")
	k.Write(wire, `{"type":"context.apply_compaction","agentId":"main","summary":"The token is `+secret+`"}`+"\n")
	for range 2 { // the second is a subagent's, which leaves the main transcript alone
		k.silent("PostCompact", nil)
		k.fire("UserPromptSubmit", nil)
	}
	recordedTimes(k.Project, "session.summary", 1)
	if files := k.FilesWith(secret); len(files) != 1 {
		t.Errorf("the secret is in %v", files)
	}
}
