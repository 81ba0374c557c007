package shell

import (
	"slices"
	"strings"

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

// has reports whether any argument is in a list of words.
func has(args []string, list string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return prose.OneOf(arg, list) })
}

// skipOptions drops leading options; those in valued take the next argument.
func skipOptions(args []string, valued string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		switch {
		case args[0] == "--":
			return args[1:]
		case prose.OneOf(args[0], valued) && len(args) > 1:
			args = args[2:]
		default:
			args = args[1:]
		}
	}
	return args
}

// operand returns the first argument that is no option, and those after it.
func operand(args []string, valued string) (first string, rest []string) {
	if args = skipOptions(args, valued); len(args) == 0 {
		return "", nil
	}
	return args[0], args[1:]
}

// operands returns all arguments that are neither options nor assignments.
func operands(args []string, valued string) []string {
	var found []string
	for len(args) > 0 {
		var arg string
		if arg, args = operand(args, valued); arg != "" && !strings.Contains(arg, "=") {
			found = append(found, arg)
		}
	}
	return found
}

// optionValue returns what was given for one of the named options.
func optionValue(args []string, names string) string {
	for i, arg := range args {
		if name, value, joined := strings.Cut(arg, "="); prose.OneOf(name, names) {
			if !joined && i+1 < len(args) {
				return args[i+1]
			}
			return value
		}
	}
	return ""
}
