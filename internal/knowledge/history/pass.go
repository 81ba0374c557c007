package history

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/jsonl"
	"github.com/holdfast/holdfast/internal/store/record"
)

// A batch is one write. It is small enough for a hook to wait out, and the
// lock is free while the next is read.
const (
	batchTurns    = 2000
	batchSessions = 200
	batchBytes    = 1 << 20
)

// pass is one reading of one file.
type pass struct {
	*importer
	in       input
	writer   host.Archivist // nil for the plain format
	sessions map[string]*known

	batch   []heard
	touched []*known
	bytes   int
}

func newPass(im *importer, in input, writer host.Archivist) *pass {
	return &pass{importer: im, in: in, writer: writer, sessions: map[string]*known{}}
}

func (p *pass) run() error {
	trusted := p.trusts(p.in.path)
	for m, end := range p.messages(p.in, p.writer) {
		for _, said := range append([]host.Message{m}, remarksIn(m)...) {
			h := hear(said, trusted)
			// In the plain format, that is only somebody's name.
			if h.summary = p.writer != nil && said.Role == host.Summarizer; h.Text != "" || h.summary {
				p.queue(h)
			}
		}
		for _, edited := range m.Edits {
			if h := hearEdit(p.p.Place, m.Session, edited); h.edit.Path != "" {
				p.queue(h)
			}
		}
		if len(p.batch) >= batchTurns || len(p.touched) >= batchSessions || p.bytes >= batchBytes {
			if err := p.flush(record.Quick); err != nil {
				return err
			}
			p.Progress(p.read+end, p.total, p.report)
		}
	}
	if err := p.flush(record.Durable); err != nil {
		return err
	}
	p.Progress(p.read+p.in.info.Size(), p.total, p.report)
	return p.noteRewinds()
}

// remarksIn gives what a person typed in a dialog as turns of theirs.
func remarksIn(m host.Message) (turns []host.Message) {
	for _, r := range m.Remarks {
		turns = append(turns, host.Message{Session: m.Session, ID: r.ID, Prompt: m.Prompt, Role: host.Person, Text: r.Text, Time: r.Time})
	}
	return turns
}

// unnamed is the session of the lines that name none. A file's name would not do: a copy has another.
const unnamed = "unnamed"

func (p *pass) queue(h heard) {
	if h.session == "" && p.writer != nil {
		name := strings.TrimSuffix(filepath.Base(p.in.path), jsonl.Packed)
		h.session = strings.TrimSuffix(name, filepath.Ext(name))
	}
	h.session = cmp.Or(h.session, unnamed)
	k := p.sessions[h.session]
	if k == nil && h.summary { // of turns that are in another file
		return
	}
	if k == nil {
		k = &known{
			Identity: Identity{ID: label(h.session)}, seed: maphash.MakeSeed(),
			turns: map[uint64]*copies{}, hooked: map[uint64]int{}, gaps: map[record.Time]record.Time{}, edits: map[Edit]bool{},
			summaries: map[summaryID]bool{},
		}
		if p.writer != nil {
			k.Host, k.First = p.writer.Name(), h.Ref
		}
		p.sessions[h.session] = k
	}
	if !slices.Contains(p.touched, k) {
		p.touched = append(p.touched, k)
	}
	p.batch, p.bytes = append(p.batch, h), p.bytes+len(h.whole)
}

func (p *pass) flush(durability record.Durability) error {
	if len(p.batch) == 0 {
		return nil
	}
	// The slow look at the record is taken without the lock, and again only if somebody wrote meanwhile.
	var seen *record.Head
	var purged *store.Tombstones
	sync := func(tx *record.Tx) error {
		head, err := tx.Head()
		if err != nil || seen != nil && *seen == head {
			return err
		}
		seen = &head
		for _, k := range p.touched {
			kin, err := p.kin(tx, k.First)
			if err = cmp.Or(err, k.sync(tx, kin)); err != nil {
				return err
			}
		}
		purged, err = store.LoadTombstones(tx)
		return err
	}
	if err := p.p.Record.Read(sync); err != nil {
		return err
	}
	err := p.p.Record.Write(durability, func(tx *record.Tx) error {
		err := sync(tx)
		for i := 0; err == nil && i < len(p.batch); i++ {
			err = p.store(tx, p.batch[i], purged)
		}
		return err
	})
	p.batch, p.touched, p.bytes = p.batch[:0], p.touched[:0], 0
	return err
}

func (p *pass) store(tx *record.Tx, h heard, purged *store.Tombstones) error {
	k := p.sessions[h.session]
	if h.edit.Path != "" {
		return k.addEdit(tx, h.edit, purged)
	}
	if h.prompts() {
		k.erasing = false
	}
	switch {
	case h.summary:
		return k.addSummary(tx, h.Turn, purged)
	case k.has(h):
		p.report.Known++
		return nil
	case k.had(h) || purged.Blocks(h.whole) || h.Text != h.whole && purged.Blocks(h.Text),
		purged.Blocks(k.ID) || purged.Blocks(h.Speaker):
		p.report.Purged++
		k.erasing = k.erasing || h.prompts()
		return nil
	}
	opened := k.opened
	if err := k.add(tx, h); err != nil {
		return err
	}
	if !opened && k.First != "" {
		p.first[k.First] = append(p.first[k.First], &Session{Subject: k.subject, Identity: k.Identity})
	}
	p.report.Turns, p.gained[k.subject] = p.report.Turns+1, true
	if h.Cut {
		p.report.Cut++
	}
	if h.Speaker == string(host.Person) && h.author != record.User {
		p.report.Demoted++
	}
	return nil
}

// noteRewinds records the prompts that were taken back. Their turns stay as evidence.
func (p *pass) noteRewinds() error {
	if len(p.sessions) == 0 {
		return nil
	}
	prompts := rewound(p.in, p.writer)
	if len(prompts) == 0 {
		return nil
	}
	return p.p.Record.Write(record.Durable, func(tx *record.Tx) error {
		for _, k := range p.sessions {
			s, err := Find(tx, k.ID)
			if err != nil {
				return err
			}
			if s == nil {
				continue
			}
			fresh := slices.DeleteFunc(slices.Clone(prompts), func(id string) bool { return slices.Contains(s.Rewound, id) })
			if len(fresh) == 0 {
				continue
			}
			if _, err := tx.Append(record.Draft{Kind: KindRewind, Author: record.Observed, Subject: s.Subject, Body: Rewind{fresh}}); err != nil {
				return err
			}
		}
		return nil
	})
}
