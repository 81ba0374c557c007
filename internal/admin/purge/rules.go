package purge

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

// placed is where the candidates that go are in the user's files.
type placed struct {
	files []string // that they came from or were promoted to
	lines []ruleLines
}

// ruleLines takes promoted rules out of the marked block of one file.
type ruleLines struct {
	store.Change
	edit disk.Change
}

// placedRules finds the lines that promotions wrote in this worktree. A purge changes nothing else in a user's file.
func (t *trace) placedRules(place store.Place, going []record.Event) (found placed, err error) {
	var files []candidate.File
	lines := map[string][]string{}
	for _, e := range going {
		if e.Kind != candidate.KindPropose && e.Kind != candidate.KindEdit {
			continue
		}
		c, err := candidate.View.Get(t.tx, e.Subject)
		if err != nil {
			return found, err
		}
		var going candidate.Edit
		_ = e.Decode(&going) // a damaged one must still go
		if c == nil || c.Event != e.ID() && (going.Text == "" || going.Text != c.Written()) {
			continue
		}
		if len(c.Evidence) == 0 {
			found.files = append(found.files, slices.DeleteFunc(strings.Split(c.Source, ", "), func(s string) bool { return !filepath.IsAbs(s) })...)
		}
		done, _ := c.Placed()
		line, _ := dream.RuleLine(c.Written()) // one that cannot be promoted is in no file
		for _, file := range done.Files {
			for _, tree := range place.Worktrees() {
				found.files = append(found.files, tree.Absolute(file.Path))
			}
			file.Path = store.Real(place.Absolute(file.Path))
			files, lines[file.Path] = append(files, file), slices.Compact(append(lines[file.Path], line))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(lines)) {
		// A file with damaged markers is left alone, and named as out of reach.
		edit, err := dream.Edits{}.RemoveRule(path, slices.Contains(files, candidate.File{Path: path, Created: true}), lines[path]...)
		if name, _ := place.Relative(path); err == nil && edit.Needed() {
			change := store.Change{Action: "remove", Kind: "rule in", ID: name, Text: prose.Line(strings.Join(lines[path], " "), 200)}
			found.lines = append(found.lines, ruleLines{change, edit})
		}
	}
	return found, nil
}

// stillIn names those of the user's files that will have the text when the rules are taken out.
func (t *trace) stillIn(place store.Place, paths []string, removed []ruleLines) (names []string) {
	for _, path := range paths {
		name, _ := place.Relative(path)
		data, _ := prose.ReadPlain(path, hostFileLimit) // most do not exist
		if i := slices.IndexFunc(removed, func(r ruleLines) bool { return r.ID == name }); i >= 0 {
			data = removed[i].edit.After
		}
		if !slices.Contains(names, name) && dataHolds(data, t.texts.in) {
			names = append(names, name)
		}
	}
	return names
}

const hostFileLimit = 16 << 20

// labels names files for a receipt, which teammates may read and which must not have the text.
func (t *trace) labels(names []string) (labels []string) {
	for _, name := range names {
		if name = facts.PathLabel(name); t.texts.in(name) {
			name = "a file that is named after it"
		}
		labels = append(labels, name)
	}
	return labels
}

func beyondReach(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return []string{"Also out of reach, for you to edit: the text stays in " + strings.Join(names, ", ") + "."}
}
