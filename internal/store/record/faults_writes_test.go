//go:build linux

package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/testkit"
)

// write is one kind of write. Its steps are each made for a mark, a word that no other has.
type write struct {
	name     string
	steps    func(*testkit.Project) func(mark string) step
	lockless bool // it seldom or never holds the record's write lock
	closes   bool // the store does not verify until it is done
}

type maker func(p *testkit.Project, mark string) step

func kind(name string, next maker) write {
	return write{name: name, steps: func(p *testkit.Project) func(string) step {
		return func(mark string) step { return next(p, mark) }
	}}
}

func lockless(w write) write { w.lockless = true; return w }

func hook(p *testkit.Project, event, session, lasts string, fields testkit.Fields) step {
	return step{stdin: p.Payload(event, session, fields), args: []string{"hook", "claude"}, lasts: lasts}
}

func run(lasts string, args ...string) step { return step{args: args, lasts: lasts} }

// shows adds that a command then prints a text, one time.
func (s step) shows(p *testkit.Project, text string, args ...string) step {
	s.check = func() { once(p.T, p.OK(args...), text) }
	return s
}

// unrepeatable is for a command that refuses to do what is done. Its check says whether it is.
func (s step) unrepeatable(p *testkit.Project) step {
	s.again = func() { p.Run(s.stdin, s.args...) }
	return s
}

func confirm(p *testkit.Project, lasts string, args ...string) step {
	return run(lasts, testkit.Confirming(testkit.JSON[testkit.Outcome](p, args...).OperationID, args...)...)
}

func proposed(p *testkit.Project, mark string) string {
	p.OK("remember", mark, "Never deploy "+mark+" by hand", "--type", "constraint")
	return p.Candidate(mark).Ref()
}

func accepted(p *testkit.Project, mark string) string {
	ref := proposed(p, mark)
	p.OK("review", "accept", ref)
	return ref
}

func document(p *testkit.Project, mark string, paragraphs int) string {
	var text strings.Builder
	for i := range paragraphs {
		fmt.Fprintf(&text, "Paragraph %d of %s. %s\n\n", i, mark, strings.Repeat("It says little. ", 30))
	}
	p.Write(mark+".md", text.String()+"Decision: "+mark+" ships on Mondays.\n")
	return mark + ".md"
}

func writes() []write {
	return slices.Concat(hookWrites(), commandWrites(), bulkWrites(), upkeepWrites())
}

