package host

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"iter"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/store/jsonl"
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
	return Before(ctx, path, math.MaxInt64, limit)
}

// Before is [Tail] for the lines that precede an offset.
func Before(ctx context.Context, path string, offset, limit int64) iter.Seq[jsonl.Line] {
	return func(yield func(jsonl.Line) bool) {
		file, size := openTranscript(path)
		if file == nil {
			return
		}
		defer func() { _ = file.Close() }() // only read
		for line := range jsonl.Backward(file, min(size, offset), limit) {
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
		for line, err := range jsonl.Forward(io.LimitReader(jsonl.Unpack(file), limit)) {
			if err != nil || ctx.Err() != nil || !yield(line) {
				return
			}
		}
	}
}

// ReadOn gives visit the lines from offset on, in order, and returns the offset for next time.
// It reads only the last limit bytes, and leaves a line that is still being written.
func ReadOn(ctx context.Context, path string, offset, limit int64, visit func(jsonl.Line)) (next int64) {
	file, size := openTranscript(path)
	if file == nil {
		return offset
	}
	defer func() { _ = file.Close() }() // only read
	if offset > size {
		offset = 0 // another file has taken its place
	}
	start := max(offset, size-limit)
	for line, err := range jsonl.Forward(io.NewSectionReader(file, start, size-start)) {
		if err != nil || ctx.Err() != nil || line.Torn && !json.Valid(line.Data) {
			break
		}
		line.Start, line.End = start+line.Start, start+line.End
		visit(line)
		offset = line.End
	}
	return offset
}

// Mentions reports whether a line has one of these strings. It is far cheaper than parsing the line.
func Mentions(line []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(line, []byte(mark)) })
}

// FollowLimit bounds a [Follower]'s look at a transcript; one context window is well within it.
const FollowLimit = 32 << 20

// LookBack is how far a line may stand before one that refers to it.
const LookBack = 4 << 20

// Await gives found the end of a transcript, last line first, until it is satisfied or patience is spent.
// Hosts write their transcripts in the background, so a hook may get there first.
func Await(transcript string, patience time.Duration, found func(lines iter.Seq[jsonl.Line]) bool) {
	if info, err := os.Stat(transcript); err != nil || info.Size() == 0 { // this session keeps none
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for ctx.Err() == nil && !found(Tail(ctx, transcript, LookBack)) {
		time.Sleep(10 * time.Millisecond)
	}
}

// AwaitLine offers a transcript's lines, last first, until one is what was wanted.
func AwaitLine(transcript string, wanted func(line []byte) bool) {
	Await(transcript, 200*time.Millisecond, func(lines iter.Seq[jsonl.Line]) bool {
		for line := range lines {
			if wanted(line.Data) {
				return true
			}
		}
		return false
	})
}

// LastWords finds the text that ends a turn, for a host whose hook is not told it. speaker reads
// a line, and gives [Person] for one that shows the turn to be under way.
func LastWords(transcript string, speaker func(line []byte) (Role, string)) (words string) {
	Await(transcript, 500*time.Millisecond, func(lines iter.Seq[jsonl.Line]) bool {
		for line := range lines {
			switch role, said := speaker(line.Data); {
			case role == Person:
				return false
			case role == Assistant && strings.TrimSpace(said) != "":
				words = said
				return true
			}
		}
		return false
	})
	return words
}
