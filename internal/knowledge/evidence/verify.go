package evidence

import (
	"fmt"
	"os"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// DamagedCopy is the fault of a copy that no longer has its digest.
const DamagedCopy record.Fault = "copy"

// Verify is [record.Store.Verify], and then checks each source's copy.
func Verify(p *store.Project, head string) (record.Report, error) {
	report, err := p.Record.Verify(head)
	if err != nil || !report.OK {
		return report, err
	}
	var sources []*Source
	err = p.Record.Read(func(tx *record.Tx) (err error) {
		sources, err = View.Select(tx, record.Every())
		return err
	})
	absent := 0
	for _, s := range sources {
		path := BlobPath(p.Place, s.Digest)
		if _, err := os.Lstat(path); os.IsNotExist(err) {
			absent++
		} else if disk.Digest(path, copyLimit) != s.Digest {
			report.OK, report.Problems = false, append(report.Problems, record.Problem{Fault: DamagedCopy, Event: s.Event, Detail: fmt.Sprintf(
				"the copy of %s is damaged; ingest the same file again, or else delete %s, whose text stays on the record", s.Path, path)})
		}
	}
	if absent > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf(
			"There is no copy of %s here, as after an import or a purge, which is no fault.",
			prose.Count(absent, "source")))
	}
	return report, err
}
