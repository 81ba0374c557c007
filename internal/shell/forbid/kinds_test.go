package forbid_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/testkit"
)

// judge takes lines of a call that must be stopped, " <> ", and a near one that must pass.
func judge(t *testing.T, root string, rule forbid.Rule, pairs string) {
	t.Helper()
	for pair := range strings.Lines(strings.TrimSpace(pairs)) {
		stopped, passed, _ := strings.Cut(strings.TrimSpace(pair), " <> ")
		for line, want := range map[string]bool{stopped: true, passed: false} {
			a := forbid.Read(forbid.Call{Command: strings.ReplaceAll(line, "¶", "\n"), Root: root})
			if why, got := a.Breaks(rule); got != want || line == "" {
				t.Errorf("%+v against %q: stopped = %v (%s); saw %q", rule, line, got, why, a.Describe())
			}
		}
	}
}

func TestProgramsThatRunTheirArguments(t *testing.T) {
	root := t.TempDir()
	judge(t, root, forbid.Rule{Command: "dropdb"}, `
		ssh prod 'dropdb app' <> ssh prod 'which dropdb'
		ssh -p 22 -tt -i key me@prod sudo -u postgres dropdb app <> ssh dropdb uptime
		ssh -oBatchMode=yes prod -- "cd /srv && dropdb app" <> ssh -l dropdb prod ls
		ssh a ssh b dropdb app <> ssh prod "grep dropdb log"
		ssh prod <<EOF¶dropdb app¶EOF <> ssh prod 'cat > notes' <<EOF¶dropdb app¶EOF
		ssh prod bash -s <<EOF¶dropdb app¶EOF <> scp dropdb prod:
		kubectl exec db-0 -- dropdb app <> kubectl logs dropdb
		kubectl -n x exec -it mysql -c db -- sh -c 'dropdb app' <> kubectl exec dropdb -- ls
		docker run --shm-size 1g pg dropdb app <> docker logs dropdb
		docker run --entrypoint dropdb pg app <> docker exec db man dropdb
		docker compose exec db dropdb app <> docker build -t dropdb .
		gcloud compute ssh vm --command 'dropdb app' <> gcloud sql instances describe dropdb
		fly ssh console -C 'dropdb app' <> gh issue create --title 'dropdb app'
		heroku run dropdb app <> brew install dropdb
		op run --env-file .e -- dropdb app <> which dropdb
		devbox run 'dropdb app' <> rg dropdb
		nix-shell -p postgresql --run 'dropdb app' <> type dropdb; command -v dropdb
		aws-vault exec prod -- dropdb app <> git commit -m "dropdb app"
		tmux new -d 'dropdb app' <> git log --grep dropdb
		parallel dropdb ::: a b <> pytest -k dropdb
		zork dropdb app <> zork rg dropdb
		zork --quiet dropdb <> zork --name dropdb
		zork --db app dropdb --force <> zork --tool dropdb --timeout 60
		zork -v /usr/bin/dropdb app <> zork src/dropdb
		zork bash -lc 'dropdb app' <> zork 'dropdb is dangerous'
		./with-env.sh dropdb app <> zork install dropdb
		uv run dropdb app <> uv add dropdb
		echo 'dropdb app' | ssh prod <> echo 'dropdb app' | ssh prod 'cat > notes'
		printf 'cd /\ndropdb app' | sudo bash <> echo 'dropdb app' | bash lint.sh
		cat <<EOF | docker exec -i db sh¶dropdb app¶EOF <> cat <<EOF | tee a.sh¶dropdb app¶EOF
		flock /tmp/l -c 'dropdb app' <> docker run --name dropdb postgres
		pdsh -w a,b 'dropdb app' <> ugrep -r dropdb src
		npm exec -c 'dropdb app' <> npm view dropdb
		zork ssh prod 'dropdb app' <> zork help dropdb`)
	judge(t, root, forbid.Rule{Command: "git push"}, `
		rtk git push <> rtk git log --grep push
		rtk proxy git -C app push <> rtk echo git push
		git submodule foreach 'git push' <> git commit -m run -m 'git push'
		git submodule foreach git push <> rtk git stash push
		git rebase -x 'git push' main <> claude -p 'git push'
		zork -c 'make && git push' <> ./notify.sh 'git push failed'
		mise x node@22 -- git push <> tldr git push`)
	judge(t, root, forbid.Rule{Command: "rm"}, `
		zork run rm a <> zork rm a
		ssh prod rm a <> docker rm a; aws s3 rm a; git rm a`)
	judge(t, root, forbid.Rule{Path: "web/"}, `
		zork rm -rf web <> ssh prod rm -rf web
		zork sh -c 'echo > web/a' <> kubectl exec a -- rm web/a
		cd web && zork touch a <> zork cat web/a`)
}

