package purge

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store"
)

// needles finds many texts at once in a text that is folded as they are.
type needles struct {
	all     []string
	known   map[string]bool
	byStart map[string][]string
}

func (n *needles) add(text string) {
	if text = store.Fold(text); len(text) < store.MinPurged || n.known[text] {
		return
	}
	if n.known == nil {
		n.known, n.byStart = map[string]bool{}, map[string][]string{}
	}
	start := text[:store.MinPurged]
	n.all, n.known[text], n.byStart[start] = append(n.all, text), true, append(n.byStart[start], text)
}

// spans yields the start and end of each occurrence.
func (n *needles) spans(folded string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if len(n.all) == 0 || len(n.all) == 1 && !strings.Contains(folded, n.all[0]) {
			return
		}
		for at := 0; at+store.MinPurged <= len(folded); at++ {
			for _, text := range n.byStart[folded[at:at+store.MinPurged]] {
				if strings.HasPrefix(folded[at:], text) && !yield(at, at+len(text)) {
					return
				}
			}
		}
	}
}

func (n *needles) in(text string) bool {
	if len(n.all) == 0 {
		return false
	}
	for _, spelling := range spellings(text) {
		for range n.spans(store.Fold(spelling)) {
			return true
		}
	}
	return false
}

// spellings gives a text as it is, and if it quotes several lines, as they were.
func spellings(text string) []string {
	if plain := store.Unquote(text); plain != text {
		return []string{text, plain}
	}
	return []string{text}
}

// fields yields each string value in JSON, unescaped, with the name of its field. The JSON may be torn.
func fields(data []byte) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		name := ""
		for rest := data; ; {
			_, after, found := bytes.Cut(rest, []byte{'"'})
			if !found {
				return
			}
			end := 0
			for ; end < len(after) && after[end] != '"'; end++ {
				if after[end] == '\\' {
					end++
				}
			}
			value := unescape(string(after[:min(end, len(after))]))
			if rest = after[min(end+1, len(after)):]; bytes.HasPrefix(rest, []byte{':'}) {
				name = value
			} else if !yield(name, value) {
				return
			}
		}
	}
}

func unescape(literal string) (value string) {
	if !strings.Contains(literal, "\\") {
		return literal
	}
	// A torn end may lie within an escape.
	for end := len(literal); end >= max(len(literal)-len("\\u000"), 0); end-- {
		if json.Unmarshal([]byte("\""+literal[:end]+"\""), &value) == nil {
			return value
		}
	}
	return literal
}

// field returns the first value with one of these names.
func field(body []byte, names ...string) string {
	for _, wanted := range names {
		for name, value := range fields(body) {
			if name == wanted && value != "" {
				return value
			}
		}
	}
	return ""
}

// values lists all that stand under any of these names.
func values(body []byte, names ...string) (all []string) {
	if len(names) == 0 {
		return nil
	}
	for name, value := range fields(body) {
		if slices.Contains(names, name) {
			all = append(all, value)
		}
	}
	return all
}
