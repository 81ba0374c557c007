package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
)

// period is a stretch of time, which ends just before until. Either end may be zero.
type period struct{ from, until time.Time }

// Since reads the start of a period: a day, a length of time such as 3d, or words such as "last week".
func Since(typed string, now time.Time) (time.Time, error) {
	typed = strings.TrimSpace(typed)
	for _, layout := range []string{time.RFC3339, "2006-01-02 15:04", "2006-01-02T15:04"} {
		if t, err := time.ParseInLocation(layout, typed, time.Local); err == nil {
			return t, nil
		}
	}
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(typed, ",", " ")))
	if p, length := dateAt(words, now); length > 0 && length == len(words) {
		return p.from, nil
	}
	if unit := strings.TrimLeft(typed, "0123456789"); unit != typed && unitOf(unit) != "" {
		words = []string{"last", strings.TrimSuffix(typed, unit), unit}
	} else if len(words) == 2 && amount(words[0]) > 0 {
		words = append([]string{"last"}, words...)
	}
	if p, length := periodAt(words, now); length > 0 && length == len(words) {
		return p.from, nil
	}
	return time.Time{}, fmt.Errorf(`%q is not a time; write 2026-05-03, 12h, 3d, 2w, yesterday, monday or "last week"`, typed)
}

// periodIn finds the first period that a query names, and gives the query without those words.
func periodIn(typed string, now time.Time) (p period, rest string, found bool) {
	fields := strings.Fields(typed)
	words := make([]string, len(fields))
	for i, field := range fields {
		words[i] = strings.ToLower(strings.Trim(field, ".,;:!?()"))
		words[i] = strings.TrimSuffix(strings.TrimSuffix(words[i], "'s"), "’s")
	}
	dated := dateIn(typed).month != 0
	for i := range words {
		p, length := periodAt(words[i:], now)
		byName := length == 0 && dated
		if byName {
			p, length = dateAt(words[i:], now)
		}
		if length == 0 {
			continue
		}
		start := i
		switch before := words[max(i-1, 0)]; before {
		case "since":
			p.until, start = time.Time{}, i-1
		case "before":
			p, start = period{until: p.from}, i-1
		}
		rest = strings.Join(append(fields[:start], fields[i+length:]...), " ")
		if byName && start == i && len(topicOf(rest).words) > 0 { // beside a topic a mere date only ranks: see [date.fit]
			break
		}
		return p, rest, true
	}
	return period{}, typed, false
}

// dateAt is [periodAt] for "3 May 2026", "Dec 8th" and "october". With no year it is the latest that has begun.
func dateAt(words []string, now time.Time) (_ period, length int) {
	words = slices.Clone(words[:min(len(words), 3)])
	for i, word := range words {
		if prose.Digits(word) > 0 {
			words[i] = strings.TrimRight(word, "stndrh")
		} else if month := monthOf(word); month != 0 {
			words[i] = month.String()
		}
	}
	for _, layout := range [...]string{"2 January 2006", "January 2 2006", "January 2006", "2 January", "January 2", "January", "2006-01"} {
		parts := strings.Fields(layout)
		t, err := time.ParseInLocation(layout, strings.Join(words[:min(len(words), len(parts))], " "), time.Local)
		if err != nil {
			continue
		}
		if t.Year() == 0 {
			if t = t.AddDate(now.Year(), 0, 0); t.After(now) {
				t = t.AddDate(-1, 0, 0)
			}
		}
		if slices.Contains(parts, "2") {
			return period{t, prose.Midnight(t, 1)}, len(parts)
		}
		return period{t, t.AddDate(0, 1, 0)}, len(parts)
	}
	return period{}, 0
}