func hookWrites() []write {
	return []write{
		kind("start", func(p *testkit.Project, m string) step {
			return hook(p, "SessionStart", m, m, testkit.Fields{"source": "startup"})
		}),
		kind("prompt", func(p *testkit.Project, m string) step {
			return hook(p, "UserPromptSubmit", "s", m, testkit.Fields{"prompt": "Never edit " + m + ".go."}).
				shows(p, "Never edit "+m, "list", "--session", "s")
		}),
		kind("stopped tool", func(p *testkit.Project, m string) step {
			p.OK("guard", "add", "--command", m, "--reason", "it is unsafe")
			return hook(p, "PreToolUse", "s", m+" now", testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": m + " now"}})
		}),
		kind("after a tool", func(p *testkit.Project, m string) step {
			return hook(p, "PostToolUse", "s", m, testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": "go test ./" + m}})
		}),
		kind("subagent", func(p *testkit.Project, m string) step {
			return hook(p, "SubagentStart", "s", m, testkit.Fields{"agent_id": m, "agent_type": "general-purpose"})
		}),
		kind("stop", func(p *testkit.Project, m string) step {
			p.Say(m, "Go on with the task.")
			return hook(p, "Stop", m, m, nil).logs(p, m, "session.stop")
		}),
		kind("before compaction", func(p *testkit.Project, m string) step {
			p.Say(m, "Never edit "+m+".go.")
			return hook(p, "PreCompact", m, m, testkit.Fields{"trigger": "auto"}).logs(p, m, "session.handoff")
		}),
		kind("brief", func(p *testkit.Project, m string) step {
			p.Say(m, "Never edit "+m+".go.")
			return hook(p, "SessionStart", m, m, testkit.Fields{"source": "compact"}).logs(p, m, "session.deliver")
		}),
		kind("summary", func(p *testkit.Project, m string) step {
			return hook(p, "PostCompact", "s", m, testkit.Fields{"trigger": "auto", "compact_summary": "<summary>The work is on " + m + ".</summary>"})
		}),
		kind("end", func(p *testkit.Project, m string) step {
			p.Say(m, "Never edit "+m+".go.")
			return hook(p, "SessionEnd", m, m, testkit.Fields{"reason": "other"}).logs(p, m, "session.end")
		}),
		kind("spool draining", func(p *testkit.Project, m string) step {
			spooling(p, func() { p.Say(m, "Never edit a.go.", "Never edit b.go.", "Never edit c.go.") })
			s := run(m, "status")
			s.check = func() {
				testkit.Equal(p.T, "prompts", strings.Count(p.OK("log", "--session", m, "--kind", "session.prompt"), "session.prompt"), 3)
			}
			return s
		}),
		{name: "spooling", lockless: true, closes: true, steps: func(p *testkit.Project) func(string) step {
			return func(m string) step {
				closed := filepath.Join(store(p), "salvaging")
				p.Must(os.Mkdir(closed, 0o700))
				s := hook(p, "UserPromptSubmit", "s", m, testkit.Fields{"prompt": "Never edit " + m + ".go."})
				s.check = func() {
					p.Must(os.Remove(closed))
					once(p.T, p.Values("s"), m)
				}
				return s
			}
		}},
	}
}

// logs adds that a session then has an event of a kind.
func (s step) logs(p *testkit.Project, session, kind string) step {
	s.check = func() { testkit.Contains(p.T, p.OK("log", "--session", session, "--kind", kind, "--json"), kind) }
	return s
}

func commandWrites() []write {
	return []write{
		kind("remember", func(p *testkit.Project, m string) step {
			return run(m, "remember", m, "value of "+m).shows(p, "value of "+m, "list")
		}),
		kind("forget", func(p *testkit.Project, m string) step {
			p.OK("remember", m, "value of "+m)
			s := run(m, "forget", m).unrepeatable(p)
			s.check = func() { testkit.Lacks(p.T, p.Values(""), m) }
			return s
		}),
		kind("keep", func(p *testkit.Project, m string) step {
			p.OK("remember", m, "value of "+m, "--session", "s")
			return run(m, "keep", m, "--session", "s").unrepeatable(p).shows(p, "value of "+m, "list")
		}),
		kind("mcp", func(p *testkit.Project, m string) step {
			return step{args: []string{"mcp"}, lasts: m, reply: `"id":2`, stdin: `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
				`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"trial","version":"1"}}}` + "\n" +
				`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" +
				`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"memory_write","arguments":` +
				`{"key":"` + m + `","value":"value of ` + m + `","persist":true}}}` + "\n"}.shows(p, "value of "+m, "list")
		}),
		kind("work", func(p *testkit.Project, m string) step {
			id := p.OpenWork("Build "+m, "--criterion", "tests pass")
			p.OK("work", "dispatch", id, "--to", "claude")
			return run("built "+m, "work", "return", id, "built "+m).unrepeatable(p).shows(p, "built "+m, "work", "show", id)
		}),
		kind("guard", func(p *testkit.Project, m string) step {
			s := run(m, "guard", "add", "--command", m, "--reason", "it is unsafe").unrepeatable(p)
			s.check = func() { testkit.Equal(p.T, "the call is stopped", p.BeforeShell("s", m).Denied(), true) }
			return s
		}),
		kind("canon", func(p *testkit.Project, m string) step {
			return confirm(p, m, "canon", "set", "decision", m, "Use "+m, "--source-ref", "a meeting", "--reason", "agreed").
				shows(p, "Use "+m, "canon", "list")
		}),
		kind("review", func(p *testkit.Project, m string) step {
			return run("because of "+m, "review", "reject", proposed(p, m), "--reason", "because of "+m).unrepeatable(p)
		}),
		kind("promote to a fact", func(p *testkit.Project, m string) step {
			return confirm(p, m, "promote", accepted(p, m), "--to", "line").shows(p, m+" by hand", "facts")
		}),
		kind("promote to instructions", func(p *testkit.Project, m string) step {
			const own = "# The project\n\nThe user's own line.\n"
			p.Write("CLAUDE.md", own)
			ref := accepted(p, m)
			s := confirm(p, m, "promote", ref, "--to", "instructions")
			s.again = func() {
				testkit.Contains(p.T, p.Read("CLAUDE.md"), own)
				if p.Run("", s.args...).Status != 0 { // the file has changed since the preview
					p.Apply("promote", ref, "--to", "instructions")
				}
			}
			s.check = func() {
				once(p.T, p.Read("CLAUDE.md"), m)
				p.Apply("promote", ref, "--undo")
				testkit.Equal(p.T, "the file", p.Read("CLAUDE.md"), own)
			}
			return s
		}),
		kind("state file", func(p *testkit.Project, m string) step {
			p.OK("state", "--write")
			p.Write("SESSION-STATE.md", p.Read("SESSION-STATE.md")+"\nBy hand: "+m+"\n")
			p.Say("s", "Never edit "+m+".go.")
			s := run("By hand: "+m, "state", "--write")
			s.check = func() {
				_, byHand, _ := strings.Cut(p.Read("SESSION-STATE.md"), "## Added by hand")
				once(p.T, byHand, m)
			}
			return s
		}),
	}
}

