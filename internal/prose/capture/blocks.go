package capture

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// A source is where a line came from.
type source int

const (
	typed    source = iota
	client          // a wrapper
	enclosed        // a paste in tags or a fence
	machine         // a paste by its shape
	document        // a long paste of prose, whose end is a guess
)

// A line is a trimmed line of the prompt that is not blank, or a whole tagged or fenced block.
type line struct {
	Span
	text       string
	source     source
	indent     int
	afterBlank bool
}

func (l line) pasted() bool { return l.source > client }

// clientTags are the elements in which known clients add text of their own.
const clientTags = `task-notification system-reminder system_reminder system_instruction system-instruction hook_context session_context
	environment_context user_instructions user-prompt-submit-hook turn_aborted user_shell_command subagent_notification
	teammate-message agent-message cross-session-message persisted-output tool_use_error state_snapshot INSTRUCTIONS
	command-name command-message command-args command-contents local-command-stdout local-command-stderr local-command-caveat
	bash-input bash-stdout bash-stderr`

func splitLines(p string) (lines []line) {
	ends := elementEnds(p)
	from := commandEnd(p)
	for at := from; at < len(p); at++ {
		end, source := blockAt(p, at, ends)
		if end > at {
			lines = append(appendLines(lines, p, Span{Start: from, End: at}), line{Span: Span{Start: at, End: end}, text: p[at:end], source: source})
			from, at = end, end-1
		}
	}
	return appendLines(lines, p, Span{Start: from, End: len(p)})
}

func appendLines(lines []line, p string, region Span) []line {
	at, blank := region.Start, false
	for raw := range strings.Lines(region.In(p)) {
		start := at + len(raw) - len(strings.TrimLeftFunc(raw, prose.IsBlank))
		text := strings.TrimFunc(raw, prose.IsBlank)
		if text != "" {
			lines = append(lines, line{Span: Span{Start: start, End: start + len(text)}, text: text, indent: Indent(raw), afterBlank: blank})
		}
		at, blank = at+len(raw), text == "" && (at == 0 || p[at-1] == '\n')
	}
	return lines
}

// blockAt returns the end of the wrapper or marked paste that opens at p[at], or 0.
func blockAt(p string, at int, elementEnds map[int]int) (int, source) {
	switch {
	case p[at] == '<' && isClientTag(tagName(p[at+1:])):
		return elementEnds[at], client
	case p[at] == '<':
		return elementEnds[at], enclosed
	case (p[at] == '`' || p[at] == '~') && opensFence(p, at):
		return fenceEnd(p, at), enclosed
	case at == 0 || p[at-1] == '\n':
		opensPrompt := at == 0 || at < 200 && strings.TrimSpace(p[:at]) == ""
		if length, from := codexWrapper(p[at:], opensPrompt); length > 0 {
			return at + length, from
		}
		if length := untaggedWrapper(p[at:], opensPrompt); length > 0 {
			return at + length, client
		}
	}
	return 0, typed
}

// codexWrapper returns the length of what Codex puts before the request, or 0. A section
// that we do not know is a paste, since it may hold the person's comments.
func codexWrapper(text string, opensPrompt bool) (int, source) {
	const request = "\n## My request for Codex:"
	if !opensPrompt || !strings.HasPrefix(text, "# ") || !strings.Contains(text, request) {
		return 0, typed
	}
	length := strings.LastIndex(text, request) + len(request) // as Codex does, since a selection may have those words too
	if prose.HasAnyPrefix(text, "# Context from my IDE setup:", "# Files mentioned by the user:") {
		return length, client
	}
	return length, enclosed
}

// untaggedWrapper returns the length of the client's text that a line starts, or 0.
func untaggedWrapper(text string, opensPrompt bool) int {
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case opensPrompt && endsInColon(first) && prose.HasAnyPrefix(text, "Another Claude session sent a message", "A peer session sent a message"),
		opensPrompt && strings.HasPrefix(text, "This session is being continued from a previous conversation that ran out of context."):
		return len(text)
	case strings.HasPrefix(text, "[Request interrupted by user"):
		return strings.IndexByte(text[:min(len(text), 50)], ']') + 1
	case prose.HasAnyPrefix(text, "[holdfast cut the middle of this text", "If you need specific details from before exiting plan mode (",
		"If this plan can be broken down into multiple independent tasks, consider using the TeamCreate tool",
		"Read the output file to retrieve the result: ", "Full transcript available at: "):
		return len(first)
	}
	return 0
}

func isClientTag(name string) bool {
	return prose.OneOf(name, clientTags) || strings.HasPrefix(name, "ide_")
}

// tagName returns the name of the tag whose "<" or "</" stands before text, or "".
func tagName(text string) string {
	rest := strings.TrimLeftFunc(text, func(c rune) bool { return isNameRune(c) || c == ':' || c == '.' })
	if rest == "" || !strings.ContainsAny(rest[:1], "> \t\r\n") {
		return ""
	}
	return text[:len(text)-len(rest)]
}

// elementEnds maps the start of each closed element to its end. A tag that is only mentioned opens none.
func elementEnds(p string) map[int]int {
	ends, open := map[int]int{}, map[string][]int{}
	for at := range len(p) {
		if p[at] != '<' || at > 0 && p[at-1] == '`' && !strings.HasPrefix(p[at:], "</") {
			continue
		}
		rest, closes := strings.CutPrefix(p[at+1:], "/")
		name := tagName(rest)
		rest = rest[len(name):]
		switch starts := open[name]; {
		case name == "":
		case !closes:
			// In mid-line, a wrapper's content follows at once, and a sentence goes on after a space.
			known := isClientTag(name) || name == "pasted_content"
			if startsLine(p, at) || known && (p[at-1] == '>' || !prose.HasAnyPrefix(rest, "> ", ">,", ">.", ">…")) {
				open[name] = append(starts, at)
			}
		case len(starts) > 0 && (p[at-1] != '`' || !strings.HasPrefix(rest, ">`")):
			if end := strings.IndexByte(rest[:min(len(rest), 100)], '>'); end >= 0 {
				ends[starts[len(starts)-1]], open[name] = len(p)-len(rest)+end+1, starts[:len(starts)-1]
			}
		}
	}
	return ends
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

// commandEnd returns where the arguments of a slash command start, or 0.
func commandEnd(p string) int {
	name, found := strings.CutPrefix(strings.TrimLeft(p, " \t\r\n"), "/")
	if !found {
		return 0
	}
	args := strings.TrimLeftFunc(name, func(c rune) bool { return isNameRune(c) || c == ':' })
	if len(args) == len(name) || args != "" && !prose.IsBlank(rune(args[0])) ||
		prose.OneOf(name[:len(name)-len(args)], "tmp etc usr var opt home srv mnt bin api src app lib") {
		return 0
	}
	return len(p) - len(args)
}

func isNameRune(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-' || c == '_'
}
