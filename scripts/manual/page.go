package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// manual writes roff itself: cobra's generator reads help as Markdown, which eats globs and runs flags into their text.
type manual struct {
	dir, version string
	date         time.Time
}

// write writes the page of cmd and of each command under it.
func (m manual) write(cmd *cobra.Command) error {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	_, err := zipped.Write([]byte(m.page(cmd)))
	if err := errors.Join(err, zipped.Close()); err != nil {
		return err
	}
	err = os.WriteFile(filepath.Join(m.dir, pageName(cmd)+".1.gz"), data.Bytes(), 0o644)
	for _, sub := range subcommands(cmd) {
		err = errors.Join(err, m.write(sub))
	}
	return err
}

func (m manual) page(cmd *cobra.Command) string {
	page := fmt.Sprintf(".TH %s 1 %s \"holdfast %s\"\n.nh\n.ad l\n", strings.ToUpper(pageName(cmd)), m.date.Format(time.DateOnly), m.version)
	section := func(title, body string) {
		if body != "" {
			page += ".SH " + title + "\n" + body + "\n"
		}
	}
	synopsis := cmd.UseLine()
	if !cmd.Runnable() {
		synopsis = cmd.CommandPath() + " COMMAND [flags]"
	}
	section("NAME", escape(pageName(cmd)+" - "+cmd.Short))
	section("SYNOPSIS", escape(synopsis))
	section("DESCRIPTION", strings.NewReplacer("\n\n", "\n.PP\n", "\n ", "\n.br\n ").Replace(escape(cmp.Or(cmd.Long, cmd.Short+"."))))
	section("COMMANDS", commands(cmd))
	section("OPTIONS", options(cmd))
	if cmd.Example != "" {
		section("EXAMPLES", ".nf\n"+escape(strings.ReplaceAll(strings.TrimSpace(cmd.Example), "\n  ", "\n"))+"\n.fi")
	}
	if cmd.HasParent() {
		section("SEE ALSO", reference(cmd.Parent()))
	} else {
		section("EXIT STATUS", "0 for success, 1 for a failure or a finding, 2 for a mistake in usage.")
	}
	return page
}

func commands(cmd *cobra.Command) string {
	var lines []string
	for _, group := range append(slices.Clone(cmd.Groups()), &cobra.Group{Title: "Others"}) {
		members := slices.DeleteFunc(subcommands(cmd), func(sub *cobra.Command) bool { return sub.GroupID != group.ID })
		if len(members) > 0 && len(cmd.Groups()) > 0 {
			lines = append(lines, ".SS "+escape(strings.TrimSuffix(group.Title, ":")))
		}
		for _, sub := range members {
			lines = append(lines, ".TP", reference(sub), escape(sub.Short))
		}
	}
	return strings.Join(lines, "\n")
}

func options(cmd *cobra.Command) string {
	var lines []string
	add := func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			usage += " (default " + f.DefValue + ")"
		}
		lines = append(lines, ".TP", fmt.Sprintf(`\fB%s\fR \fI%s\fR`, escape("--"+f.Name), escape(value)), escape(usage))
	}
	cmd.LocalFlags().VisitAll(add)
	cmd.InheritedFlags().VisitAll(add)
	return strings.Join(lines, "\n")
}

func subcommands(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(sub *cobra.Command) bool { return !sub.IsAvailableCommand() })
}

func pageName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

func reference(cmd *cobra.Command) string { return `\fB` + escape(pageName(cmd)) + `\fR(1)` }

// escape keeps text from acting as a request, and dashes and quotes as they are typed in a shell.
func escape(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`).Replace(text)
	return strings.ReplaceAll("\n"+text, "\n.", "\n\\&.")[1:]
}
