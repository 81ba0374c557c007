package admin

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/admin/workspace"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Salvage recovers the damaged store of the project that holds dir. It is a person's step.
// Unlike [Open], it writes nothing to the store first: the spool goes in with the next command.
func Salvage(dir string) (record.Salvaged, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return record.Salvaged{}, err
	}
	p := store.Open(place, store.Defaults(), Features, time.Time{})
	result, err := p.Record.Salvage(workspace.Outlast)
	if errors.Is(err, record.ErrSound) && p.Record.Exists() {
		return record.Salvaged{Lost: []record.Loss{}}, p.Record.Write(record.Durable, (*record.Tx).RebuildViews)
	} else if err != nil {
		return result, err
	}
	return result, search.Reset(p)
}
