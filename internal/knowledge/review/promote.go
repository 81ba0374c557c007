package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/dream"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/knowledge/wiki"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// The places that a candidate can be promoted to.
const (
	ToLine         = "line"
	ToWiki         = "wiki"
	ToInstructions = candidate.Instructions
)

// Promotion is a request to promote exact, accepted versions: all of them, or none.
type Promotion struct {
	Ref        string
	Also       []string `json:",omitempty"`
	All        bool     `json:",omitempty"` // in place of names: all that are accepted and fit the place
	To         string
	Title      string   // of the wiki page
	Files      []string // the instruction files
	Supersedes []string // the facts that it takes the place of
	Undo       bool     // take the rule out of the instruction files again

	Hosts []dream.Host `json:"-"` // whose loading of the files the preview speaks of
}

// Many reports whether the request may be for more than one.
func (request Promotion) Many() bool { return request.All || len(request.Also) > 0 }

// Check says what is wrong with a request, whatever its candidate.
func (request Promotion) Check() error {
	switch {
	case request.Many() && (request.Undo || len(request.Supersedes) > 0):
		return errors.New("--undo and --supersedes take one ID@VERSION; `holdfast undo` takes back your latest decision as a whole")
	case request.Undo && (request.To == "" || request.To == ToInstructions):
	case !slices.Contains(Places, request.To):
		return fmt.Errorf("promote needs --to %s%s", strings.Join(Places, "|"), prose.Suggest(request.To, Places))
	case request.To != ToInstructions && (request.Undo || len(request.Files) > 0):
		return errors.New("--file and --undo go with --to instructions; `holdfast maintain --remove ID` takes a fact or page out of use")
	}
	for _, file := range request.Files {
		if err := dream.CheckFile(file); err != nil {
			return err
		}
	}
	return nil
}

// placement is how a candidate gets into one place. put returns the id of what it became.
type placement struct {
	fileEdits
	where string // as in "keep it as a fact"
	files []candidate.File
	bans  []forbid.Ban // that it stops from there
	pages wiki.Pages   // as it leaves them, the latest first
	put   func(*record.Tx) (string, error)
}

// Promote has one receipt for each request, and one [Undo] takes it back.
func Promote(p *store.Project, request Promotion) store.Operation {
	return store.Operation{Name: "promote", Request: request, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		named, unfit, err := request.candidates(tx)
		if err != nil {
			return nil, err
		}
		var whole placement
		var earlier *store.Plan
		var going []*candidate.Candidate
		for _, c := range named {
			if earlier, err = alreadyPromoted(tx, p.Place, c, request.To); err != nil {
				return nil, err
			} else if earlier != nil {
				continue
			}
			if c.State != candidate.Accepted && len(c.Promotions) == 0 && (!p.IsPersonal() || c.State != candidate.Pending) { // the person wrote those
				return nil, fmt.Errorf("%s is %s, and only an accepted version can be kept; `holdfast review accept %[1]s` accepts it", c.Ref(), c.State)
			}
			place, err := request.place(tx, p.Place, &whole, c)
			if err != nil {
				return nil, err
			}
			whole.join(place, c)
			going = append(going, c)
		}
		if len(going) == 0 {
			return earlier, nil
		}
		what := "this rule"
		if len(going) > 1 {
			what, whole.where = prose.Count(len(going), "rule"), strings.Replace(whole.where, "as a fact", "as facts", 1)
		} else if going[0].Type == candidate.Page {
			what = "this page"
		}
		whole.Summary = "Keep " + what + " " + whole.where + "."
		if unfit > 0 {
			whole.Notes = append(whole.Notes, fmt.Sprintf("This leaves out %d that only the wiki has room for.", unfit))
		}
		apply := func(tx *record.Tx, receipt *store.Receipt) error {
			receipt.Summary = "Kept " + what + " " + whole.where + "." + forbid.Promise(whole.bans)
			for _, c := range going {
				if err := request.apply(tx, p.Place, c, receipt); err != nil {
					return err
				}
			}
			return whole.commit()
		}
		return &store.Plan{Preview: whole.Preview, State: whole.state, Apply: apply}, nil
	}}
}

// candidates finds at least one. unfit counts those that All leaves out.
func (request Promotion) candidates(tx *record.Tx) (named []*candidate.Candidate, unfit int, err error) {
	if request.All {
		accepted, err := candidate.In(tx, candidate.Accepted)
		named = slices.DeleteFunc(slices.Clone(accepted), func(c *candidate.Candidate) bool { return !slices.Contains(PlacesFor(c), request.To) })
		if len(named) == 0 {
			err = cmp.Or(err, errors.New("nothing that you accepted can go there; `holdfast review --list` shows what waits"))
		}
		return named, len(accepted) - len(named), err
	}
	for _, ref := range append([]string{request.Ref}, request.Also...) {
		switch c, err := candidate.Exact(tx, ref); {
		case err != nil:
			return nil, 0, err
		case c.Ended():
			return nil, 0, ended(c)
		case !slices.ContainsFunc(named, func(other *candidate.Candidate) bool { return other.ID == c.ID }):
			named = append(named, c)
		}
	}
	return named, 0, nil
}

