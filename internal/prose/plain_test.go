package prose

import (
	"strings"
	"testing"
)

func TestAnOffsetInPlainTextLeadsBackToTheCopy(t *testing.T) {
	const copied = "\x1b[1;32mCafé\x1b[0m\u00a0rules:\u202fno\u00a0ORMs\x1b[2K."
	plain := Plain(copied)
	if plain != "Café rules: no ORMs\x1b[2K." {
		t.Fatalf("plain: %q", plain)
	}
	at := strings.Index(plain, "no ORMs")
	if got := copied[BeforePlain(copied, at):BeforePlain(copied, at+len("no ORMs"))]; got != "no\u00a0ORMs" {
		t.Errorf("led back to %q", got)
	}
}
