package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) review() *cobra.Command {
	var limit int
	var all, list bool
	cmd := parent("review", "Decide what is worth keeping", "  holdfast review\n  holdfast review --list\n  holdfast review --all --limit 0",
		a.decide("accept", candidate.Accepted, "Accept a rule, and then choose where it goes"),
		a.decide("reject", candidate.Rejected, "Reject a rule, and take it out of use wherever it is"),
		a.decide("defer", candidate.Deferred, "Put a rule at the end of the queue"),
		a.reviewEdit(), a.reviewShow(), a.reviewChoose())
	cmd.Use = "review"
	cmd.Long = "Decide what is worth keeping. On a terminal it takes one key for each step, through to\n" +
		"a rule's place and its guard. With --list, --all or --json, in a pipe and in an agent's shell, it lists them."
	cmd.RunE = a.inProject(func(p *store.Project, _ []string) error {
		states := review.Open
		if all {
			states = append(slices.Clone(states), candidate.Promoted, candidate.Rejected)
		}
		walking := a.interactive() && !list && !all && personOnly("review") == nil
		if walking && !cmd.Flags().Changed("limit") {
			limit = 0
		}
		queue, err := review.List(p, limit, states...)
		if err != nil {
			return err
		}
		recurring := a.recurring(p)
		if walking && queue.Total+len(queue.Conflicts)+len(recurring) > 0 {
			a.printElsewhere(queue.Personal)
			return a.walkQueue(p, queue, recurring)
		}
		return a.show(struct {
			review.Queue
			Recurring []admin.Recurring `json:"in_other_projects"`
		}{queue, recurring}, func() {
			if a.listRecurring(recurring); len(recurring) == 0 || queue.Total+len(queue.Conflicts)+len(queue.Personal) > 0 {
				a.printQueue(p, queue)
			}
		})
	})
	cmd.Flags().IntVar(&limit, "limit", 50, "how many to list; 0 for all")
	cmd.Flags().BoolVar(&list, "list", false, "only list them, also on a terminal")
	cmd.Flags().BoolVar(&all, "all", false, "also list those that are kept or rejected")
	return cmd
}

func (a *app) printQueue(p *store.Project, queue review.Queue) {
	a.printElsewhere(queue.Personal)
	a.printConflicts(queue.Conflicts)
	if queue.Total == 0 {
		if len(queue.Conflicts)+len(queue.Personal) == 0 {
			a.err.line("Nothing waits for review. `holdfast sessions extract` proposes rules from your sessions.")
		}
		return
	}
	a.printCandidates(p, queue.Candidates)
	if more := queue.Total - len(queue.Candidates); more > 0 {
		a.err.line("And %d more; --limit 0 lists all.", more)
	}
	a.err.line("Decide with `holdfast review accept|reject|defer|edit ID@VERSION`, then `holdfast promote`.")
}

func (a *app) printCandidates(p *store.Project, candidates []candidate.Listed) {
	offers := a.offersFor(p, candidates...)
	for i, c := range candidates {
		if c.Type == candidate.Page { // `review show` has all of it
			c.Text = c.Title + ": " + prose.Line(c.Text, 200)
		}
		a.printCandidate(c)
		a.offerGuards(offers[i])
		a.printWarnings(c)
	}
}

// printDetail ends with the warnings, which a long text must not push out of sight.
func (a *app) printDetail(d review.Detail) {
	a.printCandidate(d.Listed)
	if d.Harm == "" {
		a.field(faint("Why"), strings.Join(d.Reasons, "; "))
	}
	a.field(faint("Title"), d.Title)
	for i, words := range d.Earlier {
		a.field(faint(fmt.Sprint("Version ", i+1)), prose.Line(words, 200))
	}
	for _, q := range d.Quotes {
		origin := cmp.Or(q.File, "event "+q.Event)
		if q.Kind != "" {
			origin = fmt.Sprintf("%s, %s, %s", q.Author, prose.MinuteOf(q.Time.RFC3339()), origin)
		}
		a.field(faint("Evidence"), origin)
		if q.Text != "" {
			a.out.labelled(plain(""), faint(`"`+q.Before), plain(q.Text), faint(strings.TrimRight(q.After, "\n")+`"`))
		}
	}
	a.field(faint("Reviewer"), strings.TrimSuffix(d.Reviewer+": "+d.Reason, ": "))
	a.printWarnings(d.Listed)
}

