package brief

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/session/memory"
	"github.com/holdfast/holdfast/internal/store/record"
)

func TestPartsFitAndEachEntryIsDeliveredOnceOrCounted(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var entries []*memory.Entry
		for i := range 1 + random.IntN(60) {
			entries = append(entries, &memory.Entry{Content: memory.Content{
				Key:    fmt.Sprint(strings.Repeat("鍵", random.IntN(20)), i),
				Value:  fmt.Sprintf("(%d)%s", i, strings.Repeat([]string{"x", "é", "😀", "\n"}[random.IntN(4)], random.IntN(300))),
				Type:   memory.Type(memory.TypeNames()[random.IntN(8)]),
				Author: []record.Author{record.User, record.Agent}[random.IntN(2)],
			}})
		}
		b := ofEntries(briefOpening, entries)
		b.dropped = random.IntN(2)
		b.Sign(record.Head{Events: 1_000_000})
		room := host.Room{Parts: 1 + random.IntN(6), Size: MinSize + 100 + random.IntN(3000), Bytes: random.IntN(2) == 0}
		parts, leftOut := b.Cut(room)
		for _, part := range parts {
			if room.Measure(part) > room.Size || len(parts) > room.Parts {
				t.Fatalf("%d parts, one of %d, in %+v", len(parts), room.Measure(part), room)
			}
			if echoes := Echoes(part); len(echoes) != strings.Count(part, "\n")+1 {
				t.Fatalf("only %d lines are known for our own in:\n%s", len(echoes), part)
			}
		}
		delivered, all := 0, strings.Join(parts, "\n")
		for _, e := range entries {
			delivered += strings.Count(all, Quote(e.Value))
		}
		if delivered+leftOut != len(entries) || leftOut > 0 && !strings.Contains(parts[0], fmt.Sprint(leftOutLead, leftOut, " ")) {
			t.Fatalf("%d delivered and %d left out of %d:\n%s", delivered, leftOut, len(entries), parts[0])
		}
	}
}
