package prose

import "time"

// Minute shows a time to a person, in the local zone.
func Minute(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// MinuteOf is [Minute] for a time in RFC 3339. Any other text stays as it is.
func MinuteOf(rfc3339 string) string {
	t, err := time.Parse(time.RFC3339, rfc3339)
	if err != nil {
		return rfc3339
	}
	return Minute(t)
}

// Midnight is the start of a day in the local zone: that of t, or so many days later.
func Midnight(t time.Time, days int) time.Time {
	year, month, day := t.Date()
	return time.Date(year, month, day+days, 0, 0, 0, 0, time.Local)
}
