// Package hook is the door for a host's hooks. Whatever happens, it returns
// within two seconds with valid output or none, and the process exits 0.
//
// Start at events.go, which lists the events. Each has a file on_*.go that says what it writes and answers.
// That is its duty, and upkeep.go comes after. rehearse.go answers while the record cannot be written.
package hook

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/store"
)

// The time limits. All but workTime count from the start of the call.
const (
	inputTime = 1500 * time.Millisecond // for a slow stdin
	workTime  = 1200 * time.Millisecond // for locks and the user's commands, once the payload is in
	waitsEnd  = 1650 * time.Millisecond // leaves time to spool
	giveUp    = 1750 * time.Millisecond
	lastWord  = 1850 * time.Millisecond
)

// A watchdog that wakes this late was kept from running, and gets new time to spool in.
const (
	lateness  = 10 * time.Millisecond
	lateGrace = 2 * time.Second
)

// Called reports whether the arguments are a host's call, and not a person's request for help.
func Called(args []string) bool {
	return len(args) > 0 && args[0] == "hook" && !slices.Contains(args, "--help") && !slices.Contains(args, "-h")
}

// Run answers one payload. args are those after "hook". If the work overruns,
// Run calls exit from another goroutine, which must end the process with status 0.
func Run(args []string, stdin io.Reader, stdout io.Writer, exit func()) {
	signal.Ignore(syscall.SIGPIPE) // a host that has gone away must not turn into an exit status
	if store.Disabled() {
		return
	}
	call, err := parseArgs(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, "holdfast hook:", err)
	}
	if call.Host != nil { // a later version's flag must not cost the user's words
		(&run{start: time.Now(), stdout: stdout, exit: exit}).serve(call, stdin)
	}
}

// run is one call against the clock. The work stays on the main goroutine:
// handing it to others costs a twentieth of a hook's time.
type run struct {
	start    time.Time
	stdout   io.Writer
	exit     func()
	sofar    atomic.Pointer[[]byte] // set while a payload is part of the way in
	call     atomic.Pointer[Call]   // set once the payload is understood
	answered sync.Once
}

func (r *run) left(limit time.Duration) time.Duration { return limit - time.Since(r.start) }

func (r *run) serve(asked Call, stdin io.Reader) {
	asked.watch = new(watch)
	watchdog := time.AfterFunc(inputTime, func() { r.abandon(asked, errOverrun) })
	debug.SetPanicOnFault(true) // SQLite maps a file, which a full disk turns into a fault
	defer func() {
		if cause := recover(); cause != nil {
			r.abandon(asked, fmt.Errorf("a hook failed with a bug in holdfast: %v", cause))
		}
	}()

	payload, err := readPayload(stdin, func(sofar []byte) { r.sofar.Store(&sofar) }, func(sofar []byte) bool {
		call, _ := parse(asked, salvage(sofar)) // only the moment counts
		return call.Event.Moment == "" || call.Event.Moment == host.BeforeTool
	})
	if errors.Is(err, io.EOF) {
		return
	}
	if !watchdog.Stop() {
		select {} // the watchdog is answering, and ends the process
	}
	r.sofar.Store(nil)
	watchdog.Reset(r.left(giveUp))
	asked.watch.shorten = func(span time.Duration) { watchdog.Reset(min(span, r.left(giveUp))) }
	if len(payload) > 4*endKept || errors.Is(err, errTooLarge) {
		short := shorten(payload)
		if call, broken := parse(asked, short); broken == nil && call.Event.Moment == host.BeforeTool && !call.Event.Tool.Own {
			payload, err = short, nil
		}
	}
	if err != nil {
		r.complainOfBroken(asked, payload, err)
		return
	}
	call, err := parse(asked, payload)
	if err != nil {
		r.complain(call, err)
	}
	if err != nil || call.Event.Moment == "" {
		return
	}
	r.call.Store(&call)
	ctx, cancel := context.WithTimeout(context.Background(), min(workTime, r.left(waitsEnd)))
	defer cancel()
	r.answer(call, call.Handle(ctx))
}

func (r *run) complainOfBroken(asked Call, payload []byte, cause error) {
	call, _ := parse(asked, salvage(payload)) // any error here follows from cause
	r.complain(call, cause)
}

// complain tells the person, if the payload says enough to answer it.
func (r *run) complain(call Call, cause error) {
	if call.dormant() {
		return
	}
	if call.Event.Moment == "" {
		fmt.Fprintln(os.Stderr, "holdfast hook:", cause)
		return
	}
	r.answer(call, call.Complain(cause))
}

// abandon saves what it can in the time that is left, and ends the process.
func (r *run) abandon(asked Call, cause error) {
	grace := r.left(lastWord)
	if r.left(giveUp) < -lateness { // the machine is starved or was asleep, and the user's words matter more than the clock
		grace = lateGrace
	}
	time.AfterFunc(grace, r.exit)
	defer r.exit() // also on a second panic
	if call := r.call.Load(); call != nil && !call.dormant() {
		r.answer(*call, call.Abandon(cause))
		call.watch.handOver()
	} else if sofar := r.sofar.Load(); sofar != nil && len(*sofar) > 0 {
		r.complainOfBroken(asked, *sofar, errLate)
	}
}

func (r *run) answer(call Call, reply host.Reply) {
	r.answered.Do(func() {
		r.call.Store(nil)
		if output, err := call.Host.Render(call.Event, reply); err == nil && len(output) > 0 {
			_, _ = r.stdout.Write(append(output, '\n')) // there is nobody left to tell
		}
	})
}

func parseArgs(args []string) (call Call, err error) {
	if len(args) == 0 {
		return call, errors.New("name the host, as in `holdfast hook claude`")
	}
	if call.Host, err = registry.Find(args[0]); err != nil {
		return call, err
	}
	flags := flag.NewFlagSet("hook", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.IntVar(&call.Part, "part", 1, "")
	flags.BoolVar(&call.From.User, "user", false, "")
	flags.BoolVar(&call.From.Plugin, "plugin", false, "")
	flags.BoolVar(&call.From.OptIn, "opt-in", false, "")
	call.From.Host = args[0]
	err = flags.Parse(args[1:])
	if call.Part < 1 {
		return Call{}, errors.New("--part takes a number from 1 on")
	}
	return call, err
}

func parse(call Call, payload []byte) (_ Call, err error) {
	call.Host = registry.Sender(call.Host, payload)
	call.Event, err = call.Host.Parse(payload)
	call.Event.Payload = payload
	call.Event.Nested = call.Event.Nested || registry.StartedByAgent(call.Host.Name(), call.From.Host)
	if err == nil && call.Event.Session == "" {
		err = errors.New("the hook's payload names no session")
	}
	return call, err
}
