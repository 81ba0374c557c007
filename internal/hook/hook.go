// Package hook is the door for a host's hooks. Whatever happens, it returns
// within two seconds with valid output or none, and the process exits 0.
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
	"syscall"
	"time"

	"github.com/holdfast/holdfast/internal/engine"
	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/host/registry"
	"github.com/holdfast/holdfast/internal/project"
)

// The time limits. All but workTime count from the start of the call.
const (
	inputTime = 1500 * time.Millisecond // for a slow stdin
	workTime  = 1200 * time.Millisecond // for locks and the user's commands, once the payload is in
	waitsEnd  = 1650 * time.Millisecond // leaves time to spool
	giveUp    = 1750 * time.Millisecond
	lastWord  = 1850 * time.Millisecond
)

// Called reports whether the arguments are a host's call, and not a person's request for help.
func Called(args []string) bool {
	return len(args) > 0 && args[0] == "hook" && !slices.Contains(args, "--help") && !slices.Contains(args, "-h")
}

// Run answers one payload. args are those after "hook".
func Run(args []string, stdin io.Reader, stdout io.Writer) {
	start := time.Now()
	signal.Ignore(syscall.SIGPIPE) // a host that has gone away must not turn into an exit status
	if project.Disabled() {
		return
	}
	call, err := parseArgs(args)
	if call.Host == nil {
		fmt.Fprintln(os.Stderr, "holdfast hook:", err)
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "holdfast hook:", err) // a later version's flag must not cost the user's words
	}
	payload, err := within(start.Add(inputTime), func() ([]byte, error) { return readPayload(stdin) })
	if errors.Is(err, errTime) || errors.Is(err, io.EOF) {
		return
	}
	var reply host.Reply
	if err == nil {
		call, err = within(start.Add(giveUp), func() (engine.Hook, error) { return parse(call, payload) })
	} else {
		call, _ = within(start.Add(giveUp), func() (engine.Hook, error) { return parse(call, salvage(payload)) })
	}
	switch {
	case call.Event.Moment == "":
		if err != nil {
			fmt.Fprintln(os.Stderr, "holdfast hook:", err)
		}
		return
	case err != nil:
		reply, _ = within(start.Add(lastWord), func() (host.Reply, error) { return call.Complain(err), nil })
	default:
		reply = handle(start, call)
	}
	_, _ = within(start.Add(lastWord+50*time.Millisecond), func() (int, error) {
		output, err := call.Host.Render(call.Event, reply)
		if err != nil || len(output) == 0 {
			return 0, err
		}
		return stdout.Write(append(output, '\n'))
	})
}

func parseArgs(args []string) (call engine.Hook, err error) {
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
	call.From.Host = args[0]
	err = flags.Parse(args[1:])
	if call.Part < 1 {
		return engine.Hook{}, errors.New("--part takes a number from 1 on")
	}
	return call, err
}

func parse(call engine.Hook, payload []byte) (_ engine.Hook, err error) {
	call.Host = registry.Sender(call.Host, payload)
	call.Event, err = call.Host.Parse(payload)
	call.Event.Payload = payload
	call.Event.Nested = call.Event.Nested || registry.StartedByAgent(call.Host.Name(), call.From.Host)
	if err == nil && call.Event.Session == "" {
		err = errors.New("the hook's payload names no session")
	}
	return call, err
}

func handle(start time.Time, call engine.Hook) host.Reply {
	ctx, cancel := context.WithTimeout(context.Background(), min(workTime, time.Until(start.Add(waitsEnd))))
	defer cancel()
	reply, err := within(start.Add(giveUp), func() (host.Reply, error) { return call.Handle(ctx), nil })
	if err != nil {
		reply, _ = within(start.Add(lastWord), func() (host.Reply, error) { return call.Abandon(err), nil })
	}
	return reply
}

var errTime = errors.New("a hook ran out of time")

// within runs step until the deadline, and turns a panic into an error. A step
// that overruns is left behind, and ends with the process.
func within[T any](deadline time.Time, step func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		debug.SetPanicOnFault(true) // SQLite maps a file, which a full disk turns into a fault
		var o outcome
		defer func() {
			if cause := recover(); cause != nil {
				o.err = fmt.Errorf("a hook failed with a bug in holdfast: %v", cause)
			}
			done <- o
		}()
		o.value, o.err = step()
	}()
	timer := time.NewTimer(time.Until(deadline))
	defer timer.Stop()
	select {
	case o := <-done:
		return o.value, o.err
	case <-timer.C:
		var none T
		return none, errTime
	}
}
