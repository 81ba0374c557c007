package memory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// A personal rule is an entry of the personal store, where it is "the project's". This file reads them from within a project.

// readPersonal runs fn on the personal store, if there is one. Its error is for telling: it must cost the project nothing.
func readPersonal(tx *record.Tx, fn func(*record.Tx) ([]*Entry, error)) (entries []*Entry, fault error) {
	beside := tx.Beside()
	if beside == nil {
		return nil, nil
	}
	err := beside.Read(func(tx *record.Tx) (err error) {
		entries, err = fn(tx)
		return err
	})
	if err != nil {
		// Not wrapped: a hook would take it for a fault of the project's store.
		return nil, errors.New("your personal rules could not be read, and are left out; `holdfast verify --user` says why")
	}
	return entries, nil
}

// Personal lists all the personal rules, oldest first, given a project's transaction.
func Personal(tx *record.Tx) (rules []*Entry, fault error) {
	return readPersonal(tx, func(tx *record.Tx) ([]*Entry, error) { return InForce(tx, nil) })
}

// WithPersonal puts before the entries in force here the personal rules that they do not hide. On a fault it gives the entries alone.
func WithPersonal(tx *record.Tx, here []*Entry) (all []*Entry, fault error) {
	rules, fault := Personal(tx)
	if len(rules) == 0 {
		return here, fault
	}
	rules = slices.DeleteFunc(rules, Hiding(here))
	return append(rules, slices.DeleteFunc(slices.Clone(here), func(e *Entry) bool {
		return slices.ContainsFunc(rules, func(rule *Entry) bool { return rule.Value == e.Value && rule.Question == e.Question })
	})...), nil
}

// Hiding tells the personal rules that give way to one of these entries: it has their key, says the same, or was chosen in their place. An agent's note hides none.
func Hiding(here []*Entry) func(rule *Entry) bool {
	here = slices.DeleteFunc(slices.Clone(here), func(e *Entry) bool { return e.Author != record.User && !e.Shared })
	sh := newShelf(here)
	return func(rule *Entry) bool {
		repeated, _ := sh.compare(rule.Content)
		return repeated != nil || slices.ContainsFunc(here, func(e *Entry) bool {
			return e.Key == rule.Key && e.overrides(rule) || slices.Contains(e.Instead, rule.Event)
		})
	}
}

// GivingWay has the ids of the personal rules that are hidden in a session, or with none in the project.
func GivingWay(tx *record.Tx, s *session.Session) (map[string]bool, error) {
	here, err := InForce(tx, s)
	rules, _ := Personal(tx) // then none gives way
	hidden, hides := map[string]bool{}, Hiding(here)
	for _, rule := range rules {
		hidden[rule.ID] = hides(rule)
	}
	return hidden, err
}

// personalSince lists the personal rules that were written or forgotten after a time.
func personalSince(tx *record.Tx, query record.Query, after record.Time) []*Entry {
	if beside := tx.Beside(); beside == nil || beside.QuietSince(after) {
		return nil
	}
	changed, _ := readPersonal(tx, func(tx *record.Tx) ([]*Entry, error) { // the next boundary tells of a fault
		return View.Select(tx, query.Above(int64(after)))
	})
	return slices.DeleteFunc(changed, func(e *Entry) bool { return !e.InForce() && e.Retired.Reason != Forgotten })
}

