package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) verify() *cobra.Command {
	var want record.Expected
	var accept bool
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check that the record, or an export, is whole and unedited",
		Long: "Check every chain, every view, the copies of sources, and the head that is kept outside the store.\n" +
			"With FILE (- is stdin), check an export and say which key signed it; that needs no store.\n" +
			"It exits 1 if it finds a problem.",
		Example: "  holdfast verify\n  holdfast verify --head 9f2c41d0\n  holdfast verify --accept-head\n" +
			"  holdfast verify record.jsonl --key 9f2c41d07a3b5e61",
		Args: cobra.MaximumNArgs(1),
		RunE: a.run(func(args []string) error {
			switch err := checkExpected(want); {
			case err != nil:
				return err
			case len(args) > 0 && accept:
				return usagef("--accept-head is for the store, not for a FILE")
			case len(args) > 0:
				return a.withExport(args[0], func(file io.Reader) error { return a.verifyFile(file, want) })
			case want.Key != "":
				return usagef("--key needs a FILE: only an export is signed")
			}
			return a.verifyStore(want.Head, accept)
		}),
	}
	expectedFlags(cmd, &want)
	cmd.Flags().BoolVar(&accept, "accept-head", false, "after a deliberate restore, accept on the record that later events are gone")
	return a.orPersonal("check the record of your personal rules", cmd)
}

func expectedFlags(cmd *cobra.Command, want *record.Expected) {
	cmd.Flags().StringVar(&want.Head, "head", "", "a head, noted earlier, that the record must have passed through")
	cmd.Flags().StringVar(&want.Key, "key", "", "the origin or public key that must have signed FILE")
	// An unset shell variable must not turn a check off unnoticed.
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		for _, name := range []string{"head", "key"} {
			if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
				return usagef("--%s is empty", name)
			}
		}
		return nil
	}
}

func checkExpected(want record.Expected) error {
	hexadecimal := func(s string) bool { return strings.Trim(strings.ToLower(s), "0123456789abcdef") == "" }
	if want.Head != "" && (len(want.Head) < 8 || !hexadecimal(want.Head)) {
		return usagef("--head takes at least 8 hexadecimal digits, as `holdfast status` prints them")
	}
	if want.Key != "" && (len(want.Key) != 16 && len(want.Key) != 64 || !hexadecimal(want.Key)) {
		return usagef("--key takes an origin (16 hexadecimal digits) or a public key (64), as `holdfast verify FILE` prints them")
	}
	return nil
}

// withExport opens the export at path, or stdin for "-".
func (a *app) withExport(path string, use func(io.Reader) error) error {
	if path == "-" {
		return use(a.stdin)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name a file that `holdfast export` wrote", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; name a file that `holdfast export` wrote", err)
	}
	return errors.Join(use(file), file.Close())
}

func (a *app) verifyFile(file io.Reader, want record.Expected) error {
	report, err := record.VerifyFile(file, want)
	if err != nil {
		return err
	}
	return a.showVerdict(report, report.OK, func() {
		a.printVerdict("The export", report.Report)
		if report.Signer != "" {
			a.out.line("Its end is signed by origin %s, key %s.", report.Signer, report.Key)
		}
		if report.LeftOut > 0 {
			a.out.line("The signer left out the bodies of %s.", prose.Count(int(report.LeftOut), "event"))
		}
		a.printLimits(report.Report)
	})
}

func (a *app) verifyStore(head string, accept bool) error {
	p, err := a.open()
	if err != nil {
		return err
	}
	if accept {
		if err := a.acceptHead(p); err != nil {
			return err
		}
	}
	report, err := evidence.Verify(p, head)
	if err != nil {
		return err
	}
	return a.showVerdict(report, report.OK, func() {
		a.printVerdict("The record", report)
		advised := slices.ContainsFunc(report.Problems, func(p record.Problem) bool {
			return p.Fault == evidence.DamagedCopy || strings.Contains(p.Detail, record.SalvageAdvice)
		})
		if !report.OnlyViews() && !advised {
			a.out.line("If the store is damaged, %s.", record.SalvageAdvice)
		}
		a.printLimits(report)
	})
}

func (a *app) acceptHead(p *store.Project) error {
	if err := personOnly("accepting a restored record"); err != nil {
		return err
	}
	lost, err := p.Record.AcceptHead()
	for _, tip := range lost {
		a.err.line("Accepted the loss of events up to %s.", tip.ID())
	}
	return err
}

func (a *app) printVerdict(what string, report record.Report) {
	events := prose.Count(int(report.Events), "event")
	if report.OK {
		a.out.line("%s %s, head %s.", green(what+" verifies:"), events, report.Head.Short())
	} else {
		a.out.line("%s %s in %s.", red(what+" does not verify:"), prose.Count(len(report.Problems), "problem"), events)
	}
	for _, problem := range report.Problems {
		a.out.line("  %s %s", bold(problem.Label()+":"), problem.Detail)
	}
}

func (a *app) printLimits(report record.Report) {
	for _, note := range report.Notes {
		a.out.line("%s", faint(note))
	}
}
