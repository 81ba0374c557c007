package search

import (
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
)

const secondsADay = 24 * 60 * 60

// date is what a query says of when. Parts that it does not name are zero.
type date struct {
	year, day int
	month     time.Month
}

// dateIn reads 2026-05-03, "3 May 2026", "May 3rd" and "in May".
func dateIn(typed string) date {
	words := prose.Split(typed).Open(prose.Ticked, prose.Quoted).Unsigned()
	number := func(i, least, most int) int {
		if n, _ := strconv.Atoi(strings.TrimRight(words.At(i).Text, "stndrh")); least <= n && n <= most {
			return n
		}
		return 0
	}
	for i, word := range words {
		if t, err := time.Parse(time.DateOnly, word.Text); err == nil {
			return date{t.Year(), t.Day(), t.Month()}
		}
		month := monthOf(word.Text)
		if month == 0 {
			continue
		}
		d := date{max(number(i+1, 1970, 9999), number(i+2, 1970, 9999)), max(number(i-1, 1, 31), number(i+1, 1, 31)), month}
		// "May" and "march" are verbs too.
		if d.year != 0 || d.day != 0 || words.At(i-1).Is("in of during last since early late") {
			return d
		}
	}
	return date{}
}

// monthOf reads "september", "sept" and "sep". It is 0 for any other word.
func monthOf(word string) time.Month {
	for month := time.January; month <= time.December; month++ {
		if name := strings.ToLower(month.String()); word == name || word == name[:3] || word == "sept" && month == time.September {
			return month
		}
	}
	return 0
}

// fit says how well a day suits the date, from 0 to 1. People tell of a thing in the week after it.
func (d date) fit(day int64) float64 {
	if d.month == 0 {
		return 0
	}
	said := time.Unix(day*secondsADay, 0).UTC()
	year := d.year
	if year == 0 {
		year = said.Year()
	}
	start := time.Date(year, d.month, max(d.day, 1), 0, 0, 0, 0, time.UTC)
	after := day - start.Unix()/secondsADay
	switch {
	case d.day != 0 && -1 <= after && after <= 1:
		return 1
	case d.day != 0 && -7 <= after && after <= 7, d.day == 0 && 0 <= after && after <= 31+7:
		return 0.5
	}
	return 0
}

// tellsWhen holds for the terms with which people place an event in time.
func tellsWhen(term string) bool {
	switch term {
	case "yesterday", "today", "tonight", "tomorrow", "ago", "last", "next", "recent", "week", "weekend", "month", "year",
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday":
		return true
	}
	return false
}
