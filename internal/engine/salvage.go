package engine

import (
	"errors"
	"time"

	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/search"
	"github.com/holdfast/holdfast/internal/workspace"
)

// Salvage recovers the damaged store of the project that holds dir. It is a person's step.
// Unlike [Open], it writes nothing to the store first: the spool goes in with the next command.
func Salvage(dir string) (record.Salvaged, error) {
	place, err := project.Find(dir)
	if err != nil {
		return record.Salvaged{}, err
	}
	p := project.Open(place, project.Defaults(), views(), time.Time{})
	result, err := p.Record.Salvage(workspace.Outlast)
	if errors.Is(err, record.ErrSound) && p.Record.Exists() {
		return record.Salvaged{Lost: []record.Loss{}}, p.Record.Write(record.Durable, (*record.Tx).RebuildViews)
	} else if err != nil {
		return result, err
	}
	return result, search.Reset(p)
}