func (whole *placement) join(next *placement, c *candidate.Candidate) {
	unsaid := func(said, more []string) []string {
		return append(said, slices.DeleteFunc(more, func(s string) bool { return slices.Contains(said, s) })...)
	}
	if len(next.changes) > 0 { // its diff includes the earlier ones
		whole.Diff = ""
	}
	whole.Changes, whole.Diff, whole.changes = append(whole.Changes, next.Changes...), whole.Diff+next.Diff, next.changes
	whole.Conflicts, whole.Notes = unsaid(whole.Conflicts, next.Conflicts), unsaid(whole.Notes, next.Notes)
	whole.state = append(unsaid(whole.state, next.state), c.Event, fmt.Sprint(c.Time))
	whole.where, whole.pages, whole.bans = next.where, next.pages, append(whole.bans, next.bans...)
}

// apply works the placement out again, since the one before it may have made its page.
func (request Promotion) apply(tx *record.Tx, here store.Place, c *candidate.Candidate, receipt *store.Receipt) error {
	place, err := request.place(tx, here, &placement{}, c)
	if err != nil {
		return err
	}
	done := candidate.Promotion{Version: c.Version, To: request.To, Operation: receipt.OperationID, Files: place.files}
	if done.Item, err = place.put(tx); err != nil {
		return err
	}
	receipt.Shared, receipt.Items = done.Shared(), append(receipt.Items, done.Item, c.ID)
	return c.Append(tx, candidate.KindPromote, record.User, done)
}

// alreadyPromoted is nil if the version has yet to go to that place, or if what it became was purged or has left its file.
func alreadyPromoted(tx *record.Tx, place store.Place, c *candidate.Candidate, to string) (*store.Plan, error) {
	i := slices.IndexFunc(c.Promotions, func(p candidate.Promotion) bool { return p.To == to })
	if i < 0 || !stands(place, c, c.Promotions[i]) {
		return nil, nil
	}
	done := c.Promotions[i]
	summary := fmt.Sprintf("%s is already kept there, as %s.", c.Ref(), done.Item)
	switch it, err := facts.View.Get(tx, done.Item); {
	case err != nil || it != nil && it.Text == "":
		return nil, err
	case it != nil && it.Form == facts.Fact && it.Removal.Reason == statement.Along:
		return nil, nil
	case it != nil && !it.Current():
		summary += fmt.Sprintf(" That is %s; `holdfast maintain --restore %s` brings it back.", it.StatusAt(time.Now()), it.ID)
	}
	return &store.Plan{Preview: store.Preview{Summary: summary}, Earlier: done.Operation}, nil
}

func (request Promotion) place(tx *record.Tx, here store.Place, earlier *placement, c *candidate.Candidate) (*placement, error) {
	if request.To == ToInstructions {
		return toInstructions(here, earlier.changes, c, request.Files, request.Hosts)
	}
	content := facts.Content{
		Text: c.Text, Author: c.Author, Reviewer: c.Review.Reviewer, Reason: c.Review.Reason, Candidate: c.Ref(),
		Sources: []facts.Source{{Label: sourceName(c)}},
	}
	if len(c.Evidence) > 0 {
		content.Sources[0].ID = c.Evidence[0].Subject
	}
	if request.To == ToWiki {
		return toWiki(tx, c, content, cmp.Or(request.Title, c.Title), earlier.pages)
	}
	return toLine(tx, c, content, request.Supersedes)
}

// sourceName is a candidate's source as teammates may read it, without what only this machine should know.
func sourceName(c *candidate.Candidate) string {
	if facts.PathLabel(c.Source) != c.Source && len(c.Evidence) > 0 { // one document, whose path may have a comma
		return facts.PathLabel(c.Source)
	}
	names := strings.Split(c.Source, ", ")
	for i, name := range names {
		switch {
		case strings.HasPrefix(name, "session "):
			names[i] = "a session"
		case strings.HasPrefix(name, "entry [") && c.Version > 1: // a captured key has words that the edit may have dropped
			names[i] = "a rule"
		default:
			names[i] = facts.PathLabel(name)
		}
	}
	return strings.Join(names, ", ")
}

