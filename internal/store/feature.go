package store

import (
	"cmp"
	"math"
	"strings"

	"github.com/holdfast/holdfast/internal/store/record"
)

// Feature declares one sort of subject, such as an entry or a packet, for the code that works on all of
// them: the views, search, purge, retention and the links of the local page. Each package keeps its
// declarations in a feature.go, and admin lists them. Any function may be nil.
type Feature struct {
	Noun  string // what a person calls one subject
	Kinds []Kind
	Views []record.Projection

	Excerpt  *record.Excerpt  // at most one feature has it
	Follower *record.Follower // likewise

	Revised   bool // its events are revisions of one thing, which a person knows by the subject's id
	Statement bool // its texts are statements, so that even a short one elsewhere is a copy
	Derived   bool // holdfast made it of other things, so a teammate's purge may take it

	// Marks says of the entries and facts that disagree with others, by id, with what. At most one feature has it.
	Marks func(*record.Tx) (map[string]string, error)

	// Describe tells of the subject of one of its events.
	Describe func(*record.Tx, record.Event) (Thing, error)
	// Locate says where a person can see a subject, or an event of it. It gives nil for another feature's.
	Locate func(*record.Tx, record.Event) (*Location, error)
	// Called lists the subjects that go by a name, such as a key.
	Called func(tx *record.Tx, name string) ([]string, error)
	// Starting gives the subject whose id starts with a prefix, if there is one.
	Starting func(tx *record.Tx, prefix string) (string, error)
	// Suggest is the "did you mean" for a name that stands for nothing.
	Suggest func(tx *record.Tx, name string) string

	// Along lists what goes with an event of any feature that is purged by name, alone or with its whole subject.
	Along func(tx *record.Tx, e record.Event, whole bool) (subjects []string, why string, err error)
	// Older lists the subjects that would be current again if this one were erased.
	Older func(tx *record.Tx, subject string) ([]string, error)
	// Digest is that of the file behind one of its events, which a purge keeps from being taken in again.
	Digest func(*record.Tx, record.Event) (string, error)
	// Files lists those of its files outside the record that a purge's preview names if they hold the text.
	Files func(Place) []string
	// Scrub clears what was purged out of its files. holds reads one, and reports whether it has any of that.
	Scrub func(p *Project, purged *Tombstones, holds func(path string) bool) error
	// Cites lists the events and subjects that the feature rests on, which retention spares.
	Cites func(*record.Tx) ([]string, error)
}

// Kind declares one kind of event. Fields of its body go by their names in JSON, at any depth.
type Kind struct {
	Name record.Kind
	Noun string // what a person calls one such event

	Texts    []string // the fields with its words, which a purge seeks everywhere else
	Value    string   // the one of those that others quote whole, however short it is
	MadeFrom []string // the fields with the ids of what it was made from, with which it is purged
	KnownAs  string   // the field with an id that others know its subject by

	Quotes    bool // it repeats the words of other things, perhaps shortened
	Founds    bool // its subject makes no sense without it
	Continues bool // its text runs on in the next event of this kind
	Boundary  bool // a boundary records it of itself, so the head in a brief leaves it out
	Permanent bool // it holds no one's words, and verification or repeats rest on it
	Confirms  bool // it holds an operation id, which is a digest of a preview of its subject

	Perishes Lot
	// Since is when an event that perishes began to age, if not at its own time, or [Never].
	Since func(record.Event) (record.Time, error)

	// Search fills in what search finds of an event. It reads the event alone, so that indexing and showing agree.
	Search func(record.Event, *Piece) error
	// Stands adds what the views say of a piece now.
	Stands func(*record.Tx, Asker, *Piece) error

	// Alias is what a quotation may have in place of the event's words.
	Alias func(record.Event) string
	// Identity is the name that a purge of the subject keeps from being imported again.
	Identity func(record.Event) string
	// RevisedFrom lists the events whose text this one carries on.
	RevisedFrom func(record.Event) []string
	// Previewed lists the subjects whose operations showed the event's text in their previews.
	Previewed func(*record.Tx, record.Event) ([]string, error)
	// Repair runs before an event is erased. What it returns, if anything, runs afterwards,
	// and puts back the effect that the event had beside its text.
	Repair func(*record.Tx, record.Event) (func() error, error)
	// Missed is what a person must hear when a teammate's purge erases the event.
	Missed func(record.Event) string
}

