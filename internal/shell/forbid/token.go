package forbid

import (
	"path"
	"strings"
	"unicode"

	"github.com/holdfast/holdfast/internal/prose"
)

// token is a phrase of a sentence.
type token struct {
	role    byte
	text    string
	command bool // a literal that may be a command
	path    bool // a literal that may be a path
	bare    bool // a command without backticks

	momentary bool // it is, or is followed by, a phrase such as "for now"
	asks      bool // it wants the person's yes: "ask me before"
	repeated  bool // a negation that reaches here from an earlier clause
}

func (t token) isProgram() bool { return t.bare && !strings.Contains(t.text, " ") }

func (t token) parts() bool {
	return strings.IndexByte(string([]byte{comma, joiner, boundary, reason, stop}), t.role) >= 0
}

// piece is a word, a mark, a Chinese or Japanese character, or a code span.
type piece struct {
	text   string
	quoted bool
}

func pieces(s string) (found []piece) {
	for i, outside := range strings.Split(s, "```") {
		if i%2 == 1 { // a block of code says nothing
			continue
		}
		for line := range strings.Lines(outside) {
			for _, w := range prose.Split(line).Open(prose.Quoted) {
				switch {
				case w.Kind == prose.Ticked:
					found = append(found, piece{strings.TrimSpace(strings.Trim(w.Raw, "`")), true})
				case strings.ContainsFunc(w.Raw, prose.IsIdeograph):
					for _, c := range w.Raw {
						found = append(found, piece{text: string(c)})
					}
				case !prose.OneOf(w.Raw, `" ' *`):
					found = append(found, piece{text: w.Raw})
				}
			}
			if strings.HasSuffix(line, "\n") {
				found = append(found, piece{text: "\n"})
			}
		}
	}
	return found
}

func tokens(s string) (found []token) {
	roles := sharedLexicon()
	last := byte(filler)
	for rest := pieces(strings.ReplaceAll(s, "’", "'")); len(rest) > 0; {
		next, n := nextToken(rest, roles)
		before := &token{role: stop}
		if len(found) > 0 {
			before = &found[len(found)-1]
		}
		if before.text == "." && prose.OneOf(next.text, afterthoughts) {
			before.role = comma
		}
		switch {
		case last == present && (next.role == unknown || isVerb(next)): // "pull request", "commit"
			next.role = present
		case next.role == moment && !before.parts():
			before.momentary, next.role = true, filler
		case next.role == moment, next.role == until:
			next.momentary = true
		case next.role == askFirst && before.role == negation: // "don't ask before ..."
			next.role = unknown
		case next.role == askFirst:
			next.role, next.asks = negation, true
		case next.role == pronoun && last == literal: // "never run X it is slow"
			found = append(found, token{role: reason})
		}
		if next.role == until {
			next.role = condition
		}
		if next.role != filler && next.role != present {
			found = append(found, next)
		}
		rest, last = rest[n:], next.role
	}
	return found
}

// nextToken reads the longest phrase at the start, and says how many pieces it has.
func nextToken(rest []piece, roles map[string]byte) (token, int) {
	if first := rest[0]; first.quoted {
		t := token{role: literal, text: first.text, path: isPath(first.text), command: isCommand(first.text)}
		if !t.path && !t.command {
			t.role = other(t.text)
		}
		return t, 1
	}
	best, length, phrase := token{role: other(rest[0].text), text: rest[0].text}, 0, ""
	for i, p := range rest[:min(len(rest), maxPhrase)] {
		if p.quoted || len(phrase)+len(p.text) > 40 {
			break
		}
		if p.text == ":" && best.role == negation { // "Never: stop running X" has two noes
			continue
		}
		phrase += strings.ToLower(p.text)
		if command := wellKnown(phrase); command != "" {
			best, length = token{role: literal, text: command, command: true}, i+1
		} else if role, ok := roles[phrase]; ok {
			best, length = token{role: role, text: phrase}, i+1
		} else if i == 0 && prose.OneOf(prose.Fold(phrase), prose.Prohibitions) {
			best, length = token{role: negation, text: phrase}, 1
		}
	}
	// Claude Code mentions a file as @path.
	switch word := strings.TrimPrefix(rest[0].text, "@"); {
	case length > 0:
		return best, length
	case prose.OneOf(rest[0].text, programs):
		words := bareCommand(rest, roles)
		return token{role: literal, text: strings.Join(words, " "), command: true, bare: true}, len(words)
	case word != "" && isPath(word) && (!strings.Contains(word, "/") || surePath(word)):
		return token{role: literal, text: word, path: true, command: strings.HasSuffix(word, ".sh") || strings.HasPrefix(word, "./")}, 1
	}
	return best, 1
}

