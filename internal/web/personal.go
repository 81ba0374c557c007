package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
)

// orPersonal runs a handler on the personal store if the id in the address is one of its own.
func orPersonal(h handler) handler {
	return func(r *http.Request, p *store.Project) (page, error) {
		if p.HasPersonal() {
			if events, _ := admin.ReadLog(p.Personal(), admin.LogQuery{ID: r.PathValue("id"), Limit: 1}); len(events) > 0 {
				p = p.Personal()
			}
		}
		return h(r, p)
	}
}

func keepHere(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, p)
	if err != nil {
		return page{}, err
	}
	return page{Redirect: "/review", Notice: notice{"[" + e.Key + "] stays where it is.", nil}}, admin.KeepHere(p, e.ID)
}
