package store

import (
	"github.com/holdfast/holdfast/internal/store/record"
)

// Piece is what a feature gives search of one event. It starts as said by the event's author at its time, and current.
type Piece struct {
	Kind string // what sort of thing it is
	Noun string // what a person calls it, if not by its kind
	Rung Rung
	Text string
	Name string // it is found by this too
	Long bool   // it is cut into passages, as prose if it is said and as Markdown if it is kept

	Event, Subject string
	ID             string // if not the event's
	Ref            string // what its author calls it, if not by its id
	Source         string
	Line           int
	File           string // the path of the file whose edit it is

	Author  record.Author
	Speaker string
	Pasted  bool // it holds text that its author did not write
	Echoes  bool // it may repeat what a person said, in other words and at any later time
	Copy    bool // a session took it over from another, so it was not said again
	At      record.Time

	Status  Status
	Ended   record.Time // when its words ceased to hold, after which what they were made from must not bring them back
	Session string      // the subject of the session that is its source
	Spoken  bool        // in that session, so that a rewind or a withdrawal bears on it
	Prompt  string      // the host's id of the prompt that it is or follows
	Turn    int         // the number of that prompt in its own session, if the event tells
}

// Rung says how far a statement has come. Only a kept one was reviewed.
type Rung string

// The rungs that search covers.
const (
	Said     Rung = "said"
	Held     Rung = "held"
	Proposed Rung = "proposed"
	Kept     Rung = "kept"
)

// Status is [Current], or says why a piece is not. A feature may have reasons of its own.
type Status string

// The statuses that all features share.
const (
	Current    Status = "current"
	Superseded Status = "superseded"
	Hidden     Status = "hidden" // not even history
)

// LongTurn is the size in bytes above which a prompt or turn is cut into passages.
const LongTurn = 1600

// Asker is whom a search answers.
type Asker struct {
	Settings Settings
	Model    bool   // so what is held back stays out
	Session  string // the host's id of that model's session
}
