package capture

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/prose"
)

// isDrawn finds the frames and trees of a terminal.
func isDrawn(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return '─' <= first && first <= '▟'
}

func isComment(text string) bool {
	return prose.HasAnyPrefix(text, "# ", "-- ", "* ", "*/", "| ", "= ")
}

// isMachineText needs a shape that people do not type in a sentence.
func isMachineText(text string) bool {
	if prose.HasAnyPrefix(text, ">", "$ ", "//", "/*", "#!", "#include", "Traceback (", "File \"", "Caused by:", "npm ERR!",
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
		prose.OneOf(strings.TrimSuffix(first, ":"), "ERROR FATAL WARN INFO DEBUG") && (label || strings.HasPrefix(rest, " ") || !isProse(rest)),
		isLogLine(first, rest):
		return true
	case prose.OneOf(first, "SELECT FROM WHERE JOIN GROUP ORDER INSERT UPDATE CREATE ALTER") &&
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
		prose.OneOf(first, "def func fn function class const let var import package return SELECT") && strings.ContainsAny(rest, "(=\"'*") ||
		rest == "" && strings.Contains(text, "(") && last == ')' && text[0] != '('
}

// isLogLine looks for a time of day or a level among the first fields.
func isLogLine(first, rest string) bool {
	second, rest, _ := strings.Cut(rest, " ")
	third, _, _ := strings.Cut(rest, " ")
	clock := func(s string) bool {
		return strings.Count(s, ":") >= 2 && prose.Digits(strings.TrimPrefix(s, "[")) > 0
	}
	level := func(s string) bool {
		return prose.OneOf(strings.Trim(s, "[]:"), "ERROR WARN WARNING INFO DEBUG FATAL TRACE error warn info debug")
	}
	dated := prose.Digits(strings.TrimPrefix(first, "[")) > 0
	month := prose.OneOf(first, "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
	return clock(first) || dated && clock(second) || month && clock(third) ||
		first[0] == '[' && level(first) || dated && strings.ToUpper(second) == second && level(second) ||
		prose.HasAnyPrefix(first, "level=", "time=", "ts=")
}

// isProse reports whether a line has a run of ordinary words, or opens like a rule.
func isProse(text string) bool {
	text = text[markerEnd(text):]
	first, _, _ := strings.Cut(text, " ")
	if prose.OneOf(strings.ToLower(first), "never always don't dont no only use avoid prefer please keep rule") ||
		strings.IndexFunc(first, prose.IsIdeograph) >= 0 && !strings.ContainsAny(first, "\"'=") {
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
