package team

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// silenceTime is how long a server may send neither a row nor an answer before it counts as gone.
const silenceTime = time.Minute

// connection is one to PostgreSQL, whose errors name their cause and the next step.
type connection struct {
	ctx context.Context
	pg  *pgx.Conn
	url string
}

func connect(ctx context.Context, a address) (*connection, error) {
	config, err := a.config()
	if err != nil {
		return nil, err
	}
	c := &connection{ctx: ctx, url: a.url}
	c.pg, err = pgx.ConnectConfig(ctx, config)
	return c, c.explain(err)
}

func (c *connection) close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = c.pg.Close(ctx) // whatever counts was committed
}

// query scans each row into fields, and then calls visit if there is one.
func (c *connection) query(fields []any, visit func() error, sql string, args ...any) error {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	silence := time.AfterFunc(silenceTime, cancel)
	defer silence.Stop()
	var failure error
	rows, _ := c.pg.Query(ctx, sql, args...) // the rows hold the error
	_, err := pgx.ForEachRow(rows, fields, func() error {
		if silence.Reset(silenceTime); visit != nil {
			failure = visit()
		}
		return failure
	})
	return cmp.Or(failure, c.explain(err))
}

func (c *connection) exec(sql string, args ...any) error { return c.query(nil, nil, sql, args...) }

func (c *connection) send(statements *pgx.Batch) error {
	ctx, cancel := context.WithTimeout(c.ctx, silenceTime)
	defer cancel()
	return c.explain(c.pg.SendBatch(ctx, statements).Close())
}

// The ways in which a transaction begins.
const (
	snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
	change   = "BEGIN ISOLATION LEVEL SERIALIZABLE"
)

// transact commits all that fn did, or none of it. After errRaced it can be tried again.
func (c *connection) transact(begin string, fn func() error) error {
	if err := c.exec(begin); err != nil {
		return err
	}
	if err := fn(); err != nil {
		_ = c.exec("ROLLBACK") // a connection that is gone has rolled back
		return err
	}
	return c.exec("COMMIT")
}

// The failures that a caller can act on.
var (
	errRaced   = errors.New("another machine changed the server at the same moment")
	errNoTable = errors.New("a table is missing on the server")
)

// explain turns a failure into its cause and the next step.
func (c *connection) explain(err error) error {
	if err == nil {
		return nil
	}
	if _, unfit := errors.AsType[pgx.ScanArgError](err); unfit {
		return distrust("a table has a value of the wrong kind (%v)", err)
	}
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting && !refused {
		return fmt.Errorf("cannot reach the server at %s (%w); check the address, the network and that it is running, then try again", c.url, rootOf(err))
	} else if !refused {
		return fmt.Errorf("the connection to %s was cut (%w); nothing is lost, so run this again", c.url, rootOf(err))
	}
	switch refusal.Code {
	case "40001", "40P01", "23505", "42P07", "42710": // serialization, deadlock, and what two that create one thing meet
		return fmt.Errorf("%w (%s); run this again", errRaced, refusal.Message)
	case "42P01":
		return fmt.Errorf("%w (%s); restore it from a backup", errNoTable, refusal.Message)
	case "28P01", "28000":
		return fmt.Errorf("the server at %s refused the login (%s); check the user, and the password in PGPASSWORD, ~/.pgpass or the URL", c.url, refusal.Message)
	case "3D000":
		return fmt.Errorf("the server at %s has no such database (%s); create it, or correct the URL", c.url, refusal.Message)
	case "42704":
		return fmt.Errorf("neither holdfast nor the server at %s takes a parameter (%s); correct the URL", c.url, refusal.Message)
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
