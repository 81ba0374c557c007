package e2e

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

const pluginTools = "mcp__plugin_holdfast_holdfast__"

// run runs a program in the project, requires success, and returns all that it printed.
func run(p *testkit.Project, program string, args ...string) string {
	p.T.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	output, err := cmd.CombinedOutput()
	if err != nil {
		p.T.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

// claudePlugin runs `claude plugin`, with no way out of loopback.
func claudePlugin(p *testkit.Project, args ...string) string {
	p.T.Helper()
	p = confine(p, serve(p.T, messagesAPI(p.T, newModel()))).With("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1")
	return run(p, claudeBinary(p.T), append([]string{"plugin"}, args...)...)
}

func installPlugin(p *testkit.Project, marketplace string) {
	p.T.Helper()
	claudePlugin(p, "marketplace", "add", marketplace)
	claudePlugin(p, "install", "holdfast@holdfast")
}

// pluginProject starts a test in a project with the plugin, and without `holdfast init`.
func pluginProject(t *testing.T) *testkit.Project {
	t.Helper()
	claudeTest(t)
	p := testkit.New(t)
	installPlugin(p, testkit.Root())
	return p
}

func TestPluginValidates(t *testing.T) {
	claudeTest(t)
	p := testkit.NewFolder(t)
	for _, dir := range []string{".", "plugin"} {
		testkit.Contains(t, claudePlugin(p, "validate", "--strict", filepath.Join(testkit.Root(), dir)), "Validation passed")
	}
}

// The client updates a plugin only when its version changes.
func TestPluginVersionFollowsItsContent(t *testing.T) {
	const manifest = ".claude-plugin/plugin.json"
	p, digest := testkit.NewFolder(t).In(filepath.Join(testkit.Root(), "plugin")), sha256.New()
	p.Must(fs.WalkDir(os.DirFS(p.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != manifest && slices.Contains([]string{".json", ".md", ".sh"}, filepath.Ext(entry.Name())) {
			fmt.Fprintln(digest, path, strings.ReplaceAll(p.Read(path), "\r", ""))
		}
		return err
	}))
	version := testkit.Decode[struct{ Version string }](t, p.Read(manifest)).Version
	if want := fmt.Sprintf("+%.4x", digest.Sum(nil)); !strings.HasSuffix(version, want) {
		t.Errorf("the plugin has changed: make the version %s in plugin/%s end in %s", version, manifest, want)
	}
}

func TestPluginHasTheHooksOfInit(t *testing.T) {
	type hook struct {
		Type, Command string
		Timeout       int
	}
	p := testkit.New(t)
	read := func(path string, ours *strings.Replacer) map[string][]string {
		events := map[string][]string{}
		file := testkit.Decode[struct {
			Hooks map[string][]struct {
				Matcher string
				Hooks   []hook
			}
		}](t, p.Read(path))
		for event, groups := range file.Hooks {
			for _, group := range groups {
				for _, h := range group.Hooks {
					if h.Command = ours.Replace(h.Command); !strings.Contains(h.Command, "missing.sh") {
						events[event] = append(events[event], fmt.Sprint(group.Matcher, " ", h))
					}
				}
			}
		}
		return events
	}
	p.OK("init", "--host", "claude", "--project")
	want := read(".claude/settings.local.json", strings.NewReplacer(filepath.ToSlash(testkit.Binary()), "holdfast", " || true", ""))
	got := read(filepath.Join(testkit.Root(), "plugin/hooks/hooks.json"), strings.NewReplacer(" --plugin || true", ""))
	if len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("the plugin has\n%q\nbut init installs\n%q", got, want)
	}
}

func TestPluginCarriesARuleThroughACompaction(t *testing.T) {
	p := pluginProject(t)
	c := startClaude(p)
	testkit.Contains(t, c.say(noORMs).notices, "holdfast: held")
	c.say("/clear") // now only the hook can tell the server which session is calling
	c.say(noFrontend)
	session := c.say(task, call(pluginTools+"memory_write", memoryWrite{Key: "rounding", Value: note, Type: "finding"})).session
	testkit.Contains(t, p.Values(session), note)
	reads(t, c.compact(), 1, briefOpening, noFrontend, note)

	held := p.Values(session)
	reads(t, c.say("/holdfast:memory").first(), 2, noFrontend, note)
	if now := p.Values(session); now != held {
		t.Errorf("the command's text was taken for the user's:\n%s", now)
	}
	c.quit()
	for _, command := range []string{"/holdfast:resume", "/holdfast:resume " + session} {
		c = startClaude(p)
		resumed := c.say(command)
		reads(t, resumed.first(), 1, noFrontend, note, "where the work stands")
		testkit.Contains(t, p.Values(resumed.session), noFrontend)
		c.quit()
	}

	testkit.Contains(t, p.OK("doctor", "--json"), "no need for `holdfast init`", "a test rule went through", "memory_write")
	testkit.Contains(t, p.Exits(0, "uninstall").Stderr, "claude plugin uninstall holdfast@holdfast")
	claudePlugin(p, "disable", "holdfast@holdfast")
	testkit.Contains(t, p.Exits(1, "doctor", "--json").Stdout, "not set up")
}

func TestPluginAndInitDoubleNothing(t *testing.T) {
	claudeTest(t)
	for name, setUp := range map[string]func(*testkit.Project) *testkit.Project{
		"plugin, then a project's init, from a subfolder": func(p *testkit.Project) *testkit.Project {
			installPlugin(p, testkit.Root())
			testkit.Contains(p.T, p.OK("init", "--host", "claude"), "nothing runs twice")
			return p.In("billing")
		},
		"a project's init, then plugin, from a worktree": func(p *testkit.Project) *testkit.Project {
			p.OK("init", "--host", "claude")
			p.OK("init", "--host", "claude", "--project")
			installPlugin(p, testkit.Root())
			p.Git("worktree", "add", "-q", "../linked")
			return p.In("../linked")
		},
		"outside git, from a subfolder": func(p *testkit.Project) *testkit.Project {
			p.Must(os.RemoveAll(p.Path(".git")))
			p.OK("init", "--host", "claude")
			installPlugin(p, testkit.Root())
			return p.In("billing")
		},
		"the user's init, then plugin": func(p *testkit.Project) *testkit.Project {
			p.OK("init", "--host", "claude", "--user")
			installPlugin(p, testkit.Root())
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := setUp(testkit.New(t))
			c := startClaude(p)
			first := c.say(noORMs)
			writers := slices.DeleteFunc(first.first().tools, func(tool string) bool { return !strings.HasSuffix(tool, "memory_write") })
			if receipts := strings.Count(first.notices, "holdfast: held"); receipts != 1 || len(writers) != 1 {
				t.Fatalf("%d receipts and the tools %q, want one of each", receipts, writers)
			}
			reads(t, first.first(), 1, "after losing context, call work_resume")
			c.say(task, claudeBash("echo seats"), call(writers[0], memoryWrite{Key: "rounding", Value: note, Type: "finding"}))
			reads(t, c.compact(), 1, briefOpening, noORMs, note)
			c.quit()
			for kind, text := range map[string]string{"session.prompt": task, "work.command": "echo seats"} {
				if log := p.OK("log", "--kind", kind, "--json"); strings.Count(log, text) != 1 {
					t.Errorf("%q is not on the record exactly once:\n%s", text, log)
				}
			}
			testkit.Contains(t, p.OK("doctor", "--json"), "gives way")
		})
	}
}

