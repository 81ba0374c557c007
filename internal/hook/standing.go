package hook

import (
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session/chat"
	"github.com/holdfast/holdfast/internal/store"
)

// dormantIn reports whether this is an opt-in hook in a project that is not switched on.
func (h Call) dormantIn(place store.Place) bool {
	return h.From.OptIn && !place.SwitchedOn(h.From.Host)
}

// whileOff says nothing, unless the project has lost its switch along with its store.
func (h Call) whileOff(place store.Place, opens bool) host.Reply {
	if opens && h.Event.ReachesPerson && !h.Event.Nested {
		if news := place.TakeNewsWhileOff(h.From.Host); news != "" {
			return chat.Speech{Notices: []string{news}}.Reply()
		}
	}
	return host.Reply{}
}

// dormant is dormantIn for a call that failed before it found its project.
func (h Call) dormant() bool {
	place, _ := store.FindLaunch(h.Event.Launch) // no project is not switched on
	return h.dormantIn(place)
}

// superseded reports whether another installed command gets this event too, and is the one to answer.
func (h Call) superseded(place store.Place) bool {
	h.From.Home, h.From.Root, h.From.Main = store.Home(), place.Root, place.MainRoot()
	h.From.Part, h.From.SwitchedOn = h.Part, place.SwitchedOn
	doubling, ok := h.Host.(host.Doubling)
	return h.Part > h.Host.Room().Parts || ok && doubling.Superseded(h.Event, h.From)
}
