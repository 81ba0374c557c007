// Package jsonl reads the lines of files that can be far larger than memory.
package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/holdfast/holdfast/internal/prose"
)

// MaxLine is the longest line that is read. A longer one is skipped, never an end to the scan.
const MaxLine = 64 << 20

// Line is one line that is not blank, without its line end or a byte order mark.
type Line struct {
	Data    []byte // valid until the next line is read; nil if TooLong
	Number  int    // from 1; not known when reading backward
	Start   int64
	End     int64
	TooLong bool
	Torn    bool // the file ends before its line feed
}

func clean(data []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(data, []byte(prose.BOM)))
}

// Forward yields the lines of r in order, and ends with a read error if there is one.
func Forward(r io.Reader) iter.Seq2[Line, error] { return forward(r, true) }

// UntilTooLong is [Forward] for a stream that may have no end: a line that
// passes the limit is yielded at once, and is the last. Blank lines before it count as part of it.
func UntilTooLong(r io.Reader) iter.Seq2[Line, error] { return forward(r, false) }

func forward(r io.Reader, skipLong bool) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		reader := bufio.NewReaderSize(r, 64<<10)
		var line Line
		var buf []byte
		for {
			chunk, err := reader.ReadSlice('\n')
			line.End += int64(len(chunk))
			if line.TooLong = line.End-line.Start > MaxLine; !line.TooLong {
				buf = append(buf, chunk...)
			} else if !skipLong {
				line.Number++
				yield(line, nil)
				return
			}
			if errors.Is(err, bufio.ErrBufferFull) {
				continue
			}
			if line.Torn = errors.Is(err, io.EOF); err != nil && !line.Torn {
				yield(Line{}, err)
				return
			}
			if line.Number++; !line.TooLong {
				line.Data = clean(buf)
			}
			if (len(line.Data) > 0 || line.TooLong) && !yield(line, nil) || line.Torn {
				return
			}
			start := line.End
			if len(line.Data) == 0 && !skipLong {
				start = line.Start
			}
			line, buf = Line{Number: line.Number, Start: start, End: line.End}, buf[:0]
		}
	}
}

// Backward yields the whole lines within the last limit bytes before end, last first.
// It stops at a read error: its callers take hints from a file that may be changing.
func Backward(r io.ReaderAt, end, limit int64) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		floor, start := max(end-limit, 0), end
		var buf []byte // the bytes from start that are not yet yielded
		for {
			newline := bytes.LastIndexByte(buf, '\n')
			if newline < 0 && start > floor {
				// Doubling keeps a very long line linear.
				size, rest := int(min(max(16<<10, int64(len(buf))), start-floor)), len(buf)
				buf = slices.Grow(buf, size)[:size+rest]
				copy(buf[size:], buf[:rest])
				start -= int64(size)
				if _, err := r.ReadAt(buf[:size], start); err != nil {
					return
				}
				continue
			}
			if newline < 0 && start > 0 {
				return
			}
			line := Line{Data: clean(buf[newline+1:]), Start: start + int64(newline+1), End: start + int64(len(buf))}
			if len(line.Data) > 0 && !yield(line) || newline < 0 {
				return
			}
			buf = buf[:newline]
		}
	}
}