// periodAt reads a period at the start of some words, in local time, and says how many words it takes.
func periodAt(words []string, now time.Time) (_ period, length int) {
	words = append(words[:len(words):len(words)], "", "", "", "")
	day := func(ago int) period { return period{prose.Midnight(now, -ago), prose.Midnight(now, 1-ago)} }
	first, second := words[0], words[1]
	if t, err := time.ParseInLocation(time.DateOnly, first, time.Local); err == nil {
		return period{t, prose.Midnight(t, 1)}, 1
	}
	last := first == "last" || first == "past" || first == "previous"
	switch {
	case first == "today", first == "tonight":
		return day(0), 1
	case first == "yesterday":
		return day(1), 1
	case strings.Join(words[:3], " ") == "day before yesterday":
		return day(2), 3
	case first == "this" && prose.OneOf(second, " morning afternoon evening "):
		return day(0), 2
	case last && second == "night":
		return period{day(1).from.Add(17 * time.Hour), day(0).from.Add(6 * time.Hour)}, 2
	case last && second == "weekend":
		sunday := daysSince(now, "sunday", 1)
		return period{day(sunday + 1).from, day(sunday).until}, 2
	case daysSince(now, first, 0) >= 0:
		return day(daysSince(now, first, 0)), 1
	case last && daysSince(now, second, 1) >= 0:
		return day(daysSince(now, second, 1)), 2
	case first == "this" && unitOf(second) != "":
		return calendar(now, unitOf(second), 0), 2
	case first == "past" && unitOf(second) != "", last && second == "hour":
		return period{from: back(now, unitOf(second), 1)}, 2
	case last && unitOf(second) != "":
		// Some mean the week before this one, and some about seven days ago. Nobody means yesterday.
		p := calendar(now, unitOf(second), 1)
		if ago := map[string]int{"week": 3, "month": 14}[unitOf(second)]; ago > 0 && day(ago).until.After(p.until) {
			p.until = day(ago).until
		}
		return p, 2
	case last && amount(second) > 0 && unitOf(words[2]) != "":
		return period{from: back(now, unitOf(words[2]), amount(second))}, 3
	case first == "few" && unitOf(second) != "" && words[2] == "ago":
		return period{calendar(now, unitOf(second), 6).from, calendar(now, unitOf(second), 2).until}, 3
	case amount(first) > 0 && unitOf(second) != "" && words[2] == "ago":
		return calendar(now, unitOf(second), amount(first)), 3
	}
	return period{}, 0
}

// daysSince counts back to a weekday, by at least so many days. It is negative for any other word.
func daysSince(now time.Time, weekday string, least int) int {
	for ago := least; ago < least+7; ago++ {
		if strings.EqualFold(((now.Weekday() + 14 - time.Weekday(ago)) % 7).String(), weekday) {
			return ago
		}
	}
	return -1
}

// amount is 0 for a word that is no small number.
func amount(word string) int {
	if n, err := strconv.Atoi(word); err == nil && n < 10_000 {
		return n
	}
	for i, names := range [...]string{" a an one ", " two couple ", " three ", " four few ", " five ", " six ", " seven ", " eight ", " nine ", " ten "} {
		if word != "" && prose.OneOf(word, names) {
			return i + 1
		}
	}
	return 0
}

// unitOf reads "days", "day" and "d". An "m" could be two things.
func unitOf(word string) string {
	for _, unit := range [...]string{"hour", "day", "week", "month", "year"} {
		if strings.TrimSuffix(word, "s") == unit || word == unit[:1] && unit != "month" {
			return unit
		}
	}
	return ""
}

func back(t time.Time, unit string, n int) time.Time {
	switch unit {
	case "hour":
		return t.Add(-time.Duration(n) * time.Hour)
	case "day":
		return t.AddDate(0, 0, -n)
	case "week":
		return t.AddDate(0, 0, -7*n)
	case "month":
		return t.AddDate(0, -n, 0)
	}
	return t.AddDate(-n, 0, 0)
}

// calendar is the whole day, week (from Monday), month or year that lies so many before the present one.
// An hour is the two around that moment.
func calendar(now time.Time, unit string, ago int) period {
	start := prose.Midnight(now, 0)
	switch unit {
	case "hour":
		return period{back(now, unit, ago+1), back(now, unit, ago-1)}
	case "week":
		start = prose.Midnight(now, -daysSince(now, "monday", 0))
	case "month":
		start = prose.Midnight(now, 1-now.Day())
	case "year":
		start = prose.Midnight(now, 1-now.YearDay())
	}
	return period{back(start, unit, ago), back(start, unit, ago-1)}
}
