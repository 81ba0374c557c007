// Package team shares a project's memory through PostgreSQL. Only shared chains
// travel, each under the signed head of its origin, and the server is not trusted.
//
// A sync pulls and then pushes. Each half is one transaction at the end that it
// changes, so a cut leaves both ends whole. No lock on the store is held while the network is used.
// Start at [Sync].
package team

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Request is one sync. What it leaves empty is as the store remembers it.
type Request struct {
	URL, Project string
	Name         string // by which teammates know this person

	Full         bool // read and verify all that the server has, not only what is new
	Repair       bool // first put back on the server all that this store has seen there
	AllowSecrets bool
	Unattended   bool // nobody reads the result, so a session's next hook tells the news

	// Permit is asked before a step that only a person may take, and refuses it with an error.
	Permit func(step string) error
}

// Result is what a sync did.
type Result struct {
	URL        string           `json:"url"`
	Project    string           `json:"project"`
	Pulled     int64            `json:"pulled"`
	Pushed     int64            `json:"pushed"`
	Erased     int              `json:"erased"`   // bodies here that a pulled purge names
	Restored   int64            `json:"restored"` // events that a repair wrote again
	Origins    int              `json:"origins"`
	NewOrigins []record.Pin     `json:"new_origins"`
	Conflicts  []store.Conflict `json:"conflicts"` // over the keys that this sync touched
	Warnings   []string         `json:"warnings"`
}

// ErrNotJoined means that a request needs a server and a project, which the store does not have.
var ErrNotJoined = errors.New("this store has joined no project yet; name both, as in `holdfast sync postgres://USER@HOST/DATABASE --project NAME`")

// head is a signed head, with what it says.
type head struct {
	record.SharedHead
	signed record.SignedHead
}

// run is one sync under way.
type run struct {
	Request
	p      *store.Project
	link   link
	server *server
	joins  bool
	left   string          // the project that the store was in, if it joins another
	heads  map[string]head // what the server has, once that is verified and on the record
	result Result
}

// attempts is how often a sync starts over after it has raced with another machine.
const attempts = 12

// Sync exchanges the shared chains with the server. Syncs of one store take turns.
func Sync(ctx context.Context, p *store.Project, request Request) (Result, error) {
	if err := p.Settings.Fault("sync.ignore"); err != nil { // what is pulled stays
		return Result{}, err
	}
	r := &run{Request: request, p: p}
	at, err := r.resolve() // before the lock, so that a mistake creates nothing
	if err != nil {
		return Result{}, err
	}
	conn, failure := connect(ctx, at)
	if failure == nil {
		defer conn.close()
	} else if r.joins {
		return Result{}, failure
	}
	unlock, err := lock(p.Place)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	if _, err := r.resolve(); err != nil { // the sync before may have moved the heads
		return Result{}, err
	}
	r.result = Result{URL: r.link.URL, Project: r.link.Project, NewOrigins: []record.Pin{}, Conflicts: []store.Conflict{}, Warnings: []string{}}
	if failure == nil {
		r.server = &server{conn, r.link.Project}
		failure = r.exchange()
	}
	if r.joins && failure == nil && r.result.Pulled == 0 && len(r.heads) == 1 {
		r.warn("nobody else has joined %q on this server; if a teammate should have, check the spelling and join again", r.link.Project)
	}
	if r.left != "" && failure == nil {
		r.warn("what was sent to the project %q stays on its server, where no purge reaches it now; docs/team.md says how to delete it", r.left)
	}
	if r.joins && at.password+at.keyPassword != "" {
		r.warn("the password is not stored, so later syncs need it in PGPASSWORD, ~/.pgpass or the URL")
	}
	return r.result, errors.Join(failure, r.remember(failure))
}

