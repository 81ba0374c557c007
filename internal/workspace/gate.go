package workspace

import (
	"fmt"

	"github.com/holdfast/holdfast/internal/record"
)

// Gate is a [record.Gate] that keeps another workspace's export out of a store that has events.
type Gate struct {
	own         Identity
	firstOrigin string
	adoptions   []record.Event
}

// Open notes whose the store is.
func (g *Gate) Open(tx *record.Tx) (err error) {
	g.own, err = Of(tx)
	return err
}

// See notes what an event says of whose the file is.
func (g *Gate) See(e record.Event) {
	if g.firstOrigin == "" {
		g.firstOrigin = e.Origin
	}
	if e.Kind == KindAdopt && e.Subject == subject {
		g.adoptions = append(g.adoptions, e)
	}
}

// Verdict refuses a file whose id this workspace has never had.
func (g *Gate) Verdict() error {
	theirs, err := derive(g.firstOrigin, g.adoptions)
	if err != nil || g.own.ID == "" || theirs.ID == "" || g.own.Has(theirs.ID) {
		return err
	}
	return fmt.Errorf("the file is of workspace %s, and this is %s; if they are one project, run `holdfast workspace adopt %[1]s` and import it again",
		theirs.ID, g.own.ID)
}
