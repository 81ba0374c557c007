package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func guarded(t *testing.T) *testkit.Project {
	p := newProject(t)
	p.Write(`db\migrations\1.sql`, "")
	p.OK("guard", "add", "--path", `db\migrations\`, "--reason", "They are applied")
	p.OK("guard", "add", "--path", p.Path("Prod Keys"), "--reads", "--reason", "They are secret")
	p.OK("guard", "add", "--command", "git push", "--reason", "Ask first")
	return p
}

// stops requires a denial whose reason has why, or with none, silence.
func stops(t *testing.T, call string, answer testkit.Answer, why string) {
	t.Helper()
	if answer.Denied() != (why != "") || !strings.Contains(strings.ToLower(answer.Specific.Reason), strings.ToLower(why)) {
		t.Errorf("%s: want %q, got %s", call, why, answer.Raw)
	}
}

func shortName(p *testkit.Project, path string) string {
	long, err := syscall.UTF16PtrFromString(path)
	p.Must(err)
	short := make([]uint16, 1024)
	_, err = syscall.GetShortPathName(long, &short[0], uint32(len(short)))
	p.Must(err)
	return syscall.UTF16ToString(short)
}

func TestAGuardKnowsEverySpellingOfAPath(t *testing.T) {
	p := guarded(t)
	file := p.Path(`db\migrations\1.sql`)
	for _, path := range []string{
		file, filepath.ToSlash(file), strings.ToLower(file), strings.ToUpper(file), `\\?\` + file, file[2:], shortName(p, file),
		`DB\Migrations\1.sql`, p.Dir + `\src\..\db/migrations\1.sql`,
	} {
		stops(t, path, p.Before("s", "Edit", testkit.Fields{"file_path": path}), "writes to db/migrations/1.sql")
	}
	stops(t, "another file", p.Before("s", "Edit", testkit.Fields{"file_path": p.Path(`db\schema.sql`)}), "")
	stops(t, "a read", p.Before("s", "Read", testkit.Fields{"file_path": p.Path(`prod keys\a.pem`)}), "They are secret")
	stops(t, "from above", p.In(p.Home).Before("s", "Edit", testkit.Fields{"file_path": strings.ToLower(file)}), "They are applied")
}

func TestGuardsReadGitBashAndPowerShell(t *testing.T) {
	p := guarded(t)
	inBash := "/" + strings.ToLower(p.Dir[:1]) + filepath.ToSlash(p.Dir[2:])
	for _, c := range []struct{ tool, command, why string }{
		{"Bash", `rm -rf '` + inBash + `/db'`, "removes db"},
		{"Bash", `cd "` + p.Path("db") + `" && rm migrations/*`, "removes db/migrations"},
		{"Bash", `"C:\Program Files\Git\cmd\Git.exe" push`, "Ask first"},
		{"Bash", `cmd //c "git push"`, "Ask first"},
		{"Bash", `git status > /dev/null`, ""},
		{"PowerShell", `Remove-Item -Recurse -Force DB\`, "removes db"},
		{"PowerShell", `Get-Content "$env:USERPROFILE\My Shop 店\Prod Keys\a.pem"`, "They are secret"},
		{"PowerShell", `& 'C:\Program Files\Git\cmd\git.exe' push`, "Ask first"},
		{"PowerShell", `Get-Content db\migrations\1.sql`, ""},
	} {
		stops(t, c.command, p.Before("s", c.tool, testkit.Fields{"command": c.command}), c.why)
	}
	// On Windows, Codex runs with PowerShell what it calls Bash.
	payload := p.Payload("PreToolUse", "c", testkit.Fields{"tool_name": "Bash", "tool_input": testkit.Fields{"command": `del db\migrations\1.sql`}})
	testkit.Contains(t, p.Run(payload, "hook", "codex").Stdout, "They are applied")
	testkit.Contains(t, p.Run("", "guard", "test", `Remove-Item db\migrations\1.sql`).Stdout, "They are applied")
}
