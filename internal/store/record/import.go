package record

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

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

	Resumed bool `json:"-"` // an earlier import of the file was cut short
}

// ErrUnfinished means that the record has only the first events of an export.
var ErrUnfinished = errors.New("an import is under way, or was cut short: importing the same file again finishes it")

// A turn is one write of an import. A hook can wait one out, and asks again within the pause.
const (
	turnEvents = 1000
	turnBytes  = 1 << 20
	turnPause  = 30 * time.Millisecond
)

// Import adds the events of an export that the store lacks, and none of its own. It checks the whole file
// without the write lock, so one that is refused, as with [ErrFork] or [ErrSecret], adds nothing. Then it
// writes in short turns. After [ErrUnfinished] or a kill the record verifies, and a repeat goes on from there.
func (s *Store) Import(r io.Reader, options ImportOptions) (Imported, error) {
	im := &importing{ImportOptions: options, store: s, batch: s.NewBatch()}
	defer im.batch.Close()
	if err := im.read(r); err != nil {
		return Imported{}, err
	}
	if err := s.Read(im.rehearse); err != nil {
		return Imported{}, err
	}
	err := im.write()
	if err != nil && im.begun {
		err = fmt.Errorf("%w (%w)", ErrUnfinished, err)
	}
	return im.result, err
}

// Gate decides whether a file that verifies belongs in a store.
type Gate interface {
	See(Event)
	Verdict(*Tx) error // after the last event
}

type importing struct {
	ImportOptions
	store  *Store
	batch  *Batch
	tips   []Tip // of the file
	begun  bool  // a turn is on the record
	result Imported
}

// read verifies the file and keeps its events aside, since it may be a pipe, or change.
func (im *importing) read(r io.Reader) error {
	var unkept error
	tips := map[ChainID]Tip{}
	report, err := readExport(r, im.Expected, func(e Sealed) {
		if tips[e.ChainID] = (Tip{e.Ref, e.Hash}); im.Gate != nil {
			im.Gate.See(e.Event)
		}
		if unkept == nil {
			unkept = im.batch.keep(e)
		}
	})
	switch {
	case err != nil:
		return err
	case !report.OK:
		return fmt.Errorf("the file does not verify (%s)", report.Problems[0])
	case report.LeftOut > 0:
		return fmt.Errorf("the file leaves out the bodies of %s, so it is evidence and not a record; "+
			"`holdfast verify` checks it, and a whole export can be imported", prose.Count(int(report.LeftOut), "event"))
	}
	im.tips, im.result.Key, im.result.Signer = slices.Collect(maps.Values(tips)), report.Key, report.Signer
	return unkept
}

// rehearse meets every refusal on a snapshot.
func (im *importing) rehearse(tx *Tx) error {
	in, err := tx.newIntake(im.AllowSecrets)
	if err != nil {
		return err
	}
	im.result.Resumed = slices.ContainsFunc(tx.witness.Importing, im.reaches)
	if err := im.belongs(tx); err != nil {
		return err
	}
	return im.batch.Each(in.rehearse)
}

func (im *importing) reaches(tip Tip) bool { return slices.Contains(im.tips, tip) }

// belongs is not asked of a file that is partly in: what made it belong may be in the part that is not.
func (im *importing) belongs(tx *Tx) error {
	if im.Gate == nil || im.begun || im.result.Resumed {
		return nil
	}
	return im.Gate.Verdict(tx)
}

func (im *importing) write() error {
	var events []Sealed
	size := 0
	err := im.batch.Each(func(e Sealed) error {
		if len(events) >= turnEvents || size >= turnBytes {
			if err := im.turn(events, false); err != nil {
				return err
			}
			events, size = events[:0], 0
		}
		events, size = append(events, e), size+len(e.Body)
		return nil
	})
	if err == nil {
		err = im.turn(events, true)
	}
	if err == nil && (im.begun || im.result.Resumed) {
		// Tips that stay behind are reached, and so mean nothing.
		_ = im.store.witnessFile().Update(func(w *witness) { w.Importing = slices.DeleteFunc(w.Importing, im.reaches) })
	}
	return err
}

func (im *importing) turn(events []Sealed, last bool) error {
	durability, result := Quick, im.result
	if last {
		durability = Durable
	}
	err := im.store.Write(durability, func(tx *Tx) error {
		in, err := tx.newIntake(true) // the rehearsal has looked for secrets
		if err == nil {
			err = im.belongs(tx)
		}
		for i := 0; err == nil && i < len(events); i++ {
			err = in.add(events[i])
		}
		if err == nil {
			err = in.refold()
		}
		if err != nil {
			return err
		}
		head, err := tx.Head()
		result.Added, result.Erased, result.Events, result.Head = result.Added+in.added, result.Erased+tx.erased, head.Events, head.Hash
		if err != nil || last || im.begun || in.added == 0 {
			return err
		}
		// From here on nobody appends to a chain that the file has more of, and a body may be absent before its purge.
		return explainFile(im.store.witnessFile().Update(func(w *witness) { w.Importing = highest(w.Importing, im.tips) }))
	})
	if err != nil {
		return err
	}
	if result.Added > im.result.Added && !last {
		im.begun = true
		time.Sleep(turnPause)
	}
	im.result = result
	return nil
}

// FirstOrigin is the origin of the event that arrived first, or empty. An export keeps that order.
func (tx *Tx) FirstOrigin() (string, error) {
	tips, err := tx.Tips()
	if len(tips) == 0 {
		return "", err
	}
	return tips[0].Origin, err
}
