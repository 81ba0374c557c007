package forbid

import "github.com/holdfast/holdfast/internal/shell"

// traits is what is known of a program. One that is not in the table may run its arguments; one that is does so only as its row says.
type traits struct {
	unknown bool

	// How its arguments are read.
	valued     string // the flags that take a value
	spellings  string // of flags that have two, as in -f=--force
	singleDash bool   // its long flags have one dash, and it bundles none
	verbless   bool   // it has no subcommand, so its words may stand anywhere

	// What it runs.
	runs        func(invocation) []started
	runsAfter   string // the subcommands that a command follows
	scriptFlags string // the flags whose value is a line for a shell
	elsewhere   bool   // on another machine or in a container, where paths mean other files

	// What it does to files.
	outputs   string // the flags whose value it writes to
	formatter bool   // when it rewrites, its arguments are what
	touches   func(*files, invocation)
	lists     func(*files, invocation, bool) []sweep // the names that it prints, for another command to act on
	rewrites  func(invocation) bool                  // whether it changes files that it need not name
}

// invocation is a command with its arguments read.
type invocation struct {
	shell.Command
	arguments
}

func invoke(c shell.Command) invocation {
	return invocation{c, readArguments(shell.Program(c.Args[0]), c.Args[1:])}
}

const (
	// groups are subcommands whose next word is a subcommand too.
	groups = "stash remote worktree submodule pr issue repo release secret auth system volume image container " +
		"network compose run state workspace s3 config db migrate cache rollout"
	// switches take no value in any program.
	switches = "--force --yes --verbose --quiet --silent --debug --global --recursive --all --dry-run --rm -g -y -q"

	forceAndRecursive = "-f=--force -r=--recursive -R=--recursive"
	transferValued    = "-t --target-directory -S -m -o -g --mode"
	searchValued      = "-e -f -A -B -C -m --regexp --file --max-count --context --after-context --before-context "
	gitValued         = "--message --grep --author --file --source --push-option --exclude --format "
	gitForce          = "-f=--force -n=--dry-run"
)

