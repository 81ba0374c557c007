package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const witnessName = "head.json"

// witness is what this machine knows of the store at this path. It is kept
// outside the store, so that it outlives a cut, a swap or a deletion.
type witness struct {
	Origin string `json:"origin"` // the origin that writes here
	Path   string `json:"path"`   // the store that it was written for
	Tips   []Tip  `json:"tips"`   // a lower bound: these events reached the disk
}

func (w *witness) raise(tips []Tip) {
	for _, tip := range tips {
		i := slices.IndexFunc(w.Tips, func(t Tip) bool { return t.ChainID == tip.ChainID })
		if i < 0 {
			w.Tips = append(w.Tips, tip)
		} else if tip.Seq > w.Tips[i].Seq {
			w.Tips[i] = tip
		}
	}
}

// witnessDirs ends with the store itself: with no writable state folder, a
// weaker check is better than refusing every write.
func (s *Store) witnessDirs() []string { return []string{s.StateDir, s.Dir} }

// readWitness returns an empty witness where there is none, and says where it found one.
func (s *Store) readWitness() (w *witness, dir string, err error) {
	for _, dir := range s.witnessDirs() {
		data, err := lockedfile.Read(filepath.Join(dir, witnessName))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, fs.ErrPermission) {
			continue
		}
		w = new(witness)
		if err == nil && len(data) > 0 && json.Unmarshal(data, w) != nil {
			return new(witness), dir, fmt.Errorf("%w: %s", errWitnessUnreadable, filepath.Join(dir, witnessName))
		}
		if dir == s.Dir && w.Path != s.Dir { // it came along with a copy, whose original may still write
			w.Origin = ""
		}
		return w, dir, err
	}
	return new(witness), "", nil
}

var errWitnessUnreadable = errors.New("the head kept outside the store is unreadable")

// updateWitness rewrites the file in place under its lock. Replacing it by a
// rename would make some file systems flush, at a cost to every prompt.
func (s *Store) updateWitness(change func(*witness)) error {
	return updateWitnessIn(s.witnessDirs(), change)
}

// updateWitnessIn uses the first of dirs that can be written.
func updateWitnessIn(dirs []string, change func(*witness)) (err error) {
	for _, dir := range dirs {
		if err = os.MkdirAll(dir, 0o700); err != nil {
			continue
		}
		var file *lockedfile.File
		if file, err = lockedfile.OpenFile(filepath.Join(dir, witnessName), os.O_RDWR|os.O_CREATE, 0o600); err == nil {
			return errors.Join(rewriteWitness(file, change), file.Close())
		}
	}
	return err
}

func rewriteWitness(file *lockedfile.File, change func(*witness)) error {
	var old bytes.Buffer
	if _, err := old.ReadFrom(file); err != nil {
		return err
	}
	var w witness
	if json.Unmarshal(old.Bytes(), &w) != nil {
		w = witness{}
	}
	change(&w)
	data, err := json.Marshal(w)
	if err != nil {
		return err
	}
	// Padding over the old text makes it one write, which a kill cannot split.
	_, err = file.WriteAt(append(data, bytes.Repeat([]byte(" "), max(old.Len()-len(data), 0))...), 0)
	return err
}

// loadWitness makes a durable commit raise the witness. An unreadable one is started anew.
func (tx *Tx) loadWitness() error {
	if tx.witness != nil {
		return nil
	}
	w, _, err := tx.store.readWitness()
	if err != nil && !errors.Is(err, errWitnessUnreadable) {
		return explainFile(err)
	}
	tx.witness = w
	return tx.loadChains()
}

// lost lists the witnessed tips that the record no longer has.
func (tx *Tx) lost(w *witness, matters func(Tip) bool) ([]Tip, error) {
	var lost []Tip
	for _, tip := range w.Tips {
		if !matters(tip) {
			continue
		}
		if hash, err := tx.HashAt(tip.Ref); err != nil {
			return nil, err
		} else if hash != tip.Hash {
			lost = append(lost, tip)
		}
	}
	return lost, nil
}

// sighting gives the tips to witness once this transaction is on disk, or nil
// if it added nothing. A chain that lost witnessed events keeps its old bound.
func (tx *Tx) sighting() (*witness, error) {
	if tx.witness == nil {
		return nil, nil
	}
	tips, err := tx.Tips()
	if err != nil {
		return nil, err
	}
	lost, err := tx.lost(tx.witness, func(t Tip) bool {
		return t.Origin != tx.writer && tx.chain(t.ChainID).Seq > t.Seq
	})
	return &witness{Tips: slices.DeleteFunc(tips, func(tip Tip) bool {
		return slices.ContainsFunc(lost, func(t Tip) bool { return t.ChainID == tip.ChainID })
	})}, err
}

// KindAccept records that a person accepted the loss of witnessed events.
const KindAccept Kind = "record.accept"

// RecordSubject is the subject of events about the record itself.
const RecordSubject = "record"

type acceptance struct {
	Lost []Tip `json:"lost"`
}

// AcceptHead makes the record as it stands the new lower bound, after a
// deliberate restore. It returns the tips that were given up.
func (s *Store) AcceptHead() (lost []Tip, err error) {
	w, _, err := s.readWitness()
	if err != nil && !errors.Is(err, errWitnessUnreadable) {
		return nil, err
	}
	unreadable := err != nil
	err = s.Write(Durable, func(tx *Tx) error {
		if lost, err = tx.lost(w, func(Tip) bool { return true }); err != nil || len(lost) == 0 && !unreadable {
			return err
		}
		_, err := tx.Append(Draft{Kind: KindAccept, Author: User, Subject: RecordSubject, Body: acceptance{lost}})
		return err
	})
	if err != nil || len(lost) == 0 {
		return nil, err
	}
	return lost, s.Read(func(tx *Tx) error {
		tips, err := tx.Tips()
		if err != nil {
			return err
		}
		return s.updateWitness(func(w *witness) { w.Tips = tips })
	})
}
