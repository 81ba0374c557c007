package work

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Errand is the body of [KindErrand]: what a subagent was asked to do in the background.
type Errand struct {
	Agent     string `json:"agent"`
	Text      string `json:"text,omitempty"`
	Cancelled bool   `json:"cancelled,omitempty"`
}

// Helper is a subagent that is still running.
type Helper struct {
	Type   string
	Errand string // empty unless it runs in the background

	id      string
	started record.Time
	ended   bool
}

// Helpers lists the subagents of s that have not ended. A host does not always say
// that one has, so none outlives the host's process, and only one in the background its turn.
func Helpers(tx *record.Tx, s *session.Session) ([]Helper, error) {
	if s.Ended {
		return nil, nil
	}
	launched, err := lastTime(tx, s, session.KindStart, session.KindEnd)
	if err != nil {
		return nil, err
	}
	events, err := OnTrails(tx, s.Subject, record.Filter{Kinds: []record.Kind{KindSubagent, KindErrand}, After: launched})
	if err != nil || len(events) == 0 {
		return nil, err
	}
	var all []Helper
	for _, e := range events {
		if all, err = foldHelper(all, e); err != nil {
			return nil, err
		}
	}
	answered, err := lastTime(tx, s, session.KindStop)
	return slices.DeleteFunc(all, func(h Helper) bool { return h.ended || h.Errand == "" && h.started < answered }), err
}

// foldHelper takes an errand at any time: a quick subagent ends before the call that started it does.
func foldHelper(all []Helper, e record.Event) ([]Helper, error) {
	if e.Body == nil {
		return all, nil
	}
	var body struct {
		Subagent
		Errand
	}
	if err := e.Decode(&body); err != nil {
		return nil, err
	}
	id := cmp.Or(body.ID, body.Agent)
	i := slices.IndexFunc(all, func(h Helper) bool { return h.id == id })
	if i < 0 {
		i, all = len(all), append(all, Helper{id: id})
	}
	if h := &all[i]; e.Kind == KindSubagent {
		h.Type, h.started, h.ended = body.Type, e.Time, body.Ended
	} else {
		h.Errand, h.ended = cmp.Or(body.Text, h.Errand), h.ended || body.Cancelled
	}
	return all, nil
}

func lastTime(tx *record.Tx, s *session.Session, kinds ...record.Kind) (record.Time, error) {
	events, err := tx.Events(record.Filter{Subject: s.Subject, Kinds: kinds, Newest: 1})
	if len(events) == 0 {
		return 0, err
	}
	return events[0].Time, err
}
