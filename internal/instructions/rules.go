package instructions

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/text"
	"github.com/holdfast/holdfast/internal/userfile"
)

var block = userfile.Block{Begin: "<!-- holdfast:rules:begin -->", End: "<!-- holdfast:rules:end -->"}

// ruleLimit is in bytes. Each rule here costs every request of every session.
const ruleLimit = 2000

// Line is a rule as it stands in the block.
func Line(rule string) (string, error) {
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
		return "", fmt.Errorf("the rule has %d bytes and the limit is %d; reword the candidate to make it shorter", len(line), ruleLimit)
	case strings.Contains(line, "<!--") || text.Printable(line) != line:
		return "", errors.New("the rule has an HTML comment or a control character, which could hide it or what follows; reword the candidate without it")
	default:
		return line, nil
	}
}

func rewrite(path string, edit func(lines []string) []string) (userfile.Change, error) {
	f, err := userfile.Read(path)
	if err != nil {
		return userfile.Change{}, err
	}
	var before []string
	if all := strings.Split(block.Text(f.Data), "\n"); len(all) > 2 {
		before = all[1 : len(all)-2]
	}
	change := userfile.Change{File: f, After: f.Data}
	switch after := edit(slices.Clone(before)); {
	case len(after) == 0:
		change.After, err = block.Remove(f.Data)
	case !slices.Equal(after, before):
		change.After, err = block.Set(f.Data, strings.Join(after, "\n"))
	}
	if err != nil {
		return change, fmt.Errorf("%s: %w. Nothing was written; repair or remove the markers, or choose another file with `holdfast promote --file`", path, err)
	}
	return change, nil
}

// Add works out a file with the line at the end of its block. The rest of the block is the person's to edit.
func Add(path, line string) (userfile.Change, error) {
	return rewrite(path, func(lines []string) []string {
		if slices.Contains(lines, line) {
			return lines
		}
		return append(lines, line)
	})
}

// Remove is the reverse of [Add].
func Remove(path, line string) (userfile.Change, error) {
	return rewrite(path, func(lines []string) []string {
		return slices.DeleteFunc(lines, func(other string) bool { return other == line })
	})
}
