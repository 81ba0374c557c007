package review

import (
	"cmp"
	"strings"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// listGroups gives each group with the words around the first place where it was said.
func listGroups(tx *record.Tx, groups []candidate.Group) ([]candidate.Listed, error) {
	listed := make([]candidate.Listed, len(groups))
	for i, g := range groups {
		listed[i] = g.Listed()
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
func coverRepeats(tx *record.Tx, g candidate.Group, decision candidate.Review) error {
	for _, c := range g[1:] {
		var err error
		if decision.Version = c.Version; decision.Decision == candidate.Accepted {
			err = c.Append(tx, candidate.KindWithdraw, record.User, struct{}{})
		} else {
			err = cmp.Or(c.Append(tx, candidate.KindReview, record.User, decision), candidate.Settle(tx, c))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
