package dream

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	indexName = "MEMORY.md"
	noteLimit = 1 << 20 // bytes of one file
)

// memoryFiles lists the Markdown files of a memory folder, the index last.
func memoryFiles(dir string) (files []string) {
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error { // it may not exist
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".md") && path != filepath.Join(dir, indexName) {
			files = append(files, path)
		}
		return nil
	})
	return append(files, filepath.Join(dir, indexName))
}

// readMemory returns the notes of a host's auto memory, and a warning for each file that it could not read.
func readMemory(dir string) (notes []*note, warnings []string) {
	index := filepath.Join(dir, indexName)
	for _, path := range memoryFiles(dir) {
		content, err := prose.ReadFile(path, noteLimit)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				warnings = append(warnings, skipped(path, err))
			}
			continue
		}
		if path == index {
			notes = append(notes, indexNotes(index, content, notes)...)
		} else {
			notes = append(notes, topicNotes(path, mask.Text(prose.Plain(content)))...)
		}
	}
	return notes, warnings
}

func skipped(path string, cause error) string { return fmt.Sprintf("%s was skipped: %v", path, cause) }

func fileNote(path, rule, about string) *note {
	return &note{about: about, Proposal: candidate.Proposal{Text: rule, Type: "constraint", Author: record.Agent, Source: path}}
}

// note puts the block's lead before a rule. A mere subject does not count toward the score.
func (b block) note(path, rule, about string) *note {
	bare := strings.TrimSpace(b.firm + " " + rule)
	if b.lead != "" && rule != "" {
		rule = b.lead + " " + rule
	}
	if b.lead != "" && !b.topic {
		about = b.lead + " " + about
	}
	n := fileNote(path, rule, about+b.reasons)
	n.bare, n.ban = bare, b.ban
	return n
}

// topicNotes gives a note for each paragraph and list item. What explains one counts toward its score.
func topicNotes(path, content string) (notes []*note) {
	front, _ := markdown.CutFrontMatter(content)
	for _, b := range blocks(content) {
		last := len(notes) - 1
		switch {
		case b.absorbed:
		case last >= 0 && (b.nested || explains(b.text)):
			notes[last].about += "\n" + b.text + b.reasons
		case b.code:
			addCode(notes, b.text)
		default:
			notes = append(notes, b.note(path, b.text, b.text))
		}
	}
	if described := description(front); len(notes) == 0 && described != "" {
		return []*note{fileNote(path, described, described)}
	} else if len(notes) == 1 && len(strings.Fields(described)) > 2 {
		notes[0].about += "\n" + described
	}
	return notes
}

// addCode completes the last note with the code that it announces.
func addCode(notes []*note, code string) {
	if last := len(notes) - 1; last >= 0 && strings.HasSuffix(notes[last].Text, ":") {
		n, span := notes[last], " `"+code+"`"
		n.Text, n.bare, n.about = n.Text+span, n.bare+span, n.about+span
	}
}

// description reads that one key from flat or nested front matter.
func description(front string) string {
	for line := range strings.Lines(front) {
		if value, found := strings.CutPrefix(strings.TrimSpace(line), "description:"); found {
			return strings.Trim(value, ` "'>|-`)
		}
	}
	return ""
}

func explains(paragraph string) bool {
	label, _, found := strings.Cut(strings.ToLower(prose.Head(paragraph, 30)), ":")
	return found && slices.Contains(
		[]string{"why", "how to apply", "how", "reason", "because", "context", "incident", "background", "instead", "example", "source"},
		strings.Trim(label, "*_ "))
}

// indexNotes ties each entry of the index to the notes of the file that it links to. Its own words are a note too.
func indexNotes(path, content string, topics []*note) (notes []*note) {
	lines := strings.Split(content, "\n")
	var clean strings.Builder
	for _, line := range lines {
		said := strings.ReplaceAll(mask.Text(prose.Plain(untagged(line))), "\n", " ")
		clean.WriteString(strings.Repeat(" ", capture.Indent(line)) + said + "\n")
	}
	for _, b := range withLeads(pieces(clean.String(), true)) {
		if b.code {
			addCode(notes, b.text)
		}
		if b.code || b.absorbed {
			continue
		}
		rule, about, tagged := b.text, b.text, lineOf(path, lines[b.line])
		var linked []*note
		if title, target, rest, found := link(b.text); found {
			for _, topic := range topics {
				if topic.Source == filepath.Join(filepath.Dir(path), filepath.FromSlash(target)) {
					topic.Lines, linked = append(topic.Lines, tagged), append(linked, topic)
				}
			}
			rule, about = rest, title+": "+rest
			if len(strings.Fields(title)) > len(strings.Fields(rest))/2 {
				rule = strings.TrimSuffix(about, ": ")
			}
		}
		own := b.note(path, rule, about)
		own.Lines, own.topics = []candidate.Line{tagged}, linked
		notes = append(notes, own)
	}
	return notes
}

// link splits "[Title](file.md) — note".
func link(s string) (title, target, rest string, found bool) {
	before, after, found := strings.Cut(s, "](")
	target, rest, closed := strings.Cut(after, ")")
	target, _, _ = strings.Cut(strings.ReplaceAll(strings.Trim(target, "<>"), "%20", " "), "#")
	return strings.Replace(before, "[", "", 1), target, strings.TrimLeft(rest, " —–-:"), found && closed && strings.HasSuffix(target, ".md")
}
