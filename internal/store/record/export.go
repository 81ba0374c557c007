package record

import (
	"bufio"
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// Export writes one snapshot of the record as JSON Lines that end in a signed
// head. It leaves out the bodies that keep rejects, but never that of a purge;
// a nil keep keeps all. It only reads the store, and writes nothing to w if the
// chains do not verify.
func (s *Store) Export(w io.Writer, keep func(Event) bool) error {
	// Before the snapshot: a writer may raise the witness past it at any time.
	witness, _, err := s.readWitness()
	if err != nil {
		return err
	}
	return s.Read(func(tx *Tx) error {
		if awaited, err := tx.awaited(witness); err != nil || len(awaited) > 0 {
			return cmp.Or(err, ErrUnfinished)
		}
		c := newChecker("")
		if err := tx.verifyChains(c, witness); err != nil {
			return err
		}
		if report := c.finish(); !report.OK {
			return fmt.Errorf("the record does not verify, so it was not signed (%s); %s", report.Problems[0], SalvageAdvice)
		}
		key, err := s.signingKey(witness)
		if err != nil {
			return err
		}
		return tx.export(w, keep, key)
	})
}

func (tx *Tx) export(w io.Writer, keep func(Event) bool, key ed25519.PrivateKey) error {
	out, lines := bufio.NewWriterSize(w, 64<<10), sha256.New()
	hashed := io.MultiWriter(out, lines)
	end := endLine{Version: exportVersion, Tips: []Tip{}, Omitted: omissions{}}
	err := tx.Walk(func(s Sealed) error {
		if keep != nil && s.Body != nil && s.Kind != KindPurge && !keep(s.Event) {
			s.Salt, s.Body = nil, nil
			end.Omitted.add(s.Ref)
		}
		end.Events++
		return writeLine(hashed, lineOf(end.Events, s))
	})
	if err != nil {
		return err
	}
	tips, err := tx.Tips()
	if err != nil {
		return err
	}
	end.Head, end.Tips, end.Lines = headOf(tips).Hash, append(end.Tips, sortedTips(tips)...), Hash(lines.Sum(nil))
	end.sign(key)
	if err := writeLine(out, end); err != nil {
		return err
	}
	return out.Flush()
}

func writeLine(w io.Writer, line any) error {
	data, err := marshal(line)
	if err != nil {
		return err
	}
	if len(data) >= jsonl.MaxLine {
		return fmt.Errorf("a line of the export would be over %d MiB, which no holdfast reads", jsonl.MaxLine>>20)
	}
	_, err = w.Write(append(data, '\n'))
	return err
}
