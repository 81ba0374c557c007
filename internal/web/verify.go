package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// verifyWait is how long the first page waits for its verdict before it goes without.
const verifyWait = time.Second

// verification is one run of `verify`. Its fields are set once done is closed.
type verification struct {
	record.Report
	Failure error
	Began   time.Time
	took    time.Duration
	done    chan struct{}
}

// verifier runs one verification at a time, beside the requests.
type verifier struct {
	mutex  sync.Mutex
	latest *verification
}

// start verifies anew, unless a run is under way or a slow one has just ended.
// An unchanged head is no reason to skip it: tampering leaves the head alone.
func (v *verifier) start(open opener) *verification {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.latest == nil || v.latest.outdated() {
		v.latest = &verification{Began: time.Now(), done: make(chan struct{})}
		go v.latest.run(open)
	}
	return v.latest
}

func (run *verification) ended() bool {
	select {
	case <-run.done:
		return true
	default:
		return false
	}
}

// outdated keeps a large record from being verified more than a tenth of the time.
func (run *verification) outdated() bool {
	return run.ended() && (run.took < verifyWait || time.Since(run.Began) > 10*run.took)
}

func (run *verification) run(open opener) {
	defer close(run.done)
	p, err := open()
	if err == nil {
		run.Report, err = evidence.Verify(p, "")
		_ = p.Record.Close() // it only read
	}
	run.Failure, run.took = err, time.Since(run.Began)
}

// ifQuick is nil for a run that goes on for longer than the first page waits.
func (run *verification) ifQuick() *verification {
	select {
	case <-run.done:
	case <-time.After(verifyWait - time.Since(run.Began)):
	}
	if !run.ended() {
		return nil
	}
	return run
}

func (s *Server) verifyPage(r *http.Request, _ *store.Project) (page, error) {
	run := s.verifier.start(s.open)
	select {
	case <-run.done:
		return page{Template: "verify", Title: "The record", Data: run}, nil
	case <-r.Context().Done():
		return page{}, r.Context().Err()
	}
}