// WithPersonalChanges adds to what [Changes] gave the personal rules that have changed, and those that a forgotten entry hid.
func WithPersonalChanges(tx *record.Tx, s *session.Session, changes []*Entry) ([]*Entry, error) {
	rules := personalSince(tx, record.In(projectScope, retiredScope+projectScope).NotVia(s.Subject), s.Informed)
	for _, gone := range changes {
		if gone.InForce() || slices.ContainsFunc(rules, func(rule *Entry) bool { return rule.Key == gone.Key }) {
			continue
		}
		if rule := personalNamed(tx, gone.Key); rule != nil {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 0 {
		return changes, nil
	}
	here, err := InForce(tx, s)
	return append(slices.DeleteFunc(rules, Hiding(here)), changes...), err
}

// personalWithdrawals lists the personal rules that were forgotten after a time. One may have been said in this very session.
func personalWithdrawals(tx *record.Tx, after record.Time) []Withdrawal {
	return withdrawalsOf(personalSince(tx, record.In(retiredScope+projectScope), after))
}

// personalNamed finds a personal rule by its key or id, or gives nil.
func personalNamed(tx *record.Tx, name string) *Entry {
	found, _ := readPersonal(tx, func(tx *record.Tx) ([]*Entry, error) { // the caller's own failure to find it stands
		e, err := locate(tx, nil, name)
		return []*Entry{e}, err
	})
	return cmp.Or(found...)
}

// IsPersonal reports whether a key or an id is that of a personal rule.
func IsPersonal(p *store.Project, name string) (found bool) {
	return p.HasPersonal() && p.Personal().Record.Read(func(tx *record.Tx) error {
		_, err := locate(tx, nil, name)
		return err
	}) == nil
}

// elsewhere carries a change to the rest of its statement, and tells of that. gone is the words that no longer hold here, if any.
func elsewhere(tx *record.Tx, gone string) ([]string, error) {
	notes, err := tx.Follow()
	if gone == "" {
		return notes, err
	}
	rules, _ := Personal(tx) // a warning is not worth a failure
	for _, rule := range rules {
		if rule.Value == gone {
			notes = append(notes, fmt.Sprintf("your personal rule [%s] says the same, and still holds", rule.Key))
		}
	}
	return notes, err
}

// KeepEverywhere is a person's act: it makes a session's or the project's entry a personal rule.
func KeepEverywhere(p *store.Project, caller Caller, key string) (Result, error) {
	var notes []string
	result, err := change(p, caller, key, store.OnWrite, func(tx *record.Tx, s *session.Session, e *Entry) (rule *Entry, err error) {
		rule, notes, err = keepEverywhere(tx, p, caller, s, e)
		return rule, err
	})
	if errors.Is(err, ErrNoEntry) && IsPersonal(p, key) {
		return Keep(p.Personal(), Caller{Author: caller.Author}, key)
	}
	result.Warnings = append(result.Warnings, notes...)
	return result, err
}

// keepEverywhere writes the personal store first, and can be repeated: if the project's write fails, nothing is lost.
func keepEverywhere(tx *record.Tx, p *store.Project, caller Caller, s *session.Session, e *Entry) (rule *Entry, notes []string, err error) {
	content := Content{Key: e.Key, Value: e.Value, Type: e.Type, Author: record.User, Question: e.Question, Via: caller.via(s)}
	err = p.Personal().Record.Write(record.Durable, func(tx *record.Tx) error {
		rules, err := InForce(tx, nil)
		if err != nil {
			return err
		}
		sh := newShelf(rules)
		if rule, _ = sh.compare(content); rule != nil {
			return nil
		}
		existing, err := Find(tx, nil, e.Key)
		if err != nil {
			return err
		}
		if existing != nil && e.overrides(existing) {
			notes = append(notes, fmt.Sprintf("it takes the place of your earlier personal rule [%s]", e.Key))
		} else {
			content.Key, existing = sh.freeKey(e.Key), nil
		}
		rule, err = put(tx, idOf(existing), caller.Author, content)
		return err
	})
	switch {
	case err != nil:
		return nil, nil, personalFailure{err.Error()}
	case e.Shared && p.Synced():
		return rule, append(notes, "the project keeps its own copy, since your team has that"), nil
	}
	return rule, notes, retire(tx, e, record.User, Retirement{Reason: Widened, Via: content.Via})
}

// personalFailure is a write to the personal store that failed, and left the project's as it was.
type personalFailure struct{ cause string }

func (f personalFailure) Error() string { return "your personal rules cannot be written: " + f.cause }

// everywhere cuts that word off the end of an order's key.
func everywhere(key string) (string, bool) {
	const word = " everywhere"
	bare := strings.TrimRight(key, ".!")
	if at := len(bare) - len(word); at > 0 && strings.EqualFold(bare[at:], word) {
		return strings.TrimSpace(bare[:at]), true
	}
	return key, false
}

// obeyPersonal carries out an order that ends in "everywhere", or that names a personal rule and nothing here.
// Its receipts quote no personal rule, since a receipt may wait on the project's record.
func obeyPersonal(tx *record.Tx, p *store.Project, s *session.Session, order Order) (done Obeyed, taken bool, err error) {
	key, said := everywhere(order.Key)
	e, err := locate(tx, s, key)
	if err != nil && !errors.Is(err, ErrNoEntry) || e != nil && !said {
		return done, false, err
	}
	caller, rule := Caller{Author: record.User, Session: s.ID, InChat: true}, personalNamed(tx, key)
	switch {
	case rule == nil && !said:
		return done, false, nil
	case p.Record.Rehearsing(): // the personal store is no stand-in
		return done, true, nil
	case order.Verb == OrderKeep && e != nil:
		done, err = obeyKeepEverywhere(tx, p, caller, s, e)
	case rule == nil:
		done.Receipt, err = fmt.Sprintf("nothing changed: %v.", cmp.Or(err, fmt.Errorf("[%s] is no personal rule", key))), nil
	case order.Verb == OrderKeep:
		done.Receipt, err = fmt.Sprintf("nothing changed: [%s] holds in all your projects already.", rule.Key), nil
	default:
		done, err = obeyForgetEverywhere(p, caller, s, rule)
	}
	if failure, ok := errors.AsType[personalFailure](err); ok {
		return Obeyed{Receipt: fmt.Sprintf("nothing changed: %v.", failure)}, true, nil
	}
	return done, true, err
}

func obeyKeepEverywhere(tx *record.Tx, p *store.Project, caller Caller, s *session.Session, e *Entry) (Obeyed, error) {
	rule, notes, err := keepEverywhere(tx, p, caller, s, e)
	if err != nil {
		return Obeyed{}, err
	}
	receipt := fmt.Sprintf("kept %q [%s] for all your projects.%s", prose.Line(e.Value, 80), rule.Key, Stopping(rule))
	return Obeyed{Receipt: receipt + Noted(notes), Reactions: []store.EntryEvent{rule.reaction(store.OnWrite, s.ID)}}, nil
}

func obeyForgetEverywhere(p *store.Project, caller Caller, s *session.Session, rule *Entry) (Obeyed, error) {
	var notes []string
	err := p.Personal().Record.Write(record.Durable, func(tx *record.Tx) (err error) {
		if err = forget(tx, caller, s, rule); err == nil {
			notes, err = tx.Follow()
		}
		return err
	})
	if err != nil {
		return Obeyed{}, personalFailure{err.Error()}
	}
	receipt := fmt.Sprintf("forgot your personal rule [%s] everywhere; it no longer applies in any project.", rule.Key) + Noted(notes)
	return Obeyed{Receipt: receipt, Reactions: []store.EntryEvent{rule.reaction(store.OnForget, s.ID)}, Forgot: true}, nil
}
