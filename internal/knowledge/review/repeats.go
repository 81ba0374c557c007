package review

import (
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// listGroups gives each group with the words around the first place where it was said.
func listGroups(tx *record.Tx, groups []candidate.Group) ([]candidate.Listed, error) {
	listed := make([]candidate.Listed, len(groups))
	reader := statement.NewReader(tx)
	for i, g := range groups {
		listed[i] = g.Listed()
		var err error
		if listed[i].Standing, err = reader.OfCandidate(g[0]); err != nil {
			return nil, err
		}
		if len(g[0].Evidence) == 0 || g[0].Type == candidate.Page {
			continue
		}
		q, err := quote(tx, g[0].Evidence[0])
		if err != nil {
			return nil, err
		}
		if len(prose.Parts(q.Before+" "+q.After)) > 0 {
			listed[i].Around = q.Before + q.Text + q.After
		}
	}
	return listed, nil
}

// turnOf gives the prompt that an entry was captured from, or "".
func turnOf(tx *record.Tx, write record.Event) (string, error) {
	var entry memory.Content
	if err := write.Decode(&entry); err != nil || !entry.Captured || entry.Via == "" {
		return "", err
	}
	events, err := tx.Events(record.Filter{Subject: entry.Via, Kinds: []record.Kind{session.KindPrompt}})
	for _, e := range events {
		var prompt session.Prompt
		if err := e.Decode(&prompt); err != nil || strings.Contains(prompt.Text, entry.Value) {
			return prompt.Text, err
		}
	}
	return "", err
}

// coverRepeats carries a decision over to the rest of a group. Only the words that the person
// chose are accepted: their repeats just leave the queue.
func coverRepeats(tx *record.Tx, repeats []*candidate.Candidate, decision candidate.Review) error {
	for _, c := range repeats {
		var err error
		if decision.Version = c.Version; decision.Decision == candidate.Accepted {
			err = c.Append(tx, candidate.KindWithdraw, record.User, struct{}{})
		} else {
			err = c.Append(tx, candidate.KindReview, record.User, decision)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// undecidedGroups groups what is pending, and then what was deferred.
func undecidedGroups(tx *record.Tx) (groups []candidate.Group, err error) {
	for _, state := range []candidate.State{candidate.Pending, candidate.Deferred} {
		all, err := candidate.In(tx, state)
		if err != nil {
			return nil, err
		}
		groups = append(groups, candidate.Grouped(all)...)
	}
	return groups, nil
}

// repeatsOf gives, by the id of each candidate that a person named, those that it covers. None is covered twice.
func repeatsOf(tx *record.Tx, named []*candidate.Candidate) (map[string][]*candidate.Candidate, error) {
	isNamed := func(c *candidate.Candidate) bool {
		return slices.ContainsFunc(named, func(other *candidate.Candidate) bool { return other.ID == c.ID })
	}
	groups, err := undecidedGroups(tx)
	repeats := map[string][]*candidate.Candidate{}
	for _, g := range groups {
		if i := slices.IndexFunc(g, isNamed); i >= 0 {
			repeats[g[i].ID] = slices.DeleteFunc(slices.Clone(g), isNamed)
		}
	}
	return repeats, err
}
