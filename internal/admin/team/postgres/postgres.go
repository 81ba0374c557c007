// Package postgres is one connection to PostgreSQL, for plain SQL with text,
// bigint and bytea values. It uses only pgx's low-level connection,
// since every hook pays for what is linked, and prepares nothing, which suits a pooler.
package postgres

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	connectTime = 10 * time.Second // unless the URL or the environment has its own
	silenceTime = time.Minute      // without a row or an answer, after which the server counts as gone
)

// Conn is not safe for concurrent use.
type Conn struct {
	pg  *pgconn.PgConn
	url string
}

// Connect takes what the address leaves open from the usual PG variables, ~/.pgpass and the service file.
func Connect(ctx context.Context, a Address) (*Conn, error) {
	config, err := pgconn.ParseConfigWithOptions(a.URL, pgconn.ParseConfigOptions{
		GetSSLPassword: func(context.Context) string { return a.keyPassword },
	})
	if err != nil {
		return nil, fmt.Errorf("%w; correct the URL or the PG variables of the environment", err)
	}
	config.Password, config.ConnectTimeout = cmp.Or(a.password, config.Password), cmp.Or(config.ConnectTimeout, connectTime)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "holdfast")
	c := &Conn{url: a.URL}
	if c.pg, err = pgconn.ConnectConfig(ctx, config); err != nil {
		return nil, c.explain(err)
	}
	return c, nil
}

// Close ends the connection, and with it any open transaction.
func (c *Conn) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = c.pg.Close(ctx) // whatever counts was committed
}

// Arg is a parameter of a statement.
type Arg struct {
	value  []byte
	format int16
}

const binaryFormat = 1

// Text is a text parameter.
func Text(s string) Arg { return Arg{value: append([]byte{}, s...)} }

// Int is a bigint parameter.
func Int(n int64) Arg { return Text(strconv.FormatInt(n, 10)) }

// Bytes is a bytea parameter; nil is NULL.
func Bytes(b []byte) Arg { return Arg{b, binaryFormat} }

// Row is one row of a result. It is valid only while it is visited.
type Row [][]byte

// Text reads a text column.
func (r Row) Text(i int) string { return string(r[i]) }

// Bytes copies a bytea column; NULL is nil.
func (r Row) Bytes(i int) []byte { return slices.Clone(r[i]) }

// Int reads a bigint column, and anything else as 0.
func (r Row) Int(i int) int64 {
	if len(r[i]) != 8 {
		return 0
	}
	return int64(binary.BigEndian.Uint64(r[i]))
}

// Query visits each row of a statement, and returns how many rows it read or changed.
func (c *Conn) Query(ctx context.Context, visit func(Row) error, sql string, args ...Arg) (int64, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(silenceTime, cancel)
	defer silence.Stop()
	values, formats := make([][]byte, len(args)), make([]int16, len(args))
	for i, arg := range args {
		values[i], formats[i] = arg.value, arg.format
	}
	result := c.pg.ExecParams(ctx, sql, values, nil, formats, []int16{binaryFormat})
	var failure error
	for visit != nil && failure == nil && result.NextRow() {
		silence.Reset(silenceTime)
		failure = visit(result.Values())
	}
	tag, err := result.Close()
	return tag.RowsAffected(), cmp.Or(failure, c.explain(err))
}

// Exec is Query for a statement without a result.
func (c *Conn) Exec(ctx context.Context, sql string, args ...Arg) error {
	_, err := c.Query(ctx, nil, sql, args...)
	return err
}

// Mode says how a transaction begins.
type Mode string

// The modes.
const (
	Snapshot Mode = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
	Change   Mode = "BEGIN ISOLATION LEVEL SERIALIZABLE"
)

// Transact commits all that fn did, or none of it. After [ErrRaced] it can be tried again.
func (c *Conn) Transact(ctx context.Context, mode Mode, fn func() error) error {
	if err := c.Exec(ctx, string(mode)); err != nil {
		return err
	}
	if err := fn(); err != nil {
		_ = c.Exec(ctx, "ROLLBACK") // a connection that is gone has rolled back
		return err
	}
	return c.Exec(ctx, "COMMIT")
}

// The failures that a caller can act on.
var (
	ErrRaced   = errors.New("another machine changed the server at the same moment")
	ErrNoTable = errors.New("a table is missing on the server")
)

// explain turns a failure into its cause and the next step.
func (c *Conn) explain(err error) error {
	if err == nil {
		return nil
	}
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting && !refused {
		return fmt.Errorf("cannot reach the server at %s (%w); check the address, the network and that it is running, then try again", c.url, rootOf(err))
	} else if !refused {
		return fmt.Errorf("the connection to %s was cut (%w); nothing is lost, so run this again", c.url, rootOf(err))
	}
	switch refusal.Code {
	case "40001", "40P01", "23505", "42P07", "42710": // serialization, deadlock, and what two that create one thing meet
		return fmt.Errorf("%w (%s); run this again", ErrRaced, refusal.Message)
	case "42P01":
		return fmt.Errorf("%w (%s); restore it from a backup", ErrNoTable, refusal.Message)
	case "28P01", "28000":
		return fmt.Errorf("the server at %s refused the login (%s); check the user, and the password in PGPASSWORD, ~/.pgpass or the URL", c.url, refusal.Message)
	case "3D000":
		return fmt.Errorf("the server at %s has no such database (%s); create it, or correct the URL", c.url, refusal.Message)
	case "42501", "3F000":
		return fmt.Errorf("this user lacks a privilege or a schema on %s (%s); docs/team.md lists what to grant", c.url, refusal.Message)
	}
	return fmt.Errorf("the server at %s answered: %s (SQLSTATE %s); nothing is lost, so run this again when that has passed", c.url, refusal.Message, refusal.Code)
}

// rootOf is the innermost cause. Of several attempts to connect, it takes the last.
func rootOf(err error) error {
	for {
		var inner error
		if several, ok := err.(interface{ Unwrap() []error }); ok {
			inner = several.Unwrap()[len(several.Unwrap())-1]
		} else if inner = errors.Unwrap(err); inner == nil {
			return err
		}
		err = inner
	}
}
