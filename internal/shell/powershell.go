package shell

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// FromPowerShell rewrites a line of PowerShell as one for [Commands] that runs the same programs on the same files.
// Blocks and brackets become commands in a row, so it does not tell how the line ends.
func FromPowerShell(line string) string {
	t := translator{rest: line}
	for t.rest != "" {
		t.next()
	}
	t.end("\n")
	return t.out.String()
}

// translator takes one token at a time off the line.
type translator struct {
	rest  string
	out   strings.Builder
	words []psWord // of the command so far
	files string   // its redirections
	sign  string   // a redirection that waits for its file
	joins string   // what stands between it and the command before
	calls bool     // it follows & or a dot
}

type psWord struct {
	value  string
	sh     string // as a POSIX shell would take it
	quoted bool
	listed bool // a comma joins it to the next
}

func (t *translator) take(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) next() {
	switch {
	case t.take(" "), t.take("\t"), t.take("\r"), t.take("`\n"), t.take("`\r\n"), t.take("2>&1"), t.take("*>&1"):
	case t.take("<#"):
		_, t.rest, _ = strings.Cut(t.rest, "#>")
	case t.take("#"):
		_, t.rest, _ = strings.Cut(t.rest, "\n")
		t.end("\n")
	case t.take("&&"), t.take("||"), t.take("$("), t.take("@("), t.take("@{"):
		t.end("\n")
	case t.take("|"):
		t.end(" | ")
	case t.take("&"), len(t.words) == 0 && t.take(". "):
		t.end("\n")
		t.calls = true
	case t.take(","):
		if len(t.words) > 0 {
			t.words[len(t.words)-1].listed = true
		}
	case t.take(">"), t.take("1>"), t.take("2>"), t.take("*>"):
		t.sign = " > "
	case strings.IndexByte(";\n(){}", t.rest[0]) >= 0:
		t.rest = t.rest[1:]
		t.end("\n")
	case t.sign != "":
		t.files, t.sign = t.files+t.sign+t.word().sh, ""
	default:
		t.words = append(t.words, t.word())
	}
}

// word reads up to a space or an operator. The backtick escapes, and a backslash is only itself.
func (t *translator) word() psWord {
	for _, mark := range [...]string{"'", `"`} {
		if t.take("@" + mark) {
			text, rest, _ := strings.Cut(t.rest, "\n"+mark+"@")
			t.rest = rest
			return psWord{value: text, sh: quote(text), quoted: true}
		}
	}
	var value, sh strings.Builder
	var inside byte // the open quote
	quoted := strings.IndexAny(t.rest, `'"`) == 0
	for t.rest != "" && (inside != 0 || strings.IndexByte(" \t\r\n;|&(){},>", t.rest[0]) < 0) {
		c := t.rest[0]
		t.rest = t.rest[1:]
		switch {
		case inside == 0 && (c == '\'' || c == '"'):
			inside = c
			sh.WriteString("''") // it may be empty
			continue
		case inside != 0 && c == inside && !t.take(string(c)):
			inside = 0
			continue
		case c == '`' && inside != '\'' && t.rest != "":
			c, t.rest = t.rest[0], t.rest[1:]
		case c == '$' && inside != '\'':
			if name := t.variable(); name != "" {
				value.WriteString("$" + name)
				sh.WriteString(`"${` + name + `}"`)
				continue
			}
		}
		value.WriteByte(c)
		switch {
		case c == '\\':
			sh.WriteByte('/')
		case c == '\n':
			sh.WriteString("'\n'")
		case c < 0x80 && needsQuotes(rune(c)) && c != '*' && c != '?':
			sh.Write([]byte{'\\', c})
		default:
			sh.WriteByte(c)
		}
	}
	return psWord{value: value.String(), sh: cmp.Or(sh.String(), "''"), quoted: quoted}
}

// variable reads a name after its dollar sign, and gives it as a POSIX shell has it.
func (t *translator) variable() string {
	braced := t.take("{")
	if len(t.rest) > 4 && strings.EqualFold(t.rest[:4], "env:") {
		t.rest = t.rest[4:]
	}
	rest := strings.TrimLeft(t.rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	name := strings.ToUpper(t.rest[:len(t.rest)-len(rest)])
	if t.rest = rest; braced {
		t.take("}")
	}
	if name == "USERPROFILE" {
		return "HOME"
	}
	return name
}

// end writes the command so far.
func (t *translator) end(joins string) {
	if command := t.command(t.words) + t.files; command != "" {
		t.out.WriteString(t.joins + command)
		t.joins = joins
	} else if joins == " | " && t.joins != "" { // after a bracket
		t.joins = joins
	}
	t.words, t.files, t.sign, t.calls = nil, "", "", false
}

func (t *translator) command(words []psWord) string {
	if len(words) == 0 {
		return ""
	}
	first := words[0]
	switch isValue := !t.calls && (first.quoted || strings.HasPrefix(first.value, "$")); {
	case isValue && len(words) > 2 && words[1].value == "=":
		for len(words) > 2 && words[1].value == "=" {
			first, words = words[0], words[2:]
		}
		if name := strings.TrimPrefix(first.value, "$"); len(words) == 1 && words[0].quoted && quote(name) == name {
			return name + "=" + words[0].sh
		}
		return t.command(words)
	case isValue:
		return "echo " + spelled(words)
	case prose.OneOf(strings.ToLower(first.value), "if elseif else for foreach while do until switch function try catch finally"):
		return ""
	}
	// The cmdlet stays beside its likeness, for a rule that names it.
	asTyped, like := "''"+spelled(words), likeness(program(first.value), words[1:], t.joins == " | ")
	if like == "" {
		return asTyped
	}
	if prose.OneOf(program(first.value), "rm rmdir mv cp cat ls cd pushd popd tee mkdir echo") {
		return like
	}
	return "{ " + asTyped + "; " + like + "; }"
}

func spelled(words []psWord) string {
	parts := make([]string, len(words))
	for i, w := range words {
		parts[i] = w.sh
	}
	return strings.Join(parts, " ")
}
