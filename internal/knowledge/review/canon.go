package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/knowledge/facts"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/mask"
	"github.com/holdfast/holdfast/internal/store/record"
)

// Targets lists what canonical context can be about.
var Targets = []string{"project-fact", "preference", "goal", "project", "person", "decision", "operating-rule"}

// CheckTarget refuses a target that does not exist.
func CheckTarget(target string) error {
	if !slices.Contains(Targets, target) {
		return fmt.Errorf("unknown target %q%s; use one of %s", target, prose.Suggest(target, Targets), strings.Join(Targets, ", "))
	}
	return nil
}

// valueLimit is in characters.
const valueLimit = 2000

// CanonSetting is a request to give a key a value.
type CanonSetting struct {
	Target, Key, Value string
	SourceRef          string
	Expires            time.Time // zero for never
	Verdict
}

func (s CanonSetting) check() error {
	switch length := utf8.RuneCountInString(s.Value); {
	case strings.TrimSpace(s.Value) == "":
		return errors.New("the value is empty; to remove a key, use `holdfast canon revoke`")
	case length > valueLimit:
		return fmt.Errorf("the value has %d characters and the limit is %d; long material goes to the wiki", length, valueLimit)
	case mask.Value(s.Key, s.Value) != s.Value:
		return errors.New("the value looks like a secret, which is never kept; say where it is stored instead")
	}
	return cmp.Or(CheckTarget(s.Target), memory.CheckKey(s.Key), CheckWarnings(s.Key+"\n"+s.Value, s.Acknowledge))
}

// split finds the values of one key, the latest first, and all other facts.
func split(tx *record.Tx, target, key string) (values, others []*facts.Item, err error) {
	items, err := facts.Of(tx, facts.Canon, facts.Fact)
	for _, it := range items {
		if it.Target == target && it.Key == key {
			values = append(values, it)
		} else {
			others = append(others, it)
		}
	}
	return values, others, err
}

// SetCanon raises the key's revision, and keeps the old value as superseded.
func SetCanon(p *store.Project, s CanonSetting) store.Operation {
	s.Key = strings.TrimSpace(s.Key)
	content := facts.Content{
		Form: facts.Canon, Target: s.Target, Key: s.Key, Text: s.Value, Author: record.User,
		Reviewer: p.Person(s.Reviewer), Reason: s.Reason, Sources: []facts.Source{{Label: s.SourceRef}},
	}
	if !s.Expires.IsZero() {
		content.Expires = record.Time(s.Expires.UnixMicro())
	}
	return store.Operation{Name: "canon set", Request: s, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		if err := s.check(); err != nil {
			return nil, err
		}
		values, others, err := split(tx, s.Target, s.Key)
		if err != nil {
			return nil, err
		}
		if known, err := evidence.Find(tx, s.SourceRef); err == nil {
			content.Sources = []facts.Source{{Label: facts.PathLabel(known.Path), ID: known.ID}}
		}
		name := s.Target + " " + s.Key
		plan := &store.Plan{Preview: store.Preview{Summary: "Set " + name + ".", Conflicts: facts.Conflicts(content, others)}}
		plan.Changes = []store.Change{{Action: "set", Kind: string(facts.Canon), Text: s.Value}}
		var old *facts.Item
		var before string
		var read []string
		for _, it := range values {
			old, before, read = values[0], values[0].Text, append(read, it.Event)
			plan.Changes = append(plan.Changes, store.Change{Action: "supersede", ID: it.ID, Kind: string(facts.Canon), Text: it.Text})
			if it.Text != s.Value && it.Current() {
				plan.Conflicts = append(plan.Conflicts, fmt.Sprintf("%s is now %q, set by %s; that value will be superseded", name, it.Text, it.Reviewer))
			}
		}
		plan.Diff, plan.State = store.Diff(name, before, s.Value), read
		if content.Expires != 0 {
			plan.Notes = []string{"It expires at " + s.Expires.Format("2006-01-02 15:04 MST") + "."}
		}
		plan.Apply = func(tx *record.Tx, receipt *store.Receipt) error {
			it, err := facts.Write(tx, old, content)
			if err != nil {
				return err
			}
			receipt.Shared, receipt.Items, receipt.Summary = true, []string{it.ID}, fmt.Sprintf("Set %s, revision %d.", it.ID, it.Revision)
			return nil
		}
		return plan, nil
	}}
}

// RevokeCanon takes a key out of use, and keeps who did that and why.
func RevokeCanon(p *store.Project, target, key string, v Verdict) store.Operation {
	request := CanonSetting{Target: target, Key: key, Verdict: v}
	return store.Operation{Name: "canon revoke", Request: request, Author: record.User, Plan: func(tx *record.Tx) (*store.Plan, error) {
		values, others, err := split(tx, target, key)
		if err != nil {
			return nil, err
		}
		if len(values) == 0 {
			near := prose.Suggest(target+" "+key, prose.Names(others, (*facts.Item).Name))
			return nil, fmt.Errorf("%s %s is not set%s; `holdfast canon list` shows what is", target, key, near)
		}
		plan := &store.Plan{Preview: store.Preview{Summary: fmt.Sprintf("Revoke %s %s.", target, key)}, State: values[0].Time}
		for _, it := range values {
			plan.Changes = append(plan.Changes, store.Change{Action: "revoke", ID: it.ID, Kind: string(facts.Canon), Text: it.Text})
		}
		plan.Apply = func(tx *record.Tx, receipt *store.Receipt) (err error) {
			receipt.Shared, receipt.Summary = true, fmt.Sprintf("Revoked %s. `holdfast maintain --restore %[1]s` undoes that.", values[0].ID)
			for _, it := range values {
				receipt.Items = append(receipt.Items, it.ID)
				err = cmp.Or(err, facts.Remove(tx, it.ID, facts.Removal{Status: facts.Revoked, Reviewer: p.Person(v.Reviewer), Reason: v.Reason}))
			}
			return err
		}
		return plan, nil
	}}
}
