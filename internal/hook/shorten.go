package hook

import "bytes"

// endKept is how much of each end of a long string stays. It is more than the longest command that can be checked.
const endKept = 256 << 10

// shorten takes the middle out of each long string of a payload, whose last string may be open. What a call
// writes can have any size, and a verdict needs only where it writes: a patch keeps the lines that name its files.
func shorten(data []byte) (short []byte) {
	for {
		start := bytes.IndexByte(data, '"') + 1
		if start == 0 {
			return append(short, data...)
		}
		end := closingQuote(data, start)
		if text := data[start:end]; len(text) > 4*endKept {
			head, tail := between(text, endKept), between(text, len(text)-endKept)
			short = append(append(append(short, data[:start+head]...), patchHeaders(text, head, tail)...), text[tail:]...)
		} else {
			short = append(short, data[:end]...)
		}
		if end == len(data) {
			return short
		}
		short, data = append(short, '"'), data[end+1:]
	}
}

// closingQuote finds the end of the string that from lies in, or gives len(data).
func closingQuote(data []byte, from int) int {
	for {
		i := bytes.IndexByte(data[from:], '"')
		if i < 0 {
			return len(data)
		}
		if from += i; !escaped(data, from) {
			return from
		}
		from++
	}
}

func escaped(data []byte, i int) bool { return (i-len(bytes.TrimRight(data[:i], `\`)))%2 == 1 }

// between goes back from an offset to one within no escape, also where the string is itself JSON.
func between(text []byte, at int) int {
	const longestEscape = len(`\u0000`)
	if i := bytes.LastIndexByte(text[at-longestEscape:at], '\\'); i >= 0 {
		run := at - longestEscape + i
		start := len(bytes.TrimRight(text[:run], `\`))
		return start + (run-start)/4*4
	}
	return at
}

// patchHeaders gives the lines that start with three stars, from just before one offset up to another.
func patchHeaders(text []byte, from, to int) (headers []byte) {
	const newline, longestLine = `\n`, 8 << 10
	for from -= longestLine; ; {
		i := bytes.Index(text[from:], []byte(`*** `))
		if from += i + 1; i < 0 || from > to+longestLine {
			return headers
		}
		before, line := text[:from-1], text[from-1:min(from+longestLine, len(text))]
		starts := bytes.HasSuffix(before, []byte(newline)) && escaped(before, len(before)-1)
		for j := 0; starts && j < len(line)-1; j++ {
			if line[j] != '\\' {
				continue
			}
			if j++; line[j] == 'n' {
				headers, starts = append(append(headers, newline...), line[:j+1]...), false
			}
		}
	}
}