// Two of the reasons that [Feature.Along] may give.
const (
	MadeFrom     = "made from it"
	CapturedFrom = "captured from it" // so it has words of the event, however few
)

// Lot is what retention counts an event as. It leaves alone an event that has none.
type Lot string

// The lots.
const (
	Prompts       Lot = "prompt"
	ImportedTurns Lot = "imported turn"
	Observations  Lot = "observation"
)

// Never is later than any event.
const Never record.Time = math.MaxInt64

// Thing is a subject as a person knows it.
type Thing struct {
	Noun, Name string
	Event      string // of its present revision, if it has revisions
	InUse      bool
	Rewrite    string // the command that makes a new revision
	Loss       string // what follows when it goes, if that is more than the loss of its words
}

// Location is what an id is part of. At most one of its names is set; with none, only the log shows it.
type Location struct {
	Session string
	Packet  string
	Page    string
	Fact    string
	Source  string
	Entry   string
	Guard   string
	Review  string // a candidate, with its version

	Time record.Time // of the event; zero for a subject
}

// Features is all that a program knows of.
type Features []*Feature

// Views lists the views of all.
func (all Features) Views() (views []record.Projection) {
	for _, f := range all {
		views = append(views, f.Views...)
	}
	return views
}

func (all Features) excerpt() (found *record.Excerpt) {
	for _, f := range all {
		found = cmp.Or(found, f.Excerpt)
	}
	return found
}

// Kinds lists the kinds that pass a test.
func (all Features) Kinds(test func(*Kind) bool) (names []record.Kind) {
	for _, f := range all {
		for i := range f.Kinds {
			if test(&f.Kinds[i]) {
				names = append(names, f.Kinds[i].Name)
			}
		}
	}
	return names
}

// Of finds a kind and its feature. A later release may have written a kind that is
// not declared. Its words are then taken to be where any other kind has them.
func (all Features) Of(name record.Kind) (*Feature, *Kind) {
	for _, f := range all {
		for i := range f.Kinds {
			if f.Kinds[i].Name == name {
				return f, &f.Kinds[i]
			}
		}
	}
	unknown := &Kind{Name: name}
	for _, f := range all {
		for _, k := range f.Kinds {
			unknown.Texts = append(unknown.Texts, k.Texts...)
		}
	}
	family, _, _ := strings.Cut(string(name), ".")
	return &Feature{Noun: family}, unknown
}

// Marks asks the feature that has [Feature.Marks].
func (all Features) Marks(tx *record.Tx) (map[string]string, error) {
	for _, f := range all {
		if f.Marks != nil {
			return f.Marks(tx)
		}
	}
	return nil, nil
}

func (all Features) follower() (found *record.Follower) {
	for _, f := range all {
		found = cmp.Or(found, f.Follower)
	}
	return found
}

// StartingIn is a [Feature.Starting] that looks in a view.
func StartingIn[T any](view *record.View[T], id func(*T) string) func(*record.Tx, string) (string, error) {
	return func(tx *record.Tx, prefix string) (string, error) {
		found, err := view.ByPrefix(tx, prefix)
		if found == nil {
			return "", err
		}
		return id(found), err
	}
}

// Bookkeeping is the events that the store and the record write of themselves.
var Bookkeeping = &Feature{
	Noun:  "record",
	Views: []record.Projection{ReceiptView},
	Kinds: []Kind{
		{Name: KindReceipt, Permanent: true},
		{Name: KindTombstone, Permanent: true},
		{Name: record.KindAccept, Permanent: true},
		{Name: record.KindPurge, Permanent: true},
		{Name: record.KindSalvage, Permanent: true},
		{Name: record.KindPin},
	},
}
