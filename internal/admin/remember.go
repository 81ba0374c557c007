package admin

import (
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Remember is [memory.Remember] with a warning if the brief can no longer deliver every entry.
func Remember(p *store.Project, caller memory.Caller, w memory.Write) (memory.Result, error) {
	result, err := memory.Remember(p, caller, w)
	if err != nil {
		return result, err
	}
	// The write is safe, and a failure to look at the rest must not say otherwise.
	_ = p.Record.Read(func(tx *record.Tx) error {
		room := brief.UsualRoom
		if bulk, err := memory.Bulk(tx, result.Session); err != nil || bulk < room.Parts*room.Size/3 && len(w.Value) < room.Size/8 {
			return err // it all fits, and reading the entries would only slow the write
		}
		entries, err := memory.InForce(tx, result.Session)
		if warning := brief.Overflow(entries, room); warning != "" {
			result.Warnings = append(result.Warnings, warning)
		}
		return err
	})
	return result, nil
}
