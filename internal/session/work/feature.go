package work

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// TrailFeature declares what the hooks saw a session do.
var TrailFeature = &store.Feature{
	Noun:  "observations",
	Views: []record.Projection{TrailView},
	Kinds: []store.Kind{
		{Name: KindTrail, Boundary: true, MadeFrom: []string{"session"}},
		{Name: KindCheckout, Noun: "branch", Boundary: true},
		{Name: KindSubagent, Noun: "subagent", Boundary: true},
		{Name: KindEdit, Noun: "edit", Perishes: store.Observations, Search: searchEdit, Stands: onTrail},
		{Name: KindCommand, Noun: "command", Texts: []string{"command"}, Perishes: store.Observations, Since: unlessEvidence, Search: searchCommand, Stands: onTrail},
		{Name: KindRun, Noun: "command", Texts: []string{"command"}, Perishes: store.Observations, Since: unlessEvidence, Search: searchCommand, Stands: onTrail},
		{Name: KindPlan, Noun: "plan", Texts: []string{"text"}, Perishes: store.Observations, Search: searchPlan, Stands: onTrail},
		{Name: KindTasks, Noun: "tasks", Texts: []string{"text"}, Perishes: store.Observations, Search: searchTasks, Stands: onTrail},
		{Name: KindTask, Noun: "task", Texts: []string{"text"}, Perishes: store.Observations, Search: searchTasks, Stands: onTrail},
		{Name: KindErrand, Noun: "errand", Texts: []string{"text"}, Perishes: store.Observations, Search: searchErrand, Stands: onTrail},
	},
	Locate: locateTrail,
}

// PacketFeature declares packets.
var PacketFeature = &store.Feature{
	Noun: "packet", Statement: true,
	Views: []record.Projection{PacketView},
	Kinds: []store.Kind{
		{Name: KindOpen, Founds: true, Texts: []string{"objective", "criteria"}, Search: searchOrder, Stands: orderStands},
		{Name: KindSignal, Noun: "packet signal", Texts: []string{"text", "value"}, Value: "value", Search: searchSignal, Stands: signalStands},
		{Name: KindReturn, Noun: "packet return", Texts: []string{"summary"}, Search: searchReturn, Stands: returnStands},
		{Name: KindDispatch, Noun: "packet dispatch"},
		{Name: KindHold, Noun: "packet hold", Search: searchHold, Stands: orderStands},
		{Name: KindRelease},
		{Name: KindAssess},
	},
	Describe: func(_ *record.Tx, e record.Event) (store.Thing, error) {
		return store.Thing{Name: "packet " + e.Subject}, nil
	},
	Locate:   locatePacket,
	Starting: store.StartingIn(PacketView, func(p *Packet) string { return p.ID }),
}

// unlessEvidence keeps a run that is evidence for a packet.
func unlessEvidence(e record.Event) (record.Time, error) {
	var body Command
	if err := e.Decode(&body); err != nil || body.Packet != "" {
		return store.Never, err
	}
	return e.Time, nil
}

func searchEdit(e record.Event, p *store.Piece) error {
	var body Edit
	err := e.Decode(&body)
	p.Kind, p.Text, p.File, p.Source, p.At = "edit", body.Path, body.Path, "the worktree", cmp.Or(body.At, e.Time)
	return err
}

func searchCommand(e record.Event, p *store.Piece) error {
	var body Command
	err := e.Decode(&body)
	p.Kind, p.Text, p.Source = "command", body.Line, "the shell"
	if body.Exit != nil {
		p.Source = fmt.Sprint("the shell, exit ", *body.Exit)
	}
	return err
}

func searchPlan(e record.Event, p *store.Piece) error {
	var body Plan
	err := e.Decode(&body)
	p.Kind, p.Text, p.Source = "plan", body.Text, cmp.Or(body.Path, "the agent's plan")
	p.Echoes = true
	return err
}

// searchTasks reads one task, or a whole list.
func searchTasks(e record.Event, p *store.Piece) error {
	var body struct {
		Task
		Tasks
	}
	err := e.Decode(&body)
	p.Kind, p.Source, p.Echoes = "task", "the agent's task list", true
	p.Text = strings.Join(prose.Names(append(body.Tasks.Tasks, body.Task), func(t Task) string { return t.Text }), "\n")
	return err
}

func searchErrand(e record.Event, p *store.Piece) error {
	var body Errand
	err := e.Decode(&body)
	p.Kind, p.Text, p.Source, p.Echoes = "task", body.Text, "given to a subagent", true
	return err
}

// onTrail finds the session, which only the trail's first event names.
func onTrail(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	trail, err := TrailView.Get(tx, p.Subject)
	if trail != nil {
		p.Session = trail.Session
	}
	return err
}

func searchHold(e record.Event, p *store.Piece) error {
	var body hold
	err := e.Decode(&body)
	p.Kind, p.ID, p.Text = "packet", e.Subject, body.Reason
	return err
}

func searchOrder(e record.Event, p *store.Piece) error {
	var body Order
	err := e.Decode(&body)
	p.Kind, p.ID, p.Text = "packet", e.Subject, strings.Join(slices.Concat([]string{body.Objective}, body.Criteria), "\n")
	return err
}

func searchReturn(e record.Event, p *store.Piece) error {
	var body Return
	err := e.Decode(&body)
	p.Kind, p.ID, p.Text = "packet", e.Subject, strings.Join(slices.Concat([]string{body.Summary}, body.Evidence), "\n")
	return err
}

func searchSignal(e record.Event, p *store.Piece) error {
	var body Signal
	err := e.Decode(&body)
	p.Kind, p.Text, p.Source = "signal", body.Says(), fmt.Sprintf("%s, %s, in packet %s", body.Kind, body.Basis(), e.Subject)
	return err
}

func orderStands(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	return standsWhile(tx, p, func(*Packet) bool { return true })
}

func returnStands(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	return standsWhile(tx, p, func(packet *Packet) bool { return packet.Returned.Event == p.Event })
}

func signalStands(tx *record.Tx, _ store.Asker, p *store.Piece) error {
	return standsWhile(tx, p, func(packet *Packet) bool {
		return slices.ContainsFunc(packet.Current(), func(s SaidSignal) bool { return s.Event == p.Event })
	})
}

func standsWhile(tx *record.Tx, p *store.Piece, current func(*Packet) bool) error {
	packet, err := PacketView.Get(tx, p.Subject)
	if packet == nil {
		p.Status = store.Hidden
		return err
	}
	p.Source = cmp.Or(p.Source, fmt.Sprintf("packet %s, %s", packet.ID, packet.State()))
	if !current(packet) {
		p.Status = store.Superseded
	}
	return nil
}

// locateTrail shows a run that no session made with the packet that it is evidence for.
func locateTrail(tx *record.Tx, e record.Event) (*store.Location, error) {
	trail, err := TrailView.Get(tx, e.Subject)
	if trail == nil {
		return nil, err
	} else if trail.Session != "" {
		return &store.Location{Session: trail.Session}, nil
	}
	var run Command
	err = e.Decode(&run)
	return &store.Location{Packet: run.Packet}, err
}

func locatePacket(tx *record.Tx, e record.Event) (*store.Location, error) {
	packet, err := PacketView.Get(tx, e.Subject)
	if packet == nil || packet.Objective == "" {
		return nil, err
	}
	return &store.Location{Packet: packet.ID}, nil
}
