package history

import (
	"context"
	"iter"
	"sync"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

// Transcript is a host's file, as [Scan] reads it.
type Transcript struct {
	Host host.Host

	// Messages can be read once. The user's and the summaries are as an import would keep them; the others are not masked.
	Messages iter.Seq[host.Message]

	// Rewound lists the prompts that the user took back.
	Rewound func() []string
}

// progressStep is how many bytes are read between two reports of progress.
const progressStep = 4 << 20

// Scan reads transcripts and stores nothing. With no paths it takes those of all projects.
func Scan(request Request, visit func(Transcript)) (Report, error) {
	r := newReading(request)
	err := r.each(r.archived, func(in input, writer host.Archivist) error {
		if writer != nil { // the plain format has no compactions
			visit(Transcript{Host: writer, Messages: r.cleaned(in, writer), Rewound: sync.OnceValue(func() []string { return rewound(in, writer) })})
		}
		r.Progress(r.read+in.info.Size(), r.total, r.report)
		return nil
	})
	return r.report, err
}

func (r *reading) archived() (inputs []input) {
	for _, h := range r.archivists {
		inputs = append(inputs, archivedBy(h)...)
	}
	return inputs
}

func archivedBy(h host.Archivist) (inputs []input) {
	for _, archive := range h.Archives(store.Home()) {
		inputs = append(inputs, below(archive, []host.Archivist{h})...)
	}
	return inputs
}

func (r *reading) cleaned(in input, writer host.Archivist) iter.Seq[host.Message] {
	return func(yield func(host.Message) bool) {
		var reported int64
		for m, end := range r.messages(in, writer) {
			for _, said := range append([]host.Message{m}, remarksIn(m)...) {
				if said.Role == host.Person || said.Role == host.Summarizer {
					said.Text = hear(said, true).Text
				}
				if said.Text == "" && said.Role != host.Summarizer {
					continue
				}
				if r.report.Turns++; !yield(said) {
					return
				}
			}
			if end-reported >= progressStep {
				reported = end
				r.Progress(r.read+end, r.total, r.report)
			}
		}
	}
}

func rewound(in input, writer host.Archivist) []string {
	follower, ok := writer.(host.Follower)
	if !ok {
		return nil
	}
	found := follower.Follow(context.Background(), in.path, 0)
	for _, unsent := range found.Unsent {
		if unsent.Prompt != "" { // an id that only the transcript has
			found.Rewound = append(found.Rewound, unsent.Prompt)
		}
	}
	return found.Rewound
}
