package record

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Fault sorts the problems that verification finds.
type Fault string

// The faults.
const (
	Edited     Fault = "edited"     // bytes differ from what was hashed
	Missing    Fault = "missing"    // an event or a body is gone from the middle
	Cut        Fault = "cut"        // the end is gone: a torn write, a deletion or an old copy
	StaleView  Fault = "view"       // a view is not what the events give
	Unreadable Fault = "unreadable" // the storage itself is broken
)

// Problem is one finding of verification.
type Problem struct {
	Fault  Fault  `json:"kind"`
	Event  string `json:"event,omitempty"`
	Detail string `json:"detail"`
}

// Report is the outcome of verification.
type Report struct {
	OK       bool      `json:"ok"`
	Events   int64     `json:"events"`
	Head     Hash      `json:"head"`
	Problems []Problem `json:"problems"`
	Notes    []string  `json:"notes,omitempty"` // what could not be checked
}

// problemLimit keeps a wrecked record's report readable.
const problemLimit = 100

// KindPurge names the events whose bodies were erased on purpose.
const KindPurge Kind = "record.purge"

type purge struct {
	Events []string `json:"events"`
}

// checker verifies events as they come, from any source. It does no I/O.
type checker struct {
	report   Report
	tips     map[ChainID]Tip
	times    map[ChainID]Time
	bodiless []Ref
	purged   map[string]bool
	wanted   string // the start of a head that the record must have passed through
}

func newChecker(head string) *checker {
	return &checker{
		report: Report{Problems: []Problem{}}, wanted: strings.ToLower(head),
		tips: map[ChainID]Tip{}, times: map[ChainID]Time{}, purged: map[string]bool{},
	}
}

func (c *checker) fail(fault Fault, event, format string, args ...any) {
	if len(c.report.Problems) < problemLimit {
		c.report.Problems = append(c.report.Problems, Problem{fault, event, fmt.Sprintf(format, args...)})
	}
}

func (c *checker) head() Head { return headOf(slices.Collect(maps.Values(c.tips))) }

func (c *checker) passHead() {
	if c.wanted != "" && strings.HasPrefix(c.head().Hash.String(), c.wanted) {
		c.wanted = ""
	}
}

func (c *checker) add(s Sealed) {
	c.passHead()
	last := c.tips[s.ChainID]
	switch {
	case !s.wellFormed():
		c.fail(Edited, s.ID(), "its header is malformed")
	case s.Seq != last.Seq+1:
		c.fail(Missing, Ref{s.ChainID, last.Seq + 1}.ID(), "it is missing or out of order: %s stands in its place", s.ID())
	case s.Prev != last.Hash:
		c.fail(Edited, s.ID(), "it does not follow the event before it")
	case s.Hash != s.headerHash():
		c.fail(Edited, s.ID(), "its header was edited")
	case s.Time <= c.times[s.ChainID]:
		c.fail(Edited, s.ID(), "its time is not after that of the event before it")
	case s.Body == nil && s.Salt == nil:
		c.bodiless = append(c.bodiless, s.Ref)
	case len(s.Salt) != saltSize || s.Digest != s.bodyDigest():
		c.fail(Edited, s.ID(), "its body was edited")
	case s.Kind == KindPurge:
		var body purge
		if json.Unmarshal(s.Body, &body) != nil {
			c.fail(Edited, s.ID(), "its body is not a purge")
		}
		for _, id := range body.Events {
			c.purged[id] = true
		}
	}
	c.tips[s.ChainID], c.times[s.ChainID] = Tip{s.Ref, s.Hash}, s.Time
	c.report.Events++
}

// expectTips compares where the chains ended with where the source says that they end.
func (c *checker) expectTips(tips []Tip) {
	unclaimed := maps.Clone(c.tips)
	for _, tip := range tips {
		switch found := c.tips[tip.ChainID]; {
		case found.Seq < tip.Seq:
			c.fail(Cut, Ref{tip.ChainID, found.Seq + 1}.ID(), "the chain ends before it, but should reach %s", tip.ID())
		case found != tip:
			c.fail(Edited, found.ID(), "the chain ends with it, but should end with %s, hash %s", tip.ID(), tip.Hash.Short())
		}
		delete(unclaimed, tip.ChainID)
	}
	for _, id := range slices.SortedFunc(maps.Keys(unclaimed), ChainID.compare) {
		c.fail(Edited, Ref{id, 1}.ID(), "its chain is not part of the head")
	}
}

func (c *checker) finish() Report {
	for _, ref := range c.bodiless {
		if !c.purged[ref.ID()] {
			c.fail(Missing, ref.ID(), "its body is gone, and no purge names it")
		}
	}
	if c.passHead(); c.wanted != "" {
		c.fail(Cut, "", "the record never had the head %s: it is older than that head, or another record", c.wanted)
	}
	c.report.Head, c.report.OK = c.head().Hash, len(c.report.Problems) == 0
	return c.report
}