// bareCommand gives the words of a command that has no backticks to show where it ends.
func bareCommand(rest []piece, roles map[string]byte) []string {
	words := []string{rest[0].text}
	for i := 1; i < len(rest) && !rest[i].quoted; i++ {
		word := rest[i].text
		role, known := roles[word]
		known = known && !isVerb(token{role: role}) // "make wipe"
		scripted := word == "run" && i == 1 && prose.OneOf(words[0], packagers)
		// Any word may name a task, but elsewhere only one that no sentence would have.
		task := i == 1 && prose.OneOf(words[0], taskRunners) || i == 2 && words[1] == "run"
		named := !known && word[0] < unicode.MaxASCII && unicode.IsLower(rune(word[0])) && !prose.OneOf(word, prose.Prohibitions) &&
			(strings.ContainsAny(word, "-_:") || task && !prose.OneOf(word, notTasks) && !strings.HasSuffix(word, "ly"))
		if !isFlag(word) && !prose.OneOf(word, subcommands) && !scripted && !named {
			break
		}
		words = append(words, word)
	}
	return words
}

// other gives the role of a word that is no literal, and not in the lexicon.
func other(word string) byte {
	if isFlag(word) || strings.Contains(word, "=") {
		return option
	}
	return unknown
}

// wellKnown gives the command that a phrase stands for, if any.
func wellKnown(phrase string) string {
	switch strings.ReplaceAll(phrase, "-", "") {
	case "forcepush", "forcepushing", "forcepushes", "pushforce", "pushf":
		return "git push --force"
	case "hardreset", "resethard":
		return "git reset --hard"
	}
	return ""
}

func isPath(word string) bool {
	if strings.ContainsAny(word, " ():=<>@$|\\'\"") || strings.Contains(word, "...") || strings.Trim(word, "./*~") == "" || word[0] == '-' {
		return false
	}
	if first, _, nested := strings.Cut(word, "/"); nested {
		return !prose.OneOf(path.Ext(first), ".com .org .io .net .dev") && !prose.OneOf(first, "origin upstream refs and") &&
			strings.ContainsFunc(word, unicode.IsLetter) && (first != "" || strings.Count(word, "/") > 1)
	}
	return isFileName(word)
}

func isFileName(name string) bool {
	if len(name) > 3 && name[0] == '.' && unicode.IsLower(rune(name[1])) || prose.OneOf(name, "Makefile Dockerfile Gemfile LICENSE node_modules") {
		return true
	}
	ext := path.Ext(name)
	return ext != "" && ext != name && prose.OneOf(ext[1:], extensions) &&
		!prose.OneOf(strings.ToLower(name), "node.js next.js vue.js three.js d3.js process.env import.meta.env")
}

// surePath tells src/app.js and web/ from and/or and CI/CD, where no backticks do.
func surePath(word string) bool {
	return strings.HasSuffix(word, "/") || strings.IndexAny(word, "./~") == 0 || strings.Contains(word, "*") ||
		isFileName(path.Base(word)) || prose.OneOf(word[:strings.IndexByte(word, '/')], "src internal cmd pkg lib app apps packages docs config tests db vendor")
}

func isCommand(span string) bool {
	name, _, _ := strings.Cut(span, " ")
	return name != "" && name == strings.ToLower(name) && !strings.HasSuffix(name, "/") && !strings.ContainsAny(name, ":$@*") &&
		!strings.Contains(span, "...") && Rule{Command: span}.Check() == nil
}