// traitsOf is the one table of programs. A subcommand of git has a row of its own.
// Wrappers that pass on an exit status, such as sudo and npx, have been taken off by [shell.Commands].
func traitsOf(name string) traits {
	switch name {
	// Programs that change files.
	case "rm":
		return traits{verbless: true, spellings: forceAndRecursive, touches: (*files).remove}
	case "rmdir", "unlink", "shred", "trash", "trash-put", "rimraf":
		return traits{verbless: true, touches: (*files).remove}
	case "cp":
		return traits{verbless: true, valued: transferValued, spellings: forceAndRecursive, touches: (*files).transfer}
	case "mv", "ln", "install":
		return traits{verbless: true, valued: transferValued, touches: (*files).transfer}
	case "rsync", "scp":
		return traits{verbless: true, valued: "-e --exclude --include --exclude-from --filter", touches: (*files).transfer}
	case "tee", "sponge", "dos2unix", "unix2dos", "ed":
		return traits{verbless: true, touches: (*files).write}
	case "touch", "truncate", "mkdir":
		return traits{verbless: true, valued: "-r -d -t -s -m --reference --size --mode", touches: (*files).write}
	case "chmod", "chown", "chgrp":
		return traits{verbless: true, spellings: forceAndRecursive, touches: (*files).changeMode}
	case "dd":
		return traits{touches: (*files).copyBlocks}
	case "sed", "gsed":
		return traits{valued: "-e -f --expression --file", touches: (*files).edit}
	case "perl", "ruby":
		return traits{valued: "-e -E -M -I", touches: (*files).edit}
	case "sd":
		return traits{valued: "-f -n", touches: (*files).substitute}
	case "gzip", "gunzip", "bzip2", "xz":
		return traits{verbless: true, touches: (*files).compress}
	case "curl":
		return traits{verbless: true, valued: "-o --output", outputs: "-o --output", touches: (*files).upload}
	case "wget":
		return traits{verbless: true, valued: "-O", outputs: "-O -P", touches: (*files).output}
	case "unzip":
		return traits{verbless: true, outputs: "-d", touches: (*files).output}
	case "pg_dump":
		return traits{verbless: true, outputs: "-f --file", touches: (*files).output}
	case "apply_patch", "applypatch":
		return traits{touches: (*files).patch}
	case "patch":
		return traits{valued: "-p -i -d", touches: (*files).patch, rewrites: always}
	case "black", "isort", "rustfmt":
		return traits{formatter: true, rewrites: always}
	case "gofmt", "gofumpt", "goimports", "prettier":
		return traits{formatter: true, rewrites: func(c invocation) bool { return c.has("-w") }}

	// Programs that read, search and list files.
	case "cat", "tac", "head", "tail", "uniq":
		return traits{verbless: true, touches: (*files).read, lists: (*files).passedOn}
	case "bat", "less", "more", "nl", "wc", "file", "cmp", "cut", "strings", "xxd", "od", "hexdump",
		"batcat", "paste", "column", "rev", "fold", "comm", "join", "iconv", "base64", "source", ".", "md5sum", "sha256sum", "shasum":
		return traits{touches: (*files).read}
	case "read": // that of a proxy such as rtk; the shell's own takes no paths
		return traits{touches: func(f *files, c invocation) {
			if len(c.Via) > 0 {
				f.read(c)
			}
		}}
	case "diff":
		return traits{valued: "-x --exclude", touches: (*files).compare}
	case "sort":
		return traits{valued: "-o --output", outputs: "-o --output", touches: (*files).sort, lists: (*files).passedOn}
	case "tr":
		return traits{lists: (*files).passedOn}
	case "tar", "zip":
		return traits{valued: "--exclude -x -C", outputs: "-C --directory", touches: (*files).archive}
	case "awk", "gawk":
		return traits{valued: "-F -v -f -i", touches: (*files).query}
	case "jq", "yq":
		return traits{touches: (*files).query}
	case "grep", "egrep", "fgrep", "ugrep":
		return traits{
			valued: searchValued + "-d --directories --include --exclude --exclude-dir", spellings: "-r=--recursive -R=--recursive",
			touches: (*files).search, lists: (*files).matching,
		}
	case "rg", "ag":
		return traits{
			valued:  searchValued + "-g -t -T -r -j -M -d -E --glob --iglob --type --type-not --replace --threads --max-depth --max-columns --color --sort",
			touches: (*files).search, lists: (*files).matching,
		}
	case "find":
		return traits{verbless: true, singleDash: true, touches: (*files).findAndDelete, lists: (*files).found}
	case "fd", "fdfind":
		return traits{
			verbless: true, valued: "-e -t -E -d --extension --type --exclude --max-depth", spellings: "-H=--hidden -I=--no-ignore", lists: (*files).fdFound,
		}
	case "ls", "echo", "printf":
		return traits{lists: (*files).spelled}

	// git.
	case "git":
		return traits{valued: gitValued, touches: (*files).git, lists: (*files).gitLists, rewrites: gitRewrites, runsAfter: "foreach run"}
	case "git ": // before the subcommand
		return traits{valued: "-C -c --git-dir --work-tree --namespace --config-env"}
	case "git add":
		return traits{spellings: "-f=--force -A=--all"}
	case "git commit":
		return traits{valued: "-m -F -C", spellings: "-n=--no-verify -a=--all"}
	case "git merge":
		return traits{valued: "-m -F -C"}
	case "git tag":
		return traits{valued: "-m -F -C", spellings: gitForce}
	case "git branch", "git worktree":
		return traits{spellings: gitForce}
	case "git push":
		return traits{valued: "-o", spellings: "-f=--force -d=--delete -u=--set-upstream -n=--dry-run"}
	case "git log":
		return traits{valued: "-S -G"}
	case "git rebase":
		return traits{valued: "-x --exec", scriptFlags: "-x --exec"}
	case "git rm":
		return traits{spellings: gitForce, touches: (*files).gitRemove}
	case "git mv":
		return traits{touches: (*files).transfer}
	case "git apply":
		return traits{touches: (*files).patch}
	case "git diff":
		return traits{touches: (*files).gitShow, lists: (*files).gitChanged}
	case "git show", "git blame":
		return traits{touches: (*files).gitShow}
	case "git grep":
		return traits{valued: searchValued, touches: (*files).search, lists: (*files).matching}
	case "git ls-files":
		return traits{lists: (*files).gitFiles}
	case "git clean":
		return traits{valued: "-e", spellings: gitForce, touches: (*files).gitClean}
	case "git stash":
		return traits{valued: "-m", touches: (*files).gitStash}
	case "git reset":
		return traits{touches: (*files).gitReset}
	case "git restore":
		return traits{valued: "-s", touches: (*files).gitRestore}
	case "git checkout", "git switch":
		return traits{valued: "-b -B -c", spellings: gitForce, touches: (*files).gitCheckout}

	// Programs that run a command in a way that a row must tell.
	case "ssh", "autossh", "mosh":
		return traits{verbless: true, valued: "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w", runs: afterHost, elsewhere: true}
	case "kubectl", "oc", "helm":
		return traits{
			valued: "--namespace --context --kube-context --kubeconfig --cluster -o -l -c", spellings: "-n=--namespace -A=--all-namespaces",
			runsAfter: "exec run debug rsh", elsewhere: true,
		}
	case "docker", "podman", "nerdctl", "docker-compose", "podman-compose":
		return traits{valued: "-H --host --context --file --project-name --profile --env-file --name", runsAfter: "exec run", elsewhere: true}
	case "aws", "gcloud", "az":
		return traits{valued: "--profile --region --project", runsAfter: "ssh", scriptFlags: "--command --scripts", elsewhere: true}
	case "gh", "glab":
		return traits{valued: "-R --repo --title --body --search", runsAfter: "ssh", elsewhere: true}
	case "fly", "flyctl", "heroku", "vagrant", "lxc", "incus", "multipass", "adb":
		return traits{runsAfter: "exec run shell", scriptFlags: "-c -C --command", elsewhere: true}
	case "ansible":
		return traits{scriptFlags: "-a --args", elsewhere: true}
	case "pssh", "parallel-ssh", "pdsh", "clush":
		return traits{runs: eachArgument, elsewhere: true}
	case "retry", "tmux", "screen", "parallel", "concurrently", "hyperfine", "watchexec", "entr":
		return traits{runs: eachArgument}

	// Programs whose arguments only name things.
	case "npm", "pnpm", "yarn":
		return traits{valued: "--prefix --workspace --filter --cwd -C", spellings: "-g=--global -f=--force", scriptFlags: "-c --call", rewrites: formats}
	case "make", "gmake":
		return traits{verbless: true, valued: "-C -f", rewrites: formats}
	case "go":
		return traits{singleDash: true, rewrites: formats}
	case "cargo", "ruff", "bun":
		return traits{formatter: name == "ruff", rewrites: formats}
	case "just":
		return traits{runs: anyArgument, rewrites: formats}
	case "terraform", "tofu", "terragrunt", "packer", "java", "openssl", "xcodebuild", "ffmpeg", "vault":
		return traits{singleDash: true}
	case "kill", "pkill", "killall", "psql", "mysql", "dropdb", "printenv", "rake", "rails", "gradle", "gradlew", "mvn", "mvnw":
		return traits{verbless: true}
	case "which", "whereis", "whatis", "type", "command", "hash", "man", "info", "help", "tldr", "apropos", "alias", "unalias", "history",
		"cd", "pushd", "test", "[", "true", "false", ":", "set", "unset", "export", "trap", "eval", "exit", "sleep", "logger", "say",
		"stat", "du", "df", "tree", "fzf", "ack", "locate", "realpath", "readlink", "basename", "dirname", "ps", "pgrep", "pidof", "lsof", "ldd",
		"vi", "vim", "nvim", "nano", "emacs", "code", "open", "shellcheck", "shfmt", "pytest", "jest", "vitest", "eslint", "mypy", "tsc",
		"apt", "apt-get", "apt-cache", "dpkg", "dnf", "yum", "rpm", "apk", "pacman", "brew", "pip", "gem", "systemctl", "journalctl",
		"sh", "bash", "zsh", "dash", "python", "node", "php", "npx", "sqlite3", "createdb", "holdfast", "claude", "codex", "gemini":
		return traits{}
	}
	if shell.IsCmdlet(name) {
		return traits{}
	}
	return traits{unknown: true, runs: anyArgument, scriptFlags: "-c --command --cmd --run --exec"}
}
