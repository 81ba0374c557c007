package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/holdfast/holdfast/internal/store/disk"
)

const witnessName = "head.json"

// witness is what this machine knows of the store at this path. It is kept
// outside the store, so that it outlives a cut, a swap or a deletion.
type witness struct {
	Origin string `json:"origin"` // the origin that writes here
	Path   string `json:"path"`   // the store that it was written for
	Tips   []Tip  `json:"tips"`   // a lower bound: these events reached the disk

	// Damaged means that an earlier bound was lost, which may have shown a rollback. Only a person clears it.
	Damaged bool `json:"damaged,omitempty"`
	// Importing is where an import that takes several writes will bring the chains.
	Importing []Tip `json:"importing,omitempty"`
}

func (w *witness) raise(tips []Tip) { w.Tips = highest(w.Tips, tips) }

func highest(tips, more []Tip) []Tip {
	for _, tip := range more {
		i := slices.IndexFunc(tips, func(t Tip) bool { return t.ChainID == tip.ChainID })
		if i < 0 {
			tips = append(tips, tip)
		} else if tip.Seq > tips[i].Seq {
			tips[i] = tip
		}
	}
	return tips
}

// blank holds for no file that was written here: it was emptied, or does not parse.
func (w *witness) blank() bool { return w.Path == "" && len(w.Tips) == 0 }

// witnessFile lists the paths that the witness may have.
type witnessFile struct {
	paths disk.Side[witness]
	store string
}

// Update changes the witness. It makes a new file whole, so that a blank one is always damage.
func (f witnessFile) Update(change func(*witness)) (err error) {
	for _, path := range f.paths {
		if err = f.ensure(path); err == nil {
			err = disk.Side[witness]{path}.Update(func(w *witness) {
				if w.blank() {
					*w = witness{Path: f.store, Damaged: true}
				}
				change(w)
			})
		}
		if err == nil {
			break
		}
	}
	return err
}

// ensure makes the file if need be, by way of a folder that goes once it is there: no later write would sweep up after a kill.
func (f witnessFile) ensure(path string) error {
	staging := path + ".new"
	_, err := os.Lstat(path)
	if err != nil {
		first, _ := json.Marshal(witness{Path: f.store}) // none of its types can fail
		staged := filepath.Join(staging, strconv.Itoa(os.Getpid()))
		err = disk.Write(staged, first)
		if _, absent := os.Lstat(path); absent != nil && err == nil {
			err = os.Rename(staged, path)
		}
		if _, absent := os.Lstat(path); absent == nil { // another process may have been first
			err = nil
		}
	}
	_ = os.RemoveAll(staging) // the next update tries again
	return err
}

// witnessFile ends with the store itself: with no writable state folder, a
// weaker check is better than refusing every write.
func (s *Store) witnessFile() witnessFile {
	return witnessFile{disk.Side[witness]{filepath.Join(s.StateDir, witnessName), filepath.Join(s.Dir, witnessName)}, s.Dir}
}

var errWitnessUnreadable = errors.New("the head kept outside the store was unreadable")

// readWitness returns an empty witness where there is none, and says where it found one.
func (s *Store) readWitness() (_ *witness, dir string, err error) {
	w, path, err := s.witnessFile().paths.Read()
	if errors.Is(err, disk.ErrUnreadable) || err == nil && path != "" && (w.blank() || w.Damaged) {
		err = fmt.Errorf("%w (%s), so a cut tail or an older copy from before then would pass. "+
			"If `holdfast log` has all that it should, run `holdfast verify --accept-head`", errWitnessUnreadable, path)
	}
	if path != "" {
		dir = filepath.Dir(path)
	}
	if dir == s.Dir && w.Path != s.Dir { // it came along with a copy, whose original may still write
		w.Origin = ""
	}
	return &w, dir, err
}

// loadWitness makes a durable commit raise the witness. An unreadable one stops no write.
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

// awaited lists the tips that an import has yet to bring.
func (tx *Tx) awaited(w *witness) ([]Tip, error) {
	return tx.lost(&witness{Tips: w.Importing}, func(Tip) bool { return true })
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

// acceptance is the body of [KindAccept]: the tips whose loss a person accepted.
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
	if err != nil || len(lost) == 0 && !unreadable && w.Importing == nil {
		return nil, err
	}
	return lost, s.Read(func(tx *Tx) error {
		tips, err := tx.Tips()
		if err != nil {
			return err
		}
		return s.witnessFile().Update(func(w *witness) { w.Tips, w.Damaged, w.Importing = tips, false, nil })
	})
}
