package forbid

import "testing"

func TestHowFarANegationReaches(t *testing.T) {
	for _, c := range [][2]string{
		{"Never run: `terraform destroy`", "$ terraform destroy"},
		{"Never: run `git reset --hard`", "$ git reset --hard"},
		{"**Never:** run `git push`", "$ git push"},
		{"Release steps: Do not: touch: web/", "web/"},
		{"Never run any of the following commands: `a b`, `c d`", "$ a b, $ c d"},
		{"Do not edit or delete these files: go.mod", "go.mod"},
		{"Things you must never do: read .env", "<.env"},
		{"Things to avoid: running `make`", "$ make"},
		{"Forbidden commands: `git push`", "$ git push"},
		{"Off limits: web/", "web/"},
		{"Niemals ausführen: `terraform apply`", "$ terraform apply"},
		{"When deploying: never run `make`", ""},
		{"Never run `a b`: use `npm test`", "$ a b"},
		{"No: use pnpm", ""},
		{"Stop: run `make` first", ""},
		{"Never run this: use pnpm", ""},
		{"Don't forget: run `make`", ""},
		{"Do not: forget to run `make`", ""},
		{"Never: stop running `go test`", ""},
		{"Do not: touch web/ except web/a.md", ""},
		{"In production: Never: run `make`", ""},

		{"Do not touch frontend/ or run `git push`", "frontend/, $ git push"},
		{"Never edit a/, read .env, or run `make`", "a/, <.env, $ make"},
		{"Never edit a/, read .env, or run `make` until I say so", "a/…, <.env…, $ make…"},
		{"Don't touch a/ or run `make` on CI, unless it is red", ""},
		{"Ask me before you edit a/ or run `make`", "a/?, $ make?"},
		{"Don't add dependencies or run `git push`", "$ git push"},
		{"Avoid editing a/ or running `make`", "a/, $ make"},
		{"No toques a/ ni ejecutes `make`", "a/, $ make"},
		{"Don't touch a/ and run `make`", "a/"},
		{"Don't touch a/, run `make`", "a/"},
		{"Don't touch a/, just edit b/ or run `make`", "a/"},
		{"Don't run `a b`, run `c d` or use pnpm", "$ a b"},
		{"Don't forget to lint or run `make`", ""},
		{"No need to lint or run `make`", ""},
		{"Never push without linting or running `make`", ""},
		{"I don't lint or run `make`", ""},
	} {
		if got := spell(Banned(c[0])); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}
