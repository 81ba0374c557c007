package jsonl

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/zstd"
)

// Packed ends the name of a file that is compressed with Zstandard.
const Packed = ".zst"

// Unpack decompresses r if it starts as Zstandard does.
func Unpack(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	if magic, _ := in.Peek(4); string(magic) != "\x28\xb5\x2f\xfd" { // the first read meets a failure again
		return in
	}
	// With no goroutines of its own it needs no closing. The window is the largest that zstd reads unasked.
	out, _ := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)) // only an option can fail
	return out
}
