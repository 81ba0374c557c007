package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

type entryData struct {
	memory.Write              // what the form holds
	Current      memory.Found // with no Entry for a new one
	Everywhere   bool         // a new one is to be a personal rule
	Changed      bool         // since the form was opened
	Session      string       // whose screen it was opened from
	Back         string
}

// ruleList is some rules, for the template "rules".
type ruleList struct {
	some[admin.Rule]
	Session string // whose screen they are on
}

// sessionRules is the part of a session's screen that has its rules.
type sessionRules struct {
	First, Rest ruleList
	Proposed    []candidate.Listed
}

func readSessionRules(p *store.Project, id string) (sessionRules, error) {
	const unfolded = 4
	all, err := admin.RulesOf(p, id)
	cut := min(len(all.Held), unfolded)
	return sessionRules{ruleList{someOf(all.Held[:cut], 0, true), id}, ruleList{someOf(all.Held[cut:], 0, true), id}, all.Proposed}, err
}

// origin is the screen that a step on a rule began on: a session's, or the overview.
func origin(r *http.Request) string {
	if id := r.FormValue("session"); id != "" {
		return sessionPath(id)
	}
	return "/"
}

// Types lists what the form offers.
func (entryData) Types() []string { return memory.TypeNames() }

func entryPage(r *http.Request, data entryData, problem error) (page, error) {
	if !r.Form.Has("session") { // it was reached from a search
		r.Form.Set("session", data.Current.SessionID)
	}
	data.Session, data.Back = r.FormValue("session"), origin(r)
	if data.Changed = errors.Is(problem, memory.ErrChanged); data.Changed {
		problem = errors.New("the rule has changed since you read it; read what it says now, and try again")
	}
	return page{Template: "entry", Title: "Rule", Data: data, Problem: problem}, nil
}

func entryAt(r *http.Request, p *store.Project) (memory.Found, error) {
	found, err := memory.Get(p, r.PathValue("id"))
	if errors.Is(err, memory.ErrNoEntry) {
		err = notFound{err}
	}
	return found, err
}

func asItIs(e memory.Found) entryData {
	return entryData{Write: memory.Write{Key: e.Key, Value: e.Value, Type: e.Type}, Current: e}
}

func asTyped(r *http.Request, key string) memory.Write {
	return memory.Write{Key: key, Value: typed(r, "value"), Type: memory.Type(r.PostFormValue("type"))}
}

func entryChanged(r *http.Request, verb string, result memory.Result) (page, error) {
	scope := "this project"
	if result.Entry.Personal {
		scope = "all your projects"
	} else if !result.Entry.Persisted() {
		scope = "its session"
	}
	done := fmt.Sprintf("%s %s for %s.", verb, quoted(result.Entry.Value), scope) + memory.Stopping(result.Entry)
	return page{Redirect: origin(r), Notice: notice{Done: done, Warnings: result.Warnings}}, nil
}

func newEntryForm(r *http.Request, _ *store.Project) (page, error) {
	return entryPage(r, entryData{Write: memory.Write{Type: memory.Constraint}, Everywhere: r.Form.Has("everywhere")}, nil)
}

func entryForm(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	return entryPage(r, asItIs(e), nil)
}

func forgetForm(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	rules, err := admin.Rules(p, []*memory.Entry{e.Entry})
	return page{Template: "forget", Title: "Forget a rule", Data: struct {
		admin.Rule
		From, Back string
	}{rules[0], r.FormValue("session"), origin(r)}}, err
}

func addEntry(r *http.Request, p *store.Project) (page, error) {
	write := asTyped(r, strings.TrimSpace(r.PostFormValue("key")))
	write.New = true
	if r.PostForm.Has("everywhere") {
		p = p.Personal()
	}
	result, err := admin.Remember(p, memory.Caller{Author: record.User}, write)
	if err != nil {
		return entryPage(r, entryData{Write: write, Everywhere: p.IsPersonal()}, err)
	}
	return entryChanged(r, "Saved", result)
}

// readerOf is the person who sent a form, with the words of the entry that it showed them.
func readerOf(r *http.Request, e memory.Found) memory.Caller {
	return memory.Caller{Author: record.User, Session: e.SessionID, Shown: memory.Shown{ID: e.ID, Event: r.PostFormValue("event")}}
}

func editEntry(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	write := asTyped(r, e.Key)
	result, problem := admin.Remember(p, readerOf(r, e), write)
	if problem == nil {
		return entryChanged(r, "Updated", result)
	}
	if e, err = entryAt(r, p); err != nil { // as it is now, since a change may be the problem
		return page{}, err
	}
	return entryPage(r, entryData{Write: write, Current: e}, problem)
}

// changeEntry is the handler for [memory.Keep] or [memory.Forget].
func changeEntry(verb string, change func(*store.Project, memory.Caller, string) (memory.Result, error)) handler {
	return func(r *http.Request, p *store.Project) (page, error) {
		e, err := entryAt(r, p)
		if err != nil {
			return page{}, err
		}
		result, problem := change(p, readerOf(r, e), e.ID)
		if problem == nil {
			return entryChanged(r, verb, result)
		}
		if e, err = entryAt(r, p); err != nil {
			return page{}, err
		}
		return entryPage(r, asItIs(e), problem)
	}
}
