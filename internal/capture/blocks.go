package capture

import "strings"

const pasteTag = "pasted_content"

// setBlocksAside records the tagged and fenced blocks, and returns the spans between them.
func (r *reader) setBlocksAside() (between []Span) {
	p := r.prompt
	from := commandEnd(p)
	r.Substantive = from > 0 && strings.TrimSpace(p[from:]) != ""
	for at := from; at < len(p); {
		next := strings.IndexAny(p[at:], "<`~")
		if next < 0 {
			break
		}
		at += next
		block := Span{Start: at}
		switch name := tagAt(p, at); {
		case name != "":
			block.End = elementEnd(p, at, name)
			if name == pasteTag {
				r.Pasted = append(r.Pasted, block)
			} else {
				r.Foreign = append(r.Foreign, block)
			}
		case opensFence(p, at):
			block.End = fenceEnd(p, at)
			r.Pasted = append(r.Pasted, block)
		default:
			at++
			continue
		}
		between = append(between, Span{from, at})
		from, at = block.End, block.End
	}
	return append(between, Span{from, len(p)})
}

// commandEnd returns where the arguments of a slash command start, or 0.
func commandEnd(p string) int {
	name, found := strings.CutPrefix(strings.TrimLeft(p, " \t\r\n"), "/")
	if !found {
		return 0
	}
	args := strings.TrimLeftFunc(name, func(c rune) bool { return isNameRune(c) || c == ':' })
	if len(args) == len(name) || args != "" && !isBlank(rune(args[0])) ||
		listed("tmp etc usr var opt home srv mnt bin api src app lib", name[:len(name)-len(args)]) {
		return 0
	}
	return len(p) - len(args)
}

// tagAt returns the name of the host's tag that opens at p[at], or "".
func tagAt(p string, at int) string {
	if p[at] != '<' || at > 0 && p[at-1] == '`' {
		return ""
	}
	rest := strings.TrimLeftFunc(p[at+1:], isNameRune)
	if rest != "" && !strings.ContainsAny(rest[:1], "> \t\r\n/") {
		return ""
	}
	name := p[at+1 : len(p)-len(rest)]
	switch name {
	case pasteTag, "task-notification", "system-reminder", "system_reminder", "hook_context", "session_context",
		"environment_context", "user_instructions", "user-prompt-submit-hook", "turn_aborted", "user_shell_command",
		"subagent_notification", "teammate-message", "persisted-output", "tool_use_error", "state_snapshot", "INSTRUCTIONS":
		return name
	case "summary": // also an HTML element that people talk about
		if startsLine(p, at) {
			return name
		}
	}
	for prefix := range strings.FieldsSeq("command- local-command- bash- ide_") {
		if strings.HasPrefix(name, prefix) && !isPlaceholder(p, at, name) {
			return name
		}
	}
	return ""
}

// isPlaceholder tells "run tool <command-name> first" from a tag, whose content follows at once.
func isPlaceholder(p string, at int, name string) bool {
	return strings.HasPrefix(name, "command-") && !startsLine(p, at) && strings.HasPrefix(p[at+1+len(name):], "> ")
}

// elementEnd returns the end of the element that opens at p[at]. An unclosed one runs to the end.
func elementEnd(p string, at int, name string) int {
	for depth := 0; ; {
		next := strings.Index(p[at:], name)
		if next < 0 {
			return len(p)
		}
		before := p[:at+next]
		at += next + len(name)
		closes := strings.HasSuffix(before, "</")
		switch {
		case closes:
			depth--
		case strings.HasSuffix(before, "<"):
			depth++
		default:
			continue
		}
		if depth == 0 {
			if end := strings.IndexByte(p[at:], '>'); end >= 0 {
				return at + end + 1
			}
			return len(p)
		}
	}
}

func opensFence(p string, at int) bool {
	if strings.HasPrefix(p[at:], "~~~") {
		return startsLine(p, at)
	}
	if !strings.HasPrefix(p[at:], "```") || at > 0 && p[at-1] == '`' {
		return false
	}
	// In mid-line, "``` " is somebody talking about fences.
	return startsLine(p, at) || !strings.HasPrefix(strings.TrimLeft(p[at:], "`"), " ")
}

// fenceEnd returns the end of the fenced block at p[at]. An unclosed one ends
// with its paragraph, so that a slip does not swallow the words after it.
func fenceEnd(p string, at int) int {
	body := len(p) - len(strings.TrimLeft(p[at:], p[at:at+1]))
	if end := strings.Index(p[body:], p[at:body]); end >= 0 {
		return len(p) - len(strings.TrimLeft(p[body+end:], p[at:at+1]))
	}
	for line := range strings.Lines(p[at:]) {
		if strings.TrimSpace(line) == "" {
			break
		}
		at += len(line)
	}
	return at
}

func startsLine(p string, at int) bool {
	before := strings.TrimRight(p[:at], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

func isNameRune(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '-' || c == '_'
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }
