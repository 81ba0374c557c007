package memory

import (
	"errors"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Order is a line of a prompt that speaks to holdfast, such as `holdfast: forget KEY`.
type Order struct {
	Verb Verb
	Key  string // or the id of a session or a guard
}

// Verb says what an [Order] asks for.
type Verb string

// The verbs.
const (
	OrderForget Verb = "forget"
	OrderKeep   Verb = "keep"
	OrderResume Verb = "resume"
	OrderAllow  Verb = "allow"
)

// ParseOrders reads a prompt that is nothing but orders. Among other text such a line may be anybody's.
func ParseOrders(prompt string) (orders []Order) {
	for line := range strings.Lines(prompt) {
		if order, ok := parseOrder(line); ok {
			orders = append(orders, order)
		} else if strings.TrimSpace(line) != "" {
			return nil
		}
	}
	return orders
}

// MentionsOrder reports whether a line of a text ends in an order.
func MentionsOrder(text string) bool {
	for line := range strings.Lines(text) {
		if at := strings.LastIndex(line, "holdfast:"); at >= 0 {
			if order, ok := parseOrder(line[at:]); ok && len(strings.Fields(order.Key)) == 1 {
				return true
			}
		}
	}
	return false
}

func parseOrder(line string) (Order, bool) {
	line = strings.Trim(line, "` \t\r\n")
	const address = "holdfast"
	if len(line) < len(address) || !strings.EqualFold(line[:len(address)], address) {
		return Order{}, false
	}
	rest, colon := strings.CutPrefix(line[len(address):], ":")
	if !colon && len(strings.Fields(rest)) != 2 { // without it, only the bare command is meant for us
		return Order{}, false
	}
	verb, key, _ := strings.Cut(strings.TrimSpace(rest), " ")
	order := Order{Verb: Verb(strings.ToLower(verb)), Key: strings.TrimSpace(key)}
	return order, order.Verb == OrderForget || order.Verb == OrderKeep || order.Verb == OrderResume || order.Verb == OrderAllow
}

// Obeyed is the outcome of an [Order].
type Obeyed struct {
	Receipt   string // says what happened, also when the key was not found
	Reactions []store.EntryEvent
	Forgot    bool
}

// Obey carries out the user's order to forget or keep, in the chat of s.
func Obey(tx *record.Tx, p *store.Project, s *session.Session, order Order) (Obeyed, error) {
	if done, taken, err := obeyPersonal(tx, p, s, order); taken || err != nil {
		return done, err
	}
	caller := Caller{Author: record.User, Session: s.ID, InChat: true}
	e, err := locate(tx, s, order.Key)
	if number, named := session.ParseTurn(order.Key); errors.Is(err, ErrNoEntry) && named && order.Verb == OrderForget {
		var gone ForgottenTurn
		if gone, err = forgetTurn(tx, caller, s, number); err == nil {
			return Obeyed{fmt.Sprintf("forgot turn t%d; it no longer applies.", number), gone.reactions(s), true}, nil
		}
	}
	if errors.Is(err, ErrNoEntry) || errors.Is(err, ErrNoTurn) {
		return Obeyed{Receipt: fmt.Sprintf("nothing changed: %v.", err)}, nil
	} else if err != nil {
		return Obeyed{}, err
	}
	if order.Verb == OrderForget {
		receipt := fmt.Sprintf("forgot [%s]; it no longer applies.", e.Key)
		if e.Type == Todo {
			receipt = fmt.Sprintf("closed the thread [%s].", e.Key)
		}
		if err := forget(tx, caller, s, e); err != nil {
			return Obeyed{}, err
		}
		notes, err := elsewhere(tx, e.Value)
		if len(notes) > 0 {
			receipt += Noted(notes) + " `holdfast undo` takes all that back."
		}
		return Obeyed{receipt, []store.EntryEvent{e.reaction(store.OnForget, s.ID)}, true}, err
	}
	if e, err = keep(tx, caller, s, e); err != nil {
		return Obeyed{}, err
	}
	receipt := fmt.Sprintf("kept %q [%s] for every session in this project.%s", prose.Line(e.Value, 80), e.Key, Stopping(e))
	return Obeyed{Receipt: receipt, Reactions: []store.EntryEvent{e.reaction(store.OnWrite, s.ID)}}, nil
}

// Noted puts the notes of a change after a receipt.
func Noted(notes []string) (s string) {
	for _, note := range notes {
		s += " Note: " + note + "."
	}
	return s
}
