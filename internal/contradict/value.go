package contradict

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

type kind int

const (
	none kind = iota
	number
	version
	path
	url
	date
	clock
	ratio
	name // known only from its place in a sentence
)

// A value is a token's meaning, in one spelling.
type value struct {
	kind   kind
	text   string
	amount float64
	unit   unit
}

type unit struct {
	of    string // the quantity measured
	scale float64
}

func digit(b byte) bool { return b >= '0' && b <= '9' }

func leadingDigits(s string) int {
	return len(s) - len(strings.TrimLeft(s, "0123456789"))
}

func parseValue(w string) value {
	if _, rest, ok := strings.Cut(w, "://"); ok {
		return value{kind: url, text: strings.TrimRight(rest, "/")}
	}
	if n := spelled(w); n >= 0 {
		return value{kind: number, text: strconv.Itoa(n), amount: float64(n)}
	}
	if len(w) > 1 && w[0] == 'v' && digit(w[1]) && !strings.Contains(w, "/") {
		return value{kind: version, text: w[1:]}
	}
	if w != "" && digit(w[0]) {
		if v := parseNumeric(w); v.kind != none {
			return v
		}
	}
	file, _, _ := strings.Cut(w, ":") // drops a line number
	ext := extension(file)
	if ext == "" && !strings.Contains(file, "/") {
		return value{}
	}
	switch {
	case oneOf(ext, "com org net io dev internal") && !strings.Contains(file, "/"):
		return value{kind: url, text: w}
	case strings.Contains(file, "/"), oneOf(ext, "go py js ts tsx jsx rs rb java md txt json yaml yml toml ini env sql sh csv db log lock xml conf"):
		return value{kind: path, text: strings.Trim(strings.TrimLeft(file, ".~"), "/")}
	}
	return value{}
}

// spelled returns the number that a word spells, or -1.
func spelled(w string) int {
	const words = " zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
		"seventeen eighteen nineteen twenty thirty forty fifty sixty "
	i := strings.Index(words, " "+w+" ")
	if i < 0 {
		return -1
	}
	n := strings.Count(words[:i], " ")
	if n > 20 {
		return (n - 18) * 10
	}
	return n
}

func extension(file string) string {
	if i := strings.LastIndexAny(file, "./"); i >= 0 && file[i] == '.' {
		return file[i+1:]
	}
	return ""
}

func parseNumeric(w string) value {
	n := leadingDigits(w)
	switch {
	case n == 4 && len(w) >= 10 && w[4] == '-' && w[7] == '-':
		return value{kind: date, text: w[:10]}
	case n <= 2 && len(w) == n+3 && w[n] == ':':
		return value{kind: clock, text: strings.TrimPrefix(w, "0")}
	case n < len(w)-1 && w[n] == '/' && leadingDigits(w[n+1:]) == len(w)-n-1:
		return value{kind: ratio, text: w}
	case strings.Contains(w, ":"):
		return value{}
	case strings.Count(w, ".") >= 2 || strings.HasSuffix(w, ".x"):
		return value{kind: version, text: strings.TrimSuffix(w, ".x")}
	}
	w = strings.ReplaceAll(strings.ReplaceAll(w, ",", ""), "_", "")
	suffix := strings.TrimLeft(w, "0123456789.")
	v := value{kind: number, text: w[:len(w)-len(suffix)]}
	v.amount, _ = strconv.ParseFloat(v.text, 64)
	suffix, _, _ = strings.Cut(strings.TrimPrefix(suffix, "-"), "/")
	if suffix == "k" {
		v.amount *= 1000
	} else if v.unit = parseUnit(suffix); v.unit.of == "" && !oneOf(suffix, " x st nd rd th") {
		return value{}
	}
	return v
}

