package record

import (
	"strings"

	"github.com/holdfast/holdfast/internal/prose"
)

// Suggest is [prose.Suggest] over what a view's states are called. One that is called "" is left out.
func (v *View[T]) Suggest(tx *Tx, typed string, called func(*T) string) string {
	states, err := v.Every(tx)
	if err != nil { // the mistake is still reported, without the help
		return ""
	}
	return prose.Suggest(typed, prose.Names(states, called))
}

// SuggestSubject is [prose.Suggest] over the subjects of all views.
func (tx *Tx) SuggestSubject(typed string) string {
	var subjects string
	if err := tx.row(`SELECT coalesce(group_concat(DISTINCT subject), '') FROM states`).Scan(&subjects); err != nil {
		return ""
	}
	return prose.Suggest(typed, strings.Split(subjects, ","))
}
