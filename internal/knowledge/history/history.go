// Package history takes in conversations that the hooks did not see, from the
// hosts' transcripts and from a plain format.
//
// Start at [Import]. An imported session has a view of its own, so it is never
// taken for the one that a worktree was last in.
package history

import (
	"cmp"

	"github.com/holdfast/holdfast/internal/store/record"
)

// The kinds of event whose subject is a session. One that the hooks know keeps its subject.
const (
	KindOpen   record.Kind = "history.open"
	KindTurn   record.Kind = "history.turn"
	KindEdit   record.Kind = "history.edit"
	KindRewind record.Kind = "history.rewind"

	KindSummary record.Kind = "history.summary"
)

// Turn is the body of [KindTurn], and of [KindSummary] for a compaction. The event's author says whose words they are.
type Turn struct {
	Ref     string      `json:"ref,omitempty"` // the id that the file gave it
	Speaker string      `json:"speaker,omitempty"`
	Text    string      `json:"text"`
	At      record.Time `json:"at,omitempty"`     // when it was said, if the file tells
	Prompt  string      `json:"prompt,omitempty"` // the host's id of the prompt that it is or follows
	Cut     bool        `json:"cut,omitempty"`
}

// Edit is the body of [KindEdit]: a tool changed a file.
type Edit struct {
	Path string      `json:"path"` // relative, if it is in the project
	At   record.Time `json:"at"`
}

// Identity is the body of [KindOpen].
type Identity struct {
	ID    string `json:"id"`              // as the file gives it
	Host  string `json:"host,omitempty"`  // empty for the plain format
	First string `json:"first,omitempty"` // the id of a host's first message, which its forks share
}

// Rewind is the body of [KindRewind].
type Rewind struct {
	Prompts []string `json:"prompts"` // that the user took back
}

// Session is an imported conversation.
type Session struct {
	Subject string `json:"subject"`
	Identity
	Imported record.Time `json:"imported"`
	Rewound  []string    `json:"rewound,omitempty"`
}

const scope = "all"

// View keeps imported sessions by id. It does not follow their turns, which keeps an import fast.
var View = &record.View[Session]{
	Name: "history", Kinds: []record.Kind{KindOpen, KindRewind},
	Fold: func(s *Session, e record.Event) error {
		s.Subject, s.Imported = e.Subject, cmp.Or(s.Imported, e.Time)
		if e.Kind == KindOpen {
			return e.Decode(&s.Identity)
		}
		var body Rewind
		err := e.Decode(&body)
		s.Rewound = append(s.Rewound, body.Prompts...)
		return err
	},
	Place: func(s *Session) record.Place { return record.Place{Scope: scope, Name: s.ID, Rank: int64(s.Imported)} },
}

// Find returns the imported session with this id, or nil.
func Find(tx *record.Tx, id string) (*Session, error) { return View.Find(tx, scope, id) }

// Backward visits a subject's events of one kind after a time, newest first, with few in memory at once.
func Backward(tx *record.Tx, subject string, kind record.Kind, after record.Time, visit func(record.Event) error) error {
	page := record.Filter{Subject: subject, Kinds: []record.Kind{kind}, After: after, Newest: 200}
	for {
		events, err := tx.Events(page)
		for i := len(events) - 1; i >= 0 && err == nil; i-- {
			err = visit(events[i])
		}
		if err != nil || len(events) < page.Newest {
			return err
		}
		page.Until = events[0].Time - 1
	}
}
