package e2e

import (
	"slices"
	"testing"
)

// turn is all that came of one prompt.
type turn struct {
	t        testing.TB
	session  string
	end      string // the id of the model's last message, where a rewind can return
	requests []request
	notices  string // what hooks showed the person, one a line
}

// first is what the main conversation's model read first.
func (t turn) first() request {
	t.t.Helper()
	return t.find("request", func(r request) bool { return !r.subagent })
}

// last is what it read last.
func (t turn) last() request {
	t.t.Helper()
	t.requests = slices.Clone(t.requests)
	slices.Reverse(t.requests)
	return t.first()
}

// afterCompaction is what it read first after a summary, which must have been made.
func (t turn) afterCompaction() request {
	t.t.Helper()
	return t.find("request after a compaction", func(r request) bool { return !r.subagent && r.compacted })
}

func (t turn) subagentFirst() request {
	t.t.Helper()
	return t.find("request of a subagent", func(r request) bool { return r.subagent })
}

func (t turn) subagentAfterCompaction() request {
	t.t.Helper()
	return t.find("request after a subagent's compaction", func(r request) bool { return r.subagent && r.compacted })
}

func (t turn) find(what string, matches func(request) bool) request {
	t.t.Helper()
	for _, r := range t.requests {
		if r.purpose == toConverse && matches(r) {
			return r
		}
	}
	t.t.Fatalf("the turn has no %s among its %d", what, len(t.requests))
	return request{}
}