func (a *app) printCandidate(c candidate.Listed) {
	a.out.line("%s  %s", bold(c.Ref()), faint(fmt.Sprintf("%s, score %.2f, %s from %s", c.State.Plain(), c.Score, whose(c.Author), candidate.PlainSource(c.Source))))
	a.out.line("  %s", strings.ReplaceAll(c.Text, "\n", "\n  "))
	if c.Times > 1 {
		a.out.line("  %s", faint(fmt.Sprintf("Said %d times.", c.Times)))
	}
	for _, repeat := range c.Repeats {
		a.out.line("  %s %s", faint("Also covers "+repeat.Ref()+":"), prose.Line(repeat.Text, 200))
	}
	if c.Around != "" {
		a.out.hanging("  ", 0, a.out.render(faint(`In: "`+prose.Line(c.Around, 500)+`"`)))
	}
	if c.Standing != "" {
		a.out.hanging("  ", 0, a.out.render(faint(c.Standing)))
	}
	if c.Harm != "" {
		label := faint("Not critical:")
		if c.Critical {
			label = yellow("Critical, " + c.Harm + ":")
		}
		a.out.line("  %s %s", label, strings.Join(c.Reasons, "; "))
	}
}

func whose(author record.Author) string {
	switch author {
	case record.User:
		return "your words"
	case record.Agent:
		return "the agent's words"
	default:
		return "found"
	}
}

func (a *app) printWarnings(c candidate.Listed) {
	for _, warning := range c.Warnings {
		a.out.hanging("  ", 0, a.out.render(red("Warning: it "+warning+".")))
	}
}

func verdictFlags(cmd *cobra.Command, v *review.Verdict) {
	cmd.Flags().StringVar(&v.Reviewer, "reviewer", "", "who decides (default: the git or system user)")
	cmd.Flags().StringVar(&v.Reason, "reason", "", "why")
}

func acknowledgeFlag(cmd *cobra.Command, v *review.Verdict) {
	cmd.Flags().BoolVar(&v.Acknowledge, "acknowledge", false, "go on although the text looks like a prompt injection or has hidden characters")
}

// decided is the JSON of a decision: the candidate, or with several the first, and all of them.
type decided struct {
	candidate.Listed
	Candidates []candidate.Listed `json:"candidates"`
	Elsewhere  []string           `json:"elsewhere"`
}

func (a *app) decide(verb string, decision candidate.State, short string) *cobra.Command {
	var verdict review.Verdict
	var all bool
	var source string
	cmd := &cobra.Command{
		Use:     verb + " ID@VERSION...",
		Short:   short,
		Long:    short + ". With several it is all of them or none, and one `holdfast undo` takes it back.",
		Example: fmt.Sprintf("  holdfast review %s c4fq@1 c9xe@2\n  holdfast review %[1]s --from session\n  holdfast review %[1]s --all", verb),
		RunE: a.inProject(func(p *store.Project, refs []string) (err error) {
			if many := all || source != ""; many == (len(refs) > 0) {
				return usagef("%s needs ID@VERSION, or else --all or --from", verb)
			}
			if err := personOnly("review"); err != nil {
				return err
			}
			if len(refs) == 0 {
				if refs, err = review.Undecided(p, source); len(refs) == 0 {
					return cmp.Or(err, errors.New("nothing of the kind is pending; `holdfast review --list` shows what is, and where each is from"))
				}
			}
			d, err := review.Decide(p, refs, decision, verdict)
			if err != nil {
				return err
			}
			return a.show(decided{d.Listed[0], d.Listed, append([]string{}, d.Elsewhere...)}, func() { a.printDecided(p, d) })
		}),
	}
	verdictFlags(cmd, &verdict)
	cmd.Flags().BoolVar(&all, "all", false, "all that are pending")
	cmd.Flags().StringVar(&source, "from", "", "all that are pending and whose source has this text, such as a file or a session")
	if decision == candidate.Accepted {
		acknowledgeFlag(cmd, &verdict)
	}
	return cmd
}

