package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
)

// holder is the personal store if the id in the address is one of its own, and otherwise the project.
func holder(r *http.Request, p *store.Project) *store.Project {
	if p.HasPersonal() {
		if events, _ := admin.ReadLog(p.Personal(), admin.LogQuery{ID: r.PathValue("id"), Limit: 1}); len(events) > 0 {
			return p.Personal()
		}
	}
	return p
}

// orPersonal runs a handler on the [holder].
func orPersonal(h handler) handler {
	return func(r *http.Request, p *store.Project) (page, error) { return h(r, holder(r, p)) }
}

func keepHere(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	return page{Redirect: "/review", Notice: notice{Done: quoted(e.Value) + " stays where it is."}}, admin.KeepHere(p, e.ID)
}
