package evidence

import (
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// State says how a source stands to its file.
type State string

// The states.
const (
	StateCurrent    State = "current"
	StateChanged    State = "changed"
	StateGone       State = "gone"
	StateSuperseded State = "superseded"
	StateUnfinished State = "unfinished"
)

// Listed is a source as the JSON output gives it.
type Listed struct {
	ID string `json:"id"`
	File
	Time  string `json:"time"`
	State State  `json:"state"`
}

// List gives the latest version of each file, with history the earlier ones too, and then what is unfinished.
func List(p *store.Project, history bool) ([]Listed, error) {
	var sources, unfinished []*Source
	err := p.Record.Read(func(tx *record.Tx) (err error) {
		if sources, err = View.Select(tx, record.Every()); err == nil {
			unfinished, err = Unfinished.Select(tx, record.Every())
		}
		return err
	})
	listed := []Listed{}
	add := func(s *Source, state State) { listed = append(listed, Listed{s.ID, s.File, s.Time.RFC3339(), state}) }
	states := map[string]State{"": StateCurrent, Changed: StateChanged, Gone: StateGone}
	for i, s := range sources {
		if i == 0 || sources[i-1].Path != s.Path {
			add(s, states[s.Stale(p.Place)])
		} else if history {
			add(s, StateSuperseded)
		}
	}
	for _, s := range unfinished {
		add(s, StateUnfinished)
	}
	return listed, err
}
