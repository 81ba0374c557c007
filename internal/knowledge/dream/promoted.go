package dream

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/disk"
)

var promotedBlock = disk.Block{Begin: "<!-- holdfast:rules:begin -->", End: "<!-- holdfast:rules:end -->"}

// heading opens the block, which would otherwise stand under the file's last heading, even "Never do this".
const heading = "## Rules\n"

// ruleLimit is in bytes. Each rule here costs every request of every session.
const ruleLimit = 2000

// RuleLine is a rule as it stands in the block.
func RuleLine(rule string) (string, error) {
	words := strings.Fields(rule)
	inCode := false
	for i, word := range words {
		if strings.HasPrefix(word, "@") && !inCode && !strings.Contains(word, "`") { // a host would import a file of that name
			words[i] = "`" + word + "`"
		}
		inCode = inCode != (strings.Count(word, "`")%2 == 1)
	}
	switch line := "- " + strings.Join(words, " "); {
	case len(line) > ruleLimit:
		return "", fmt.Errorf("the rule has %d bytes and the limit is %d; reword it to make it shorter", len(line), ruleLimit)
	case strings.Contains(line, "<!--") || prose.Printable(line) != line:
		return "", errors.New("the rule has an HTML comment or a control character, which could hide it or what follows; reword the rule without it")
	default:
		return line, nil
	}
}

// Edits is the changes that are worked out so far, one for each file. A further change to a file includes them.
type Edits []disk.Change

// With adds a change, in the place of the one that it includes.
func (edits Edits) With(change disk.Change) Edits {
	return append(slices.DeleteFunc(edits, func(c disk.Change) bool { return c.Target == change.Target }), change)
}

func (edits Edits) rewrite(path string, edit func(lines []string) []string) (disk.Change, error) {
	f, err := disk.Read(path)
	if err != nil {
		return disk.Change{}, err
	}
	change := disk.Change{File: f, After: f.Data}
	if i := slices.IndexFunc(edits, func(c disk.Change) bool { return c.Target == f.Target }); i >= 0 {
		change.After = edits[i].After
	}
	var before []string
	if all := strings.Split(promotedBlock.Text(change.After), "\n"); len(all) > 2 {
		before = all[1 : len(all)-2]
	}
	switch after := edit(slices.Clone(before)); {
	case len(after) == 0, strings.Join(after, "\n") == heading:
		change.After, err = promotedBlock.Remove(change.After)
	case !slices.Equal(after, before):
		change.After, err = promotedBlock.Set(change.After, strings.Join(after, "\n"))
	}
	if err != nil {
		return change, fmt.Errorf("%s: %w. Nothing was written; repair or remove the markers, or choose another file with `holdfast promote --file`", path, err)
	}
	return change, nil
}

// AddRule works out a file with the line at the end of its block, or in the place of its old wording.
// The rest of the block is the person's to edit.
func (edits Edits) AddRule(path, line string, old ...string) (disk.Change, error) {
	return edits.rewrite(path, func(lines []string) []string {
		outdated := func(other string) bool { return other != line && slices.Contains(old, other) }
		switch i := slices.IndexFunc(lines, outdated); {
		case slices.Contains(lines, line):
			return slices.DeleteFunc(lines, outdated)
		case i >= 0:
			return slices.Replace(lines, i, i+1, line)
		case len(lines) == 0:
			return []string{heading, line}
		}
		return append(lines, line)
	})
}

// HasRule reports whether a file's block has a rule, in the words that it was promoted in.
func HasRule(path, rule string) bool {
	line, err := RuleLine(rule)
	if err != nil {
		return false
	}
	change, err := Edits{}.AddRule(path, line)
	return err == nil && !change.Needed()
}

// RemoveRule is the reverse of [Edits.AddRule]. A file that was created for a rule goes if nothing else is in it.
func (edits Edits) RemoveRule(path string, created bool, gone ...string) (disk.Change, error) {
	change, err := edits.rewrite(path, func(lines []string) []string {
		return slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(gone, line) })
	})
	change.Delete = created && change.Needed() && len(change.After) == 0
	return change, err
}

// CheckFile refuses a file of a kind that Markdown would break. Files such as .cursorrules are prose too.
func CheckFile(path string) error {
	ext := strings.ToLower(filepath.Ext(path))
	if slices.Contains([]string{".md", ".markdown", ".mdc", ".mdx", ".txt"}, ext) || ext == filepath.Base(path) && strings.HasSuffix(ext, "rules") {
		return nil
	}
	return fmt.Errorf("%s is not a Markdown or text file, and a rule could break it; --file takes one such as CLAUDE.md", path)
}
