package wiki

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

func checkText(s string) error {
	if length := utf8.RuneCountInString(s); length > PageLimit {
		return fmt.Errorf("the page would have %d characters and the limit is %d; split it, or draft from some sections with --section", length, PageLimit)
	}
	if strings.TrimSpace(s) == "" {
		return errors.New("the page would be empty; `holdfast maintain --remove ID` takes one out of use")
	}
	return nil
}

func propose(p *store.Project, by record.Author, draft candidate.Proposal) (c *candidate.Candidate, err error) {
	draft.Type, draft.Score, draft.Text = candidate.Page, 0.5, mask.Text(strings.TrimSpace(draft.Text))
	if err := cmp.Or(CheckTitle(draft.Title), checkText(draft.Text)); err != nil {
		return nil, err
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		if c, err = sameDraft(tx, draft.Text); c == nil && err == nil {
			c, err = candidate.Add(tx, by, draft)
		}
		return err
	})
	return c, err
}

// sameDraft finds the candidate that stands for a text already. One whose page has moved on since does not.
func sameDraft(tx *record.Tx, text string) (*candidate.Candidate, error) {
	all, err := candidate.Worded(tx, text)
	for _, c := range all {
		stands := c.State != candidate.Withdrawn && c.Text == text
		for _, done := range c.Promotions {
			page, err := facts.View.Get(tx, done.Item)
			if err != nil {
				return nil, err
			}
			stands = stands && (page == nil || page.Current() && page.Text == text)
		}
		if stands {
			return c, nil
		}
	}
	return nil, err
}

// Propose puts a page that an agent wrote up for review.
func Propose(p *store.Project, title, content string) (*candidate.Candidate, error) {
	return propose(p, record.Agent, candidate.Proposal{
		Title: strings.TrimSpace(title), Text: content, Author: record.Agent, Source: "a draft over MCP", Reasons: []string{"an agent drafted it"},
	})
}

// Draft puts a page of a source's own sections up for review: all of them, or those whose headings are named.
func Draft(p *store.Project, by record.Author, sourceID, title string, sections []string) (*candidate.Candidate, error) {
	var draft candidate.Proposal
	err := p.Record.Read(func(tx *record.Tx) error {
		s, err := evidence.Resolve(tx, p.Place, sourceID)
		if err != nil {
			return err
		}
		whole, err := s.Text(tx)
		if err != nil {
			return err
		}
		_, body := markdown.CutFrontMatter(whole)
		draft = candidate.Proposal{
			Text: body, Title: title, Author: record.Observed, Source: s.Path,
			Evidence: []candidate.Evidence{{Event: s.Event, Subject: s.ID}}, Reasons: []string{"drafted from the source's own words"},
		}
		if len(sections) > 0 {
			draft.Text, err = choose(draft.Text, sections)
		}
		if markdown.First(draft.Text).Kind == markdown.Heading {
			draft.Title = cmp.Or(title, TitleFor(draft.Text))
		}
		draft.Title = cmp.Or(draft.Title, TitleFor(strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path))))
		return err
	})
	if err != nil {
		return nil, err
	}
	return propose(p, by, draft)
}

// choose keeps the named sections, with their subsections.
func choose(document string, wanted []string) (string, error) {
	var b strings.Builder
	var headings []string
	inside, from := 0, 0 // the level and the start of the section that is being kept
	named := func(heading string) func(string) bool {
		return func(s string) bool { return facts.Slug(s) == facts.Slug(heading) }
	}
	for h := range markdown.Blocks(document) {
		if h.Kind != markdown.Heading {
			continue
		}
		headings = append(headings, h.Text())
		if h.Level <= inside {
			b.WriteString(document[from:h.Start])
			inside = 0
		}
		if inside == 0 && slices.ContainsFunc(wanted, named(h.Text())) {
			inside, from = h.Level, h.Start
		}
	}
	if inside > 0 {
		b.WriteString(document[from:])
	}
	for _, name := range wanted {
		if !slices.ContainsFunc(headings, named(name)) {
			return "", fmt.Errorf("the source has no section %q%s; it has %q", name, prose.Suggest(name, headings), headings[:min(len(headings), 20)])
		}
	}
	return b.String(), nil
}

// Edit is a person's own new revision of the page that they read.
func Edit(p *store.Project, read Page, text, reviewer, reason string) (edited *facts.Item, err error) {
	text = strings.TrimSpace(text)
	if err := checkText(text); err != nil {
		return nil, err
	}
	err = p.Record.Write(record.Durable, func(tx *record.Tx) error {
		old, err := facts.View.Get(tx, read.ID)
		switch {
		case err != nil:
			return err
		case old == nil:
			return errors.New("the index is made from the pages, and cannot be edited")
		case old.Event != read.Event || !old.Current():
			return errors.New("the page has changed since you read it; nothing was saved, so edit it again")
		case old.Text == text:
			edited = old
			return nil
		}
		content := old.Content
		content.Text, content.Reviewer, content.Reason = text, p.Person(reviewer), reason
		edited, err = facts.Write(tx, old, content)
		return err
	})
	return edited, err
}
