package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/host"
)

// plainLine is a line of the plain format.
type plainLine struct {
	ID      scalar  `json:"id"`
	Session scalar  `json:"session"`
	Time    scalar  `json:"time"`
	Speaker scalar  `json:"speaker"`
	Text    *string `json:"text"`
}

// scalar is a string, or a number as it was spelled.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '{', '[':
		return errors.New("id, session, time and speaker must be strings or numbers")
	case 'n':
	case '"':
		if *s = scalar(data[1 : len(data)-1]); strings.Contains(string(*s), `\`) {
			return json.Unmarshal(data, (*string)(s))
		}
	default:
		*s = scalar(data)
	}
	return nil
}

func (s scalar) trimmed() string { return strings.TrimSpace(string(s)) }

func isPlain(line []byte) bool {
	var l struct{ Text *string }
	return json.Unmarshal(line, &l) == nil && l.Text != nil
}

func readPlain(line []byte) (host.Message, error) {
	var l plainLine
	if err := json.Unmarshal(line, &l); err != nil {
		return host.Message{}, err
	}
	if l.Text == nil {
		return host.Message{}, errors.New(`it has no "text"`)
	}
	m := host.Message{Session: l.Session.trimmed(), ID: l.ID.trimmed(), Role: host.Role(l.Speaker.trimmed()), Text: *l.Text}
	for _, role := range []host.Role{host.Person, host.Assistant} {
		if strings.EqualFold(string(m.Role), string(role)) {
			m.Role = role
		}
	}
	var err error
	m.Time, err = parseTime(l.Time.trimmed())
	return m, err
}

// parseTime reads the spellings that can mean only one moment. Without a zone it is UTC.
func parseTime(s string) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, s); err == nil || s == "" {
		return t, nil
	}
	iso := strings.ToUpper(strings.ReplaceAll(s, "/", "-"))
	if len(iso) > 10 && iso[10] == ' ' {
		iso = iso[:10] + "T" + strings.ReplaceAll(iso[11:], " ", "")
	}
	for _, clock := range []string{"T15:04:05", "T15:04", ""} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", "UTC"} {
			if t, err := time.Parse(time.DateOnly+clock+zone, iso); err == nil {
				return t, nil
			}
		}
	}
	for _, layout := range []string{
		time.RFC1123Z, "Mon, 02 Jan 2006 15:04:05 GMT", time.ANSIC, "20060102T150405Z07", "20060102",
		"2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006",
	} {
		if t, err := time.Parse(layout, s); err == nil {
			return t, nil
		}
	}
	switch n, _ := strconv.ParseFloat(s, 64); {
	case 1e8 <= n && n < 1e10:
		return time.UnixMicro(int64(n * 1e6)), nil
	case 1e11 <= n && n < 1e13:
		return time.UnixMilli(int64(n)), nil
	}
	return time.Time{}, fmt.Errorf("its time %.40q is not clear; write it as 2024-05-08T13:56:00Z", s)
}