func parseUnit(w string) unit {
	if len(w) > 2 {
		w = strings.TrimSuffix(w, "s")
	}
	switch w {
	case "ms", "millisecond":
		return unit{"time", 0.001}
	case "s", "sec", "second", "sekunden", "segundo", "seconde":
		return unit{"time", 1}
	case "m", "min", "minute", "minuten", "minuto":
		return unit{"time", 60}
	case "h", "hr", "hour":
		return unit{"time", 3600}
	case "d", "day":
		return unit{"time", 86400}
	case "week":
		return unit{"time", 7 * 86400}
	case "byte":
		return unit{"size", 1}
	case "kb", "kib":
		return unit{"size", 1 << 10}
	case "mb", "mib", "mi":
		return unit{"size", 1 << 20}
	case "gb", "gib", "gi":
		return unit{"size", 1 << 30}
	case "%", "percent":
		return unit{"share", 1}
	}
	return unit{}
}

func position(word, list string) int {
	i := 0
	for w := range strings.SplitSeq(list, " ") {
		if w == word {
			return i
		}
		i++
	}
	return -1
}

func month(t *token) int {
	if !t.capital() {
		return 0
	}
	return 1 + max(position(t.word, "january february march april may june july august september october november december"),
		position(t.word, "jan feb mar apr may jun jul aug sep oct nov dec"))
}

// joinValues makes one token of "30 seconds", of "times out" and of "March 3, 2026".
func joinValues(ts []token) []token {
	out := ts[:0]
	for i := 0; i < len(ts); i++ {
		t, next := ts[i], at(ts, i+1)
		day, m := t.value, 0
		if t.value.kind == number {
			m = month(next)
		} else if next.value.kind == number {
			day, m = next.value, month(&t)
		}
		switch {
		case m > 0 && day.amount <= 31:
			i++
			text := fmt.Sprintf("-%02d-%02.0f", m, day.amount)
			year := i + 1
			if at(ts, year).word == "," {
				year++
			}
			if y := at(ts, year).value; y.kind == number && len(y.text) == 4 {
				text, i = y.text+text, year
			}
			t.value, t.stems, t.class = value{kind: date, text: text}, nil, 0
		case oneOf(t.word, "time times") && next.word == "out":
			t.stems, t.class = []string{"timeout"}, measure|linking
			i++
		case t.value.kind == number && t.value.unit.of == "" && parseUnit(next.word).of != "":
			t.value.unit = parseUnit(next.word)
			i++
		}
		// In "expires after 5 minutes", no new clause begins.
		if prev := at(out, len(out)-1); prev.word == "after" && t.value.unit.of == "time" {
			prev.class = function
		}
		out = append(out, t)
	}
	return out
}

// agrees reports whether two values of one kind can mean the same. The less
// exact of the two may leave out a patch level, a year or a leading folder.
func (v value) agrees(o value) bool {
	long, short := v.text, o.text
	if len(long) < len(short) {
		long, short = short, long
	}
	switch v.kind {
	case number:
		return sameAmount(v, o)
	case version:
		return strings.HasPrefix(long+".", short+".") || strings.HasPrefix(long, short+"-")
	case path:
		return strings.Contains("/"+long+"/", "/"+short+"/")
	case url:
		return strings.HasPrefix(long+"/", short+"/")
	case date:
		return strings.HasSuffix(long, short)
	}
	return long == short
}

func sameAmount(a, b value) bool {
	near := func(x, y, within float64) bool { return math.Abs(x-y) <= within*math.Max(x, y) }
	lo, hi := min(a.amount, b.amount), max(a.amount, b.amount)
	switch {
	case a.unit == b.unit:
		// 87% is a fair rounding of 87.3%.
		return lo == hi || a.unit.of == "share" && hi-lo < 1
	case a.unit.of == "" || b.unit.of == "":
		u := max(a.unit.scale, b.unit.scale)
		return lo == hi || near(lo*u, hi, 1e-9) || near(lo*u*1000, hi, 1e-9) || near(lo*100, hi, 1e-9)
	case a.unit.of == "size":
		// A kilobyte is 1000 or 1024 bytes.
		return near(a.amount*a.unit.scale, b.amount*b.unit.scale, 0.075)
	}
	return near(a.amount*a.unit.scale, b.amount*b.unit.scale, 1e-9)
}
