package memory

import (
	"errors"
	"fmt"
	"strings"

	"github.com/holdfast/holdfast/internal/react"
	"github.com/holdfast/holdfast/internal/record"
	"github.com/holdfast/holdfast/internal/session"
)

// Order is a line of a prompt that speaks to holdfast: `holdfast: forget KEY` or `holdfast: keep KEY`.
type Order struct {
	Keep bool
	Key  string
}

// ParseOrder reads one line.
func ParseOrder(line string) (Order, bool) {
	line = strings.Trim(line, "` \t\r\n")
	const address = "holdfast:"
	if len(line) < len(address) || !strings.EqualFold(line[:len(address)], address) {
		return Order{}, false
	}
	verb, key, _ := strings.Cut(strings.TrimSpace(line[len(address):]), " ")
	order := Order{Keep: strings.EqualFold(verb, "keep"), Key: strings.TrimSpace(key)}
	return order, order.Keep || strings.EqualFold(verb, "forget")
}

// Obeyed is the outcome of an [Order].
type Obeyed struct {
	Receipt   string // says what happened, also when the key was not found
	Reactions []react.Event
}

// Obey carries out the user's order in the chat of s.
func Obey(tx *record.Tx, s *session.Session, order Order) (Obeyed, error) {
	e, err := locate(tx, s, order.Key)
	if errors.Is(err, ErrNoEntry) {
		return Obeyed{Receipt: fmt.Sprintf("nothing changed: %v.", err)}, nil
	} else if err != nil {
		return Obeyed{}, err
	}
	caller := Caller{Author: record.User, Session: s.ID, InChat: true}
	if !order.Keep {
		return Obeyed{
			fmt.Sprintf("forgot [%s]; it no longer applies.", e.Key), []react.Event{e.reaction(react.Forget, s.ID)},
		}, forget(tx, caller, s, e)
	}
	if e, err = keep(tx, caller, s, e); err != nil {
		return Obeyed{}, err
	}
	return Obeyed{
		fmt.Sprintf("kept [%s] for every session in this project.", e.Key), []react.Event{e.reaction(react.Write, s.ID)},
	}, nil
}
