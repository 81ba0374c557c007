package team

import (
	"fmt"
	"maps"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// unsent lists the tips of this store's own shared chains that are past the server's heads:
// those that this machine can sign, and those whose key is elsewhere.
func unsent(tx *record.Tx, store *record.Store, heads map[string]head) (ours, stranded []record.Tip, err error) {
	tips, err := sharedTips(tx)
	for _, origin := range slices.Sorted(maps.Keys(tips)) {
		if tips[origin].Seq <= heads[origin].Seq {
			continue
		}
		switch pin, err := tx.Pinned(origin); {
		case err != nil:
			return nil, nil, err
		case pin.Origin != "":
		case store.CanSign(origin):
			ours = append(ours, tips[origin])
		default:
			stranded = append(stranded, tips[origin])
		}
	}
	return ours, stranded, err
}

// push sends all own chains in one transaction, so that a purge and the absent bodies that it names arrive together.
func (r *run) push() error {
	batch := r.p.Record.NewBatch()
	defer batch.Close()
	var ours, stranded []record.Tip
	err := r.p.Record.Read(func(tx *record.Tx) (err error) {
		ours, stranded, err = unsent(tx, r.p.Record, r.heads)
		ours = slices.DeleteFunc(ours, func(tip record.Tip) bool { return r.ignores(tip.Origin) })
		for i := 0; i < len(ours) && err == nil; i++ {
			err = batch.AddOwn(tx, r.heads[ours[i].Origin].Seq, ours[i])
		}
		return err
	})
	if err == nil && len(ours) > 0 {
		err = r.send(batch, ours)
	}
	if err == nil && len(stranded) > 0 { // if the lost key is the writer's, what comes next needs another origin
		err = r.p.Record.Write(record.Durable, func(tx *record.Tx) error { _, err := tx.KeyedOrigin(); return err })
	}
	for i := 0; i < len(stranded) && err == nil; i++ {
		tip := stranded[i]
		r.warn("%s of origin %s cannot leave, since its key is not on this machine; sync where it was written, or copy %[2]s.key from there to %s. "+
			"If the key is lost, write again what matters of them; new events do leave",
			prose.Count(int(tip.Seq-r.heads[tip.Origin].Seq), "event"), tip.Origin, r.p.Record.KeyDir)
	}
	return err
}

func checkOwn(batch *record.Batch) error {
	if problems := batch.Problems(); len(problems) > 0 {
		return fmt.Errorf("this store does not verify, so nothing was sent (%s); `holdfast verify` lists every problem", problems[0])
	}
	return nil
}

// checkClock keeps back what every teammate would refuse, since the server could not be rid of it again.
func (r *run) checkClock(batch *record.Batch) error {
	now, err := r.server.now()
	if err != nil {
		return err
	}
	return batch.Each(func(e record.Sealed) error {
		if e.Time.Wall().Sub(now) <= clockLead {
			return nil
		}
		return fmt.Errorf("nothing was sent: event %s is dated %s, over a day ahead of the server's clock. Correct the clock that is wrong; "+
			"if it was this one, wait for that date, or move %s away and join again", e.ID(), e.Time.RFC3339(), r.p.Store)
	})
}

func (r *run) send(batch *record.Batch, tips []record.Tip) error {
	if err := checkOwn(batch); err != nil {
		return err
	}
	if err := r.checkClock(batch); err != nil {
		return err
	}
	seen := map[string]int64{}
	for origin, h := range r.heads {
		seen[origin] = h.Seq
	}
	for _, tip := range tips {
		seen[tip.Origin] = tip.Seq
	}
	heads := make([]head, len(tips))
	err := r.server.transact(change, func() (err error) {
		for i, tip := range tips {
			heads[i].SharedHead = record.SharedHead{Project: r.link.Project, Tip: tip, Name: r.link.Name, Seen: seen}
			if heads[i].signed, err = r.p.Record.Sign(heads[i].SharedHead); err != nil {
				return err
			}
			if err := r.server.moveHead(r.heads[tip.Origin].signed, heads[i]); err != nil {
				return err
			}
		}
		return r.server.insert(batch)
	})
	if err != nil {
		return err
	}
	for _, h := range heads {
		r.settle(h)
	}
	r.result.Pushed += batch.Len()
	return nil
}

// Outgoing lists the events that the next sync would send. It uses no network.
func Outgoing(tx *record.Tx, p *store.Project, projectName string) (events []record.Event, err error) {
	l, err := loadLink(p.Place)
	if err != nil {
		return nil, err
	}
	known := l.known()
	if projectName != "" && projectName != l.Project {
		clear(known)
	}
	ours, _, err := unsent(tx, p.Record, known)
	for i := 0; i < len(ours) && err == nil; i++ {
		err = tx.Stretch(known[ours[i].Origin].Seq, ours[i].Ref, func(s record.Sealed) error {
			events = append(events, s.Event)
			return nil
		})
	}
	return events, err
}
