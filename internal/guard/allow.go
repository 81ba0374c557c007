package guard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/store/record"
)

// KindAllow is a person's leave for one call. Its subject is the session in which it holds.
const KindAllow record.Kind = "guard.allow"

// allowance is the body of [KindAllow].
type allowance struct {
	Rules  []string `json:"rules"`
	Prompt string   `json:"prompt,omitempty"` // the host's id, by which it can be taken back
}

// Allow lets the session's next call through that the named rule would stop. To say it twice allows no more.
// The receipt also tells of a name that nothing has.
func Allow(tx *record.Tx, s *session.Session, name, promptID string) (receipt string, err error) {
	sheet, err := Derive(tx, s.ID)
	if err != nil {
		return "", err
	}
	named := sheet.named(strings.Trim(name, "[]`."))
	if len(named) == 0 {
		return fmt.Sprintf("nothing changed: no guard or rule that stops calls here is called %q. The message of the stop has its id.", prose.Line(name, 80)), nil
	}
	body := allowance{idsOf(named), promptID}
	_, err = tx.Append(record.Draft{Kind: KindAllow, Author: record.User, Subject: s.Subject, Body: body})
	return fmt.Sprintf("allowed once: the next call in this session that goes against %q [%s].", prose.Line(named[0].Words, 120), named[0].Name()), err
}

// named finds the rules that have a name, or else the one whose id starts with it.
func (sh Sheet) named(name string) []Match {
	const shortest = 4
	var exact, started []Match
	for _, s := range sh {
		for line := range bytes.Lines(s.lines) {
			var m Match
			_, match, _ := bytes.Cut(line, []byte("\t"))
			_ = json.Unmarshal(match, &m) // it has just been encoded
			if strings.EqualFold(m.Name(), name) {
				exact = append(exact, m)
			} else if len(name) >= shortest && strings.HasPrefix(m.ID, strings.ToLower(name)) {
				started = append(started, m)
			}
		}
	}
	if len(exact) == 0 && len(idsOf(started)) == 1 {
		return started
	}
	return exact
}

func idsOf(matches []Match) []string {
	return slices.Compact(prose.Names(matches, func(m Match) string { return m.ID }))
}