func toLine(tx *record.Tx, c *candidate.Candidate, content facts.Content, supersedes []string) (*placement, error) {
	if length := utf8.RuneCountInString(c.Text); !facts.FitsLine(c.Text) {
		return nil, fmt.Errorf("a fact is one line of at most %d characters, and %s has %s and %d; keep it in the wiki, or reword it",
			facts.LineLimit, c.Ref(), prose.Count(strings.Count(c.Text, "\n")+1, "line"), length)
	}
	content.Form, content.Text = facts.Fact, facts.Unwrapped(c.Text)
	kept, err := facts.Of(tx, facts.Fact, facts.Canon)
	if err != nil {
		return nil, err
	}
	place := &placement{where: "as a fact", bans: forbid.Lasting(content.Text)}
	change := store.Change{Action: "add", Kind: string(facts.Fact), Text: content.Text}
	var twin *facts.Item
	if i := slices.IndexFunc(kept, func(it *facts.Item) bool { return facts.Same(content, it.Content) }); i >= 0 {
		twin, change.Action, change.ID = kept[i], "refresh", kept[i].ID
		content.Sources = wiki.Merge(twin.Sources, content.Sources)
		place.state = append(place.state, twin.Event)
	}
	place.Changes = []store.Change{change}
	var replaced []string
	for _, id := range supersedes {
		i := slices.IndexFunc(kept, func(it *facts.Item) bool { return len(id) > 3 && strings.HasPrefix(it.ID, id) && it != twin })
		if i < 0 {
			near := prose.Suggest(id, prose.Names(kept, func(it *facts.Item) string { return it.ID }))
			return nil, fmt.Errorf("there is no other current fact %q to supersede%s; `holdfast facts` lists them", id, near)
		}
		place.Changes = append(place.Changes, store.Change{Action: "supersede", ID: kept[i].ID, Kind: string(kept[i].Form), Text: kept[i].Statement()})
		replaced, kept = append(replaced, kept[i].ID), slices.Delete(kept, i, i+1)
	}
	if place.Conflicts = facts.Conflicts(content, kept); len(place.Conflicts) > 0 {
		place.Notes = []string{"Both stay current unless you pass --supersedes ID."}
	}
	place.put = func(tx *record.Tx) (string, error) {
		it, err := facts.Write(tx, twin, content)
		if err != nil {
			return "", err
		}
		for _, id := range replaced {
			err = cmp.Or(err, facts.Remove(tx, id, facts.Removal{Status: facts.Superseded, By: it.ID, Reviewer: content.Reviewer}))
		}
		return it.ID, err
	}
	return place, nil
}

// Rivals lists the kept facts that a version goes against, any of which it may supersede.
func Rivals(p *store.Project, ref string) (rivals []*facts.Item, err error) {
	err = p.Record.Read(func(tx *record.Tx) error {
		c, err := candidate.Exact(tx, ref)
		if err != nil {
			return err
		}
		content := facts.Content{Form: facts.Fact, Text: facts.Unwrapped(c.Text)}
		rivals, err = facts.Of(tx, facts.Fact, facts.Canon)
		rivals = slices.DeleteFunc(rivals, func(it *facts.Item) bool { return !it.Current() || !facts.Contradicts(content, it.Content) })
		return err
	})
	return rivals, err
}

// MakesNewPage reports whether a promotion's preview adds a page to the wiki, and so touches nothing that is there.
func MakesNewPage(preview store.Preview) bool {
	return len(preview.Changes) == 1 && preview.Changes[0].Action == "add" && preview.Changes[0].Kind == string(facts.Page)
}

// toWiki replaces a page with a drafted one, and adds anything shorter to the end of its page.
func toWiki(tx *record.Tx, c *candidate.Candidate, content facts.Content, title string, pending wiki.Pages) (*placement, error) {
	content.Form, content.Title = facts.Page, cmp.Or(strings.TrimSpace(title), wiki.TitleFor(c.Text))
	if err := wiki.CheckTitle(content.Title); err != nil {
		return nil, err
	}
	pages, err := wiki.Load(tx)
	if err != nil {
		return nil, err
	}
	if c.Type == candidate.Page && pending.Titled(content.Title) != nil {
		return nil, fmt.Errorf("the page %s would replace another of these, as %q; keep it alone, with a --title of its own", c.Ref(), content.Title)
	}
	old, before := slices.Concat(pending, pages).Titled(content.Title), ""
	place := &placement{where: "in the wiki"}
	place.Changes = []store.Change{{Action: "add", Kind: string(facts.Page), Text: content.Title}}
	if old != nil {
		before, place.state, place.Changes[0].Action, place.Changes[0].ID = old.Text, []string{old.Event}, "replace", old.ID
		if c.Type != candidate.Page {
			content.Title, content.Text, content.Sources = old.Title, old.Text+"\n\n"+c.Text, wiki.Merge(old.Sources, content.Sources)
			place.Changes[0].Action = "extend"
			if old.Author != content.Author { // the page is no longer any one author's words
				content.Author = record.Observed
			}
		}
	}
	place.pages = append(wiki.Pages{{Content: content}}, pending...)
	place.Diff = store.Diff(facts.Slug(content.Title)+".md", before, content.Text)
	place.put = func(tx *record.Tx) (string, error) {
		it, err := facts.Write(tx, old, content)
		if err != nil {
			return "", err
		}
		return it.ID, nil
	}
	return place, nil
}

// Places lists where candidates can go.
var Places = []string{ToLine, ToWiki, ToInstructions}

// PlacesFor lists where all of some candidates can go, the likeliest place first.
func PlacesFor(all ...*candidate.Candidate) []string {
	critical, long := true, false
	for _, c := range all {
		critical, long = critical && c.Assessment.Critical, long || !facts.FitsLine(c.Text) || c.Type == candidate.Page
	}
	switch {
	case critical && long:
		return []string{ToInstructions, ToWiki}
	case critical:
		return []string{ToInstructions, ToLine, ToWiki}
	case long:
		return []string{ToWiki}
	}
	return Places
}
