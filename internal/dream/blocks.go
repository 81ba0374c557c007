package dream

import (
	"strings"

	"github.com/holdfast/holdfast/internal/passage"
)

// block is a paragraph, a list item or a piece of code, on one line.
type block struct {
	text   string
	lead   string // of its list, such as "Never run:", without which an item says nothing
	nested bool
	code   bool
}

func unbulleted(line string) (rest string, bulleted bool) {
	line = strings.TrimSpace(line)
	marker, rest, _ := strings.Cut(line, " ")
	numbered := len(marker) > 1 && strings.Trim(marker, "0123456789") == "." && marker[0] != '.'
	if marker == "-" || marker == "*" || marker == "+" || numbered {
		return strings.TrimSpace(rest), true
	}
	return line, false
}

// blocks splits Markdown, and leaves out its headings.
func blocks(markdown string) (all []block) {
	var lead string
	var open, fenced, explaining bool // open: the next plain line goes on with the last block
	for line := range strings.Lines(markdown) {
		words, bulleted := unbulleted(line)
		heading, level := passage.Heading(line)
		last := len(all) - 1
		switch {
		case passage.Fence(line):
			fenced, open = !fenced, false
		case fenced && strings.TrimSpace(line) == "":
		case fenced && open:
			all[last].text += "; " + strings.TrimSpace(line)
		case fenced:
			all, open = append(all, block{text: strings.TrimSpace(line), code: true}), true
		case level > 0:
			lead, open, explaining = "", false, explains(strings.TrimSpace(heading)+":")
		case strings.Trim(words, "-=*_|: ") == "":
			open = false
		case bulleted:
			nested := explaining || strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
			if last >= 0 && lead == "" && !nested && strings.HasSuffix(all[last].text, ":") && len(all[last].text) < 80 {
				lead, all = all[last].text, all[:last]
			}
			all, open = append(all, block{text: words, lead: lead, nested: nested}), true
		case open && !explains(words):
			all[last].text += " " + words
		default:
			all, open, lead = append(all, block{text: words, nested: explaining}), true, ""
			explaining = explaining || explains(words) && strings.HasSuffix(strings.TrimRight(words, "*_"), ":")
		}
	}
	return all
}
