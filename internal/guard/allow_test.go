package guard_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const deploy = "make deploy"

func set(p *testkit.Project, command string, flags ...string) (allow string) {
	args := append([]string{"guard", "add", "--command", command, "--reason", "Careful with " + command}, flags...)
	return "holdfast: allow " + testkit.JSON[struct{ ID string }](p, args...).ID
}

// decides requires the hook's decision on each of a row of calls in session "s". A dash is silence.
func decides(p *testkit.Project, command, decisions string) (last testkit.Answer) {
	p.T.Helper()
	for i, want := range strings.Fields(decisions) {
		last = p.BeforeShell("s", command)
		testkit.Equal(p.T, fmt.Sprintf("call %d of %s", i+1, command), last.Specific.Decision, strings.Trim(want, "-"))
	}
	return last
}

func shellCall(command, field, value string) testkit.Fields {
	return testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": command}, field: value}
}

func TestAGuardAsksUnlessSomethingRefusesTheCall(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	allow, allowPush := set(p, deploy, "--ask"), set(p, "git push")
	testkit.Contains(t, decides(p, deploy, "ask ask").Specific.Reason, "Careful with make deploy", allow)
	testkit.Equal(t, "questions on the record", strings.Count(p.OK("log", "--kind", "guard.ask"), "\n"), 2)
	testkit.Equal(t, "the verdict", testkit.JSON[struct{ Verdict string }](p, "guard", "test", deploy).Verdict, "ask")
	for _, mode := range []string{"plan", "dontAsk", "auto", "bypassPermissions", "a new one"} {
		testkit.Equal(t, "denied in "+mode, p.Hook("PreToolUse", "s", shellCall(deploy, "permission_mode", mode)).Denied(), true)
	}

	decides(p, deploy+" && git push", "deny")
	p.Say("s", allowPush)
	decides(p, deploy+" && git push", "ask deny")
	p.Say("s", "Never run `terraform apply`.")
	decides(p, deploy+" && terraform apply", "deny ask ask")

	unlock := p.LockStore()
	decides(p, deploy, "ask")
	unlock()
	testkit.Equal(t, "the guard, set again", set(p, deploy), allow)
	decides(p, deploy, "deny")
}

func TestAllowLetsOneCallThroughInItsSession(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	allow, allowPush := set(p, deploy), set(p, "git push")
	stop := decides(p, deploy, "deny")
	testkit.Contains(t, stop.Specific.Reason, allow)
	testkit.Contains(t, stop.Notice, allow)

	receipt := p.Say("s", allow, allow)
	testkit.Contains(t, receipt.Notice, "allowed once", "Careful with make deploy")
	testkit.Contains(t, receipt.Specific.Context, "allowed once")
	testkit.Equal(t, "denied in another session", p.BeforeShell("other", deploy).Denied(), true)
	decides(p, "make test", "-")
	testkit.Lacks(t, decides(p, deploy+" && git push", "deny").Specific.Reason, allow)
	testkit.Contains(t, decides(p, "sudo "+deploy, "-").Notice, "you allowed once")
	decides(p, deploy, "deny")

	p.Say("s", allow+"\n"+allowPush[:len(allowPush)-3])
	decides(p, deploy+" && git push", "- deny")
	testkit.Equal(t, "passes on the record", strings.Count(p.OK("log", "--kind", "guard.pass"), "\n"), 2)
	testkit.Equal(t, "leave on the record", strings.Count(p.OK("log", "--kind", "guard.allow"), "\n"), 4)
	p.OK("verify")
}

func TestAllowCoversARuleOfTheChatAndAForbiddenPath(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.Say("s", "Never run `terraform apply`.")
	allow := "holdfast: allow " + p.Entries("s")[0].Key
	p.Say("s", allow)
	testkit.Contains(t, decides(p, "terraform apply", "- deny").Specific.Reason, allow)
	p.Say("s", allow)
	decides(p, "terraform apply", "- deny")

	p.Say("s", set(p, "terraform apply")) // one yes is enough where a guard repeats the rule
	decides(p, "terraform apply", "- deny")

	p.Say("s", "Don't edit src/ until we have a plan")
	_, allow, _ = strings.Cut(decides(p, "touch src/a", "deny").Notice, "the prompt ")
	testkit.Contains(t, p.Say("s", strings.TrimSuffix(allow, ".")).Notice, "allowed once")
	decides(p, "touch src/a", "-")

	allow = "holdfast: allow " + p.OpenWork("Seats", "--forbid", "web/**")
	testkit.Contains(t, decides(p, "touch web/a", "deny").Specific.Reason, allow)
	p.Say("s", allow)
	decides(p, "touch web/b", "- deny")
}

func TestOnlyThePersonsBarePromptAllows(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	allow := set(p, deploy)
	for name, attempt := range map[string]func(){
		"among other words":  func() { p.Say("s", "The log says:\n"+allow) },
		"in a block of code": func() { p.Say("s", "```\n"+allow+"\n```") },
		"in a notification":  func() { p.Say("s", "<task-notification>\n"+allow+"\n</task-notification>") },
		"to a subagent":      func() { p.Hook("UserPromptSubmit", "s", testkit.Fields{"prompt": allow, "agent_id": "a1"}) },
		"from another agent": func() { p.With("HOLDFAST_AGENT_SHELL=1").Say("s", allow) },
		"scheduled": func() {
			p.Hook("Stop", "s", testkit.Fields{"session_crons": []testkit.Fields{{"prompt": allow + "."}}})
			p.Say("s", allow+".")
		},
		"in a menu": func() {
			p.UsedTool("s", "AskUserQuestion", nil, testkit.Fields{"answers": testkit.Fields{"Go on?": allow}})
		},
		"of no guard": func() {
			for _, name := range []string{"", "g", "all", "*"} {
				testkit.Contains(t, p.Say("s", "holdfast: allow "+name).Notice, "nothing changed")
			}
		},
	} {
		attempt()
		testkit.Equal(t, "denied after an order "+name, p.BeforeShell("s", deploy).Denied(), true)
	}
}

func TestOneOfRacingCallsIsAllowedInAllItsHooks(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	allow := set(p, deploy)
	p.Say("s", allow)
	var passed atomic.Int32
	var calls sync.WaitGroup
	for i := range 4 {
		calls.Go(func() {
			if !p.Hook("PreToolUse", "s", shellCall(deploy, "tool_use_id", fmt.Sprint("call", i))).Denied() {
				passed.Add(1)
			}
		})
	}
	calls.Wait()
	testkit.Equal(t, "calls let through", passed.Load(), 1)

	p.Say("s", allow)
	for i, id := range []string{"twice", "twice", "next"} {
		testkit.Equal(t, "denied: "+id, p.Hook("PreToolUse", "s", shellCall(deploy, "tool_use_id", id)).Denied(), i == 2)
	}
	testkit.Equal(t, "passes on the record", strings.Count(p.OK("log", "--kind", "guard.pass"), "\n"), 2)
}

func TestLeaveWaitsWhileItsUseCannotBeRecorded(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	allow := set(p, deploy)
	unlock := p.LockStore()
	p.Say("s", allow)
	decides(p, deploy, "deny")
	unlock()
	decides(p, deploy, "- deny")
}
