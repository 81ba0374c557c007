package admin

import (
	"cmp"
	"slices"

	"github.com/holdfast/holdfast/internal/guard"
	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/knowledge/history"
	"github.com/holdfast/holdfast/internal/knowledge/review"
	"github.com/holdfast/holdfast/internal/knowledge/statement"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Rule is an entry with where it stands, and the steps that are open to it.
type Rule struct {
	*memory.Entry
	Standing  string
	InReview  string        // the version that waits there, if one does
	Filed     bool          // it is in an instruction file
	Unguarded []forbid.Rule // the guards that would enforce it, and are not set
}

// Rules tells of each entry, the project's or the person's, where it stands.
func Rules(p *store.Project, entries []*memory.Entry) ([]Rule, error) {
	set, err := guard.List(p)
	rules := make([]Rule, len(entries))
	describe := func(reader *statement.Reader, personal bool) error {
		for i, e := range entries {
			if e.Personal != personal {
				continue
			}
			standing, c, waits, err := reader.OfEntry(e)
			if err != nil {
				return err
			}
			rules[i] = Rule{Entry: e, Standing: standing}
			if len(e.Bans()) > 0 || e.Type.Rule() {
				rules[i].Unguarded = forbid.Named(capture.Unfold(e.Value))
			}
			if c != nil {
				_, rules[i].Filed = c.Placed()
				rules[i].Unguarded = c.Listed().Guards
			}
			if waits && !e.Personal {
				rules[i].InReview = c.Ref()
			}
			rules[i].Unguarded = review.Unset(rules[i].Unguarded, set)
		}
		return nil
	}
	return rules, cmp.Or(err, statement.ReadBoth(p, statement.NewPlainReader, describe))
}

// SessionRules is the rules that were given in one session, ended or not.
type SessionRules struct {
	Held     []Rule
	Proposed []candidate.Listed // found in its words later, and held nowhere
}

// RulesOf takes a session by its host's id.
func RulesOf(p *store.Project, id string) (all SessionRules, err error) {
	var entries []*memory.Entry
	err = p.Record.Read(func(tx *record.Tx) error {
		s, err := session.Find(tx, id)
		if s != nil {
			entries, err = memory.GivenIn(tx, s)
		}
		imported, importedErr := history.Find(tx, id)
		if err = cmp.Or(err, importedErr); err != nil {
			return err
		}
		proposed, err := candidate.In(tx, append(slices.Clone(review.Open), candidate.Promoted)...)
		reader := statement.NewPlainReader(tx)
		for _, c := range proposed {
			from := s != nil && c.From(s.Subject) || imported != nil && c.From(imported.Subject)
			if from && err == nil && !slices.ContainsFunc(entries, func(e *memory.Entry) bool { return c.Says(e.Value) }) {
				listed := c.Listed()
				listed.Standing, err = reader.OfCandidate(c)
				all.Proposed = append(all.Proposed, listed)
			}
		}
		return err
	})
	if err == nil {
		all.Held, err = Rules(p, entries)
	}
	return all, err
}

// GuardOffer is a guard that would enforce a rule. It comes from an entry's id, or else from a candidate's version.
type GuardOffer struct {
	review.Offer
	Entry, Ref string
}

// GuardOffers tries the guards that are not set, each once: those of some rules, and with kept, those of all that was accepted in review.
func GuardOffers(p *store.Project, rules []Rule, kept bool) (offers []GuardOffer, err error) {
	var guards []forbid.Rule
	add := func(unset []forbid.Rule, words, entry, ref string) {
		for _, g := range unset {
			if !slices.Contains(guards, g) {
				guards, offers = append(guards, g), append(offers, GuardOffer{review.OfferOf(g, words), entry, ref})
			}
		}
	}
	for _, r := range rules {
		add(r.Unguarded, r.Value, r.ID, "")
	}
	if kept {
		err = p.Record.Read(func(tx *record.Tx) error {
			set, setErr := guard.Active(tx)
			accepted, err := candidate.In(tx, candidate.Promoted, candidate.Accepted)
			for _, c := range accepted {
				add(review.Unset(c.Listed().Guards, set), c.Text, "", c.Ref())
			}
			return cmp.Or(setErr, err)
		})
	}
	trials, tryErr := guard.Try(p, guards...)
	for i := range trials {
		offers[i].Trial = trials[i]
	}
	return offers, cmp.Or(err, tryErr)
}

// SetGuard sets one of the guards that the rule offers, with its words as the reason.
func (r Rule) SetGuard(p *store.Project, g forbid.Rule) error {
	if !slices.Contains(r.Unguarded, g) {
		return review.ErrNotOffered
	}
	_, err := guard.Add(p, g, review.OfferOf(g, r.Value).Reason)
	return err
}
