package web

import "strings"

// noun is what a person calls a kind of thing, which the commands and the record name as the reference does.
func noun(kind string) string {
	switch kind {
	case "entry", "rule in":
		return "rule"
	case "candidate":
		return "review item"
	case "review", "decision":
		return "your review"
	case "canon":
		return "fact"
	case "page":
		return "wiki page"
	case "passage", "source":
		return "document"
	case "turn":
		return "imported turn"
	case "call":
		return "stopped call"
	case "delivery":
		return "reminder to the agent"
	case "errand":
		return "task"
	case "taken-in text":
		return "note"
	case "packet", "packet dispatch", "packet hold":
		return "work"
	case "signal", "packet signal", "packet return":
		return "report on work"
	}
	if strings.HasSuffix(kind, " event") { // of a kind that has no noun
		return "other record"
	}
	return kind
}
