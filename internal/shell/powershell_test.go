package shell

import "testing"

func FuzzPowerShell(f *testing.F) {
	for _, seed := range []string{`$a = $b = gci a, b -Filter | rm -Path`, "& 'a''b' \"`\"${env:x}\" 2>&1 > c <# d #> @'\n'@", "`", "$"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		script := FromPowerShell(line)
		if len(script) > 100*len(line) {
			t.Fatalf("%q grows to %q", line, script)
		}
		Commands(script)
	})
}
