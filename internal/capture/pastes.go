package capture

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A line is a trimmed line of the prompt that is not blank.
type line struct {
	Span
	indent     int
	afterBlank bool
	afterBlock bool // a tagged or fenced block stands before it
	leads      bool // it is a lead-in, with or without a colon
	inline     bool // it is an item that was typed on the line of its lead-in
	pasted     bool
	doubted    bool // may be a quotation, so it is history and never held
}

// setPastesAside records the pastes that have no marker, and returns the lines that the user typed.
func (r *reader) setPastesAside(regions []Span) (typed []line) {
	for _, region := range regions {
		lines := splitLines(r.prompt, region)
		markMachineLines(r.prompt, lines)
		r.markQuotations(lines)
		for i, l := range lines {
			switch {
			case !l.pasted:
				l.afterBlock = i == 0 || lines[i-1].pasted
				typed = append(typed, l)
			case i > 0 && lines[i-1].pasted:
				r.Pasted[len(r.Pasted)-1].End = l.End
			default:
				r.Pasted = append(r.Pasted, l.Span)
			}
		}
	}
	slices.SortFunc(r.Pasted, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	return typed
}

func splitLines(p string, region Span) (lines []line) {
	at, blank := region.Start, false
	for raw := range strings.Lines(region.in(p)) {
		body := strings.TrimLeftFunc(raw, isBlank)
		start := at + len(raw) - len(body)
		if body != "" {
			span := Span{start, start + len(strings.TrimRightFunc(body, isBlank))}
			lines = append(lines, line{Span: span, indent: Indent(raw), afterBlank: blank})
		}
		at, blank = at+len(raw), body == ""
	}
	return lines
}

func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' }

// markMachineLines marks code, logs, traces and diffs.
func markMachineLines(p string, lines []line) {
	inDiff := false
	for i := range lines {
		l, text := &lines[i], lines[i].in(p)
		follows := i > 0 && lines[i-1].pasted && !l.afterBlank
		inDiff = hasAnyPrefix(text, "@@ ", "diff --git", "+++ ") ||
			inDiff && !l.afterBlank && (text[0] == '+' || text[0] == '-' || p[l.Start-1] != '\n')
		l.pasted = inDiff || isMachineText(text) || follows && (l.indent > 1 && markerEnd(text) == 0 || isComment(text))
		if l.pasted && text[0] == '<' && !strings.ContainsAny(text, " /") && i+1 < len(lines) && markerEnd(lines[i+1].in(p)) > 0 {
			l.pasted = senseOf(Block{Text: text}).bearing != reverses // <avoid> is a lead-in
		}
	}
	// People also paste a message and type on in the same line.
	if len(lines) == 1 {
		text := lines[0].in(p)
		typedOn := text[0] != '>' && isProse(text) && hasAnyOf(text, ". ", "?", " -- ", " - ")
		lines[0].pasted = lines[0].pasted && !typedOn
	}
	// A comment belongs to the code below it, and a scrap between two machine lines to both.
	for i := len(lines) - 2; i >= 0; i-- {
		if text := lines[i].in(p); lines[i+1].pasted && !lines[i+1].afterBlank && !lines[i].pasted {
			between := i > 0 && lines[i-1].pasted && !lines[i].afterBlank
			lines[i].pasted = isComment(text) || between && (text[0] < 'a' || !isProse(text)) && !strings.HasSuffix(text, ":")
		}
	}
}

func isComment(text string) bool { return hasAnyPrefix(text, "# ", "-- ", "* ", "*/", "| ", "= ") }

// isMachineText needs a shape that people do not type in a sentence.
func isMachineText(text string) bool {
	if hasAnyPrefix(text, ">", "$ ", "//", "/*", "#!", "#include", "Traceback (", "File \"", "Caused by:", "npm ERR!",
		"npm WARN", "npm error", "npm warn", "--- FAIL", "--- PASS", "--- a/", "=== RUN", "FAIL ", "FAIL\t", "FAILED ", "PASS ",
		"ok  ", "E   ", "panic: ", "fatal: ", "remote: ", "hint: ", "error: ", "error[", "error TS", "Error: ",
		"warning: ", "Uncaught ", "Exception in ", "Segmentation fault", "✕", "●", "⎿") {
		return true
	}
	first, rest, _ := strings.Cut(text, " ")
	label := strings.HasSuffix(first, ":")
	switch {
	case label && (strings.HasSuffix(first, "Error:") || strings.HasSuffix(first, "Exception:")),
		label && len(first) > len("Warning:") && strings.HasSuffix(first, "Warning:"),
		label && strings.Count(first, ":") > 1 && strings.ContainsAny(first, "0123456789"), // file:line:
		listed("ERROR FATAL WARN INFO DEBUG", strings.TrimSuffix(first, ":")) && (label || strings.HasPrefix(rest, " ") || !isProse(rest)),
		isLogLine(first, rest):
		return true
	case listed("SELECT FROM WHERE JOIN GROUP ORDER INSERT UPDATE CREATE ALTER", first) &&
		strings.ToUpper(rest) != rest && strings.ContainsAny(rest, "_*=(;") && !isProse(rest), strings.HasPrefix(text, "SELECT ") && strings.Contains(rest, " FROM "):
		return true
	case isProse(text):
		return false
	case first == "at":
		return strings.ContainsAny(rest, "(/") && strings.Contains(rest, ":")
	}
	last := text[len(text)-1]
	return strings.IndexByte("{}[(", last) >= 0 && !strings.HasSuffix(text, ":(") ||
		last == ';' && strings.ContainsAny(text, "=()") ||
		text[0] == '<' && last == '>' || text[0] == '"' && strings.HasSuffix(first, `":`) ||
		strings.HasPrefix(rest, "= ") && strings.ContainsAny(rest, "([\"'") || strings.HasPrefix(rest, ":= ") ||
		listed("def func fn function class const let var import package return SELECT", first) && strings.ContainsAny(rest, "(=\"'*") ||
		rest == "" && strings.Contains(text, "(") && last == ')' && text[0] != '('
}

// isLogLine looks for a time of day or a level among the first fields.
func isLogLine(first, rest string) bool {
	second, rest, _ := strings.Cut(rest, " ")
	third, _, _ := strings.Cut(rest, " ")
	clock := func(s string) bool {
		return strings.Count(s, ":") >= 2 && strings.IndexFunc(strings.TrimPrefix(s, "["), isDigit) == 0
	}
	level := func(s string) bool {
		return listed("ERROR WARN WARNING INFO DEBUG FATAL TRACE error warn info debug", strings.Trim(s, "[]:"))
	}
	dated := strings.IndexFunc(strings.TrimPrefix(first, "["), isDigit) == 0
	month := listed("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", first)
	return clock(first) || dated && clock(second) || month && clock(third) ||
		first[0] == '[' && level(first) || dated && strings.ToUpper(second) == second && level(second) ||
		hasAnyPrefix(first, "level=", "time=", "ts=")
}

// isProse reports whether a line has a run of ordinary words, or opens like a rule.
func isProse(text string) bool {
	text = text[markerEnd(text):]
	first, _, _ := strings.Cut(text, " ")
	if listed("never always don't dont no only use avoid prefer please keep rule", strings.ToLower(first)) ||
		strings.IndexFunc(first, isIdeograph) >= 0 && !strings.ContainsAny(first, "\"'=") {
		return true
	}
	run, quoted := 0, false
	for field := range strings.FieldsSeq(text) {
		if strings.Count(field, `"`)%2 == 1 {
			quoted = !quoted
		}
		if field == "//" || field == "#" || field == "--" {
			break
		}
		run++
		if quoted || strings.TrimFunc(strings.TrimRight(field, ",."), func(c rune) bool { return unicode.IsLetter(c) || c == '\'' }) != "" {
			run = 0
		}
		if run == 4 {
			return true
		}
	}
	return false
}

// markQuotations marks lines that stand in quotation marks, and the paragraph
// that follows a lead-in such as "the ticket says:".
func (r *reader) markQuotations(lines []line) {
	for i := 0; i < len(lines); i++ {
		if lines[i].pasted {
			continue
		}
		first, last, sure := i, -1, true
		if i == 0 || !endsInColon(lines[i-1].in(r.prompt)) {
			last = r.quotationEnd(lines, i)
		}
		if last < 0 && endsInColon(lines[i].in(r.prompt)) && i+1 < len(lines) && !lines[i+1].pasted {
			var likely bool
			if likely, sure = r.introducesQuotation(lines[i].Span); !likely {
				continue
			}
			first = i + 1
			if last = r.quotationEnd(lines, first); last >= 0 {
				sure = true
			} else {
				last = r.paragraphEnd(lines, first)
			}
		}
		for ; first <= last; first++ {
			lines[first].pasted, lines[first].doubted, i = lines[first].pasted || sure, !sure, first
		}
	}
}

// quotationEnd returns the line that closes a quotation opened by lines[i], or -1.
func (r *reader) quotationEnd(lines []line, i int) int {
	const maxLines = 40
	for _, marks := range [...][2]string{{`"""`, `"""`}, {`"`, `"`}, {"“", "”"}, {"«", "»"}, {"„", "“"}, {"「", "」"}, {"---", "---"}} {
		text, opens := strings.CutPrefix(lines[i].in(r.prompt), marks[0])
		if !opens || marks[0] == "---" && (i == 0 || !endsInColon(lines[i-1].in(r.prompt))) {
			continue
		}
		for j := i; j < min(len(lines), i+maxLines); j++ {
			if j > i {
				text = lines[j].in(r.prompt)
			}
			if _, after, closes := strings.Cut(text, marks[1]); closes {
				if strings.Trim(after, ".-") != "" {
					return -1
				}
				return j
			}
		}
	}
	return -1
}

// paragraphEnd returns the last line of the quoted paragraph at lines[i]. People
// type their own words straight below a paste, so a change of style ends it.
func (r *reader) paragraphEnd(lines []line, i int) int {
	opening := lines[i].in(r.prompt)
	for ; i+1 < len(lines) && !lines[i+1].afterBlank; i++ {
		next := lines[i+1].in(r.prompt)
		bulleted := markerEnd(next) > 0
		if markerEnd(opening) > 0 && !bulleted || i+2 == len(lines) && !bulleted && lines[i+1].indent <= 1 {
			break
		}
	}
	return i
}

func (r *reader) introducesQuotation(l Span) (likely, sure bool) {
	sentences := r.sentences(l)
	if len(sentences) == 0 {
		return false, false
	}
	clauses := sentences[len(sentences)-1].clauses
	last := clauses[len(clauses)-1]
	likely = last.has(reports|artefact) && !last.has(ruleList|lasting|forbids|notes|directs|corrects) && last.word(0) != "do" &&
		(last.word(0) != "you" || !last.has(obliges))
	return likely, last.has(reports) && !last.has(speaker|orders) || last.has(artefact) && last.has(trouble)
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}
