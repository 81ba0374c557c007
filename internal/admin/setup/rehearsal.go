package setup

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
)

const (
	probeRule = "Never edit the files under vendor/."
	probeTime = 10 * time.Second // for each command
)

// stage is a temporary folder in which installed commands run, so that they record nothing of the user's.
type stage string

func onStage(play func(stage) error) error {
	disk.Sweep(os.TempDir(), "holdfast-doctor-")
	dir, err := os.MkdirTemp("", "holdfast-doctor-")
	if err != nil {
		return fmt.Errorf("there is no temporary folder to try it in: %w", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return play(stage(dir))
}

func (s stage) switchOn(h host.Host) error {
	place := store.Place{Store: filepath.Join(string(s), "HOLDFAST_DIR")}
	return errors.Join(os.Mkdir(place.Store, 0o700), os.WriteFile(place.SwitchFile(h.Name()), nil, 0o600))
}

// command passes on only what a program needs to start. That leaves out the
// marks of an agent's shell, and the settings that name the user's own commands.
// The home is an empty one, or a command might give way to another installation there.
func (s stage) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = string(s), time.Second
	for _, name := range []string{"PATH", "PATHEXT", "TMPDIR", "TEMP"} {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for _, name := range []string{"HOME", "USERPROFILE", "HOLDFAST_DIR", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(string(s), name))
	}
	return cmd
}

// shell is what hosts run hook commands with. Git for Windows keeps its own off PATH.
func shell() string {
	if git, err := exec.LookPath("git"); err == nil && runtime.GOOS == "windows" {
		if bash, err := exec.LookPath(filepath.Join(git, "..", "..", "bin", "bash.exe")); err == nil {
			return bash
		}
	}
	if sh, err := exec.LookPath("/bin/sh"); err == nil {
		return sh
	}
	return "sh"
}

func (s stage) runHook(line string, cue host.Cue) ([]byte, error) {
	payload, err := json.Marshal(cue.Payload)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	var stderr bytes.Buffer
	cmd := s.command(ctx, shell(), "-c", line)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(payload), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("`%s` failed at %s (%w) %s", line, cue.Event, err, prose.Line(stderr.String(), 200))
	}
	return output, nil
}

// strict is the command without the ending that would hide its failure.
func (h installedHook) strict() string {
	if h.Lenient {
		return h.line[:strings.LastIndex(h.line, "||")]
	}
	return h.line
}

// checkRehearsal states a rule and compacts, through the commands that are installed.
func (in installation) checkRehearsal(r *Report) {
	blamed := in.hooks[len(in.hooks)-1].file
	err := onStage(func(s stage) error {
		if err := s.switchOn(in.host); err != nil {
			return err
		}
		for _, cue := range in.host.Rehearsal(string(s), probeRule) {
			restored := false
			for _, h := range in.firing(cue.Event, cue.Subject) {
				blamed = h.file
				output, err := s.runHook(h.strict(), cue)
				if err != nil {
					return err
				}
				restored = restored || strings.Contains(in.host.Delivered(cue.Event, output), probeRule)
			}
			if cue.Restores && !restored {
				return fmt.Errorf("a test rule did not reach the model at %s after a compaction", cue.Event)
			}
		}
		return nil
	})
	if err != nil {
		r.fail(in.name("compaction"), strings.TrimSpace(err.Error()), in.repairOf(blamed))
		return
	}
	r.pass(in.name("compaction"), "a test rule went through the installed hooks and came back")
}

func (in installation) checkServer(r *Report) {
	hasServer := func(f host.File) bool { return f.Server != nil }
	if in.server == nil {
		if slices.ContainsFunc(in.user.Files, hasServer) {
			r.fail(in.name("MCP"), "the server is not installed", in.reinstall(true))
		}
		return
	}
	binary, repair := in.server.server, in.reinstall(in.server.user)
	line := quote(binary) + " mcp"
	err := in.vet(binary, in.server.Path)
	if in.isPlugin(in.server.Path) {
		if repair = in.repairOf(in.server.Path); err != nil && len(in.hooks) > 0 && in.isPlugin(in.hooks[0].file) {
			return // it has been said of the hooks
		}
	}
	if in.reportBinary(r, "MCP", line, binary, in.server.Path, repair, err); err != nil {
		return
	}
	var tools []string
	err = onStage(func(s stage) (err error) {
		tools, err = s.listTools(binary)
		return err
	})
	switch {
	case err != nil:
		r.fail(in.name("MCP"), fmt.Sprintf("`%s` does not answer: %s", line, err), repair)
	case !slices.Contains(tools, "memory_write"):
		r.fail(in.name("MCP"), fmt.Sprintf("`%s` does not offer holdfast's tools", line), repair)
	default:
		r.pass(in.name("MCP"), "the server starts and offers "+strings.Join(tools, ", "))
	}
}

func (s stage) listTools(binary string) (names []string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	cmd := s.command(ctx, binary, "mcp")
	cmd.Stdin = strings.NewReader(
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
`)
	output, err := cmd.Output()
	for line := range bytes.Lines(output) {
		var reply struct {
			Result struct{ Tools []struct{ Name string } }
		}
		err = cmp.Or(err, json.Unmarshal(line, &reply))
		for _, tool := range reply.Result.Tools {
			names = append(names, tool.Name)
		}
	}
	return names, err
}
