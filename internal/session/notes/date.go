package notes

import (
	"fmt"
	"strings"
	"time"
)

// ParseDate reads a day as people write it. It refuses to guess between day and month.
func ParseDate(s string, now time.Time) (time.Time, error) {
	plain := strings.Join(strings.Fields(strings.ReplaceAll(s, ",", " ")), " ")
	switch strings.ToLower(plain) {
	case "", "today":
		return now, nil
	case "yesterday":
		return now.AddDate(0, 0, -1), nil
	}
	if t, err := time.Parse(time.RFC3339, plain); err == nil {
		return t.Local(), nil
	}
	var found time.Time
	for _, layout := range []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2.1.2006", "2/1/2006", "1/2/2006", "2-1-2006", "1-2-2006",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2-Jan-2006",
		"Monday 2 January 2006", "Monday January 2 2006", "Mon 2 Jan 2006", "Mon Jan 2 2006",
		"2006-1-2 15:04", "2006-1-2 15:04:05", "2006-1-2T15:04", "2006-1-2T15:04:05", "2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05 -0700",
	} {
		t, err := time.ParseInLocation(layout, plain, time.Local)
		if err == nil && !found.IsZero() && !t.Equal(found) {
			return t, fmt.Errorf("%q could be %s or %s; write it as YYYY-MM-DD", s, found.Format(time.DateOnly), t.Format(time.DateOnly))
		} else if err == nil {
			found = t.Local()
		}
	}
	if found.IsZero() {
		return found, fmt.Errorf("%q is not a date; write YYYY-MM-DD, today or yesterday", s)
	}
	return found, nil
}
