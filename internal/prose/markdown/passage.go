package markdown

import (
	"iter"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Sizes in bytes. Paragraphs are joined until they reach the first, and only cut at the second.
const (
	usual   = 400
	longest = 1600
)

// Passage is a stretch of a document. Put end to end, the passages are the whole of it.
type Passage struct {
	Text    string
	Line    int    // of its start, from 1
	Heading string // the nearest above it, or at its start
}

// Passages cuts at headings and between paragraphs. In what is not Markdown, # starts no heading.
func Passages(document string, markdown bool) iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		nextBlock, stop := iter.Pull(Blocks(document))
		defer stop()
		var in Block // that the line is in, or before
		current := Passage{Line: 1}
		start, at, line := 0, 0, 1
		more, afterBlank, hasBody := markdown, false, false
		for at < len(document) {
			for more && in.End <= at {
				in, more = nextBlock()
			}
			next := nextLine(document[at:])
			inHeading := in.Kind == Heading && in.Start <= at
			heads, fenced := inHeading && in.Start == at, in.Kind == Fenced && in.Start < at
			blank := strings.TrimSpace(next) == ""
			size := at - start
			if hasBody && (heads || !blank && afterBlank && !fenced && size >= usual) || size > 0 && size+len(next) > longest {
				current.Text = document[start:at]
				if !yield(current) {
					return
				}
				start, current.Line, hasBody = at, line, false
			}
			if heads {
				current.Heading = prose.Head(in.Text(), longest)
			}
			afterBlank, hasBody = blank, hasBody || !blank && !inHeading
			at, line = at+len(next), line+strings.Count(next, "\n")
		}
		if current.Text = document[start:]; current.Text != "" {
			yield(current)
		}
	}
}

// nextLine is the first line of s, or of a very long one as much as a passage holds, up to a space.
func nextLine(s string) string {
	piece := prose.Head(s, longest)
	if end := strings.IndexByte(piece, '\n'); end >= 0 {
		return piece[:end+1]
	}
	if end := strings.LastIndexByte(piece, ' '); end > 0 && len(piece) < len(s) {
		return piece[:end+1]
	}
	if piece == "" { // bytes that are no characters
		return s[:min(len(s), longest)]
	}
	return piece
}
