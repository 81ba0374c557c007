package record

import (
	"cmp"
	"fmt"
	"io"

	"github.com/holdfast/holdfast/internal/prose"
)

// ImportOptions say what an import requires of a file, and what it lets pass.
type ImportOptions struct {
	Expected
	AllowSecrets bool // take in bodies that redaction would change
	Gate         Gate // optional
}

// Imported is the outcome of an import.
type Imported struct {
	Added  int64  `json:"added"`
	Erased int64  `json:"erased"` // bodies that the file's purges name
	Events int64  `json:"events"` // in the store now
	Head   Hash   `json:"head"`
	Key    string `json:"key"`
	Signer string `json:"signer"`
}

// Import adds the events of an export that the store lacks: all of them or
// none, and none of its own. It holds the write lock while it reads r once.
// A file that verifies may still be refused with [ErrFork] or [ErrSecret].
func (s *Store) Import(r io.Reader, options ImportOptions) (result Imported, err error) {
	err = s.Write(Durable, func(tx *Tx) error {
		in, err := tx.newIntake(options.AllowSecrets)
		if err != nil {
			return err
		}
		gate := options.Gate
		if gate != nil {
			if err := gate.Open(tx); err != nil {
				return err
			}
		}
		// Reading goes on after a refusal: in a damaged file, the damage is the cause to name.
		var refusal error
		report, err := readExport(r, options.Expected, func(e Sealed) {
			if gate != nil {
				gate.See(e.Event)
			}
			if refusal == nil {
				refusal = in.add(e)
			}
		})
		if gate != nil {
			refusal = cmp.Or(gate.Verdict(), refusal)
		}
		switch {
		case err != nil:
			return err
		case !report.OK:
			return fmt.Errorf("the file does not verify (%s)", report.Problems[0])
		case report.LeftOut > 0:
			return fmt.Errorf("the file leaves out the bodies of %s, so it is evidence and not a record; "+
				"`holdfast verify` checks it, and a whole export can be imported", prose.Count(int(report.LeftOut), "event"))
		case refusal != nil:
			return refusal
		}
		if err := in.refold(); err != nil {
			return err
		}
		head, err := tx.Head()
		result = Imported{in.added, tx.erased, head.Events, head.Hash, report.Key, report.Signer}
		return err
	})
	if err != nil {
		return Imported{}, err
	}
	return result, nil
}

// Gate decides whether a file that verifies belongs in a store. All of it runs under the import's lock.
type Gate interface {
	Open(*Tx) error // before the first event
	See(Event)
	Verdict() error // after the last
}

// FirstOrigin is the origin of the event that arrived first, or empty. An export keeps that order.
func (tx *Tx) FirstOrigin() (string, error) {
	tips, err := tx.Tips()
	if len(tips) == 0 {
		return "", err
	}
	return tips[0].Origin, err
}
