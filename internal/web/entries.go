package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/holdfast/holdfast/internal/engine"
	"github.com/holdfast/holdfast/internal/memory"
	"github.com/holdfast/holdfast/internal/project"
	"github.com/holdfast/holdfast/internal/record"
)

type entryData struct {
	memory.Write              // what the form holds
	Current      memory.Found // with no Entry for a new one
	Changed      bool         // since the form was opened
}

// Types lists what the form offers.
func (entryData) Types() []string { return memory.TypeNames() }

func entryPage(data entryData, problem error) (page, error) {
	data.Changed = errors.Is(problem, memory.ErrChanged)
	return page{Template: "entry", Title: "Entry", Data: data, Problem: problem}, nil
}

func entryAt(r *http.Request, p *project.Project) (memory.Found, error) {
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

func personIn(e memory.Found) memory.Caller {
	return memory.Caller{Author: record.User, Session: e.SessionID}
}

func entryChanged(verb string, result memory.Result) (page, error) {
	scope := "the project"
	if !result.Entry.Persisted() {
		scope = "its session"
	}
	done := fmt.Sprintf("%s %s [%s] for %s.", verb, result.Entry.Type, result.Entry.Key, scope)
	return page{Redirect: "/", Notice: notice{done, result.Warnings}}, nil
}

func newEntryForm(*http.Request, *project.Project) (page, error) {
	return entryPage(entryData{Write: memory.Write{Type: memory.Constraint}}, nil)
}

func addEntry(r *http.Request, p *project.Project) (page, error) {
	write := asTyped(r, strings.TrimSpace(r.PostFormValue("key")))
	taken, err := memory.List(p, memory.Query{Key: write.Key})
	if err == nil && write.Key != "" && len(taken) > 0 {
		err = fmt.Errorf("the project has an entry [%s] already; choose another key, or edit that one", write.Key)
	}
	if err != nil {
		return entryPage(entryData{Write: write}, err)
	}
	result, err := engine.Remember(p, memory.Caller{Author: record.User}, write)
	if err != nil {
		return entryPage(entryData{Write: write}, err)
	}
	return entryChanged("Saved", result)
}

func entryForm(r *http.Request, p *project.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	return entryPage(asItIs(e), nil)
}

func editEntry(r *http.Request, p *project.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	data := entryData{Write: asTyped(r, e.Key), Current: e}
	if err := e.CheckRead(r.PostFormValue("event")); err != nil {
		return entryPage(data, err)
	}
	result, err := engine.Remember(p, personIn(e), data.Write)
	if err != nil {
		return entryPage(data, err)
	}
	return entryChanged("Updated", result)
}

func keepEntry(r *http.Request, p *project.Project) (page, error) {
	return changeEntry(r, p, "Kept", func(e memory.Found) (memory.Result, error) { return memory.Keep(p, e.SessionID, e.ID) })
}

func forgetEntry(r *http.Request, p *project.Project) (page, error) {
	return changeEntry(r, p, "Forgot", func(e memory.Found) (memory.Result, error) { return memory.Forget(p, personIn(e), e.ID) })
}

// changeEntry acts only on the words that the person was shown.
func changeEntry(r *http.Request, p *project.Project, verb string, change func(memory.Found) (memory.Result, error)) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	if err := e.CheckRead(r.PostFormValue("event")); err != nil {
		return entryPage(asItIs(e), err)
	}
	result, err := change(e)
	if err != nil {
		return entryPage(asItIs(e), err)
	}
	return entryChanged(verb, result)
}

func forgetForm(r *http.Request, p *project.Project) (page, error) {
	e, err := entryAt(r, p)
	return page{Template: "forget", Title: "Forget an entry", Data: e}, err
}
