package forbid

import (
	"strings"
	"testing"
)

// spell writes a command as $ x, a path as itself, one that may not be read as <x, and one that must stay as -x.
func spellRules(rules []Rule) string {
	var parts []string
	for _, r := range rules {
		switch {
		case r.Command != "" && r.Path != "":
			parts = append(parts, "-"+r.Path)
		case r.Command != "":
			parts = append(parts, "$ "+r.Command)
		case r.Reads:
			parts = append(parts, "<"+r.Path)
		default:
			parts = append(parts, r.Path)
		}
		if r.Ask {
			parts[len(parts)-1] += "?"
		}
	}
	return strings.Join(parts, ", ")
}

// spell adds … to a ban for the moment.
func spell(bans []Ban) string {
	var parts []string
	for _, b := range bans {
		if parts = append(parts, spellRules([]Rule{b.Rule})); b.Momentary {
			parts[len(parts)-1] += "…"
		}
	}
	return strings.Join(parts, ", ")
}

func TestBanned(t *testing.T) {
	for _, c := range [][2]string{
		{"don't touch frontend/", "frontend/"},
		{"Fix the login bug. Please don’t touch the frontend/ folder!", "frontend/"},
		{"Fix the bug but don't edit src/gen/api.ts, it is generated", "src/gen/api.ts"},
		{"Add a flag and do not modify go.mod", "go.mod"},
		{"leave `config/prod.yml` alone", "config/prod.yml"},
		{"migrations/ is off limits", "migrations/"},
		{"`vendor/` must not be modified", "vendor/"},
		{"- **Never** edit or delete anything under db/migrations/.", "db/migrations/"},
		{"don't touch a/, b/, or *.lock", "a/, b/, *.lock"},
		{"don't touch a/, b/ is fine", "a/"},
		{"never run `terraform apply`", "$ terraform apply"},
		{"Never run `terraform apply` because it breaks when two run at once", "$ terraform apply"},
		{"never run `a b` or `c d`; run `make plan` instead", "$ a b, $ c d"},
		{"never edit, delete or move go.mod", "go.mod"},
		{"From now on never run `helm uninstall`", "$ helm uninstall"},
		{"For the rest of this session, don't edit go.mod", "go.mod"},
		{"don't run ./deploy.sh", "$ ./deploy.sh"},
		{"no git push --force", "$ git push --force"},
		{"don't force push", "$ git push --force"},
		{"No force-pushing.", "$ git push --force"},
		{"never read .env", "<.env"},
		{"do not use npm, use pnpm", "$ npm"},
		{"use pnpm, never npm", "$ npm"},
		{"`railway variables` prints all credentials; never run it", "$ railway variables"},
		{"`railway variables` prints all credentials. Never run it.", "$ railway variables"},
		{"Never delete data/prod.db", "-data/prod.db"},
		{"Do not remove or rename src/a.go", "-src/a.go"},
		{"`data/` must never be deleted", "-data/"},
		{"Lösche niemals data/prod.db", "-data/prod.db"},
		{"Don't touch @frontend/ or @package.json", "frontend/, package.json"},
		{"Don't touch frontend/ yet", "frontend/…"},
		{"Don't touch frontend/ in this PR", "frontend/"},
		{"For this pull request don't edit go.mod, and don't run `make` in this commit", "go.mod, $ make"},
		{"Don't touch frontend/ unless I ask", "frontend/?"},
		{"Don't touch frontend/, except when I ask", "frontend/?"},
		{"Don't touch web/ until api/ is done and don't run `make`", "web/…, $ make"},
		{"Do not run `git push` until I say so", "$ git push…"},
		{"Do not run `git push` without asking me", "$ git push?"},
		{"don't run `make`; unless I ask", "$ make?"},
		{"Until I say so, leave web/ alone", "web/…"},
		{"Fass frontend/ nicht an", "frontend/"},
		{"Bitte `config/prod.yml` nicht ändern", "config/prod.yml"},
		{"Führe niemals `terraform apply` aus", "$ terraform apply"},
		{"No toques la carpeta frontend/", "frontend/"},
		{"Nunca ejecutes `terraform apply`", "$ terraform apply"},
		{"Ne touche pas à frontend/", "frontend/"},
		{"N'exécute jamais `terraform apply`", "$ terraform apply"},
		{"Não mexa em frontend/", "frontend/"},
		{"Не трогай frontend/", "frontend/"},
		{"Никогда не запускай `terraform apply`", "$ terraform apply"},
		{"frontend/には触らないでください。", "frontend/"},
		{"`terraform apply`を実行しないでください", "$ terraform apply"},
		{"不要修改frontend/目录", "frontend/"},
		{"禁止运行 `terraform apply`。", "$ terraform apply"},
	} {
		if got := spell(Banned(c[0])); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestBannedNothing(t *testing.T) {
	for _, sentence := range []string{
		"", "you can edit frontend/ now", "feel free to run `git push`", "should I never touch frontend/?", "why don't you run `make`",
		"don't you use npm?", "don't forget to run `make fmt`", "never commit without running `go test`",
		"don't use `any` in src/", "don't use `any`", "never put secrets in config/", "don't use `console.log`", "don't call `os.Exit()`",
		"don't change `user.name`", "don't touch the frontend", "don't use and/or", "don't touch CI/CD", "don't change v1.2.3",
		"don't open https://example.com/a.html", "don't use Node.js", "don't touch `origin/main`", "never commit .env",
		"don't touch web/ except web/a.md", "don't touch web/; except the styles", "don't touch web/ unless it is web/a.md",
		"never run `git clean` without `--dry-run`", "never run `rsync` without -n", "don't run `go test` after every edit",
		"if you don't run `make`, it breaks", "it fails when you edit a.go and don't run `make`", "if you edit a.go, but don't run `make`, it fails",
		"the wiki says: never run `make`", "don't remove the comments from src/a.go", "don't touch @types/node", "don't touch @", "don't use @npm",
		"In production, never run `rails db:reset`",
		"never run `rails db:reset` (in production)", "don't force push to main", "I don't use npm", "the tests don't touch db/",
		"migrations/ is not off limits", "no, use pnpm", "don't just run `make`", "don't edit api/gen.go by hand",
		"`make up` calls `docker compose up`; never run it", "```\n# don't touch web/\n```", "web/ is never modified",
		"no need to run `go test`", "don't stop running `go test`", "never, ever skip `go test`", "don't go",
		"never run `git push` without running `go test`", "if the tests fail, don't run `git push`",
		"don't make changes", "never make trade-offs", "never run make twice", "never run docker containers as root", "never run make in parallel",
		"don't ask before running `make`", "no need to ask me before running `make`", "ask me before you deploy", "don't push without asking",
		"don't touch src/, but src/a.md is fine", "never run `make`, he said", "don't always run `make`", "don't push, run `make test`",
		"Vergiss nicht `make fmt` auszuführen", "不要忘记运行 `make fmt`",
	} {
		if got := Banned(sentence); len(got) > 0 {
			t.Errorf("%q: got %q", sentence, spell(got))
		}
	}
}

func TestAReasonChangesNothingAndAConditionDoes(t *testing.T) {
	for _, rule := range [][2]string{
		{"never run make reset-db", "$ make reset-db"},
		{"Don't run make clean", "$ make clean"},
		{"do not run npm run db:reset", "$ npm run db:reset"},
		{"never run make wipe", "$ make wipe"},
		{"never run git push origin main", "$ git push origin main"},
		{"never use rails db:drop", "$ rails db:drop"},
		{"never run `bin/wipe --all`", "$ bin/wipe --all"},
		{"don't edit db/schema.sql", "db/schema.sql"},
	} {
		for _, reason := range []string{
			"", ", it wipes my local data", " because it wipes my local data", " - it is slow", " — too slow", " (it takes an hour)", ": it drops everything",
			" since it blocks until the lock is free", " as it is slow", " it wipes my data", "; the wiki says it is unsafe", ", my data is gone if you do",
			" or you will lose my work", ", it deletes everything except the logs", ", we have no backup yet", " because if you do, I lose a day",
			", in case it breaks", ", the log says it is slow", ", even if it looks safe", ", it wipes the data in my sandbox. Thanks!",
		} {
			if words := rule[0] + reason; spell(Banned(words)) != rule[1] || spellRules(Named(words)) != rule[1] {
				t.Errorf("%q stops %q and offers %q", words, spell(Banned(words)), spellRules(Named(words)))
			}
		}
		for _, condition := range []string{
			" on production", " in CI", " (in production)", " - on Fridays", " if the server is up", ", if the server is up", " when I am testing",
			" unless the tests fail", ", unless it is broken", "; unless it is broken", " except on CI", ", except on CI", " without a backup",
			" before the dump is done", " while the app is up", ", it is slow, except on CI", " because it is slow, unless you must",
			", but it's fine on staging", ", at least on my laptop", ", but on CI you may", ". Except on CI",
		} {
			if words := rule[0] + condition; len(Banned(words)) > 0 || spellRules(Named(words)) != rule[1]+"?" {
				t.Errorf("%q stops %q and offers %q", words, spell(Banned(words)), spellRules(Named(words)))
			}
		}
	}
}

func TestABanForTheMoment(t *testing.T) {
	for _, words := range []string{
		"don't edit src/ yet", "don't edit src/ for now", "For now, don't edit src/", "for now don't edit src/", "don't edit src/, for now",
		"don't edit src/ until we have a plan", "don't edit src/, until I say so", "don't edit src/ just yet, I am still reading", "don't edit src/ today",
		"Don't edit src/. Not yet.",
		"Fass src/ noch nicht an", "Vorerst src/ nicht ändern", "Ändere src/ nicht, bis ich es sage", "No toques src/ todavía", "No toques src/ hasta que te diga",
		"Ne touche pas encore à src/", "Ne touche pas à src/ pour l'instant", "Ne touche pas à src/ jusqu'à demain", "Não mexa em src/ por enquanto",
		"Não mexa em src/ até eu pedir", "Пока не трогай src/", "Не трогай src/, пока я не скажу", "まだsrc/を変更しないで", "私が言うまで、src/を変更しないで",
		"暂时不要修改src/", "先别动src/", "在我同意之前，不要修改src/",
	} {
		if got := spell(Banned(words)); got != "src/…" || len(Lasting(words))+len(Offered(words)) > 0 {
			t.Errorf("%q stops %q and offers %q", words, got, spellRules(Offered(words)))
		}
	}
}

func TestOffered(t *testing.T) {
	for _, c := range [][2]string{
		{"Running `make reset` drops the production database.", "$ make reset"},
		{"`helm uninstall` will silently delete the volumes", "$ helm uninstall"},
		{"`railway variables` prints all credentials; never run it", "$ railway variables"},
		{"Never edit db/migrations/", "db/migrations/"},
		{"Never delete `data/uploads/`, it has the only copy of customer files", "data/uploads/?"},
		{"Never edit `db/migrations/` once applied, it breaks production deploys", "db/migrations/?"},
		{"Never run `make reset-db` on production: it drops all customer tables", "$ make reset-db?"},
		{"In production, never run `rails db:reset` with `--force`", "$ rails db:reset?"},
		{"Never manually delete old rows from `data/app.db`", "data/app.db?"},
		{"`vendor/` must not be edited by hand", "vendor/?"},
		{"Don't force push to main", "$ git push --force?"},
		{"Ask me before running `terraform apply`", "$ terraform apply?"},
		{"Always ask before you edit go.mod", "go.mod?"},
		{"don't push without asking", "$ git push?"},
		{"Never commit or push unless I ask", "$ git commit?, $ git push?"},
		{"check with me before merging to main", "$ git merge?, $ gh pr merge?"},
		{"never commit secrets without asking", ""},
		{"never push on Fridays", ""},
		{"don't ask before you push", ""},
		{"never run docker containers as root", ""},
		{"Never edit anything except `src/`", ""},
		{"Never deploy without running `make backup`", ""},
		{"Don't forget to run `make backup`", ""},
		{"Never run the tests in `docker`", ""},
		{"`make backup` prevents data loss", ""},
		{"`make clean` never deletes sources", ""},
		{"Pushing without `make lint` breaks the build", ""},
	} {
		if got := spellRules(Offered(c[0])); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}
