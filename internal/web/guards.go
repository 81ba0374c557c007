package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
)

func removeGuardForm(r *http.Request, p *store.Project) (page, error) {
	guards, err := guard.List(p)
	if err != nil {
		return page{}, err
	}
	i := slices.IndexFunc(guards, func(g *guard.Guard) bool { return g.ID == r.PathValue("id") })
	if i < 0 {
		return page{}, notFound{fmt.Errorf("no guard %q is set; the overview lists those that are", r.PathValue("id"))}
	}
	return page{Template: "unguard", Title: "Remove a guard", Data: guards[i]}, nil
}

func removeGuard(r *http.Request, p *store.Project) (page, error) {
	g, err := guard.Remove(p, r.PathValue("id"))
	if err != nil {
		return page{}, err
	}
	return page{Redirect: "/", Notice: notice{Done: fmt.Sprintf("Removed the guard on `%s`.", cmp.Or(g.Command, g.Path))}}, nil
}

func setOfferedGuard(r *http.Request, p *store.Project) (page, error) {
	ref := r.PathValue("ref")
	rule := forbid.Rule{Command: r.PostFormValue("command"), Path: r.PostFormValue("path"), Reads: r.PostFormValue("reads") == "true"}
	rule.Ask = r.PostFormValue("ask") == "true"
	if err := review.SetOffered(p, ref, rule); err != nil {
		return reviewWith(r, p, err)
	}
	return page{Redirect: afterStep(p, ref), Notice: notice{Done: fmt.Sprintf("A guard is set on `%s`.", cmp.Or(rule.Command, rule.Path))}}, nil
}