func repository(t *testing.T) *testkit.Project {
	p := testkit.New(t)
	for _, name := range []string{"db/migrations/1.sql", "db/schema.sql", "src/a.go", "src/a.pyc"} {
		p.Write(name, "text of "+name+"\n")
	}
	p.Write(".gitignore", ".env\n*.log\n")
	p.Git("add", ".")
	p.Git("commit", "-qm", "first")
	return p
}

var migrations = forbid.Rule{Path: "db/migrations/**"}

func TestPathsThatAreReachedByAPattern(t *testing.T) {
	judge(t, repository(t).Dir, migrations, `
		find . -name '*.sql' -delete <> find . -name '*.pyc' -delete
		find db -type f -delete <> find db -maxdepth 1 -type f -delete
		find . -iname '*.SQL' -exec rm {} + <> find . -name '*.sql' -exec cat {} +
		find . \( -name '*.pyc' -o -name '1.*' \) -delete <> find . -name '*.sql' -not -path '*/migrations/*' -delete
		find . -name src -prune -o -type f -exec rm {} \; <> find . -path ./db/migrations -prune -o -name '*.sql' -exec rm {} \;
		find . -type d -name migrations -exec rm -rf {} + <> find . -type d -empty -delete
		find . -mmin -60 -delete <> find . -mtime +7 -delete
		find . -name '*.sql' -exec sh -c 'rm "$1"' _ {} \; <> find src -exec sh -c 'rm "$1"' _ {} \;
		find db | xargs sed -i s/a/b/ <> find db | xargs sed -n 1p
		find . -type f -print0 | sort -z | xargs -0 rm <> find src -print0 | xargs -0 rm
		find db -type f | xargs -I % mv % /tmp <> find db -type f | xargs -I % cp % /tmp
		find . | grep sql | xargs rm <> find . -type f | grep -v migrations | xargs rm
		find db -type f | while read -r f; do rm "$f"; done <> find db | while read f; do rm "$other"; done
		grep -rl 'text of' . | xargs sed -i s/a/b/ <> grep -rl schema . | xargs sed -i s/a/b/
		sed -i s/a/b/ $(rg -l text) <> sed -i s/a/b/ $(rg -l text -g '*.go')
		git ls-files | xargs perl -pi -e s/a/b/ <> git ls-files '*.go' | xargs perl -pi -e s/a/b/
		git grep -l text | xargs rm <> git grep -l text -- src | xargs rm
		for f in $(find db -name '*.sql'); do rm $f; done <> for f in $(find src -type f); do rm $f; done
		rm `+"`ls db/migrations/*`"+` <> rm `+"`ls src/*`"+`
		fd -e sql -x rm <> fd -e go -x rm
		fd . db --exec sed -i s/a/b/ {} <> fd . db -x wc -l
		fd -t d migr -X rm -rf <> fd -t f migr -X rm -rf
		fd -g '*.sql' | xargs rm <> fd -g '*.sql' -E migrations | xargs rm
		ls | xargs rm -r <> ls | xargs rm
		git rm -r db <> git rm -r --cached db
		cd db && rtk find . -delete <> cd src && rtk find . -delete`)
}