func bulkWrites() []write {
	return []write{
		kind("ingest", func(p *testkit.Project, m string) step {
			path := document(p, m, 20)
			return run(m+" ships", "ingest", path).shows(p, path, "sources")
		}),
		kind("ingest in turns", func(p *testkit.Project, m string) step {
			p = testkit.New(p.T)
			p.OK("remember", "a", "b")
			s := run("", "ingest", document(p, m, 300))
			s.p, s.check = p, func() { once(p.T, p.OK("export"), "Paragraph 150 of") }
			return s
		}),
		kind("sessions import", func(p *testkit.Project, m string) step {
			var lines strings.Builder
			for i := range 20 {
				fmt.Fprintf(&lines, `{"id":"%s-%d","session":"%s","time":"2026-01-05T10:00:00Z","speaker":"user","text":"Turn %d of %s"}`+"\n", m, i, m, i, m)
			}
			p.Write(m+".jsonl", lines.String())
			return run(m, "sessions", "import", m+".jsonl").shows(p, "Turn 19 of "+m, "export")
		}),
		{name: "import", steps: func(p *testkit.Project) func(string) step {
			other := testkit.New(p.T)
			testkit.Equal(p.T, "the status of the import", other.Run(p.OK("export"), "import", "-").Status, 0)
			return func(m string) step {
				other.OK("remember", m, "value of "+m)
				return step{stdin: other.OK("export"), args: []string{"import", "-"}, lasts: m}.shows(p, "value of "+m, "list")
			}
		}},
		{name: "sync", steps: func(p *testkit.Project) func(string) step {
			testkit.Slow(p.T, "PostgreSQL")
			db := testkit.NewDatabase(p.T)
			ours, theirs := joined(p.T, db), joined(p.T, db)
			return func(m string) step {
				ours.OK("remember", "ours-"+m, "our "+m)
				theirs.OK("remember", "theirs-"+m, "their "+m)
				theirs.OK("sync")
				return step{p: ours, args: []string{"sync"}, check: func() {
					theirs.OK("sync")
					testkit.Contains(p.T, ours.Values("")+theirs.Values(""), "their "+m, "our "+m)
					testkit.Equal(p.T, "the values", ours.Values(""), theirs.Values(""))
				}}
			}
		}},
	}
}

func upkeepWrites() []write {
	return []write{
		kind("store creation", func(p *testkit.Project, m string) step {
			fresh := p.In(filepath.Join(p.Base, m))
			fresh.Write(".git/HEAD", "ref: refs/heads/main\n")
			s := run("", "remember", m, "value of "+m)
			s.p, s.check = fresh, func() { testkit.Contains(p.T, fresh.OK("search", m), "value of "+m) }
			return s
		}),
		kind("maintain", func(p *testkit.Project, m string) step {
			p.Apply("canon", "set", "decision", m, "Use "+m, "--source-ref", "a meeting", "--reason", "agreed")
			id := p.Apply("canon", "revoke", "decision", m, "--reason", "outdated").Receipt.Items[0]
			return confirm(p, m, "maintain", "--restore", id).shows(p, "Use "+m, "canon", "list")
		}),
		kind("purge", func(p *testkit.Project, m string) step {
			secret := "codename " + m
			p.OK("remember", "codename", "It is "+secret)
			p.Say("s", "Never mention "+secret+".")
			p.Write("note.md", "We call it "+secret+".\n")
			p.OK("ingest", "note.md")
			p.Must(os.Remove(p.Path("note.md")))
			p.OK("state", "--write")
			p.OK("search", secret)
			s := confirm(p, "", "purge", "--matching", secret)
			s.again = func() {
				if p.Run("", s.args...).Status != 0 {
					p.Apply("purge", "--matching", secret)
				}
			}
			s.check = func() { testkit.Equal(p.T, "files with the text", strings.Join(p.FilesWith(secret), " "), "") }
			return s
		}),
		{name: "rebuild", closes: true, steps: func(p *testkit.Project) func(string) step {
			p.OK("init", "--host", "claude")
			return func(m string) step {
				p.OK("remember", m, "value of "+m)
				tamper(p, `DELETE FROM states`)
				return run(m, "doctor", "--rebuild").shows(p, "value of "+m, "list")
			}
		}},
		{name: "salvage", lockless: true, closes: true, steps: func(p *testkit.Project) func(string) step {
			return func(m string) step {
				p.OK("remember", m, "value of "+m)
				overwrite(p, holding("SQLite format 3"))
				original := p.Read(database(p))
				s := run(m, "doctor", "--salvage")
				s.check = func() {
					p.OK("verify")
					kept, err := filepath.Glob(filepath.Join(store(p), "damaged-*"))
					p.Must(err)
					testkit.Equal(p.T, "folders with an original", len(kept), 1)
					testkit.Equal(p.T, "it is the original", p.Read(filepath.Join(kept[0], "record.db")) == original, true)
					p.Must(os.RemoveAll(kept[0]))
				}
				return s
			}
		}},
		lockless(kind("init and uninstall", func(p *testkit.Project, _ string) step {
			const settings, own = ".claude/settings.local.json", `{"model": "the user's own"}` + "\n"
			if _, err := os.Stat(p.Path(settings)); err != nil {
				p.Write(settings, own)
			}
			if p.Read(settings) == own {
				return step{args: []string{"init", "--project", "--host", "claude"}, check: func() {
					testkit.Contains(p.T, p.Read(settings), "the user's own", "hook claude")
				}}
			}
			return step{args: []string{"uninstall"}, check: func() { testkit.Equal(p.T, "the settings", p.Read(settings), own) }}
		})),
	}
}
