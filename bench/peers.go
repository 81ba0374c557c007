//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/testkit"
)

// peerNotes is the size of the peers' stores.
const peerNotes = 10_000

func installPeers(dir string) error {
	return mustSucceed(exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund",
		"@modelcontextprotocol/server-memory@2026.8.31", "context-mode@1.0.169", "bun@1.5.0"))
}

// peer is another tool in a project and a home of its own.
type peer struct {
	testkit.Project
	words
	modules string
	notes   []string
}

func peerCases(dir string) ([]*subject, error) {
	p := &peer{words: newWords(), modules: filepath.Join(dir, "node_modules")}
	p.Home, p.Dir = filepath.Join(dir, "peer-home"), filepath.Join(dir, "peer-project")
	for range peerNotes {
		p.notes = append(p.notes, p.sentence(25))
	}
	if err := errors.Join(os.Mkdir(p.Home, 0o700), mustSucceed(exec.Command("git", "init", "-q", p.Dir))); err != nil {
		return nil, err
	}
	contextMode, err := p.contextMode()
	if err != nil {
		return nil, err
	}
	serverMemory, err := p.serverMemory()
	return append(contextMode, serverMemory...), err
}

func (p *peer) command(stdin, program, script string) *exec.Cmd {
	cmd := command(p.Dir, stdin, program, filepath.Join(p.modules, script))
	cmd.Env = []string{
		"HOME=" + p.Home, "PATH=" + filepath.Dir(cmd.Path) + ":" + os.Getenv("PATH"),
		"CLAUDE_PROJECT_DIR=" + p.Dir, "MEMORY_FILE_PATH=" + filepath.Join(p.Home, "memory.jsonl"),
	}
	return cmd
}

func (p *peer) contextMode() ([]*subject, error) {
	buns, _ := filepath.Glob(filepath.Join(p.modules, "@oven", "bun-linux-*", "bin", "bun")) // the pattern is well formed
	if len(buns) == 0 {
		return nil, errors.New("npm has no bun for this machine; pass -peers=false")
	}
	hook := func(event, session string, fields testkit.Fields) *exec.Cmd {
		return p.command(p.Payload(event, session, fields), buns[0], "context-mode/hooks/"+strings.ToLower(event)+".mjs")
	}
	for turn := range 30 {
		if err := mustSucceed(hook("UserPromptSubmit", liveSession(1), testkit.Fields{"prompt": p.livePrompt(turn)})); err != nil {
			return nil, err
		}
	}
	files, _ := filepath.Glob(filepath.Join(p.Home, ".claude", "context-mode", "sessions", "*.db"))
	if len(files) != 1 {
		return nil, fmt.Errorf("context-mode made %d stores, not one", len(files))
	}
	err := errors.Join(mustSucceed(hook("PreCompact", liveSession(1), nil)), insertAll(files[0], `SELECT 1`,
		`INSERT INTO session_events (session_id, type, category, data, project_dir, source_hook)
		SELECT 'past-' || (?1 / 50), 'user_prompt', 'user-prompt', ?2, project_dir, source_hook FROM session_events WHERE id = 1`, p.notes))
	cases := []*subject{{
		name:    "hook before a tool call",
		command: func(round int) *exec.Cmd { return hook("PreToolUse", liveSession(0), callBefore(round)) },
	}, {
		name:    "hook after a tool call",
		command: func(round int) *exec.Cmd { return hook("PostToolUse", liveSession(0), callAfter(round)) },
	}, {
		name: "hook after compaction", want: "Never use ORMs",
		command: func(int) *exec.Cmd { return hook("SessionStart", liveSession(1), testkit.Fields{"source": "compact"}) },
	}, {
		name: "prompt hook",
		command: func(round int) *exec.Cmd {
			return hook("UserPromptSubmit", promptSession(round), testkit.Fields{"prompt": rulePrompt(round)})
		},
	}, {
		name: "MCP start to first search", want: `"result"`,
		command: func(int) *exec.Cmd { return p.command("", buns[0], "context-mode/server.bundle.mjs") },
		call:    func(int) string { return `{"name":"ctx_search","arguments":{"queries":["ORMs"],"sort":"timeline"}}` },
	}}
	for _, c := range cases {
		c.setting = "context-mode"
	}
	return cases, err
}

func (p *peer) serverMemory() ([]*subject, error) {
	server := func(int) *exec.Cmd { return p.command("", "node", "@modelcontextprotocol/server-memory/dist/index.js") }
	err := writeFile(filepath.Join(p.Home, "memory.jsonl"), func(out *bufio.Writer) {
		for n, note := range p.notes {
			fmt.Fprintf(out, `{"type":"entity","name":"note-%05d","entityType":"note","observations":[%q]}`+"\n", n, note)
		}
	})
	return []*subject{{
		name: "write", setting: "server-memory", want: "finding", command: server,
		call: func(round int) string {
			return fmt.Sprintf(`{"name":"create_entities","arguments":{"entities":[{"name":"new-%d","entityType":"note","observations":["finding"]}]}}`, round)
		},
	}, {
		name: "MCP start to first search", setting: "server-memory", want: "note-00042", command: server,
		call: func(int) string { return `{"name":"search_nodes","arguments":{"query":"note-00042"}}` },
	}}, err
}