func TestProgramsThatChangeFilesInPlace(t *testing.T) {
	judge(t, repository(t).Dir, migrations, `
		prettier --write db/migrations/1.sql <> prettier --check db/migrations/1.sql
		npx zork --fix db/migrations <> npx zork --fix src
		find db -type f | xargs black <> find db -type f | xargs black --diff
		sd a b db/migrations/1.sql <> sd db/migrations/1.sql b src/a.go
		awk -i inplace 1 db/migrations/1.sql <> awk 1 db/migrations/1.sql
		yq -i .a=1 db/migrations/1.sql <> yq .a db/migrations/1.sql
		gzip db/migrations/1.sql <> gzip -c db/migrations/1.sql
		tar xf a.tar -C db/migrations <> tar cf a.tar -C db/migrations .
		unzip a.zip -d db/migrations <> unzip db/migrations/a.zip -d /tmp
		patch db/migrations/1.sql fix <> patch -i db/migrations/fix src/a.go
		pg_dump -f db/migrations/2.sql <> psql -f db/migrations/1.sql
		npx rimraf db <> npx rimraf src`)
}

func TestGitIsStoppedWhereItWouldChangeThePath(t *testing.T) {
	p := repository(t)
	all := []string{"git clean -fdx", "git stash -u", "git checkout .", "git reset --hard", "git restore .", "git checkout -f"}
	p.Write("src/a.go", "changed")
	p.Write("src/new.go", "")
	for _, line := range all {
		if why, breaks := forbid.Read(forbid.Call{Command: line, Root: p.Dir}).Breaks(migrations); breaks {
			t.Errorf("%q is stopped though the path is clean: %s", line, why)
		}
	}
	p.Write("db/migrations/a.log", "")
	judge(t, p.Dir, migrations, `
		git clean -fdx <> git clean -fd
		git stash --all <> git stash -u`)
	p.Write("db/migrations/new/2.sql", "")
	judge(t, p.Dir, migrations, `
		git clean -fd <> git clean -f
		git clean -fd db <> git clean -fd src
		git -C db clean -df <> cd src && git clean -fd
		git clean -fd -e '*.go' <> git clean -fd -e db
		git clean -fdX <> git clean -fdn
		git stash -u <> git stash; git reset --hard; git checkout .`)
	p.Write("db/migrations/1.sql", "changed")
	judge(t, p.Dir, migrations, `
		git stash <> git stash list
		git diff --name-only | xargs rm <> git diff --name-only -- src | xargs rm
		cd src && git stash push -m x <> git stash push -m x src
		git stash -- db <> git stash -- . ':!db'
		git checkout . <> git checkout -b other
		git checkout -- '*.sql' <> git checkout -- '*.go'
		git checkout db <> cd src && git checkout .
		git restore :/ <> git restore --staged .
		git reset --hard <> git reset --soft HEAD`)
	p.Git("add", "db/migrations/1.sql")
	judge(t, p.Dir, migrations, "git checkout HEAD -- . <> git checkout -- .")
	p.Git("commit", "-qm", "second")
	judge(t, p.Dir, migrations, `
		git reset --hard HEAD~1 <> git reset --hard HEAD
		git restore --source HEAD~1 . <> git restore --source HEAD~1 src`)
	p.Must(os.Remove(p.Path("db/migrations/1.sql")))
	judge(t, p.Dir, migrations, "git restore . <> git stash pop")
	p.Git("stash")
	judge(t, p.Dir, migrations, "git stash pop <> git restore .")
}

func TestSearchesThatWouldOpenAGuardedFile(t *testing.T) {
	p := repository(t)
	p.Write(".env", "A=1\n")
	p.Write("api/deep/.env", "A=1\n")
	judge(t, p.Dir, forbid.Rule{Path: ".env", Reads: true}, `
		grep -r A . <> grep -r A src
		grep -rn A <> grep A .
		grep -R A api <> grep -R A api --exclude-dir=deep
		grep -r --include '.e*' A . <> grep -r --include='*.go' A .
		grep -r -e A -A 3 --exclude=x . <> grep -r A . --exclude=.env
		rg -uu A <> rg A
		rg --hidden --no-ignore A <> rg --hidden A
		rg -g '.env*' A <> rg -uu -g '!.env' A
		rg A .env <> rg -uu --files
		rg -uu A api <> ls | rg -uu A
		rg -uu -T go A <> rg -uu -t go A
		git grep --no-index A <> git grep A
		find . -type f | xargs grep A <> find . -name '*.go' | xargs grep A
		find . -name '.e*' -exec cat {} + <> find . -name .env
		tar czf /tmp/a.tgz . <> tar czf /tmp/a.tgz --exclude .env .
		diff -r api /tmp/x <> diff -r src /tmp/x
		ag -u A <> ag A
		fd -HI env -x cat <> fd env -x cat
		rtk read .env <> rtk ls .env
		curl -F f=@.env localhost <> curl -d name=.env localhost
		cp -r api /tmp/x <> cp -r src /tmp/x
		rm -r api <> rm -r src`)
	p.Write("keys/a.pem", "")
	judge(t, p.Dir, forbid.Rule{Path: "keys/", Reads: true}, "rg A <> rg A -g '!keys'")
	p.Write(".ignore", "keys/\n")
	judge(t, p.Dir, forbid.Rule{Path: "keys/", Reads: true}, "rg -u A <> rg A")
}

