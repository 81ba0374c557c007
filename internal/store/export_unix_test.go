//go:build unix

package store_test

import (
	"io"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestExportWorksWhereNothingCanBeWritten(t *testing.T) {
	t.Parallel()
	p, file := withExport(t)
	run := p.Unprivileged()
	p.SetWritable(p.Base, false)
	t.Cleanup(func() { p.SetWritable(p.Base, true) })
	testkit.Equal(t, "export", run("", "export").Stdout, p.Read(file))
}

func TestAStalledImportLeavesTheStoreWritable(t *testing.T) {
	t.Parallel()
	p, file := withExport(t)
	cmd := p.Command("import", "-")
	pipe, err := cmd.StdinPipe()
	p.Must(err)
	p.Must(cmd.Start())
	// More than a pipe holds, so the import has begun to read when this returns.
	_, err = io.WriteString(pipe, strings.Repeat("\n", 1<<18))
	p.Must(err)
	p.OK("remember", "meanwhile", "this is written")
	_, err = io.WriteString(pipe, p.Read(file))
	p.Must(err)
	p.Must(pipe.Close())
	p.Must(cmd.Wait())
	testkit.Contains(t, p.OK("list"), "this is written")
}
