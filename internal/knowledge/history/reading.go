package history

import (
	"errors"
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

// problemLimit is how many skipped lines a report names.
const problemLimit = 20

// reading goes through the files of a request, and notes what cannot be read.
type reading struct {
	Request
	archivists  []host.Archivist
	report      Report
	read, total int64
}

func newReading(request Request) *reading {
	r := &reading{Request: request, report: Report{Problems: []Problem{}, Refused: []Problem{}}}
	for _, h := range request.Hosts {
		if a, ok := h.(host.Archivist); ok {
			r.archivists = append(r.archivists, a)
		}
	}
	return r
}

// each visits the conversations at the request's paths, or else the usual ones. The plain format has no writer.
func (r *reading) each(usual func() []input, visit func(in input, writer host.Archivist) error) error {
	inputs, err := named(r.Paths, r.archivists)
	if err != nil {
		return err
	}
	if len(r.Paths) == 0 {
		inputs = usual()
	}
	for _, in := range inputs {
		r.total += in.info.Size()
	}
	for _, in := range inputs {
		switch writer, err := detect(in.path, r.archivists); {
		case errors.Is(err, errFormat) && !in.named:
			r.skip(Problem{in.path, 0, err.Error()})
		case err != nil:
			r.report.Refused = append(r.report.Refused, Problem{in.path, 0, err.Error()})
		default:
			r.report.Files++
			if err := visit(in, writer); err != nil {
				return err
			}
		}
		r.read += in.info.Size()
	}
	return nil
}

// messages yields what each line of a file says, and how far into the file it ends.
func (r *reading) messages(in input, writer host.Archivist) iter.Seq2[host.Message, int64] {
	return func(yield func(host.Message, int64) bool) {
		read := host.Reader(readPlain)
		if writer != nil {
			read = writer.Reader()
		}
		for line, err := range lines(in.path, r.archivists) {
			if err != nil { // one damaged file must not keep the others out
				r.report.Refused = append(r.report.Refused, Problem{in.path, 0, fmt.Sprintf("only its start could be read: %v", err)})
				return
			}
			m, err := read(line.Data)
			if err == nil && !utf8.Valid(line.Data) {
				err = prose.ErrNotText
			}
			if err != nil {
				r.skip(Problem{in.path, line.Number, cause(line, err)})
			} else if !yield(m, min(line.End, in.info.Size())) {
				return
			}
		}
	}
}

func (r *reading) skip(problem Problem) {
	if r.report.Skipped++; len(r.report.Problems) < problemLimit {
		r.report.Problems = append(r.report.Problems, problem)
	}
}
