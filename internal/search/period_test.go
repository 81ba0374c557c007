package search

import (
	"testing"
	"time"
)

func TestPeriods(t *testing.T) {
	now := time.Date(2026, 3, 31, 15, 0, 0, 0, time.Local) // a Tuesday
	for typed, want := range map[string]string{
		"last week": "03-23 03-30", "this week": "03-30 04-06", "two weeks ago": "03-16 03-23", "last month": "02-01 03-18",
		"a month ago": "02-01 03-01", "on Tuesday": "03-31 04-01", "last Tuesday": "03-24 03-25", "Friday's bug": "03-27 03-28",
		"last weekend": "03-28 03-30", "the day before yesterday": "03-29 03-30", "past 3 days": "03-28 01-01", "since Monday": "03-30 01-01",
		"what did we do on Dec 8th?": "12-08 12-09", "in February": "02-01 03-01", "3 March 2026": "03-03 03-04", "since Jan 5": "01-05 01-01",
		"may": "", "the rewind on Dec 8": "", "the rewind before Dec 8": "01-01 12-08",
		"the last commit": "", "this": "", "3 days": "",
	} {
		got := ""
		if p, _, found := periodIn(typed, now); found {
			got = p.from.Format("01-02 ") + p.until.Format("01-02")
		}
		if got != want {
			t.Errorf("%q is %q, want %q", typed, got, want)
		}
	}
}

func TestSinceReadsADateAsThePageShowsIt(t *testing.T) {
	now := time.Date(2026, 3, 31, 15, 0, 0, 0, time.Local)
	for typed, want := range map[string]string{
		"31 Dec 2025": "2025-12-31", "Nov 20": "2025-11-20", "March 3, 2024": "2024-03-03", "march": "2026-03-01", "2025-11": "2025-11-01",
	} {
		if got, err := Since(typed, now); got.Format(time.DateOnly) != want {
			t.Errorf("%q is %v (%v), want %s", typed, got, err, want)
		}
	}
}
