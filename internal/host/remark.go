package host

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/prose"
)

// Question is what a model asks in a dialog. The hosts agree on its fields.
type Question struct {
	Question string `json:"question"`
	Options  []struct {
		Label       string `json:"label"`
		Description string `json:"description"`
	} `json:"options"`
}

// Answered gives the remark of a person who chose or typed these answers, or none if all are blank.
// A label such as "Option B" says little, so the question gains what the model said of it.
func (q Question) Answered(answers ...string) []Remark {
	var given []string
	for _, answer := range answers {
		if answer = strings.TrimSpace(answer); answer != "" && !slices.Contains(given, answer) {
			given = append(given, answer)
		}
	}
	if len(given) == 0 {
		return nil
	}
	about, listed := q.Question, ", "+strings.Join(given, ", ")+", " // hosts join several choices in this way
	for _, option := range q.Options {
		if option.Description != "" && strings.Contains(listed, ", "+option.Label+", ") {
			about += " (" + option.Label + ": " + prose.Line(option.Description, 160) + ")"
		}
	}
	return []Remark{{About: about, Text: strings.Join(given, "\n")}}
}

// ThePlan is what a comment on a plan is about.
const ThePlan = "the plan"

// Call names a tool call in a few words, for a comment on it.
func Call(tool, command, file string) string {
	if command != "" {
		return prose.Line(command, 80)
	}
	return strings.TrimSpace(cmp.Or(tool, "a call") + " " + prose.Tail(file, 80))
}

// Directions gives the remark of a person who typed this after /compact, or none if it is blank.
func Directions(typed string) []Remark {
	if typed = strings.TrimSpace(typed); typed == "" {
		return nil
	}
	return []Remark{{Occasion: Compaction, Text: typed}}
}

// Stamp gives the remarks of one transcript record their ids, time and turn.
func Stamp(remarks []Remark, record string, at time.Time, prompt string) []Remark {
	for i := range remarks {
		remarks[i].ID, remarks[i].Time, remarks[i].Prompt = record+"/"+strconv.Itoa(i), at, prompt
	}
	return remarks
}
