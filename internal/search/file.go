package search

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store"
)

// editLimit is how many edits of files with one name are read, the newest first.
const editLimit = 1000

// fileTerm is what the edits of all files with one base name share. No word of a text starts as it does.
func fileTerm(file string) string {
	return fmt.Sprintf("_%x", uint32(hash(strings.ToLower(path.Base(file)))))
}

// namedFile is what a query says of a file's path.
type namedFile struct {
	typed string
	path  string
	whole bool // as against its end alone
}

// filesIn gives the words of a query that may be paths. Only the index can tell which are.
func filesIn(place store.Place, typed string) (files []namedFile) {
	fields := strings.Fields(typed)
	if len(fields) > 1 && path.Ext(typed) != "" { // a path may have spaces in it
		fields = append(fields, strings.TrimSpace(typed))
	}
	for _, field := range fields {
		name := strings.TrimRight(strings.TrimLeft(field, "`'\"(@"), "`'\").,;:?!")
		if before, line, found := strings.Cut(name, ":"); found && strings.Trim(line, "0123456789:-") == "" {
			name = before
		}
		// Among other words, a bare name is a word, but for the likes of Makefile and LICENSE.
		bare := !strings.ContainsAny(name, `./\`) && len(fields) > 1 && !strings.HasSuffix(name, "file") && name != strings.ToUpper(name)
		if name == "" || bare || len(files) == wordLimit {
			continue
		}
		file := namedFile{typed: field, path: strings.ReplaceAll(name, `\`, "/")}
		if file.whole = filepath.IsAbs(name) || strings.HasPrefix(file.path, "./") || strings.HasPrefix(file.path, "../"); file.whole {
			absolute, _ := filepath.Abs(name) // without a working folder it names no file
			file.path, _ = place.At(filepath.Dir(absolute)).Relative(absolute)
		}
		files = append(files, file)
	}
	return files
}

// is allows for a transcript from another checkout, whose paths could not be made relative.
func (f namedFile) is(edited string) bool {
	if f.whole && !filepath.IsAbs(edited) {
		return edited == f.path
	}
	return strings.HasSuffix("/"+strings.ToLower(edited), "/"+strings.TrimPrefix(strings.ToLower(f.path), "/"))
}

// editors gives the turns in which the files that a query names were edited.
// Those with most of its other words are first, and then the newest.
func (s shelf) editors(r *reader, typed string) (turns []Hit, err error) {
	files := filesIn(r.project.Place, typed)
	if len(files) == 0 {
		return nil, nil
	}
	var terms []string
	for _, f := range files {
		terms, typed = append(terms, `"`+fileTerm(f.path)+`"`), strings.Replace(typed, f.typed, "", 1)
	}
	ids, err := s.matching(strings.Join(terms, " OR "), editLimit)
	if len(ids) == 0 {
		return nil, err
	}
	edits, err := s.pieces(`id IN (SELECT value FROM json_each(?))`, asJSON(ids))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(edits, func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.second, a.second), cmp.Compare(b.id, a.id)) })
	r.query = topicOf(typed)
	fit := map[string]float64{}
	for _, c := range edits {
		if len(r.query.words) == 0 && len(turns) > 2*r.request.Limit {
			break
		}
		edit, err := r.read(c)
		if err != nil {
			return nil, err
		}
		if edit.session == "" || !slices.ContainsFunc(files, func(f namedFile) bool { return f.is(edit.Text) }) {
			continue
		}
		turn, found, err := r.cause(edit)
		if err != nil {
			return nil, err
		}
		if _, known := fit[turn.Event]; found && !known {
			turn.Edited, fit[turn.Event] = edit.Text, r.query.count(turn.Text)
			turns = append(turns, turn)
		}
		r.explained[edit.Text] = r.explained[edit.Text] || found
	}
	slices.SortStableFunc(turns, func(a, b Hit) int { return cmp.Compare(fit[b.Event], fit[a.Event]) })
	return turns, nil
}
