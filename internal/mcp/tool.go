package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// tool is one MCP tool. Schemas are written by hand to keep them short.
type tool struct {
	name, description, schema string
	readOnly                  bool
	upFront                   bool // of the others, Claude Code shows the model only the names, until it asks for one
	run                       func(*store.Project, memory.Caller, json.RawMessage) (string, error)
}

// Folder is where the server's project is, unless a call says otherwise.
func Folder() string { return cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), ".") }

// call opens the project for this call alone, so an idle server holds nothing
// and follows a store that has moved.
func (s Server) call(t tool, request *sdk.CallToolParamsRaw) (string, error) {
	arguments, hidden, err := splitHidden(request.Arguments)
	if err != nil {
		return "", err
	}
	dir := cmp.Or(hidden.project, Folder())
	if place, _ := store.FindPlace(dir); s.OptIn != "" && !place.SwitchedOn(s.OptIn) {
		return "", errors.New(offHere)
	}
	p, err := s.Open(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = p.Record.Close() }() // whatever was written is committed
	if fault := p.Settings.Fault("enabled"); fault != nil && !p.Settings.Enabled {
		return "", fault
	}
	if !p.Settings.Enabled || store.Disabled() {
		return "", errors.New("the user has turned holdfast off here; nothing is saved or read")
	}
	// From our hook, from the client, or last from the environment, which goes stale when a server outlives its session.
	named, _ := request.Meta["sessionId"].(string) // most clients send none
	session := cmp.Or(hidden.session, named)
	if session == "" {
		inherited, _ := registry.AgentShell()
		session = cmp.Or(store.ClaimCall(p.Place, arguments), inherited)
	}
	answer, err := t.run(p, memory.Caller{Author: record.Agent, Session: session, InChat: true}, arguments)
	_ = admin.RefreshFiles(p) // the next hook meets the same failure, and can tell the person
	return answer, err
}

// hiddenArguments are added by our hook, and are in no schema.
type hiddenArguments struct{ session, project string }

func splitHidden(raw json.RawMessage) (arguments json.RawMessage, hidden hiddenArguments, err error) {
	var fields map[string]json.RawMessage
	if len(raw) > 0 && json.Unmarshal(raw, &fields) != nil {
		return nil, hidden, errors.New("the arguments must be a JSON object")
	}
	for name, value := range map[string]*string{host.SessionArgument: &hidden.session, host.ProjectArgument: &hidden.project} {
		_ = json.Unmarshal(fields[name], value) // absent without our hook
		delete(fields, name)
	}
	arguments, err = json.Marshal(fields)
	return arguments, hidden, err
}

// with decodes a tool's arguments. A misspelt one is refused, never dropped in silence.
func with[T any](run func(*store.Project, memory.Caller, T) (string, error)) func(*store.Project, memory.Caller, json.RawMessage) (string, error) {
	return func(p *store.Project, caller memory.Caller, raw json.RawMessage) (string, error) {
		var arguments T
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&arguments); err != nil {
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				return "", fmt.Errorf("%s must be a %s, not a %s", wrong.Field, wrong.Type.Kind(), wrong.Value)
			}
			return "", fmt.Errorf("the arguments do not fit this tool's schema: %w", err)
		}
		return run(p, caller, arguments)
	}
}
