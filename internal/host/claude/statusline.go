package claude

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/holdfast/holdfast/internal/host"
)

// ReadGlance reads what the client gives a status line's command. A field that is missing or unreadable stays empty.
func ReadGlance(r io.Reader) host.Glance {
	var in struct {
		Session   string `json:"session_id"`
		Cwd       string `json:"cwd"`
		Workspace struct {
			Current string `json:"current_dir"`
			Launch  string `json:"project_dir"`
		} `json:"workspace"`
		Model struct {
			ID string `json:"id"`
		} `json:"model"`
		Context struct {
			Size    int      `json:"context_window_size"`
			Percent *float64 `json:"used_percentage"` // null before the first reply, as is the usage
			Usage   tokens   `json:"current_usage"`
		} `json:"context_window"`
	}
	_ = json.NewDecoder(io.LimitReader(r, 1<<20)).Decode(&in)
	g := host.Glance{
		Session: in.Session, Cwd: cmp.Or(in.Workspace.Current, in.Cwd), Window: in.Context.Size, Percent: in.Context.Percent,
		Usage: host.Usage{Tokens: in.Context.Usage.total(), Model: in.Model.ID, Reserve: reserve},
	}
	g.Launch = cmp.Or(in.Workspace.Launch, g.Cwd)
	setLimits(&g.Usage, g.Window, g.Launch)
	return g
}
