package statement

import (
	"fmt"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// NewPlainReader gives standings for a screen that has its own buttons: they name no id and no command.
func NewPlainReader(tx *record.Tx) *Reader {
	r := NewReader(tx)
	r.plain = true
	return r
}

// naming is the part of a standing that only a terminal has use for.
func (r *Reader) naming(format string, args ...any) string {
	if r.plain {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// OfEntry is [Reader.Standing] for an entry in force, with its candidate if it has one, and whether that waits for a person.
func (r *Reader) OfEntry(e *memory.Entry) (standing string, c *candidate.Candidate, waits bool, err error) {
	found, err := r.find(e.Value)
	if err != nil {
		return "", nil, false, err
	}
	found = found.under(e.Key)
	found.entries = []*memory.Entry{e}
	if len(found.candidates) > 0 {
		c = found.candidates[0]
		waits = r.whyItWaits(c, found) != ""
	}
	standing, err = r.describe(found)
	return standing, c, waits, err
}
