package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/work"
	"github.com/holdfast/holdfast/internal/store"
)

const packetsShown = 50

func listPackets(r *http.Request, p *store.Project) (page, error) {
	all, err := work.List(p)
	packets, pages := paged(r, all, packetsShown)
	return page{Template: "packets", Title: "Work", Data: struct {
		Packets []work.Listed
		Pager   pager
	}{packets, pages}}, err
}

func showPacket(r *http.Request, p *store.Project) (page, error) {
	shown, err := work.Show(p, r.PathValue("id"))
	if err != nil {
		return orItsEvents(p, r.PathValue("id"), err)
	}
	return page{Template: "packet", Title: prose.Line(shown.Objective, 50), Data: shown}, nil
}
