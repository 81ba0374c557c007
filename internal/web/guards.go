package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/session/memory"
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

// offerForm is a guard on offer, for the template "offer".
type offerForm struct {
	review.Offer
	Action string
	Keyed  bool // g sets it
}

// offerForms lead back to the screen that the request came from.
func offerForms(r *http.Request, offers []admin.GuardOffer) (forms []offerForm) {
	for _, o := range offers {
		action := "/entries/" + o.Entry + "/guard?session=" + url.QueryEscape(r.FormValue("session"))
		if o.Entry == "" {
			action = reviewPath(o.Ref, nil) + "/guard?overview"
		}
		forms = append(forms, offerForm{Offer: o.Offer, Action: action})
	}
	return forms
}

// Offers is the guards that the open rule offers.
func (d reviewData) Offers() (forms []offerForm) {
	for i, o := range d.Open.Offers {
		forms = append(forms, offerForm{o, reviewPath(d.Open.Ref(), nil) + "/guard?next=" + url.QueryEscape(d.Next), i == 0})
	}
	return forms
}

func guardAsked(r *http.Request) forbid.Rule {
	return forbid.Rule{
		Command: r.PostFormValue("command"), Path: r.PostFormValue("path"),
		Reads: r.PostFormValue("reads") == "true", Ask: r.PostFormValue("ask") == "true",
	}
}

func guardSet(rule forbid.Rule, next string) (page, error) {
	return page{Redirect: next, Notice: notice{Done: fmt.Sprintf("A guard is set on `%s`.", cmp.Or(rule.Command, rule.Path))}}, nil
}

func setOfferedGuard(r *http.Request, p *store.Project) (page, error) {
	ref, rule := r.PathValue("ref"), guardAsked(r)
	if err := review.SetOffered(p, ref, rule); err != nil {
		return reviewWith(r, p, err)
	}
	if r.Form.Has("overview") {
		return guardSet(rule, "/")
	}
	return guardSet(rule, afterStep(r, p, ref))
}

// guardRule shows the guards that a rule offers, and for a POST sets one. A personal rule's guard is this project's.
func guardRule(r *http.Request, p *store.Project) (page, error) {
	e, err := entryAt(r, holder(r, p))
	if err != nil {
		return page{}, err
	}
	rules, err := admin.Rules(p, []*memory.Entry{e.Entry})
	if err != nil {
		return page{}, err
	}
	var problem error
	if r.Method == http.MethodPost {
		if problem = rules[0].SetGuard(p, guardAsked(r)); problem == nil {
			return guardSet(guardAsked(r), origin(r))
		}
	}
	offers, err := admin.GuardOffers(p, rules, false)
	forms := offerForms(r, offers)
	if len(forms) > 0 {
		forms[0].Keyed = true
	}
	return page{Template: "guard", Title: "Set a guard", Problem: problem, Data: struct {
		admin.Rule
		Offers []offerForm
		Back   string
	}{rules[0], forms, origin(r)}}, err
}
