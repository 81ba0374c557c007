package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store/record"
)

// scope is the part of the record that a search looks at. Its zero value is all of it.
type scope struct {
	periods []period // a piece is in each of them
	threads []int64  // and in one of these, if there are any
}

func (sc scope) during(p period) scope {
	sc.periods = append(slices.Clone(sc.periods), p)
	return sc
}

// condition has nothing in it but numbers.
func (sc scope) condition() string {
	var all []string
	for _, p := range sc.periods {
		if !p.from.IsZero() {
			all = append(all, fmt.Sprint("second >= ", p.from.Unix()))
		}
		if !p.until.IsZero() {
			all = append(all, fmt.Sprint("second < ", p.until.Unix()))
		}
	}
	if len(sc.threads) > 0 {
		all = append(all, "thread IN ("+strings.Trim(asJSON(sc.threads), "[]")+")")
	}
	return strings.Join(all, " AND ")
}

// narrow holds for all that is asked of the shelf from now on.
func (s shelf) narrow(sc scope) error {
	for _, x := range s {
		if x.scope = sc.condition(); x.scope == "" {
			continue
		}
		// The bounds keep a common word from being followed through all of the index.
		ends, err := x.numbers(`SELECT coalesce(min(id), 0) || ',' || coalesce(max(id), 0) FROM pieces WHERE ` + x.scope)
		if err != nil {
			return err
		}
		x.bounds = fmt.Sprintf("words.rowid BETWEEN %d AND %d", ends[0], ends[1])
	}
	return nil
}

// threadsOf gives those of the session that has an id, or the only one whose id starts so.
func threadsOf(tx *record.Tx, id string) ([]int64, error) {
	all, err := history.Conversations(tx)
	if err != nil {
		return nil, err
	}
	found := slices.DeleteFunc(slices.Clone(all), func(c history.Conversation) bool { return c.ID != id })
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(all), func(c history.Conversation) bool { return !strings.HasPrefix(c.ID, id) })
		if len(found) > 1 {
			return nil, fmt.Errorf("%q is the start of %d sessions' ids; give more of it", id, len(found))
		}
	}
	if len(found) == 0 {
		near := prose.Suggest(id, prose.Names(all, func(c history.Conversation) string { return c.ID }))
		return nil, fmt.Errorf("%w: %q%s; `holdfast sessions list` has their ids", session.ErrUnknown, id, near)
	}
	threads := []int64{hash(cmp.Or(found[0].Imported, &history.Session{}).Subject)}
	if found[0].Hooked == nil {
		return threads, nil
	}
	trails, err := work.TrailView.Places(tx, record.Named(found[0].Hooked.Subject))
	for _, trail := range trails {
		threads = append(threads, hash(trail.Subject))
	}
	return append(threads, hash(found[0].Hooked.Subject)), err
}

// sessionIn takes "session:ID" out of a query, which is how a model names one.
func sessionIn(typed string) (id, rest string) {
	fields := strings.Fields(typed)
	for i, field := range fields {
		if id, found := strings.CutPrefix(field, "session:"); found && id != "" && id[0] != ':' {
			return id, strings.Join(slices.Delete(fields, i, i+1), " ")
		}
	}
	return "", typed
}
