package team

import (
	"maps"
	"math"
	"slices"

	"github.com/holdfast/holdfast/internal/store/record"
)

// repair writes every chain again, as far as this store saw it on the server and under the
// head that its origin signed then. What the server has beyond that under a sound head stays.
func (r *run) repair() error {
	if !r.Repair {
		return nil
	}
	known := r.link.known()
	maps.DeleteFunc(known, func(origin string, _ head) bool { return r.ignores(origin) })
	origins := slices.Sorted(maps.Keys(known))
	batch := r.p.Record.NewBatch()
	defer batch.Close()
	err := r.p.Record.Read(func(tx *record.Tx) (err error) {
		for i := 0; i < len(origins) && err == nil; i++ {
			err = batch.AddOwn(tx, 0, known[origins[i]].Tip)
		}
		return err
	})
	if err == nil {
		err = checkOwn(batch)
	}
	if err != nil {
		return err
	}
	r.result.Restored = batch.Len()
	return r.server.transact(change, func() error {
		found, err := r.server.heads()
		for i := 0; i < len(origins) && err == nil; i++ {
			err = r.makeRoom(found[origins[i]], known[origins[i]])
		}
		if err == nil {
			err = r.server.insert(batch)
		}
		if err != nil {
			return err
		}
		// This store may have been offline since a purge, and must not bring its bodies back.
		purged, err := r.server.purged()
		if err != nil {
			return err
		}
		return r.server.erase(purged)
	})
}

func (r *run) makeRoom(found record.SignedHead, known head) error {
	if there, err := r.verify(known.Origin, found); err == nil && there.Seq > known.Seq {
		return r.server.drop(known.Ref)
	}
	if err := r.server.moveHead(found, known); err != nil {
		return err
	}
	return r.server.drop(record.Ref{ChainID: known.ChainID, Seq: math.MaxInt64})
}
