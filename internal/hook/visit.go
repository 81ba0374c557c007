package hook

import (
	"cmp"
	"context"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
)

func toolCall(e host.Event, root string) forbid.Call {
	return forbid.Call{
		Command: e.Tool.Command, PowerShell: e.Tool.PowerShell, Edits: e.Tool.Edits, Reads: e.Tool.Reads, Search: e.Tool.Search,
		Cwd: store.Real(cmp.Or(e.Cwd, root)), Root: root, Home: store.Home(),
	}
}

// visit puts a tool call before the guards of each other repository that it reaches into, as an agent
// does that was started above one. It gives the first denial, which is on that repository's record.
func (h Call) visit(ctx context.Context, launch store.Place) host.Reply {
	call := toolCall(h.Event, launch.Root)
	for _, top := range forbid.Read(call).Repositories() {
		place, err := store.FindPlace(top)
		if err != nil || place.Store == launch.Store || !place.HasRecord() || !h.dormantIn(launch) && h.superseded(launch) {
			continue
		}
		there := h
		there.Event.Launch, there.Event.Cwd, there.visiting = top, call.Cwd, true
		if reply := there.handleIn(ctx, place); reply.Denial != "" {
			return reply
		}
	}
	return host.Reply{}
}
