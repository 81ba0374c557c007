package shell

import (
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"github.com/holdfast/holdfast/internal/prose"
)

// maxText bounds text that is copied at each step, to keep a walk linear.
const maxText = 1024

// word is one argument of a command.
type word struct {
	value string // without quotes; an expansion stays as it was written
	typed string // as written, if the shell would expand it
}

func readWord(src string, w *syntax.Word) word {
	var value strings.Builder
	expands := false
	var read func(parts []syntax.WordPart, quoted bool)
	read = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				windows := !quoted && isWindowsPath(part.Value)
				expands = expands || windows || !quoted && strings.ContainsAny(part.Value, "*?[{~")
				if windows {
					value.WriteString(part.Value)
				} else {
					value.WriteString(unescape(part.Value, quoted))
				}
			case *syntax.SglQuoted:
				expands = expands || part.Dollar
				value.WriteString(part.Value)
			case *syntax.DblQuoted:
				read(part.Parts, true)
			default:
				expands = true
				value.WriteString(prose.Head(source(src, part), maxText))
			}
		}
	}
	read(w.Parts, false)
	if expands {
		return word{value: value.String(), typed: source(src, w)}
	}
	return word{value: value.String()}
}

// isWindowsPath spots `.\gradlew` and `C:\go`, whose backslashes escape nothing.
func isWindowsPath(s string) bool {
	return strings.HasPrefix(s, `.\`) || strings.HasPrefix(s, `.venv\`) || len(s) > 2 && s[1:3] == `:\`
}

func unescape(s string, quoted bool) string {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (!quoted || strings.IndexByte("$`\"\\", s[i+1]) >= 0) {
			i++
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

func source(src string, n syntax.Node) string {
	end := min(n.End().Offset(), uint(len(src)))
	return src[min(n.Pos().Offset(), end):end]
}

func values(words []word) []string {
	args := make([]string, len(words))
	for i, w := range words {
		args[i] = w.value
	}
	return args
}

// spell writes a command so that differences of quoting alone disappear.
func spell(words []word) string {
	parts := make([]string, len(words))
	for i, w := range words {
		parts[i] = w.typed
		if w.typed == "" {
			parts[i] = quote(w.value)
		}
	}
	return strings.Join(parts, " ")
}

// program gives a command's name without its folder or a Windows ending.
func program(arg string) string {
	name := strings.ToLower(arg[strings.LastIndexAny(arg, `/\`)+1:])
	for _, ext := range [...]string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ext)
	}
	return name
}

// Join quotes an argv so that a POSIX shell reads it back.
func Join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg)
		// In first place a shell would see an assignment or its own grammar.
		if i == 0 && quoted[i] == arg && (strings.Contains(arg, "=") || syntax.IsKeyword(arg)) {
			quoted[i] = "'" + arg + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func quote(arg string) string {
	if arg != "" && !strings.ContainsFunc(arg, needsQuotes) {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=@%:,./", r)
}
