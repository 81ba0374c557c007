package cli

import (
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/upkeep"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/session/work"
)

func shells() []string { return []string{"bash", "zsh", "fish", "powershell"} }

// plainBash stands in for the part of the bash-completion package that cobra's script needs, where that is not installed.
const plainBash = `
__holdfast_init_completion() {
    COMPREPLY=()
    local line=${COMP_LINE:0:COMP_POINT}
    IFS=$' \t' read -ra words <<<"$line"
    [[ $line == *[[:blank:]] ]] && words+=('')
    cword=$((${#words[@]} - 1))
    cur=${words[cword]} prev=${words[cword - 1]}
}
`

func (a *app) completion() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the script that completes commands, keys and ids",
		Long:  "Print the script that completes commands, flags, keys and ids. SHELL is one of: " + strings.Join(shells(), ", ") + ".",
		Example: `  eval "$(holdfast completion bash)"     # in ~/.bashrc
  source <(holdfast completion zsh)      # in ~/.zshrc, after compinit
  holdfast completion fish | source      # in ~/.config/fish/config.fish
  holdfast completion powershell | Out-String | Invoke-Expression`,
		Args: arguments("SHELL"),
	}
	cmd.RunE = a.run(func(args []string) (err error) {
		var script strings.Builder
		switch root := cmd.Root(); args[0] {
		case "bash":
			err = root.GenBashCompletionV2(&script, true)
			script.WriteString(plainBash)
		case "zsh":
			err = root.GenZshCompletion(&script)
		case "fish":
			err = root.GenFishCompletion(&script, true)
		case "powershell":
			err = root.GenPowerShellCompletionWithDesc(&script)
		default:
			err = usagef("unknown shell %q%s; use one of %s", args[0], prose.Suggest(args[0], shells()), strings.Join(shells(), ", "))
		}
		if err != nil {
			return err
		}
		return a.show(struct {
			Script string `json:"script"`
		}{script.String()}, func() { a.out.write(script.String()) })
	})
	return cmd
}

// addCompletions gives each argument and flag its values. What is named nowhere here completes as a file.
func addCompletions(cmd *cobra.Command) {
	_, path, _ := strings.Cut(cmd.CommandPath(), " ")
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return argumentValues(cmd, path, args)(cmd, args, typed)
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if values := flagValues(path, flag.Name); values != nil {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, values) // fails only for a flag that is missing, or met twice
		}
	})
	for _, child := range cmd.Commands() {
		addCompletions(child)
	}
}

func argumentValues(cmd *cobra.Command, path string, args []string) cobra.CompletionFunc {
	session := ""
	if flag := cmd.Flag("session"); flag != nil {
		session = flag.Value.String()
	}
	entries := admin.EntryChoices(caller(session).Session, typable)
	switch {
	case path == "purge":
		return stored(entries, admin.FactChoices(facts.Fact, facts.Canon, facts.Page), admin.CandidateChoices(review.Open...),
			admin.SourceChoices, admin.PacketChoices, admin.SessionChoices)
	case strings.Contains(cmd.Use, "PATH..."), path == "work run" && len(args) > 0:
		return files
	case strings.HasPrefix(path, "canon ") && len(args) == 1:
		return stored(admin.CanonChoices(args[0]))
	case len(args) > 0 && !strings.HasSuffix(cmd.Use, "..."):
		return cobra.NoFileCompletions
	}
	_, rest, _ := strings.Cut(cmd.Use, " ")
	switch first, _, _ := strings.Cut(strings.TrimSuffix(rest, "..."), " "); {
	case path == "remember": // an id would be taken for a new key
		return stored(admin.EntryChoices(caller(session).Session, func(string) bool { return true }))
	case path == "promote":
		return stored(admin.CandidateChoices(candidate.Accepted, candidate.Promoted))
	case path == "review choose":
		return stored(admin.ConflictChoices)
	case path == "guard remove":
		return stored(admin.GuardChoices)
	case path == "log":
		return stored(admin.EntryChoices(caller(session).Session, func(string) bool { return false }), admin.PacketChoices)
	case first == "KEY":
		return stored(entries)
	case first == "ID@VERSION":
		return stored(admin.CandidateChoices(review.Open...))
	case first == "ID" && strings.HasPrefix(path, "work "):
		return stored(admin.PacketChoices)
	case first == "PAGE":
		return stored(admin.PageChoices)
	case first == "SOURCE":
		return sources
	case first == "TARGET":
		return fixed(review.Targets)
	case first == "HOST":
		return fixed(registry.Names())
	case first == "SHELL":
		return fixed(shells())
	case first == "[DATE]":
		return fixed([]string{"today", "yesterday"})
	case prose.OneOf(first, "FILE [FILE] FOLDER"):
		return files
	}
	return cobra.NoFileCompletions
}

func flagValues(path, name string) cobra.CompletionFunc {
	switch name {
	case "session":
		return stored(admin.SessionChoices)
	case "packet":
		return stored(admin.PacketChoices)
	case "supersedes":
		return stored(admin.FactChoices(facts.Fact, facts.Canon))
	case "source", "source-ref":
		return sources
	case "type":
		return fixed(memory.TypeNames())
	case "host":
		return fixed(registry.Names())
	case "file", "path", "forbid", "memory-dir":
		return nil
	}
	switch path + " --" + name {
	case "promote --to":
		return fixed(review.Places)
	case "work dispatch --to":
		return fixed(registry.Names())
	case "work signal --kind":
		return fixed(work.SignalKinds())
	case "maintain --only":
		return fixed(upkeep.Kinds())
	case "maintain --remove":
		return stored(admin.FactChoices(facts.Fact, facts.Canon, facts.Page))
	case "maintain --restore":
		return stored(admin.RemovedChoices())
	}
	return cobra.NoFileCompletions
}

func fixed(names []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
}

func files(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveDefault
}

// sources go by their id, or where none fits, by their path.
func sources(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	ids, _ := stored(admin.SourceChoices)(cmd, args, typed)
	return ids, cobra.ShellCompDirectiveDefault
}

// stored offers names from the record. A store that cannot be read offers none.
func stored(lists ...admin.Lister) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (offered []string, _ cobra.ShellCompDirective) {
		p, err := admin.Peek(".", "")
		seen := map[string]bool{}
		for i := 0; err == nil && i < len(lists); i++ {
			var choices []admin.Choice
			choices, err = lists[i](p)
			for _, c := range choices {
				// Of two that differ in case alone, a shell may insert the start of the description too.
				if folded := strings.ToLower(c.Name); typable(c.Name) && strings.HasPrefix(c.Name, typed) && !seen[folded] {
					seen[folded] = true
					offered = append(offered, c.Name+"\t"+printable(prose.Line(c.About, 80)))
				}
			}
		}
		return offered, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}

// typable reports whether no shell sees more than a word in a name. Only such names are
// offered: a shell inserts what several have in common unquoted, and evaluates the line at the next Tab.
func typable(name string) bool {
	for i, r := range name {
		if !unicode.In(r, unicode.Letter, unicode.Digit) && (i == 0 || !unicode.IsMark(r) && !strings.ContainsRune("-_./@:+", r)) {
			return false
		}
	}
	return name != ""
}
