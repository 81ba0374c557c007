package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// isDrawn finds the frames and trees of a terminal.
func isDrawn(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return '─' <= first && first <= '▟'
}

func isComment(text string) bool { return hasAnyPrefix(text, "# ", "-- ", "* ", "*/", "| ", "= ") }

// isMachineText needs a shape that people do not type in a sentence.
func isMachineText(text string) bool {
	if hasAnyPrefix(text, ">", "$ ", "//", "/*", "#!", "#include", "Traceback (", "File \"", "Caused by:", "npm ERR!",
		"npm WARN", "npm error", "npm warn", "--- FAIL", "--- PASS", "--- a/", "=== RUN", "FAIL ", "FAIL\t", "FAILED ", "PASS ",
		"ok  ", "E   ", "panic: ", "fatal: ", "remote: ", "hint: ", "error: ", "error[", "error TS", "Error: ",
		"warning: ", "Uncaught ", "Exception in ", "Segmentation fault", "=== ", "✕", "●", "⏺", "❯", "⎿", "◇", "◆", "✓", "✔") || isDrawn(text) {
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
