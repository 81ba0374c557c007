//go:build unix

package test

import "testing"

func TestExportWorksWhereNothingCanBeWritten(t *testing.T) {
	p, file := withExport(t)
	run := unprivileged(p)
	setWritable(p, p.Base, false)
	t.Cleanup(func() { setWritable(p, p.Base, true) })
	equal(t, "export", run("", "export").Stdout, p.Read(file))
}
