package workspace

import (
	"errors"
	"fmt"
	"io"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Import is [record.Store.Import] for this workspace's exports. What their purges erase leaves every other file too.
func Import(p *store.Project, file io.Reader, options record.ImportOptions) (record.Imported, error) {
	options.Gate = &gate{}
	result, err := p.Record.Import(file, options)
	switch {
	case errors.Is(err, record.ErrUnfinished):
	case errors.Is(err, record.ErrSecret):
		return result, fmt.Errorf("nothing was imported: %w; pass --allow-secrets to store it as it is", err)
	case err != nil:
		return result, fmt.Errorf("nothing was imported: %w", err)
	}
	if result.Erased == 0 && !result.Resumed {
		return result, err
	}
	if left := evidence.DropErased(p); left != nil {
		err = errors.Join(err, fmt.Errorf("text that the export purges may still be in a file: %w; delete that file", left))
	}
	return result, errors.Join(err, purge.AfterImport(p))
}

// gate is a [record.Gate] that keeps another workspace's export out of a store that has events.
type gate struct {
	firstOrigin        string
	adoptions          []record.Event
	personal, projects bool // whose entries and sessions it has
}

// See notes what an event says of whose the file is.
func (g *gate) See(e record.Event) {
	if g.firstOrigin == "" {
		g.firstOrigin = e.Origin
	}
	var entry memory.Content
	if e.Kind == memory.KindWrite && e.Body != nil && e.Decode(&entry) == nil {
		g.personal, g.projects = g.personal || entry.Personal, g.projects || !entry.Personal
	}
	g.projects = g.projects || e.Kind == session.KindOpen || e.Author == record.Agent
	if e.Kind == KindAdopt && e.Subject == subject {
		g.adoptions = append(g.adoptions, e)
	}
}

// Verdict refuses a file whose id this workspace has never had.
func (g *gate) Verdict(tx *record.Tx) error {
	switch {
	case tx.Personal() && g.projects:
		return errors.New("the file is a project's, and not of personal rules; import it there, without --user")
	case tx.Personal(): // one person's, from any of their machines
		return nil
	case g.personal:
		return errors.New("the file has personal rules, which belong to no project; import it with --user")
	}
	own, err := Of(tx)
	if err != nil {
		return err
	}
	theirs, err := derive(g.firstOrigin, g.adoptions)
	if err != nil || own.ID == "" || theirs.ID == "" || own.Has(theirs.ID) {
		return err
	}
	return fmt.Errorf("the file is of workspace %s, and this is %s; if they are one project, run `holdfast workspace adopt %[1]s` and import it again",
		theirs.ID, own.ID)
}
