package record

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// Fault sorts the problems that verification finds.
type Fault string

// The faults.
const (
	Edited     Fault = "edited"     // bytes differ from what was hashed
	Missing    Fault = "missing"    // an event or a body is gone from the middle
	Cut        Fault = "cut"        // the end is gone: a torn write, a deletion or an old copy
	StaleView  Fault = "view"       // a view is not what the events give
	Unreadable Fault = "unreadable" // the storage itself is broken, or the file is no export
	WrongKey   Fault = "key"        // an export is signed by another key than the one asked for
)

// Problem is one finding of verification.
type Problem struct {
	Fault  Fault  `json:"kind"`
	Event  string `json:"event,omitempty"`
	Line   int    `json:"line,omitempty"` // of an export
	Detail string `json:"detail"`
}

// Label gives the fault and its place, as in "edited 9f2c41d07a3b5e61-p3, line 7".
func (p Problem) Label() string {
	label := strings.TrimSpace(string(p.Fault) + " " + p.Event)
	if p.Line > 0 {
		label += fmt.Sprintf(", line %d", p.Line)
	}
	return label
}

func (p Problem) String() string { return p.Label() + ": " + p.Detail }

// Report is the outcome of verification.
type Report struct {
	OK       bool      `json:"ok"`
	Events   int64     `json:"events"`
	Head     Hash      `json:"head"`
	Problems []Problem `json:"problems"`
	Notes    []string  `json:"notes,omitempty"` // what could not be checked
}

// OnlyViews reports whether deriving the views again would mend every problem.
func (r Report) OnlyViews() bool {
	return !slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Fault != StaleView })
}

// These keep a wrecked record's report readable.
const (
	problemLimit = 100
	idLimit      = 100
)

// checker verifies events as they come, from any source. It does no I/O.
type checker struct {
	report   Report
	tips     map[ChainID]Tip
	times    map[ChainID]Time
	bodiless []run
	omitted  omissions // bodies that the source says it left out
	leftOut  int64     // of the bodiless, those that no purge but an omission names
	line     int       // where the source is, if it has lines
	purged   map[Ref]bool
	awaited  []Tip  // an import has yet to bring these chains their ends, and so their purges
	wanted   string // the start of a head that the record must have passed through
}

// run is a stretch of one chain on consecutive lines. It keeps an export
// with few bodies from costing memory for each event.
type run struct {
	first Ref
	line  int
	count int
}

func newChecker(head string) *checker {
	return &checker{
		report: Report{Problems: []Problem{}}, wanted: strings.ToLower(head),
		tips: map[ChainID]Tip{}, times: map[ChainID]Time{}, purged: map[Ref]bool{},
	}
}

func (c *checker) fail(fault Fault, event, format string, args ...any) {
	if len(c.report.Problems) < problemLimit {
		c.report.Problems = append(c.report.Problems, Problem{fault, prose.Line(event, idLimit), c.line, fmt.Sprintf(format, args...)})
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
	case s.Seq <= last.Seq:
		c.fail(Edited, s.ID(), "it is repeated or out of order: it stands after %s", last.ID())
	case s.Seq != last.Seq+1:
		c.fail(Missing, Ref{s.ChainID, last.Seq + 1}.ID(), "it is missing or out of order: %s stands in its place", s.ID())
	case s.Prev != last.Hash:
		c.fail(Edited, s.ID(), "it does not follow the event before it")
	case s.Hash != s.headerHash():
		c.fail(Edited, s.ID(), "its header was edited")
	case s.Time <= c.times[s.ChainID]:
		c.fail(Edited, s.ID(), "its time is not after that of the event before it")
	default:
		c.addBody(s)
	}
	c.tips[s.ChainID], c.times[s.ChainID] = Tip{s.Ref, s.Hash}, s.Time
	c.report.Events++
}

func (c *checker) addBody(s Sealed) {
	switch {
	case s.Body == nil && s.Kind == KindPurge:
		c.fail(Missing, s.ID(), "its body is gone, and a purge always keeps its own")
	case s.Body == nil && s.Salt == nil:
		c.addBodiless(s.Ref)
	case len(s.Salt) != saltSize || s.Digest != s.bodyDigest():
		c.fail(Edited, s.ID(), "its body was edited")
	case !utf8.Valid(s.Body) || !json.Valid(s.Body):
		c.fail(Edited, s.ID(), "its body is not JSON in UTF-8")
	case s.Kind == KindPurge:
		var body purge
		if s.Subject != RecordSubject || s.Decode(&body) != nil {
			c.fail(Edited, s.ID(), "it is not a well-formed purge")
		}
		for _, id := range body.Events { // on either chain, as the released format has it, though [Event.Erases] reaches less
			if ref, ok := ParseID(id); ok {
				c.purged[ref] = true
			}
		}
	}
}

func (c *checker) addBodiless(ref Ref) {
	if n := len(c.bodiless); n > 0 {
		last := &c.bodiless[n-1]
		if ref == (Ref{last.first.ChainID, last.first.Seq + int64(last.count)}) && c.line == last.line+last.count {
			last.count++
			return
		}
	}
	c.bodiless = append(c.bodiless, run{ref, c.line, 1})
}

// explainBodiless requires a reason for each absent body. Only the end of the source has them all.
func (c *checker) explainBodiless() {
	for _, run := range c.bodiless {
		for i := range run.count {
			switch ref := (Ref{run.first.ChainID, run.first.Seq + int64(i)}); {
			case c.purged[ref], slices.ContainsFunc(c.awaited, func(t Tip) bool { return t.Chain == ref.Chain }):
			case c.omitted.has(ref):
				c.leftOut++
			default:
				c.line = run.line + i
				c.fail(Missing, ref.ID(), "its body is gone, and no purge names it")
			}
		}
	}
	c.line = 0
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
	c.explainBodiless()
	if c.passHead(); c.wanted != "" {
		c.fail(Cut, "", "the record never had the head %s: it is older than that head, or another record", c.wanted)
	}
	c.report.Head, c.report.OK = c.head().Hash, len(c.report.Problems) == 0
	return c.report
}
