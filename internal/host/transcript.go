package host

import (
	"context"
	"io"
	"iter"
	"os"

	"github.com/holdfast/holdfast/internal/jsonl"
)

// openTranscript returns nil for what is not a plain file: opening a pipe would hang the hook.
func openTranscript(path string) (*os.File, int64) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, 0
	}
	return file, info.Size()
}

// Tail yields the lines in the last limit bytes of a transcript, last first,
// until ctx ends. A missing file has no lines: transcripts lag the hooks.
func Tail(ctx context.Context, path string, limit int64) iter.Seq[jsonl.Line] {
	return func(yield func(jsonl.Line) bool) {
		file, size := openTranscript(path)
		if file == nil {
			return
		}
		defer func() { _ = file.Close() }() // only read
		for line := range jsonl.Backward(file, size, limit) {
			if ctx.Err() != nil || !yield(line) {
				return
			}
		}
	}
}

// Lead is [Tail] for the first limit bytes, in order.
func Lead(ctx context.Context, path string, limit int64) iter.Seq[jsonl.Line] {
	return func(yield func(jsonl.Line) bool) {
		file, _ := openTranscript(path)
		if file == nil {
			return
		}
		defer func() { _ = file.Close() }() // only read
		for line, err := range jsonl.Forward(io.LimitReader(file, limit)) {
			if err != nil || ctx.Err() != nil || !yield(line) {
				return
			}
		}
	}
}
