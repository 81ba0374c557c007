package team

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/holdfast/holdfast/internal/store/record"
)

// schemaVersion is that of the tables below. docs/team.md describes them.
const schemaVersion = 1

const schema = `
CREATE TABLE holdfast_schema (version bigint PRIMARY KEY);
CREATE TABLE holdfast_heads (project text NOT NULL, origin text NOT NULL, seq bigint NOT NULL,
 statement bytea NOT NULL, signature bytea NOT NULL, PRIMARY KEY (project, origin));
CREATE TABLE holdfast_events (project text NOT NULL, origin text NOT NULL, seq bigint NOT NULL, micros bigint NOT NULL,
 kind text NOT NULL, author text NOT NULL, subject text NOT NULL, digest bytea NOT NULL, hash bytea NOT NULL,
 salt bytea, body bytea, PRIMARY KEY (project, origin, seq))`

// server is one project's rows. Nothing that it returns is trusted.
type server struct {
	*connection
	project string
}

// prepare makes the tables where there are none. Of two machines that race, one meets errRaced.
func (s *server) prepare() error {
	var version int64
	err := s.query([]any{&version}, nil, `SELECT coalesce(max(version), 0) FROM holdfast_schema`)
	if version > schemaVersion {
		return fmt.Errorf("the server's tables are of a newer holdfast (schema %d, and this one knows %d); upgrade holdfast", version, schemaVersion)
	}
	if !errors.Is(err, errNoTable) {
		return err
	}
	return s.transact(change, func() error {
		for statement := range strings.SplitSeq(schema, ";") {
			if err := s.exec(statement); err != nil {
				return err
			}
		}
		return s.exec(`INSERT INTO holdfast_schema VALUES ($1)`, schemaVersion)
	})
}

func (s *server) now() (time.Time, error) {
	var seconds int64
	err := s.query([]any{&seconds}, nil, `SELECT CAST(extract(epoch FROM now()) AS bigint)`)
	return time.Unix(seconds, 0), err
}

func (s *server) heads() (map[string]record.SignedHead, error) {
	heads := map[string]record.SignedHead{}
	var origin string
	var statement, signature []byte
	return heads, s.query([]any{&origin, &statement, &signature}, func() error {
		heads[origin] = record.SignedHead{Statement: statement, Signature: signature}
		return nil
	}, `SELECT origin, statement, signature FROM holdfast_heads WHERE project = $1`, s.project)
}

// moveHead replaces a head that is still the signed one that was read, which is empty if there was none.
func (s *server) moveHead(from record.SignedHead, to head) error {
	sql := `INSERT INTO holdfast_heads (project, origin, seq, statement, signature) VALUES ($1, $2, $3, $4, $5)`
	args := []any{s.project, to.Origin, to.Seq, to.signed.Statement, to.signed.Signature}
	if from.Signature != nil {
		sql = `UPDATE holdfast_heads SET seq = $3, statement = $4, signature = $5 WHERE project = $1 AND origin = $2 AND signature = $6`
		args = append(args, from.Signature)
	}
	moved := false
	err := s.query([]any{&moved}, nil, sql+` RETURNING true`, args...)
	if err == nil && !moved {
		return errRaced
	}
	return err
}

const eventColumns = "origin, seq, micros, kind, author, subject, digest, hash, salt, body"

// events visits the project's events that meet a condition, whose arguments count from $2.
func (s *server) events(visit func(record.Sealed) error, condition string, args ...any) error {
	var e record.Sealed
	var digest, hash, body []byte
	return s.query([]any{&e.Origin, &e.Seq, (*int64)(&e.Time), &e.Kind, &e.Author, &e.Subject, &digest, &hash, &e.Salt, &body}, func() error {
		e.Chain, e.Digest, e.Hash, e.Body = record.Shared, record.HashOf(digest), record.HashOf(hash), body
		return visit(e)
	}, `SELECT `+eventColumns+` FROM holdfast_events WHERE project = $1 AND `+condition, append([]any{s.project}, args...)...)
}

// stretch visits the events of one origin after a sequence number, up to and with last.
func (s *server) stretch(after int64, last record.Ref, visit func(record.Sealed) error) error {
	return s.events(visit, `origin = $2 AND seq > $3 AND seq <= $4 ORDER BY seq`, last.Origin, after, last.Seq)
}

// The most that is sent at once.
const (
	insertRows  = 500
	insertBytes = 4 << 20
)

// insert adds a batch, and erases what the purges in it name.
func (s *server) insert(batch *record.Batch) error {
	var purged []record.Ref
	rows, size := &pgx.Batch{}, 0
	err := batch.Each(func(e record.Sealed) error {
		rows.Queue(`INSERT INTO holdfast_events (project, `+eventColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
			s.project, e.Origin, e.Seq, int64(e.Time), string(e.Kind), string(e.Author), e.Subject, e.Digest[:], e.Hash[:], e.Salt, e.Body)
		refs, err := e.Erases()
		purged, size = append(purged, refs...), size+len(e.Body)
		if err == nil && (rows.Len() == insertRows || size >= insertBytes) {
			err = s.send(rows)
			rows, size = &pgx.Batch{}, 0
		}
		return err
	})
	if err == nil {
		err = s.send(rows)
	}
	if err != nil {
		return err
	}
	return s.erase(purged)
}

// erase takes bodies off the server. A purge keeps its own.
func (s *server) erase(refs []record.Ref) error {
	byOrigin := map[string][]int64{}
	for _, ref := range refs {
		byOrigin[ref.Origin] = append(byOrigin[ref.Origin], ref.Seq)
	}
	updates := &pgx.Batch{}
	for origin, seqs := range byOrigin {
		updates.Queue(`UPDATE holdfast_events SET salt = NULL, body = NULL WHERE project = $1 AND origin = $2
			AND kind <> $3 AND body IS NOT NULL AND seq = ANY($4)`, s.project, origin, string(record.KindPurge), seqs)
	}
	return s.send(updates)
}

// drop deletes the rows of one chain up to and with last.
func (s *server) drop(last record.Ref) error {
	return s.exec(`DELETE FROM holdfast_events WHERE project = $1 AND origin = $2 AND seq <= $3`, s.project, last.Origin, last.Seq)
}

// purged lists what all the purges on the server name.
func (s *server) purged() (all []record.Ref, err error) {
	err = s.events(func(e record.Sealed) error {
		refs, _ := e.Erases() // a damaged one is for verification to name
		all = append(all, refs...)
		return nil
	}, `kind = $2`, string(record.KindPurge))
	return all, err
}
