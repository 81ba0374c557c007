package team

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/admin/team/postgres"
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
	*postgres.Conn
	ctx     context.Context
	project postgres.Arg
}

// prepare makes the tables where there are none. Of two machines that race, one meets [postgres.ErrRaced].
func (s *server) prepare() error {
	var version int64
	_, err := s.Query(s.ctx, func(row postgres.Row) error { version = row.Int(0); return nil }, `SELECT CAST(max(version) AS bigint) FROM holdfast_schema`)
	if version > schemaVersion {
		return fmt.Errorf("the server's tables are of a newer holdfast (schema %d, and this one knows %d); upgrade holdfast", version, schemaVersion)
	}
	if !errors.Is(err, postgres.ErrNoTable) {
		return err
	}
	return s.Transact(s.ctx, postgres.Change, func() error {
		for statement := range strings.SplitSeq(schema, ";") {
			if err := s.Exec(s.ctx, statement); err != nil {
				return err
			}
		}
		return s.Exec(s.ctx, `INSERT INTO holdfast_schema VALUES ($1)`, postgres.Int(schemaVersion))
	})
}

func (s *server) now() (now time.Time, err error) {
	_, err = s.Query(s.ctx, func(row postgres.Row) error { now = time.Unix(row.Int(0), 0); return nil }, `SELECT CAST(extract(epoch FROM now()) AS bigint)`)
	return now, err
}

func (s *server) heads() (heads map[string]record.SignedHead, err error) {
	heads = map[string]record.SignedHead{}
	_, err = s.Query(s.ctx, func(row postgres.Row) error {
		heads[row.Text(0)] = record.SignedHead{Statement: row.Bytes(1), Signature: row.Bytes(2)}
		return nil
	}, `SELECT origin, statement, signature FROM holdfast_heads WHERE project = $1`, s.project)
	return heads, err
}

// moveHead replaces a head that is still the signed one that was read, which is empty if there was none.
func (s *server) moveHead(from record.SignedHead, to head) error {
	sql := `INSERT INTO holdfast_heads (project, origin, seq, statement, signature) VALUES ($1, $2, $3, $4, $5)`
	args := []postgres.Arg{s.project, postgres.Text(to.Origin), postgres.Int(to.Seq), postgres.Bytes(to.signed.Statement), postgres.Bytes(to.signed.Signature)}
	if from.Signature != nil {
		sql = `UPDATE holdfast_heads SET seq = $3, statement = $4, signature = $5 WHERE project = $1 AND origin = $2 AND signature = $6`
		args = append(args, postgres.Bytes(from.Signature))
	}
	moved, err := s.Query(s.ctx, nil, sql, args...)
	if err == nil && moved != 1 {
		return postgres.ErrRaced
	}
	return err
}

const eventColumns = "seq, micros, kind, author, subject, digest, hash, salt, body"

func eventOf(origin string, row postgres.Row) record.Sealed {
	e := record.Sealed{Salt: row.Bytes(7), Event: record.Event{
		Ref: record.Ref{ChainID: sharedChain(origin), Seq: row.Int(0)}, Time: record.Time(row.Int(1)),
		Kind: record.Kind(row.Text(2)), Author: record.Author(row.Text(3)), Subject: row.Text(4), Body: row.Bytes(8),
	}}
	e.Digest, e.Hash = record.HashOf(row[5]), record.HashOf(row[6])
	return e
}

func sharedChain(origin string) record.ChainID {
	return record.ChainID{Origin: origin, Chain: record.Shared}
}

// stretch visits the events of one origin after a sequence number, up to and with last.
func (s *server) stretch(after int64, last record.Ref, visit func(record.Sealed) error) error {
	_, err := s.Query(s.ctx, func(row postgres.Row) error { return visit(eventOf(last.Origin, row)) },
		`SELECT `+eventColumns+` FROM holdfast_events WHERE project = $1 AND origin = $2 AND seq > $3 AND seq <= $4 ORDER BY seq`,
		s.project, postgres.Text(last.Origin), postgres.Int(after), postgres.Int(last.Seq))
	return err
}

// The most that one statement inserts.
const (
	insertRows  = 500
	insertBytes = 4 << 20
)

// insert adds a batch, and erases what the purges in it name.
func (s *server) insert(batch *record.Batch) error {
	var rows []string
	var purged []record.Ref
	args, size := []postgres.Arg{s.project}, 0
	flush := func() (err error) {
		if len(rows) > 0 {
			err = s.Exec(s.ctx, `INSERT INTO holdfast_events (project, origin, `+eventColumns+`) VALUES `+strings.Join(rows, ", "), args...)
		}
		rows, args, size = nil, args[:1], 0
		return err
	}
	err := batch.Each(func(e record.Sealed) error {
		values := []postgres.Arg{
			postgres.Text(e.Origin), postgres.Int(e.Seq), postgres.Int(int64(e.Time)),
			postgres.Text(string(e.Kind)), postgres.Text(string(e.Author)), postgres.Text(e.Subject),
			postgres.Bytes(e.Digest[:]), postgres.Bytes(e.Hash[:]), postgres.Bytes(e.Salt), postgres.Bytes(e.Body),
		}
		rows, args = append(rows, "($1, "+placeholders(len(args)+1, len(values))+")"), append(args, values...)
		refs, err := e.Erases()
		if purged, size = append(purged, refs...), size+len(e.Body); err != nil || len(rows) < insertRows && size < insertBytes {
			return err
		}
		return flush()
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return err
	}
	return s.erase(purged)
}

func placeholders(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("$", first+i)
	}
	return strings.Join(names, ", ")
}

// erase takes bodies off the server. A purge keeps its own.
func (s *server) erase(refs []record.Ref) error {
	byOrigin := map[string][]postgres.Arg{}
	for _, ref := range refs {
		byOrigin[ref.Origin] = append(byOrigin[ref.Origin], postgres.Int(ref.Seq))
	}
	for origin, all := range byOrigin {
		for seqs := range slices.Chunk(all, insertRows) {
			err := s.Exec(s.ctx, `UPDATE holdfast_events SET salt = NULL, body = NULL WHERE project = $1 AND origin = $2
				AND kind <> $3 AND body IS NOT NULL AND seq IN (`+placeholders(4, len(seqs))+`)`,
				append([]postgres.Arg{s.project, postgres.Text(origin), postgres.Text(string(record.KindPurge))}, seqs...)...)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// drop deletes the rows of one chain up to and with last.
func (s *server) drop(last record.Ref) error {
	return s.Exec(s.ctx, `DELETE FROM holdfast_events WHERE project = $1 AND origin = $2 AND seq <= $3`,
		s.project, postgres.Text(last.Origin), postgres.Int(last.Seq))
}

// purged lists what all the purges on the server name.
func (s *server) purged() (all []record.Ref, err error) {
	_, err = s.Query(s.ctx, func(row postgres.Row) error {
		refs, _ := eventOf("", row).Erases() // a damaged one is for verification to name
		all = append(all, refs...)
		return nil
	}, `SELECT `+eventColumns+` FROM holdfast_events WHERE project = $1 AND kind = $2`, s.project, postgres.Text(string(record.KindPurge)))
	return all, err
}
