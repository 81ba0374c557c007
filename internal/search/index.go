package search

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	fileName = "search.db"

	// version changes with the schema, the pieces or their terms. An index of another is made anew.
	version = 2

	// A piece has the same number in words and in pieces. Neither holds a text.
	schema = `
CREATE TABLE progress(state TEXT NOT NULL);
CREATE TABLE pieces(id INTEGER PRIMARY KEY, thread INTEGER NOT NULL, second INTEGER NOT NULL, marks INTEGER NOT NULL, wording INTEGER NOT NULL, rest TEXT NOT NULL);
CREATE TABLE lexicon(id INTEGER PRIMARY KEY, words TEXT NOT NULL);
CREATE VIRTUAL TABLE words USING fts5(terms, content='', columnsize=0, tokenize="ascii tokenchars '_'");
INSERT INTO progress VALUES ('{}')`

	batchBytes   = 1 << 20 // of events, in one transaction
	speakerLimit = 200
	termLimit    = 80 // bytes
)

var (
	// errStale means that the index is not of this record as it is now.
	errStale = errors.New("the search index does not fit the record")
	// errIndex marks a failure of the index, as against one of the record.
	errIndex = errors.New("the search index")
)

// progress is all that an index knows of itself.
type progress struct {
	Version  int
	Cursor   record.Cursor
	Pieces   int64
	Terms    int64
	Spelled  int64    // bytes in the lexicon
	Speakers []string // the term of each one's first name
}

// traits are what ranking knows of a piece without reading it.
type traits struct {
	thread   int64 // a hash of its session, or else of its subject
	second   int64 // since 1970
	marks    int64
	wording  int64 // a hash that its repeats share
	position int64 // of its event
	part     int64
	length   int64 // in terms
	speaker  int64 // counted from 1 in [progress.Speakers]
}

const (
	markTurn = 1 << iota
	markAsks
	markDated
	markHeld
	markKept
	markLeads // a prompt or turn that is not an agent's
)

// fields gives the stored order. A scope needs columns; the rest is one string, which is read faster.
func (t *traits) fields() [8]*int64 {
	return [...]*int64{&t.thread, &t.second, &t.marks, &t.wording, &t.position, &t.part, &t.length, &t.speaker}
}

// hash is signed, which SQLite stores in four bytes.
func hash(s string) int64 { return int64(int32(crc32.ChecksumIEEE([]byte(s)))) }

// index is the file, or in memory the tail that the file lacks.
type index struct {
	db         *record.Sidecar
	statements map[string]*sql.Stmt
	progress
	stems   prose.Stems
	spelled []string // the lexicon, once it has been read

	scope, bounds string // conditions in SQL that [shelf.narrow] sets: on a piece's traits, and on its number
}

func (x *index) failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", errIndex, x.db.Explain(err))
}

func (x *index) exec(query string, args ...any) error {
	_, err := x.db.ExecContext(context.Background(), query, args...)
	return x.failure(err)
}

// value runs a query that gives one text.
func (x *index) value(query string, args ...any) (string, error) {
	if x.statements[query] == nil {
		statement, err := x.db.PrepareContext(context.Background(), query)
		if err != nil {
			return "", x.failure(err)
		}
		x.statements[query] = statement
	}
	var value sql.NullString
	err := x.statements[query].QueryRowContext(context.Background(), args...).Scan(&value)
	return value.String, x.failure(err)
}

