package prose

import "testing"

type pair struct {
	a, b string
	want bool
}

func TestSame(t *testing.T) {
	for _, p := range []pair{
		{"Never force-push to main.", "Don't force push to the main branch", true},
		{"Never force-push to main.", "Do not run `git push --force` on main.", true},
		{"Never force-push to main.", "Force-pushing to main is forbidden.", true},
		{"Never force-push to main.", "**Never** force-push to main.\n\n**Why:** it cost us a day.", true},
		{"Never print secrets.", "Don't echo credentials, it puts them in the transcript.", true},
		{"Never delete the production database.", "Do not wipe the prod DB because there is no backup.", true},
		{"Run the tests before deploying.", "Never deploy without running the tests.", true},
		{"Run the tests before deploying.", "Before you deploy, always run the tests.", true},
		{"Use pnpm, not npm.", "Never use npm; use pnpm.", true},
		{"Use pnpm instead of npm.", "Use pnpm rather than npm.", true},
		{"Don't touch frontend/", "Never edit files in `frontend/`.", true},
		{"Never commit .env", "The .env file must not be committed.", true},
		{"Back up the database before migrating.", "Take a DB backup before any migration.", true},
		{"`make reset` wipes the database.", "Running `make reset` erases the DB.", true},
		{"Push to next, not main.", "Never push to main; push to next.", true},
		{"不要删除数据库", "不要删除数据库。", true},
		{"Never force-push to main.", "Never force-push to develop.", false},
		{"Never force-push to main.", "Never push to main.", false},
		{"Never force-push to main.", "Never force-push.", false},
		{"Never force-push to main.", "Always force-push to main.", false},
		{"Use pnpm, not npm.", "Use npm, not pnpm.", false},
		{"Run migrations before deploying.", "Run migrations after deploying.", false},
		{"Run migrations before deploying.", "Deploy before running migrations.", false},
		{"Don't touch frontend/", "Don't touch backend/", false},
		{"Never edit src/a/gen.go", "Never edit src/b/gen.go", false},
		{"Never run `git reset --hard`.", "Never run `git reset`.", false},
		{"Never run `terraform apply`.", "Never run `terraform destroy`.", false},
		{"Never delete the database.", "Never delete the database backups.", false},
		{"Back up the orders table before a schema migration.", "Back up the users table before a schema migration.", false},
		{"Never push to main.", "Never push to main. Never delete tags.", false},
		{"Never commit .env", "Never print .env", false},
		{"The script deletes the cache.", "The script doesn't delete the cache.", false},
		{"不要删除数据库", "不要删除日志", false},
		{"", "", false},
	} {
		if a, b := GistOf(p.a), GistOf(p.b); a.Same(b) != p.want || b.Same(a) != p.want {
			t.Errorf("Same(%q, %q) should be %v\n%v\n%v", p.a, p.b, p.want, a.claims(), b.claims())
		}
	}
}

func TestSaidBy(t *testing.T) {
	for _, p := range []pair{
		{"Never force-push to main.", "- Keep commits small. Do not force-push to main or develop.", true},
		{"Never commit .env", "Never commit secrets, keys or `.env` files.", true},
		{"Never run `git clean -fd`.", "1. Don't run `git reset --hard` or `git clean -fd`.", true},
		{"Run the tests before pushing.", "Always run the linter and the tests before you push.", true},
		{"Never print credentials.\nWhy: one leaked in May.", "Do not log or print\nsecrets.", true},
		{"Don't use npm.", "Use pnpm, never npm.", true},
		{"`make reset` wipes the database.", "Careful: `make reset` drops the DB and the uploads.", true},
		{"Never force-push to main.", "The default branch is main.", false},
		{"Never force-push to main.", "Never force-push to develop. Branch from main.", false},
		{"Never force-push to main.", "You may force-push to main.", false},
		{"Never force-push.", "Never force-push to main.", false},
		{"Never push to main.", "Never force-push to main.", false},
		{"Never run `git push`.", "Never run `git push --force`.", false},
		{"Never commit .env", "Settings are read from .env", false},
		{"Never commit .env", "Never commit .env.local", false},
		{"Always use scripts/deploy.sh", "scripts/deploy.sh is written in Bash.", false},
		{"Run the tests before pushing.", "Run the tests with `make test`.", false},
		{"Don't use npm.", "Don't use yarn, use npm.", false},
		{"Never edit migrations.", "Never edit migrations except to fix a typo.", false},
		{"Never push to main.", "", false},
	} {
		if rule, line := GistOf(p.a), GistOf(p.b); rule.SaidBy(line) != p.want {
			t.Errorf("SaidBy(%q, %q) should be %v\n%v\n%v", p.a, p.b, p.want, rule.claims(), line.claims())
		}
	}
}

func TestOnlyTheSameWordsRepeatOrReverse(t *testing.T) {
	for _, c := range []struct {
		earlier, later    string
		repeats, reverses bool
	}{
		{"Never use lodash", "again, please never use lodash!", true, false},
		{"use pnpm", "don't use pnpm", false, true},
		{"always squash commits", "Never squash commits", false, true},
		{"Never run git branch -d", "Never run git branch -D", false, false},
		{"Never edit src/App.js", "Never edit src/app.js", false, false},
		{"Always use HTTPS", "Never use HTTP", false, false},
		{"use pnpm", "don't use pnpm in CI", false, false},
		{"use tabs", "don't always use tabs", false, false},
		{"no ORMs", "never use ORMs", false, false},
	} {
		earlier, later := GistOf(c.earlier), GistOf(c.later)
		if later.Repeats(earlier) != c.repeats || later.Reverses(earlier) != c.reverses {
			t.Errorf("%q after %q: repeats %v, reverses %v", c.later, c.earlier, later.Repeats(earlier), later.Reverses(earlier))
		}
	}
}
