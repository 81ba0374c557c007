package workspace

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Import is [record.Store.Import] for this workspace's exports. What their purges erase leaves every other file too.
func Import(p *store.Project, file io.Reader, options record.ImportOptions) (record.Imported, error) {
	options.Gate = &gate{}
	result, err := importWhole(p, file, options)
	switch {
	case errors.Is(err, record.ErrSecret):
		return result, fmt.Errorf("nothing was imported: %w; pass --allow-secrets to store it as it is", err)
	case err != nil:
		return result, fmt.Errorf("nothing was imported: %w", err)
	case result.Erased == 0:
		return result, nil
	}
	if err = evidence.DropErased(p); err != nil {
		err = fmt.Errorf("the file was imported, but text that it purges may still be in a file: %w; delete that file", err)
	}
	return result, errors.Join(err, purge.AfterImport(p))
}

// importWhole first copies what is not a file, since an import holds the write lock
// while it reads, and a pipe can stall for as long as its writer likes.
func importWhole(p *store.Project, in io.Reader, options record.ImportOptions) (record.Imported, error) {
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return p.Record.Import(in, options)
		}
	}
	disk.Sweep(os.TempDir(), "holdfast-import-")
	copied, err := os.CreateTemp("", "holdfast-import-")
	if err != nil {
		return record.Imported{}, fmt.Errorf("%w; save the export as a file, and import that", err)
	}
	_ = os.Remove(copied.Name()) // where that works on an open file, not even a kill leaves the text behind
	defer func() { _, _ = copied.Close(), os.Remove(copied.Name()) }()
	// Verifying stops at what is no export, which may have no end. The import then names the same cause.
	if _, err := record.VerifyFile(io.TeeReader(in, copied), options.Expected); err != nil {
		return record.Imported{}, err
	}
	return p.Record.Import(io.NewSectionReader(copied, 0, math.MaxInt64), options)
}

// gate is a [record.Gate] that keeps another workspace's export out of a store that has events.
type gate struct {
	own         Identity
	firstOrigin string
	adoptions   []record.Event
}

// Open notes whose the store is.
func (g *gate) Open(tx *record.Tx) (err error) {
	g.own, err = Of(tx)
	return err
}

// See notes what an event says of whose the file is.
func (g *gate) See(e record.Event) {
	if g.firstOrigin == "" {
		g.firstOrigin = e.Origin
	}
	if e.Kind == KindAdopt && e.Subject == subject {
		g.adoptions = append(g.adoptions, e)
	}
}

// Verdict refuses a file whose id this workspace has never had.
func (g *gate) Verdict() error {
	theirs, err := derive(g.firstOrigin, g.adoptions)
	if err != nil || g.own.ID == "" || theirs.ID == "" || g.own.Has(theirs.ID) {
		return err
	}
	return fmt.Errorf("the file is of workspace %s, and this is %s; if they are one project, run `holdfast workspace adopt %[1]s` and import it again",
		theirs.ID, g.own.ID)
}