// numbers runs a query that gives one text of numbers with commas between.
func (x *index) numbers(query string, args ...any) ([]int64, error) {
	list, err := x.value(query, args...)
	if list == "" {
		return nil, err
	}
	numbers := make([]int64, 0, strings.Count(list, ",")+1)
	for field := range strings.SplitSeq(list, ",") {
		n, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, x.failure(err)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// load reads the progress, which is zero in a new file.
func (x *index) load() error {
	x.progress = progress{}
	if tables, err := x.value(`PRAGMA schema_version`); err != nil || tables == "0" {
		return err
	}
	state, err := x.value(`SELECT state FROM progress`)
	if err == nil && (json.Unmarshal([]byte(state), &x.progress) != nil || x.Version != version) {
		return errStale
	}
	return err
}

// behind counts the events that are still to be read, or gives errStale.
func (x *index) behind(tx *record.Tx) (int64, error) {
	now, err := tx.CursorAt(x.Cursor.Position)
	if err != nil {
		return 0, err
	}
	if now != x.Cursor {
		return 0, errStale
	}
	end, err := tx.End()
	return end - now.Position, err
}

// addWords numbers the texts from first, and takes them all even after a failure.
func (x *index) addWords(first int64, texts <-chan string) error {
	add, err := x.db.PrepareContext(context.Background(), `INSERT INTO words(rowid, terms) VALUES (?, ?)`)
	if err == nil {
		defer func() { _ = add.Close() }() // it would only repeat the error of its last run
	}
	for words := range texts {
		if err == nil {
			_, err = add.ExecContext(context.Background(), first, words)
		}
		first++
	}
	return x.failure(err)
}

// batch is the next events after an index's cursor.
type batch struct {
	events    []record.Event
	positions []int64
	end       record.Cursor
}

// next only reads, so that the record's snapshot is short and a writer can empty its log.
func (x *index) next(tx *record.Tx) (b batch, err error) {
	last, size := x.Cursor.Position, 0
	err = tx.After(last, func(position int64, e record.Event) (bool, error) {
		b.events, b.positions = append(b.events, e), append(b.positions, position)
		last, size = position, size+len(e.Body)+100
		return size < batchBytes, nil
	})
	if err == nil {
		b.end, err = tx.CursorAt(last)
	}
	return b, err
}

// extend indexes a batch. One core finds the terms, while another stores them.
func (x *index) extend(features store.Features, b batch) error {
	if x.stems == nil {
		x.stems = prose.Stems{}
	}
	first, texts, added := x.Pieces+1, make(chan string, 1024), make(chan error)
	go func() { added <- x.addWords(first, texts) }()
	var rows []traits
	fresh := map[string]bool{}
	for i, e := range b.events {
		pieces, _ := piecesOf(features, e) // one unreadable body must not end all searching; verify reports it
		for part, p := range pieces {
			found := p.terms(x.stems, func(word string) { fresh[word] = true })
			x.Pieces, x.Terms = x.Pieces+1, x.Terms+int64(len(found))
			rows = append(rows, traits{
				thread: hash(cmp.Or(p.Session, e.Subject)), second: p.At.Wall().Unix(), marks: p.marks(found), wording: hash(wording(p.Text)),
				position: b.positions[i], part: int64(part), length: int64(len(found)), speaker: x.speaker(p.Speaker),
			})
			if p.File != "" {
				found = append(found, fileTerm(p.File))
			}
			texts <- strings.Join(found, " ")
		}
	}
	close(texts)
	if err := <-added; err != nil {
		return err
	}
	x.Cursor = b.end
	x.Version = version
	return errors.Join(x.addTraits(first, rows), x.learn(fresh), x.exec(`UPDATE progress SET state = ?`, asJSON(x.progress)))
}

// addTraits writes many rows with each statement, which has nothing in it but numbers.
func (x *index) addTraits(first int64, rows []traits) error {
	for some := range slices.Chunk(rows, 500) {
		var values []byte
		for _, t := range some {
			values = fmt.Appendf(values, ",(%d,%d,%d,%d,%d,'%d,%d,%d,%d')",
				first, t.thread, t.second, t.marks, t.wording, t.position, t.part, t.length, t.speaker)
			first++
		}
		if err := x.exec(`INSERT INTO pieces VALUES ` + string(values[1:])); err != nil {
			return err
		}
	}
	return nil
}

func asJSON(v any) string {
	data, _ := json.Marshal(v) // strings and numbers cannot fail
	return string(data)
}

// speaker numbers a person's name. A role is no name: "user" in a query is a word like any other.
func (x *index) speaker(name string) int64 {
	words := prose.ContentTerms(name)
	if len(words) == 0 || slices.Contains([]string{"user", "human", "assist", "agent", "model", "system", "tool"}, words[0]) {
		return 0
	}
	if len(x.Speakers) < speakerLimit && !slices.Contains(x.Speakers, words[0]) {
		x.Speakers = append(x.Speakers, words[0])
	}
	return int64(slices.Index(x.Speakers, words[0]) + 1)
}

func (p *piece) terms(stems prose.Stems, met func(string)) []string {
	found := stems.Of(p.Name+"\n"+p.Text, met)
	for i, term := range found {
		found[i] = prose.Head(term, termLimit)
	}
	return found
}

func (p *piece) marks(found []string) int64 {
	var marks int64
	if (Kind(p.Kind) == Prompt || Kind(p.Kind) == Turn) && p.Author != record.Agent {
		marks = markLeads
	}
	switch {
	case p.Rung == store.Kept:
		return markKept
	case p.Rung == store.Held:
		return markHeld
	case Kind(p.Kind) != Turn:
		return marks
	}
	marks |= markTurn
	if strings.ContainsAny(p.Text, "?？") {
		marks |= markAsks
	}
	if slices.ContainsFunc(found, tellsWhen) {
		marks |= markDated
	}
	return marks
}
