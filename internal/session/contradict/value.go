package contradict

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
)

type shape int

const (
	number shape = iota // also a version
	file
	url
	date
	name // known only from where it stands
)

// A value is what a word means, in one spelling.
type value struct {
	shape shape
	text  string
	unit  unit
}

type unit struct {
	of    string // the quantity measured
	scale float64
}

// valueAt reads the value that starts at word i, and says how many words it takes.
func valueAt(ws words, i int) (v value, length int) {
	s := ws[i].Text
	if len(s) > 1 && s[0] == 'v' && prose.Digits(s[1:]) > 0 {
		s = s[1:]
	}
	if _, address, ok := strings.Cut(s, "://"); ok {
		return value{shape: url, text: strings.TrimRight(address, "/")}, 1
	}
	figure := s[:len(s)-len(strings.TrimLeft(s, "0123456789.,"))]
	suffix := s[len(figure):]
	figure = strings.ReplaceAll(figure, ",", "")
	switch {
	case prose.Digits(s) == 4 && len(s) == len("2006-01-02") && s[4] == '-':
		return value{shape: date, text: s}, 1
	case prose.Digits(s) > 0 && suffix == "" && unitOf(ws.At(i+1).Text).of != "":
		return value{number, figure, unitOf(ws[i+1].Text)}, 2
	case prose.Digits(s) > 0 && (suffix == "" || unitOf(suffix).of != ""):
		return value{number, figure, unitOf(suffix)}, 1
	case prose.Digits(s) == 0 && strings.ContainsAny(strings.Trim(s, "."), "/.") && s != "/":
		return value{shape: file, text: strings.Trim(s, "./~")}, 1
	}
	return value{shape: name, text: s}, 1
}

// looksNamed tells "Redis", `redis` and eu-west-1 from "slow".
func looksNamed(w word) bool {
	return w.Literal || strings.ContainsFunc(w.Raw, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) })
}

func unitOf(s string) unit {
	if len(s) > 2 {
		s = strings.TrimSuffix(s, "s")
	}
	switch s {
	case "ms", "millisecond":
		return unit{"time", 0.001}
	case "s", "sec", "second":
		return unit{"time", 1}
	case "m", "min", "minute":
		return unit{"time", 60}
	case "h", "hour":
		return unit{"time", 3600}
	case "d", "day":
		return unit{"time", 86400}
	case "kb", "kib":
		return unit{"size", 1 << 10}
	case "mb", "mib":
		return unit{"size", 1 << 20}
	case "gb", "gib":
		return unit{"size", 1 << 30}
	case "%", "percent":
		return unit{"share", 1}
	}
	return unit{}
}

// differs reports two values that can be compared, and cannot mean the same.
func (v value) differs(o value) bool {
	return v.shape == o.shape && v.unit.of == o.unit.of && !v.agrees(o)
}

// agrees lets the less exact of two values leave out a patch level, a folder or the end of a name.
func (v value) agrees(o value) bool {
	long, short := v.text, o.text
	if len(long) < len(short) {
		long, short = short, long
	}
	switch {
	case v.shape != o.shape:
		return false
	case v.shape == file, v.shape == url:
		return strings.Contains("/"+long+"/", "/"+short+"/")
	case v.shape == name:
		return long == short || len(short) > 3 && strings.HasPrefix(long, short)
	case v.unit.scale != o.unit.scale && v.unit.of == o.unit.of:
		a, b := v.amount(), o.amount()
		return math.Abs(a-b) <= 0.05*max(a, b) // a kilobyte is 1000 or 1024 bytes
	}
	return strings.HasPrefix(long+".", short+".")
}

func (v value) amount() float64 {
	n, _ := strconv.ParseFloat(v.text, 64)
	return n * v.unit.scale
}