func (a *app) printDecided(p *store.Project, d review.Decided) {
	for _, c := range d.Candidates {
		a.out.line("%s is %s, by %s: %s", bold(c.Ref()), c.State, c.Review.Reviewer, prose.Line(cmp.Or(c.Title, c.Text), 80))
	}
	a.printElsewhere(d.Elsewhere)
	if c := d.Candidates[0]; len(d.Candidates) == 1 && c.State == candidate.Accepted {
		a.offerGuards(a.offersFor(p, d.Listed[0])[0])
		a.err.line("Next: holdfast promote %s --to %s", c.Ref(), strings.Join(review.PlacesFor(c), "|"))
	} else if c.State == candidate.Accepted {
		a.err.line("Next: holdfast promote --all --to %s", strings.Join(review.Places, "|"))
	}
	a.nameUndo()
}

func (a *app) reviewEdit() *cobra.Command {
	var verdict review.Verdict
	var input textInput
	cmd := &cobra.Command{
		Use:     "edit ID@VERSION [TEXT]",
		Short:   "Reword a rule, wherever it is",
		Example: `  holdfast review edit c4fq@1 --text "Deploy from main, never from a fork"`,
		Args:    cobra.RangeArgs(1, 2),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if err := personOnly("review"); err != nil {
				return err
			}
			c, err := review.Get(p, args[0])
			if err != nil {
				return err
			}
			reworded, err := a.newText(input, args[1:], c.Text)
			if err != nil {
				return err
			}
			d, err := review.Edit(p, args[0], reworded, verdict)
			if err != nil {
				return err
			}
			return a.show(d.Listed[0], func() {
				a.printCandidates(p, d.Listed)
				a.nameUndo()
			})
		}),
	}
	acknowledgeFlag(cmd, &verdict)
	verdictFlags(cmd, &verdict)
	input.flags(cmd)
	return cmd
}

func (a *app) reviewShow() *cobra.Command {
	return &cobra.Command{
		Use:     "show ID@VERSION",
		Short:   "Show a rule whole, and where it was said",
		Example: "  holdfast review show c4fq@1",
		Args:    arguments("ID@VERSION"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			d, err := review.Show(p, args[0])
			if err != nil {
				return err
			}
			return a.show(d, func() {
				a.printDetail(d)
				a.offerGuards(d.Offers)
			})
		}),
	}
}

func (a *app) promote() *cobra.Command {
	var request review.Promotion
	places := strings.Join(review.Places, "|")
	cmd := &cobra.Command{
		Use:   "promote ID@VERSION... --to " + places,
		Short: "Keep what you accepted as a fact, in the wiki or in CLAUDE.md",
		Example: "  holdfast promote c4fq@1 --to line\n  holdfast promote c4fq@1 --to wiki --title Deploys\n" +
			"  holdfast promote --all --to instructions\n  holdfast promote no-orms --user --to instructions",
	}
	cmd.Flags().StringVar(&request.To, "to", "", places)
	cmd.Flags().BoolVar(&request.All, "all", false, "all that you have accepted, with one preview and one undo")
	cmd.Flags().StringVar(&request.Title, "title", "", "the wiki page to make, replace or add to (default: from the text)")
	cmd.Flags().StringArrayVar(&request.Supersedes, "supersedes", nil, "a fact that this line takes the place of; may be repeated")
	cmd.Flags().StringArrayVar(&request.Files, "file", nil, "the instruction file (default: those that your agents load); may be repeated")
	cmd.Flags().BoolVar(&request.Undo, "undo", false, "take the rule out of the instruction files again")
	return a.orPersonal("promote the personal rule with this key, to the files that your agents load in every project", a.governed(cmd, func(p *store.Project, args []string) (store.Operation, error) {
		switch {
		case a.user && len(args) != 1:
			return store.Operation{}, usagef("with --user, promote takes one KEY")
		case request.All == (len(args) > 0):
			return store.Operation{}, usagef("promote needs ID@VERSION, or else --all")
		case !request.All:
			request.Ref, request.Also = args[0], args[1:]
		}
		if err := request.Check(); err != nil {
			return store.Operation{}, usageError{err}
		}
		return admin.Promote(p, request)
	}))
}
