package purge

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
)

// needles finds many texts at once, as whole words in any spelling.
type needles struct {
	names     []prose.Name
	byOpening map[string][]prose.Name
	wordless  []string // folded
}

// add seeks a text. The signs at its ends count unless it says enough without them: .env is not env.
func (n *needles) add(text string) {
	const telling = 12 // bytes of letters
	bare, _ := prose.SpellingOf(text).Name(false)
	if bare.Length >= telling {
		n.addName(bare)
	} else {
		n.addSigned(text)
	}
}

// addSigned seeks a text with the signs at its ends.
func (n *needles) addSigned(text string) {
	if name, ok := prose.SpellingOf(text).Name(true); ok {
		n.addName(name)
	} else if text = store.Fold(text); len(text) >= store.MinPurged {
		n.wordless = append(n.wordless, text)
	}
}

func (n *needles) addName(name prose.Name) {
	if n.byOpening == nil {
		n.byOpening = map[string][]prose.Name{}
	}
	if !slices.Contains(n.byOpening[name.Opening], name) {
		n.names, n.byOpening[name.Opening] = append(n.names, name), append(n.byOpening[name.Opening], name)
	}
}

// spans yields where each name stands.
func (n *needles) spans(text prose.Spelling) iter.Seq[prose.Span] {
	return func(yield func(prose.Span) bool) {
		for word, opening := range text.Openings() {
			for _, name := range n.byOpening[opening] {
				if key, where := text.Cut(word, name.Shape); key == name.Key && !yield(where) {
					return
				}
			}
		}
	}
}

func (n *needles) in(text string) bool {
	if len(n.names) > 0 {
		for range n.spans(prose.SpellingOf(text)) {
			return true
		}
	}
	return len(n.wordless) > 0 && prose.HasAny(store.Fold(store.Unquote(text)), n.wordless...)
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
