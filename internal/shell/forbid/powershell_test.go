package forbid

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPowerShellIsReadByItsOwnRules(t *testing.T) {
	root := t.TempDir()
	for _, file := range []string{"db/migrations/1.sql", "db/a.tmp", "my keys/a.pem"} {
		if err := os.MkdirAll(filepath.Join(root, filepath.Dir(file)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, file), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for rule, cases := range map[Rule]struct{ stopped, allowed []string }{
		{Path: "db/migrations/"}: {
			stopped: []string{
				`Remove-Item db\migrations\1.sql`, `rm -r -fo .\db\`, `ri -LiteralPath "db\migrations\" -Recurse -Confirm:$false`,
				`del a.txt, db\migrations\*.sql`, `Set-Location db; del migrations\1.sql`, `'x' > db\migrations\2.sql`,
				`"x" | Out-File -Encoding utf8 db\migrations\2.sql`, `Set-Content -Value 'x' -Path db\migrations\1.sql`,
				`Move-Item -Destination old -Path db`, `Copy-Item 2.sql db\migrations`, `New-Item -Path db\migrations -Name 2.sql`,
				`if (Test-Path db) { Remove-Item db -Recurse }`, `$f = 'db\migrations'; Remove-Item "$F\1.sql"`,
				`Get-ChildItem db -Recurse -Filter *.sql | Remove-Item`, "Remove-Item `\r\n  $PWD\\db\\migrations\\1.sql",
				`cmd /c rd /s /q db`, `git rm db\migrations\1.sql`, "@'\nit's\n'@ | Add-Content db\\migrations\\1.sql",
			},
			allowed: []string{
				`Get-Content db\migrations\1.sql 2>$null`, `Remove-Item db -Recurse -WhatIf`, `Copy-Item -Destination 1.sql db\migrations\1.sql`,
				`Set-Content notes.txt db\migrations\1.sql`, `gci db -Recurse -Include *.tmp | Remove-Item -Force`, `Remove-Item db\a.tmp`,
			},
		},
		{Path: "my keys", Reads: true}: {
			stopped: []string{`type 'my keys\a.pem'`, `Select-String KEY "$env:USERPROFILE\my keys\*"`, "$k = gc my` keys\\a.pem -Raw"},
			allowed: []string{`Select-String -Path db\a.tmp 'my keys'`, `dir 'my keys'`},
		},
		{Command: "git push"}: {
			stopped: []string{
				`& "C:\Program Files\Git\cmd\git.exe" push`, `cd "C:\x\"; git push`, `git add .; if ($?) { git push 2>&1 }`,
				`$out = git push`, `pwsh -NoProfile -Command "git push"`, "git commit -m 'it''s'\r\ngit push",
			},
			allowed: []string{
				`Write-Host git push`, `# git push`, "<#\ngit push\n#>", "git commit -m @'\nthen\ngit push\n'@", "git commit -m \"a `\"; git push`\"\"",
			},
		},
		{Command: "rm -rf"}:      {stopped: []string{`Remove-Item -Recurse -Force x`}, allowed: []string{`Remove-Item -Force x`}},
		{Command: "Remove-Item"}: {stopped: []string{`remove-item x`}},
	} {
		for want, lines := range map[bool][]string{true: cases.stopped, false: cases.allowed} {
			for _, line := range lines {
				action := Read(Call{Command: line, PowerShell: true, Root: root, Cwd: root, Home: root})
				if _, got := action.Breaks(rule); got != want {
					t.Errorf("%+v stops %q: %v, for it %q", rule, line, got, action.Describe())
				}
			}
		}
	}
}
