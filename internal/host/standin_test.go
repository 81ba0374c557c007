package host_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/holdfast/holdfast/internal/testkit"
)

const standInRule = "Never use an ORM in this project"

// standIn plays Cursor, Copilot CLI or Kimi Code: it sends that host's payloads to the commands that `init` installed.
type standIn struct {
	*testkit.Project
	host  string
	files []string // where the host looks for hooks

	anyTool bool // the host ignores matchers
}

type standInHook struct {
	Event, Matcher, Command, Bash string
	Hooks                         []standInHook // in a group of Claude Code's
}

func (s standIn) payload(name string, fields testkit.Fields) testkit.Fields {
	s.T.Helper()
	data := s.Read(testkit.Recorded(s.host, "payloads.json"))
	data = strings.NewReplacer("/home/dev/project", s.Dir, "/home/dev", s.Home).Replace(data)
	payload := testkit.Decode[map[string]testkit.Fields](s.T, data)[name]
	if payload == nil {
		s.T.Fatalf("there is no payload %s", name)
	}
	maps.Copy(payload, fields)
	return payload
}

func (s standIn) installed(event string) (hooks []standInHook) {
	for _, file := range s.files {
		data, err := os.ReadFile(s.Path(file))
		if err != nil {
			continue
		}
		if filepath.Ext(file) != ".toml" {
			hooks = append(hooks, testkit.Decode[struct{ Hooks map[string][]standInHook }](s.T, string(data)).Hooks[event]...)
			continue
		}
		var config struct{ Hooks []standInHook }
		s.Must(toml.Unmarshal(data, &config))
		for _, hook := range config.Hooks {
			if hook.Event == event {
				hooks = append(hooks, hook)
			}
		}
	}
	return hooks
}

// fire sends the payload named EVENT or EVENT-DETAIL to that event's hooks, and returns all that they print.
func (s standIn) fire(name string, fields testkit.Fields) string {
	s.T.Helper()
	event, _, _ := strings.Cut(name, "-")
	return s.fireAt(event, name, fields)
}

func (s standIn) fireAt(event, name string, fields testkit.Fields) string {
	s.T.Helper()
	return s.send(event, s.payload(name, fields))
}

// send runs the installed hooks whose matchers let the payload through.
func (s standIn) send(event string, payload testkit.Fields) (output string) {
	s.T.Helper()
	data, err := json.Marshal(payload)
	s.Must(err)
	tool, named := payload["tool_name"].(string)
	if !named {
		tool, _ = payload["toolName"].(string)
	}
	for _, group := range s.installed(event) {
		if group.Matcher != "" && !s.anyTool && !regexp.MustCompile("^(?:"+group.Matcher+")$").MatchString(tool) {
			continue
		}
		for _, hook := range append(group.Hooks, group) {
			cmd := exec.Command("/bin/sh", "-c", hook.Command+hook.Bash)
			cmd.Dir, cmd.Env, cmd.Stdin = s.Home, s.Env, strings.NewReader(string(data))
			result := testkit.Finish(cmd)
			if result.Status != 0 {
				s.T.Fatalf("%s exited %d at %s: %s", cmd, result.Status, event, result.Stderr)
			}
			output += result.Stdout
		}
	}
	return output
}

// silent requires that no hook answers.
func (s standIn) silent(name string, fields testkit.Fields) {
	s.T.Helper()
	if output := s.fire(name, fields); output != "" {
		s.T.Fatalf("%s should have no answer, but has %s", name, output)
	}
}

// onlyMember requires that output is one object with one member, and returns its text.
func onlyMember(t testing.TB, output, name string) string {
	t.Helper()
	members := testkit.Decode[map[string]string](t, output)
	if len(members) != 1 || members[name] == "" {
		t.Fatalf("want only %s in %s", name, output)
	}
	return members[name]
}

// recordedTimes requires so many events of a kind.
func recordedTimes(p *testkit.Project, kind string, want int) {
	p.T.Helper()
	if got := strings.Count(p.OK("log", "--json"), `"`+kind+`"`); got != want {
		p.T.Fatalf("%d events of kind %s, want %d:\n%s", got, kind, want, p.OK("log"))
	}
}

// noteLands calls memory_write as announced to the hook, from a server that knows no session.
func (s standIn) noteLands(name, session string) {
	s.T.Helper()
	arguments := testkit.Fields{"key": "parser", "value": "The bug is in the parser", "type": "finding"}
	s.silent(name, testkit.Fields{"tool_input": arguments})
	if text, ok := s.MCP().Try("memory_write", arguments); !ok {
		s.T.Fatal(text)
	}
	testkit.Contains(s.T, s.Values(session), "The bug is in the parser")
}

func TestCursorCopilotAndKimiInstallAndLeaveNoTrace(t *testing.T) {
	t.Parallel()
	const theirServer = "{\n\t\"mcpServers\": {\"mine\": {\"command\": \"mine\"}}\n}\n"
	for _, scope := range []string{"cursor", "cursor --user", "copilot", "copilot --user", "copilot --project", "kimi", "kimi --user"} {
		t.Run(scope, func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			for path, content := range map[string]string{
				".cursor/hooks.json":       `{"version": 1, "hooks": {"stop": [{"command": "./mine.sh"}]}}`,
				".cursor/mcp.json":         theirServer,
				".copilot/mcp-config.json": theirServer,
				".kimi-code/config.toml":   "# mine\ndefault_model = \"k2\"\n\n[[hooks]]\nevent = \"Stop\"\ncommand = \"mine\"\n",
				".kimi-code/AGENTS.md":     "Be brief.\n",
			} {
				p.Write(filepath.Join(p.Home, path), content)
			}
			run := p.CopyOfBinary(filepath.Join(t.TempDir(), "my tools", "holdfast"))
			before, args := p.UserFiles(), strings.Fields("--host "+scope)
			run(append([]string{"init"}, args...)...)
			installed := p.UserFiles()
			run(append([]string{"init"}, args...)...)
			p.SameFiles(installed)
			if status := p.Git("status", "--porcelain"); status != "" {
				t.Errorf("git would commit:\n%s", status)
			}
			run("doctor")
			run(strings.Fields("uninstall --host " + strings.TrimSuffix(scope, "--project"))...)
			p.SameFiles(before)
		})
	}
}
