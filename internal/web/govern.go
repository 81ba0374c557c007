package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/upkeep"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/store"
)

// previewData is a governed change that waits for its confirmation.
type previewData struct {
	store.Outcome
	Heading string
	Back    string                     // where Cancel leads
	Done    func(store.Outcome) string // the receipt in plain words, in place of the operation's own
	Carried url.Values                 // what the confirmation must send again

	Promotion review.Promotion // if it is one
	Words     string           // that it keeps
	Rivals    []*facts.Item    // that it goes against, and does not replace

	on *store.Project // the store that it changes
}

// Texts is what changes, each text once.
func (d previewData) Texts() []string { return wordsOf(d.Changes) }

// Files names the instruction files that change.
func (d previewData) Files() string { return filesOf(d.on, d.Changes) }

// Replacing is the address of this preview with one more fact that gives way.
func (d previewData) Replacing(id string) string {
	query := maps.Clone(d.Carried)
	query.Set("supersedes", strings.Join(slices.Concat(d.Promotion.Supersedes, []string{id}), " "))
	return "?" + query.Encode()
}

func wordsOf(changes []store.Change) (words []string) {
	for _, c := range changes {
		if text := strings.TrimPrefix(c.Text, "- "); !slices.Contains(words, text) {
			words = append(words, text)
		}
	}
	return words
}

func filesOf(on *store.Project, changes []store.Change) string {
	var files []string
	for _, c := range changes {
		if c.Kind == "file" {
			files = append(files, c.ID)
		}
	}
	return admin.FileNames(on, files)
}

type diffLine struct{ Class, Text string }

// DiffLines gives each line of the diff its colour.
func (d previewData) DiffLines() (lines []diffLine) {
	for line := range strings.Lines(d.Diff) {
		line, class := strings.TrimSuffix(line, "\n"), ""
		switch {
		case strings.HasPrefix(line, "@@"), strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "):
			class = "place"
		case strings.HasPrefix(line, "+"):
			class = "added"
		case strings.HasPrefix(line, "-"):
			class = "removed"
		}
		lines = append(lines, diffLine{class, line})
	}
	return lines
}

// operate previews an operation, and for a POST confirms the preview whose id the form holds.
func operate(r *http.Request, p *store.Project, op store.Operation, data previewData, next func() string) page {
	var problem error
	if r.Method == http.MethodPost && !r.PostForm.Has("preview") {
		out, err := op.Confirm(p, r.PostFormValue("operation"))
		switch problem = err; {
		case errors.Is(err, store.ErrStale):
			problem = errors.New("this, or what it depends on, has changed since the preview; read the new one, and confirm again")
		case err == nil && out.Receipt != nil:
			said := notice{Done: out.Receipt.Summary, Warnings: out.Receipt.Notes}
			if data.Done != nil && out.Repeated {
				said.Done = "That was done already."
			} else if data.Done != nil {
				said.Done = data.Done(out)
			}
			return page{Redirect: next(), Notice: said}
		}
	}
	data.Carried, data.on = carried(r), cmp.Or(op.On, p)
	var err error
	if data.Outcome, err = op.Preview(p); err != nil {
		problem = err
	}
	return page{Template: "preview", Title: data.Heading, Data: data, Problem: problem}
}

func carried(r *http.Request) url.Values {
	fields := url.Values{}
	for _, name := range []string{"to", "undo", "supersedes", "next", "session", "back"} {
		if r.Form.Has(name) {
			fields.Set(name, r.FormValue(name))
		}
	}
	return fields
}

// promote serves review, whose place in the queue it keeps, and the screens that list rules.
func promote(r *http.Request, p *store.Project) (page, error) {
	request := review.Promotion{
		Ref: r.PathValue("ref"), To: r.FormValue("to"), Title: r.FormValue("title"),
		Supersedes: strings.Fields(r.FormValue("supersedes")), Undo: r.Form.Has("undo"),
	}
	many := request.Ref == "many"
	if ticked := r.URL.Query()["ref"]; many && len(ticked) == 0 {
		return manyWith(r, p, errors.New("tick some rules first, and then choose where they go"))
	} else if many {
		request.Ref, request.Also = ticked[0], ticked[1:]
	}
	data := previewData{Back: origin(r), Promotion: request}
	op, err := admin.Promote(p, request)
	data.on = cmp.Or(op.On, p)
	data.Heading, data.Done = placing(data.on, request)
	next := func() string { return origin(r) }
	if many {
		data.Back, next = "/review/many?pile="+string(review.Unfinished), func() string { return "/review" }
	} else if strings.HasPrefix(r.URL.Path, "/review/") {
		data.Back, next = reviewPath(request.Ref, r), func() string { return afterStep(r, p, request.Ref) }
	}
	if err != nil {
		return page{Template: "preview", Title: data.Heading, Data: data, Problem: err}, nil
	}
	if request.To == review.ToLine && !request.Many() {
		data.Rivals, _ = review.Rivals(p, request.Ref) // the preview meets the same failure
		data.Rivals = slices.DeleteFunc(data.Rivals, func(it *facts.Item) bool { return slices.Contains(request.Supersedes, it.ID) })
	}
	if c, err := review.Get(p, request.Ref); err == nil {
		data.Words = c.Text
	}
	if r.PostForm.Has("previewed") && r.PostFormValue("previewed") != request.Title {
		// The words were shown, so another title needs no second look unless a page has it already.
		out, err := op.Preview(p)
		if err != nil || !review.MakesNewPage(out.Preview) {
			data.Outcome, data.Carried = out, carried(r)
			return page{Template: "preview", Title: data.Heading, Data: data, Problem: err}, nil
		}
		r.PostForm.Set("operation", out.OperationID)
	}
	return operate(r, p, op, data, next), nil
}

// placing gives a promotion's heading and its receipt.
func placing(on *store.Project, request review.Promotion) (heading string, done func(store.Outcome) string) {
	heading, form := "Add this to the instructions?", "Added %[1]s to %[2]s."
	switch {
	case request.Many():
		return fmt.Sprintf("Keep these %d rules?", 1+len(request.Also)), nil
	case request.Undo:
		heading, form = "Leave this out of the instructions?", "Took %[1]s out of %[2]s."
	case request.To == review.ToLine:
		heading, form = "Keep this as a fact?", "Kept %[1]s as a fact."
	case request.To == review.ToWiki:
		heading, form = "Put this in the wiki?", "It is in the wiki, on the page %[1]s."
	}
	return heading, func(out store.Outcome) string {
		if len(out.Changes) == 0 {
			return "It stays as it is kept."
		}
		_, stops, _ := strings.Cut(out.Receipt.Summary, ". ") // which calls it will stop, after the sentence with the ids
		return strings.TrimSpace(fmt.Sprintf(form, quoted(wordsOf(out.Changes)[0]), filesOf(on, out.Changes)) + " " + stops)
	}
}

func home() string { return "/" }

func removeFact(r *http.Request, p *store.Project) (page, error) {
	done := func(out store.Outcome) string {
		return "Removed " + quoted(strings.Join(wordsOf(out.Changes), "; ")) + "."
	}
	return operate(r, p, upkeep.Remove(p, r.PathValue("id")), previewData{Heading: "Remove this fact?", Back: "/", Done: done}, home), nil
}