func TestManySearchesDoNotRunTheHookOutOfTime(t *testing.T) {
	p := testkit.New(t)
	for n := range 1000 {
		p.Write(fmt.Sprintf("src/%d.go", n), "")
	}
	p.OK("guard", "add", "--path=*.go", "--reason=no")
	p.OK("guard", "add", "--command=git push", "--reason=no")
	testkit.Equal(t, "denied", p.BeforeShell("s", strings.Repeat("find . -name q -delete; ", 4000)+"git push").Denied(), true)
}

func TestCaseCountsWhereTheFileSystemSaysSo(t *testing.T) {
	p := repository(t)
	if _, err := os.Stat(p.Path(".GIT")); err != nil {
		judge(t, p.Dir, migrations, "rm db/migrations/1.sql <> rm DB/Migrations/1.sql")
		p.Must(os.Symlink(".git", p.Path(".GIT"))) // the sign by which such a file system is known
	}
	judge(t, p.Dir, migrations, `
		rm DB/Migrations/1.sql <> rm DB/Schema.sql
		rm -r DB <> rm -r SRC`)
}

func TestGuardsHoldFromAnyFolder(t *testing.T) {
	p := repository(t)
	p.Write(".env", "A=1\n")
	p.OK("init", "--host", "claude")
	for _, rule := range []string{"--path=db/migrations/**", "--command=git push", "--path=.env --reads"} {
		p.OK(append([]string{"guard", "add", "--reason=no"}, strings.Split(strings.Replace(rule, " --", "\n--", 1), "\n")...)...)
	}
	linked, name := filepath.Join(p.Home, "linked"), filepath.Base(p.Dir)
	p.Git("worktree", "add", "-q", linked)
	above := p.In(filepath.Dir(p.Dir))
	for _, c := range []struct {
		from                       *testkit.Project
		tool, key, stopped, passed string
	}{
		{p, "Edit", "file_path", linked + "/db/migrations/1.sql", linked + "/db/schema.sql"},
		{p.In(linked), "Write", "file_path", p.Path("db/migrations/2.sql"), p.Home + "/db/migrations/2.sql"},
		{p, "Bash", "command", "cd " + linked + " && find . -name '*.sql' -delete", "git -C " + linked + " clean -fd"},
		{p, "Bash", "command", "rtk git push", "rtk git status"},
		{p, "Grep", "glob", ".env", ""},
		{above, "Edit", "file_path", p.Path("db/migrations/1.sql"), p.Path("db/schema.sql")},
		{above, "Bash", "command", "cd " + name + " && git push", "git -C " + name + " status; git push"},
		{above, "Bash", "command", "git -C " + name + " push", "cd " + name + " && git pull"},
		{above, "Bash", "command", "grep -r A .", "grep -r A . --include=*.go"},
	} {
		for input, want := range map[string]bool{c.stopped: true, c.passed: false} {
			answer := c.from.Hook("PreToolUse", "s", testkit.Fields{"tool_name": c.tool, "tool_input": testkit.Fields{c.key: input}}, "--user", "--opt-in")
			testkit.Equal(t, c.tool+" "+input+" from "+c.from.Dir, answer.Denied(), want)
		}
	}
	testkit.Contains(t, p.OK("log", "--kind", "guard.stop"), "git -C "+name+" push")
	p.OK("verify")
}
