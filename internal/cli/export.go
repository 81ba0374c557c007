package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

func (a *app) export() *cobra.Command {
	var packet, output string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the record as signed JSON Lines",
		Long: "Write the record to stdout as JSON Lines that end in a signed head, with or without --json.\n" +
			"A whole export holds the private chain too: your prompts, and what the hooks observed.",
		Example: "  holdfast export --output ~/billing.jsonl\n  holdfast export | holdfast verify -",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			if packet == "" && p.HasPersonal() {
				a.err.line("Your personal rules are not in this export; `holdfast export --user` writes those.")
			}
			if output == "" || output == "-" {
				return exportTo(a.out.jsonLines(), p, packet)
			}
			if info, err := os.Lstat(output); err == nil && !info.Mode().IsRegular() {
				return fmt.Errorf("%s is a folder, a link or a device; give --output the name of a file", output)
			}
			in, out := io.Pipe()
			go func() { _ = out.CloseWithError(exportTo(out, p, packet)) }() // it never fails
			err := disk.WriteFrom(output, in)
			_, _ = io.Copy(io.Discard, in) // the record must not be closed under the export
			return err
		}),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write this file, whole or not at all and for you alone, in place of stdout")
	cmd.Flags().StringVar(&packet, "packet", "", "leave out every body but this packet's, and the edits and checks made while it was out")
	return a.orPersonal("export your personal rules, which no project's export holds", cmd)
}

func exportTo(w io.Writer, p *store.Project, packet string) error {
	if packet == "" {
		return p.Record.Export(w, nil)
	}
	keep, err := work.Evidence(p, packet)
	if err != nil {
		return err
	}
	return p.Record.Export(w, keep)
}

func (a *app) importRecord() *cobra.Command {
	var options record.ImportOptions
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Restore or merge an exported record",
		Long: "Verify an export (- is stdin) and add the events that this store lacks.\n" +
			"A file that is refused adds nothing. If a large import is cut short, a repeat finishes it.\n" +
			"What the file gives as the user's words counts as yours, and its purges erase bodies here too.\n" +
			"Another workspace's export goes only into an empty store, or after `holdfast workspace adopt`.",
		Example: "  holdfast import record.jsonl\n  holdfast import record.jsonl --key 9f2c41d07a3b5e61",
		Args:    arguments("FILE"),
		RunE: a.inProject(func(p *store.Project, args []string) error {
			if err := checkExpected(options.Expected); err != nil {
				return err
			}
			if err := personOnly("importing a record"); err != nil {
				return err
			}
			return a.withExport(args[0], func(file io.Reader) error {
				result, err := workspace.Import(p, file, options)
				if err != nil {
					return err
				}
				return a.show(result, func() { a.printImported(result) })
			})
		}),
	}
	expectedFlags(cmd, &options.Expected)
	cmd.Flags().BoolVar(&options.AllowSecrets, "allow-secrets", false, "take in bodies that hold what looks like a secret, unmasked")
	return a.orPersonal("restore or merge your personal rules", cmd)
}

func (a *app) printImported(result record.Imported) {
	if result.Added == 0 {
		a.out.line("Nothing new in this export, signed by %s.", result.Signer)
	} else {
		a.out.line("%s %s, signed by %s.", green("Imported"), prose.Count(int(result.Added), "event"), result.Signer)
	}
	if result.Erased > 0 {
		a.out.line("Its purges erased the text of %s here.", prose.Count(int(result.Erased), "event"))
	}
	a.out.line("The record has %s, head %s.", prose.Count(int(result.Events), "event"), result.Head.Short())
}
