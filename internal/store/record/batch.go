package record

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
)

// Batch is stretches of chains on their way into the store or out of it. They
// are verified as they come and wait in a file, so that no lock is held on the
// store while they travel, and their size costs no memory.
type Batch struct {
	dir     string
	checker *checker
	tips    []Tip // where its chains must end
	file    *os.File
	out     *bufio.Writer
}

// batchPrefix names a batch's file, where the system cannot keep an open file without a name.
const batchPrefix = "batch-"

// NewBatch starts an empty batch. Close it.
func (s *Store) NewBatch() *Batch { return &Batch{dir: s.Dir, checker: newChecker("")} }

// Expect announces a stretch: the events after one that the store has (after 0, all) up to a tip.
func (b *Batch) Expect(tx *Tx, after int64, tip Tip) error {
	if len(b.tips) == 0 { // the store's own purges excuse an absent body too
		purged, err := tx.purged()
		if err != nil {
			return err
		}
		maps.Copy(b.checker.purged, purged)
	}
	if b.tips = append(b.tips, tip); after == 0 {
		return nil
	}
	if err := tx.loadChains(); err != nil {
		return err
	}
	return tx.scan(func(s Sealed) error {
		b.checker.tips[s.ChainID], b.checker.times[s.ChainID] = Tip{s.Ref, s.Hash}, s.Time
		return nil
	}, `WHERE chain = ? AND seq = ?`, tx.chain(tip.ChainID).id, after)
}

// Add takes the next event of a stretch. Its Prev is the hash of the one before, whatever it says.
func (b *Batch) Add(s Sealed) error {
	s.Prev = b.checker.tips[s.ChainID].Hash
	b.checker.add(s)
	return b.keep(s)
}

func (b *Batch) keep(s Sealed) (err error) {
	if b.file == nil {
		if err := os.MkdirAll(b.dir, 0o700); err != nil {
			return explainFile(err)
		}
		if b.file, err = os.CreateTemp(b.dir, batchPrefix+"*"); err != nil {
			return explainFile(err)
		}
		_ = os.Remove(b.file.Name()) // so that a kill leaves no text behind; Close tries again
		b.out = bufio.NewWriterSize(b.file, 64<<10)
	}
	return explainFile(json.NewEncoder(b.out).Encode(s))
}

// AddOwn announces a stretch and fills it from the store.
func (b *Batch) AddOwn(tx *Tx, after int64, tip Tip) error {
	if err := b.Expect(tx, after, tip); err != nil {
		return err
	}
	return tx.Stretch(after, tip.Ref, b.Add)
}

// Problems lists what is wrong with the stretches. Call it once, after the last event.
func (b *Batch) Problems() []Problem {
	b.checker.expectTips(b.tips)
	return b.checker.finish().Problems
}

// Len counts the events.
func (b *Batch) Len() int64 { return b.checker.report.Events }

// Each visits the events in the order in which they were added.
func (b *Batch) Each(visit func(Sealed) error) error {
	if b.file == nil {
		return nil
	}
	if err := b.out.Flush(); err != nil {
		return explainFile(err)
	}
	if _, err := b.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for in := json.NewDecoder(b.file); ; {
		var s Sealed
		if err := in.Decode(&s); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(s); err != nil {
			return err
		}
	}
}

// Close removes the file.
func (b *Batch) Close() {
	if b.file != nil {
		_, _ = b.file.Close(), os.Remove(b.file.Name()) // nothing in it is needed any more
	}
}

// Receive adds the events of a batch without problems that the store lacks.
// It returns their count, and the events that its purges erased, as they were.
func (tx *Tx) Receive(b *Batch, allowSecrets bool) (added int64, erased []Event, err error) {
	in, err := tx.newIntake(allowSecrets)
	if err != nil {
		return 0, nil, err
	}
	// So that a body which the batch itself purges is never written.
	maps.Copy(in.purged, b.checker.purged)
	if err := b.Each(in.add); err != nil {
		return 0, nil, err
	}
	return in.added, in.erased, in.refold()
}
