package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/testkit"
)

const settings = "{\r\n  \"model\": \"opus\"\r\n}\r\n"

func TestInitDoctorAndUninstall(t *testing.T) {
	p := newProject(t)
	file := filepath.Join(p.Home, `.claude\settings.json`)
	p.Write(file, settings)
	p.OK("init", "--host", "claude")
	installed := p.Read(file)
	testkit.Contains(t, installed, "holdfast.exe hook claude")
	p.OK("init", "--host", "claude")
	testkit.Equal(t, "the settings after a second init", p.Read(file), installed)
	testkit.Contains(t, p.Diagnose(0), "a test rule went through the installed hooks and came back", "the server starts")
	p.OK("uninstall")
	testkit.Equal(t, "the settings", p.Read(file), settings)
}

// Hosts run a hook with bash, cmd.exe or PowerShell, which agree on no way to quote a program.
func TestHookCommandsNeedNoQuotes(t *testing.T) {
	p := newProject(t)
	binary := filepath.Join(p.In(filepath.Join(p.Home, "Program Files (x86)")).Dir, "holdfast.exe")
	p.Must(disk.Copy(testkit.Binary(), binary))
	run := func(args ...string) string {
		cmd := p.Command(args...)
		cmd.Path, cmd.Args[0] = binary, binary
		result := testkit.Finish(cmd)
		testkit.Equal(t, result.Stdout+result.Stderr, result.Status, 0)
		return result.Stdout
	}
	run("init", "--host", "claude")
	line := testkit.Decode[struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}](t, p.Read(filepath.Join(p.Home, `.claude\settings.json`))).Hooks["UserPromptSubmit"][0].Hooks[0].Command
	testkit.Lacks(t, line, `'`, `"`, `\`)

	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	cmd.Dir, cmd.Env = p.Dir, p.Env
	cmd.Stdin = strings.NewReader(p.Payload("UserPromptSubmit", "s", testkit.Fields{"prompt": "Never use an ORM."}))
	result := testkit.Finish(cmd)
	testkit.Equal(t, line+": "+result.Stdout+result.Stderr, result.Status, 0)
	testkit.Contains(t, p.Values("s"), "Never use an ORM")
	testkit.Contains(t, run("doctor"), "a test rule went through the installed hooks and came back")

	file := filepath.Join(p.Home, `.claude\settings.json`)
	short, _, _ := strings.Cut(line, " ")
	p.Write(file, strings.ReplaceAll(p.Read(file), short, "'"+filepath.ToSlash(binary)+"'"))
	testkit.Contains(t, run("doctor"), "only Git Bash can read")
}

// Windows neither replaces nor deletes a file that an editor, a virus scanner or another hook has open.
func TestInitWaitsForAReaderOfTheSettings(t *testing.T) {
	p := newProject(t)
	file := filepath.Join(p.Home, `.claude\settings.json`)
	p.Write(file, settings)
	reader, err := os.Open(file)
	p.Must(err)
	result := p.Exits(1, "init", "--host", "claude")
	testkit.Contains(t, result.Stderr, "settings.json", "another program has it open")
	testkit.Equal(t, "the settings", p.Read(file), settings)

	time.AfterFunc(50*time.Millisecond, func() { _ = reader.Close() })
	p.Must(disk.Write(file, []byte("{}")))
	p.OK("init", "--host", "claude")
}