func TestPluginAnswersWhereInitsBinaryIsGone(t *testing.T) {
	p := pluginProject(t)
	old := filepath.Join(p.Base, "holdfast")
	run(p, "cp", testkit.Binary(), old)
	run(p, old, "init", "--host", "claude")
	p.Must(os.Remove(old))

	c := startClaude(p)
	c.say(noORMs)
	c.say(task, call(pluginTools+"memory_write", memoryWrite{Key: "rounding", Value: note, Type: "finding"}))
	reads(t, c.compact(), 1, noORMs, note)
}

func TestPluginWithoutTheBinarySaysSoOnce(t *testing.T) {
	p := pluginProject(t).With("PATH=/usr/bin:/bin")
	if strings.Contains(run(p, "sh", "-c", "command -v holdfast || true"), "holdfast") {
		t.Skip("holdfast is installed in /usr/bin")
	}
	for _, want := range []int{1, 0} {
		c := startClaude(p)
		done := c.say(noORMs, claudeBash("echo $((6 * 7000))"))
		if told := strings.Count(done.notices, "go install"); told != want {
			t.Errorf("told %d times, want %d: %q", told, want, done.notices)
		}
		reads(t, done.last(), 1, "42000")
		reads(t, done.last(), 0, "hook success", "go install")
		c.quit()
	}
	testkit.Contains(t, p.Exits(1, "doctor", "--json").Stdout, "the program is not there", "available on PATH")
}
