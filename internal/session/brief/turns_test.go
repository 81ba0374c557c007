package brief

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose/capture"
	"github.com/holdfast/holdfast/internal/session"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

// talk is a made-up session, read by the real capture.
type talk struct {
	*Brief
	sentences [][]string // what was typed in each turn
}

func randomTalk(random *rand.Rand, turns, longest int) talk {
	shapes := []string{
		"Never touch the folder f%d", "Why does job %d fail?", "ok commit %d", "don't commit part %d yet", "the port is %d, I think",
		"Benutze für Tabelle %d lieber Postgres", "第%d个测试失败了", "Rename it to \"x%d\" and make the label <b>bold</b> as well", "Decision: queue %d stays 😀",
	}
	pastes := []string{
		"```\n" + strings.Repeat("x := compute(y)\n", 200) + "```",
		"<pasted_content id=\"1\">\n" + strings.Repeat("Always deploy by hand.\n", 90) + "</pasted_content id=\"1\">",
		strings.Repeat("2026-01-02T10:00:00Z ERROR worker[12]: timeout after 30s\n", 60),
	}
	k, serial := talk{Brief: ofEntries(briefOpening, nil)}, 1000
	for number := 1; number <= turns; number++ {
		var prompt string
		var typed []string
		for range 1 + random.IntN(1+random.IntN(longest)) {
			serial++
			typed = append(typed, fmt.Sprintf(shapes[random.IntN(len(shapes))], serial))
			prompt += typed[len(typed)-1] + []string{". ", ".\n", ".\n\n", ".\r\n"}[random.IntN(4)]
			if random.IntN(40) == 0 {
				prompt += "\n\n" + pastes[random.IntN(len(pastes))] + "\n\n"
			}
		}
		reading := capture.Read(prompt)
		t := &session.Turn{Number: number, State: session.Answered, Prompt: session.Prompt{Text: prompt, Routine: reading.Routine, Weight: reading.Weight}}
		for _, span := range reading.Pasted {
			t.Pasted = append(t.Pasted, session.Range(span))
		}
		for _, held := range reading.Held {
			k.entries = append(k.entries, &memory.Entry{Content: memory.Content{
				Key: fmt.Sprint("k", len(k.entries)), Value: prompt[held.Start:held.End], Type: memory.Constraint, Author: record.User, Captured: true, Session: "s", Turn: number,
			}})
		}
		if t.Words = t.Pieces(); number == turns {
			t.State = session.InProgress
		}
		k.said.Turns, k.sentences = append(k.said.Turns, t), append(k.sentences, typed)
	}
	return k
}

func (k talk) cutTo(t *testing.T, room host.Room) string {
	t.Helper()
	parts, _ := k.Cut(room)
	for _, part := range parts {
		if room.Measure(part) > room.Size || len(parts) > room.Parts {
			t.Fatalf("%d parts, one of %d, in %+v", len(parts), room.Measure(part), room)
		}
		if echoes := Echoes(part); len(echoes) != strings.Count(part, "\n")+1 {
			t.Fatalf("only %d lines are known for our own in:\n%s", len(echoes), part)
		}
	}
	return strings.Join(parts, "\n")
}

func TestWithinTheRoomEveryTypedSentenceComesBackInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		k := randomTalk(random, 1+random.IntN(60), 8)
		if round%3 == 0 { // a few turns that are longer than a part
			k = randomTalk(random, 1+random.IntN(2), 400)
		}
		all := k.cutTo(t, UsualRoom)
		rest := all
		if strings.Contains(rest, leftOutLead) {
			t.Fatalf("round %d should fit:\n%s", round, rest)
		}
		for _, sentence := range slices.Concat(k.sentences...) {
			var found bool
			if _, rest, found = strings.Cut(rest, sentence); !found {
				t.Fatalf("round %d lacks %q, or has it out of order:\n%s", round, sentence, all)
			}
		}
	}
}

func TestWithLittleRoomEntriesAndTheRunningTurnComeFirstAndTheRestIsCounted(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 100 {
		k := randomTalk(random, 40+random.IntN(300), 3)
		k.entries = k.entries[:min(len(k.entries), 10)]
		all := k.cutTo(t, host.Room{Parts: 1, Size: 4000, Bytes: round%2 == 0})
		wanted := k.sentences[len(k.sentences)-1]
		for _, e := range k.entries {
			wanted = append(wanted, Escape(e.Value))
		}
		for _, want := range wanted {
			if !strings.Contains(all, want) {
				t.Fatalf("round %d lacks %q:\n%s", round, want, all)
			}
		}
		shown := 0
		for line := range strings.Lines(all) {
			if name, _, _ := strings.Cut(line, " "); isTurn(strings.TrimSuffix(name, ",")) {
				shown++
			}
		}
		if left := len(k.sentences) - shown; left > 1 && !strings.Contains(all, fmt.Sprintf("%s%d turns", leftOutLead, left)) || left > 0 && !strings.Contains(all, "memory_read") {
			t.Fatalf("round %d does not count %d turns:\n%s", round, left, all)
		}
	}
}

func TestALaterTurnAboutTheSameThingStaysWithTheEarlier(t *testing.T) {
	b := ofEntries(briefOpening, nil)
	say := func(words string, weight int) {
		b.said.Turns = append(b.said.Turns, &session.Turn{
			Number: len(b.said.Turns) + 1, State: session.Answered, Words: []session.Piece{{Text: words}},
			Prompt: session.Prompt{Weight: weight, Routine: weight == 0},
		})
	}
	say("add the seats table", 20)
	say("don't commit yet", 70)
	say("thanks, that is all very good and there is nothing at all that I would like to add to it", 0)
	say("commit it", 0)
	for i := range 600 {
		say(fmt.Sprintf("why is the page for invoice number %d so slow to load this morning?", i), 10)
	}
	all := b.Whole(60_000)
	if !strings.Contains(all, "t2 \"don't commit yet\"\nt4 \"commit it\"") || len(all) > turnsRoom+2500 {
		t.Errorf("%d bytes:\n%.900s", len(all), all)
	}
}
