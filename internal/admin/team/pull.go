package team

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/record"
)

// distrust is the error for a server whose rows are not what the origins signed.
func distrust(format string, args ...any) error {
	return fmt.Errorf("the server's copy does not verify, so nothing was applied: %s. "+
		"Once you know why, `holdfast sync --repair` on a machine that was up to date puts back what it has seen", fmt.Sprintf(format, args...))
}

// pull verifies one snapshot of the server, and then applies all that is new in it, or nothing.
func (r *run) pull() error {
	batch := r.p.Record.NewBatch()
	defer batch.Close()
	var heads map[string]head
	arrived := &arrivals{touched: map[string]record.Kind{}}
	err := r.server.transact(snapshot, func() (err error) {
		if heads, err = r.verifiedHeads(); err != nil {
			return err
		}
		return r.fetch(batch, heads, arrived)
	})
	if err != nil {
		return err
	}
	if problems := batch.Problems(); len(problems) > 0 {
		return distrust("%s", problems[0])
	}
	if arrived.refusal != nil {
		return arrived.refusal
	}
	if batch.Len() > 0 || r.joins {
		if err := r.apply(batch, heads, arrived); err != nil {
			return err
		}
	}
	r.heads = map[string]head{}
	for _, h := range heads {
		r.settle(h)
	}
	return nil
}

func (r *run) ignores(origin string) bool { return slices.Contains(r.p.Settings.Sync.Ignore, origin) }

// verifiedHeads reads the server's heads, and holds them against those that it had before and against each other.
func (r *run) verifiedHeads() (map[string]head, error) {
	signed, err := r.server.heads()
	if err != nil {
		return nil, err
	}
	heads, known := map[string]head{}, r.link.known()
	for _, origin := range slices.Sorted(maps.Keys(signed)) {
		switch s, before := signed[origin], known[origin]; {
		case r.ignores(origin):
		case before.Seq > 0 && bytes.Equal(s.Statement, before.signed.Statement) && bytes.Equal(s.Signature, before.signed.Signature):
			heads[origin] = before
		default:
			if heads[origin], err = r.verify(origin, s); errors.Is(err, record.ErrNewer) {
				return nil, fmt.Errorf("origin %s: %w", origin, err)
			} else if err != nil {
				return nil, distrust("the head of origin %q was edited, as %v", prose.Line(origin, 40), err)
			}
		}
	}
	reached := func(origin string, seq int64, witness string) error {
		switch has := heads[origin].Seq; {
		case has >= seq || r.ignores(origin):
			return nil
		case has == 0:
			return distrust("the chain of origin %s was dropped, though %s saw %s of it there", prose.Line(origin, 40), witness, prose.Count(int(seq), "event"))
		default:
			return distrust("the chain of origin %s was rolled back to event %d, though %s saw it reach %d", origin, has, witness, seq)
		}
	}
	for _, origin := range slices.Sorted(maps.Keys(known)) {
		if err := reached(origin, known[origin].Seq, "this store"); err != nil {
			return nil, err
		}
	}
	for _, h := range heads {
		for origin, seq := range h.Seen {
			if err := reached(origin, seq, "origin "+h.Origin); err != nil {
				return nil, err
			}
		}
	}
	return heads, nil
}

func (r *run) verify(origin string, signed record.SignedHead) (head, error) {
	said, err := signed.Verify()
	if err == nil && (said.Origin != origin || said.Project != r.link.Project) {
		err = errors.New("it was signed for another origin or project")
	}
	return head{said, signed}, err
}

// fetch fills the batch with what the store lacks of each chain.
func (r *run) fetch(batch *record.Batch, heads map[string]head, arrived *arrivals) error {
	var behind []record.Tip
	var local map[string]record.Tip
	from := func(origin string) int64 {
		if r.Full || r.Repair {
			return 0
		}
		return local[origin].Seq
	}
	err := r.p.Record.Read(func(tx *record.Tx) (err error) {
		if local, err = sharedTips(tx); err != nil {
			return err
		}
		for _, origin := range slices.Sorted(maps.Keys(heads)) {
			tip := heads[origin].Tip
			if err := checkUnforked(tx, local[origin], tip); err != nil {
				return err
			}
			if tip.Seq > from(origin) {
				if err := batch.Expect(tx, from(origin), tip); err != nil {
					return err
				}
				behind = append(behind, tip)
			}
		}
		return nil
	})
	for i := 0; i < len(behind) && err == nil; i++ {
		tip := behind[i]
		own := local[tip.Origin]
		err = r.server.stretch(from(tip.Origin), tip.Ref, func(e record.Sealed) error {
			if e.Seq > own.Seq {
				arrived.see(e.Event)
			} else if e.Seq == own.Seq && e.Hash != own.Hash {
				return forked(own.Ref)
			}
			return batch.Add(e)
		})
	}
	return err
}

// checkUnforked is for a head that the store has reached already. A later one must fit when its events come.
func checkUnforked(tx *record.Tx, local, signed record.Tip) error {
	if local == signed || local.Seq < signed.Seq {
		return nil
	}
	hash, err := tx.HashAt(signed.Ref)
	if err == nil && hash != signed.Hash {
		return forked(signed.Ref)
	}
	return err
}

func forked(at record.Ref) error {
	return distrust("the chain of origin %s has forked: the server has another event as %s than this store. "+
		"Two copies of one disk do that", at.Origin, at.ID())
}
