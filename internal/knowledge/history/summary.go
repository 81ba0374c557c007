package history

import (
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// summaryID tells one compaction from another. The text would not do: some hosts hide it.
type summaryID struct {
	ref string
	at  record.Time
}

func (k *known) noteSummary(e record.Event) error {
	k.synced = max(k.synced, e.Time)
	if e.Body == nil {
		k.lastErased = max(k.lastErased, e.Time)
		return nil
	}
	var t Turn
	err := e.Decode(&t)
	k.summaries[summaryID{t.Ref, t.At}] = true
	return err
}

// addSummary leaves out one that is older than something erased: it may be that, or retell it.
func (k *known) addSummary(tx *record.Tx, t Turn, purged *store.Tombstones) error {
	id := summaryID{t.Ref, t.At}
	if !k.opened || k.watched || k.summaries[id] || k.lastErased != 0 && t.At <= k.lastErased {
		return nil
	}
	body := Turn{Ref: t.Ref, Text: purged.Without(t.Text), At: t.At, Cut: t.Cut}
	e, err := tx.Append(record.Draft{Kind: KindSummary, Author: record.Observed, Subject: k.subject, Body: &body})
	k.summaries[id], k.synced = true, e.Time
	return err
}
