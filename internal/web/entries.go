package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

type entryData struct {
	memory.Write              // what the form holds
	Current      memory.Found // with no Entry for a new one
	Everywhere   bool         // a new one is to be a personal rule
	Changed      bool         // since the form was opened
}

// Types lists what the form offers.
func (entryData) Types() []string { return memory.TypeNames() }

func entryPage(data entryData, problem error) (page, error) {
	data.Changed = errors.Is(problem, memory.ErrChanged)
	return page{Template: "entry", Title: "Entry", Data: data, Problem: problem}, nil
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

func entryChanged(verb string, result memory.Result) (page, error) {
	scope := "the project"
	if result.Entry.Personal {
		scope = "all your projects"
	} else if !result.Entry.Persisted() {
		scope = "its session"
	}
	done := fmt.Sprintf("%s %s [%s] for %s.", verb, result.Entry.Type, result.Entry.Key, scope)
	return page{Redirect: "/", Notice: notice{done, append(result.Warnings, result.Elsewhere...)}}, nil
}

func newEntryForm(r *http.Request, _ *store.Project) (page, error) {
	return entryPage(entryData{Write: memory.Write{Type: memory.Constraint}, Everywhere: r.Form.Has("everywhere")}, nil)
}

func entryForm(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	return entryPage(asItIs(e), nil)
}

func forgetForm(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	return page{Template: "forget", Title: "Forget an entry", Data: e}, err
}

func addEntry(r *http.Request, p *store.Project) (page, error) {
	write := asTyped(r, strings.TrimSpace(r.PostFormValue("key")))
	write.New = true
	if r.PostForm.Has("everywhere") {
		p = p.Personal()
	}
	result, err := admin.Remember(p, memory.Caller{Author: record.User}, write)
	if err != nil {
		return entryPage(entryData{Write: write, Everywhere: p.IsPersonal()}, err)
	}
	return entryChanged("Saved", result)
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
		return entryChanged("Updated", result)
	}
	if e, err = entryAt(r, p); err != nil { // as it is now, since a change may be the problem
		return page{}, err
	}
	return entryPage(entryData{Write: write, Current: e}, problem)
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
			return entryChanged(verb, result)
		}
		if e, err = entryAt(r, p); err != nil {
			return page{}, err
		}
		return entryPage(asItIs(e), problem)
	}
}