func lock(place store.Place) (unlock func(), err error) {
	if err = os.MkdirAll(place.Store, 0o700); err == nil {
		var file *lockedfile.File
		if file, err = lockedfile.OpenFile(filepath.Join(place.Store, "sync.lock"), os.O_RDWR|os.O_CREATE, 0o600); err == nil {
			return func() { _ = file.Close() }, nil // it is empty
		}
	}
	return nil, fmt.Errorf("%w (%w); sync from a shell that can write there", record.ErrReadOnly, err)
}

func (r *run) exchange() (err error) {
	for attempt := 1; ; attempt++ {
		for _, step := range []func() error{r.server.prepare, r.repair, r.pull, r.push} {
			if err = step(); err != nil {
				break
			}
		}
		if !errors.Is(err, errRaced) || attempt == attempts {
			break
		}
		time.Sleep(rand.N(time.Duration(attempt) * 40 * time.Millisecond))
	}
	r.result.Origins = len(r.heads)
	if len(purge.Unfinished(r.p.Place)) > 0 { // also that of a sync which was cut
		err = errors.Join(err, purge.Finish(r.p))
	}
	return err
}

// remember keeps the link, unless it is a new one that has not proved itself.
func (r *run) remember(failure error) error {
	if r.joins && r.heads == nil {
		return nil
	}
	now := time.Now().UTC().Format(time.RFC3339)
	r.link.Failed, r.link.Cause = "", ""
	if failure == nil {
		r.link.Worked = now
	} else {
		r.link.Failed, r.link.Cause = now, failure.Error()
	}
	if err := r.link.save(r.p.Place); err != nil {
		return fmt.Errorf("cannot note this sync: %w; nothing is lost, so run it again when the store can be written", err)
	}
	return nil
}

// settle notes that the server has a head.
func (r *run) settle(h head) {
	if r.link.Heads == nil {
		r.link.Heads = map[string]record.SignedHead{}
	}
	r.heads[h.Origin], r.link.Heads[h.Origin] = h, h.signed
}

func (r *run) warn(format string, args ...any) {
	r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(format, args...))
}

// resolve fills in the request from the link, and the link from the request.
func (r *run) resolve() (at address, err error) {
	if r.link, err = loadLink(r.p.Place); err != nil {
		return at, err
	}
	url, name := cmp.Or(r.URL, r.link.URL), cmp.Or(r.Project, r.link.Project)
	if url == "" || name == "" {
		return at, ErrNotJoined
	}
	if at, err = splitAddress(url); err != nil {
		return at, err
	}
	person := cmp.Or(r.Name, r.link.Name)
	if person == "" {
		person = prose.Line(prose.Printable(r.p.Person("")), nameLimit-1)
	}
	if err = cmp.Or(checkName("project", name), checkName("person", person)); err != nil {
		return at, err
	}
	r.joins = at.url != r.link.URL || name != r.link.Project
	switch {
	case r.joins:
		err = cmp.Or(r.Permit("joining a project"), r.checkApart(name))
	case r.Repair || r.AllowSecrets || person != r.link.Name:
		err = r.Permit("this kind of sync")
	}
	if name != r.link.Project {
		r.left, r.link = r.link.Project, link{}
	}
	r.link.URL, r.link.Project, r.link.Name = at.url, name, person
	return at, err
}

// nameLimit is in characters.
const nameLimit = 100

func checkName(of, name string) error {
	if name != strings.TrimSpace(name) || !utf8.ValidString(name) || utf8.RuneCountInString(name) > nameLimit ||
		strings.ContainsAny(name, "\n\t") || prose.Printable(name) != name {
		return fmt.Errorf("the name of a %s is one line of at most %d characters, with no space at either end", of, nameLimit)
	}
	return nil
}

// checkApart keeps what came from one project from mixing with another's.
func (r *run) checkApart(name string) error {
	return r.p.Record.Read(func(tx *record.Tx) error {
		pins, err := teammates(tx)
		for _, pin := range pins {
			if pin.Project != name && pin.Project != "" {
				return fmt.Errorf("this store holds what teammates wrote for the project %q, so it cannot join %q; "+
					"check the spelling, or use another clone", pin.Project, name)
			}
		}
		return err
	})
}
