package forbid

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

const (
	// singleDash programs have long flags with one dash, and bundle none.
	singleDash = "find go terraform tofu terragrunt packer java openssl xcodebuild ffmpeg vault"
	// verbless programs have no subcommand, so their words may stand anywhere.
	verbless = "rm rmdir cp mv cat chmod chown kill pkill killall curl wget ssh scp rsync psql mysql dropdb " +
		"printenv make gmake rake gradle gradlew mvn mvnw find tee touch"
	// groups are subcommands whose next word is a subcommand too.
	groups = "stash remote worktree submodule pr issue repo release secret auth system volume image container " +
		"network compose run state workspace s3 config db migrate cache rollout"
	// switches take no value in any program.
	switches = "--force --yes --verbose --quiet --silent --debug --global --recursive --all --dry-run --rm -g -y -q"
)

// valued reports whether a flag is known to take a value.
func (a *arguments) valued(name string) bool {
	list := ""
	switch a.program {
	case "git":
		list = "--message --grep --author --file --source --push-option --exclude --format"
		switch a.verb() {
		case "":
			list = "-C -c --git-dir --work-tree --namespace --config-env"
		case "commit", "tag", "merge", "stash":
			list += " -m -F -C"
		case "checkout", "switch":
			list += " -b -B -c"
		case "push", "clean", "restore", "log":
			list += " -o -e -s -S -G"
		}
	case "kubectl", "oc", "helm":
		list = "--namespace --context --kube-context --kubeconfig --cluster -o -l"
	case "docker", "podman", "docker-compose":
		list = "-H --host --context --file --project-name --profile --env-file --name"
	case "gh":
		list = "-R --repo --title --body --search"
	case "aws", "gcloud":
		list = "--profile --region --project"
	case "npm", "pnpm", "yarn":
		list = "--prefix --workspace --filter --cwd -C"
	case "make", "gmake":
		list = "-C -f"
	case "sed", "gsed":
		list = "-e -f --expression --file"
	case "perl", "ruby":
		list = "-e -E -M -I"
	case "awk", "gawk":
		list = "-F -v -f"
	case "grep", "egrep", "fgrep", "rg":
		list = "-e -f -A -B -C -m -g -t --regexp --glob --include --exclude --exclude-dir"
	case "cp", "mv", "ln", "install":
		list = "-t --target-directory -S -m -o -g --mode"
	case "touch", "truncate", "mkdir":
		list = "-r -d -t -s -m --reference --size --mode"
	case "rsync":
		list = "-e --exclude --include --exclude-from --filter"
	case "sort", "curl":
		list = "-o --output"
	case "wget":
		list = "-O"
	}
	return prose.OneOf(name, list)
}

// usual gives one name to the spellings of a well-known flag.
func (a *arguments) usual(name string) string {
	pairs := ""
	switch a.program {
	case "rm", "cp", "chmod", "chown", "chgrp":
		pairs = "-f=--force -r=--recursive -R=--recursive"
	case "git":
		switch a.verb() {
		case "push":
			pairs = "-f=--force -d=--delete -u=--set-upstream -n=--dry-run"
		case "commit":
			pairs = "-n=--no-verify -a=--all"
		case "add":
			pairs = "-f=--force -A=--all"
		case "clean", "checkout", "switch", "rm", "branch", "tag", "worktree":
			pairs = "-f=--force -n=--dry-run"
		}
	case "npm", "pnpm", "yarn":
		pairs = "-g=--global -f=--force"
	case "kubectl", "oc", "helm":
		pairs = "-n=--namespace -A=--all-namespaces"
	}
	for pair := range strings.FieldsSeq(pairs) {
		if short, long, _ := strings.Cut(pair, "="); short == name {
			return long
		}
	}
	return name
}
