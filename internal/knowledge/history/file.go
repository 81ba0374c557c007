package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// lines yields a file's lines. It may be compressed, UTF-16 with its mark, or a host's one JSON document.
func lines(path string, hosts []host.Archivist) iter.Seq2[jsonl.Line, error] {
	return func(yield func(jsonl.Line, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(jsonl.Line{}, err)
			return
		}
		defer func() { _ = file.Close() }() // only read
		messages := unbundle(file, hosts)
		if messages == nil {
			jsonl.Forward(textOf(file))(yield)
			return
		}
		for data, err := range messages {
			if !yield(jsonl.Line{Data: data}, err) {
				return
			}
		}
	}
}

func textOf(file *os.File) io.Reader {
	return prose.AsUTF8(jsonl.Unpack(io.NewSectionReader(file, 0, math.MaxInt64)))
}

func unbundle(file *os.File, hosts []host.Archivist) iter.Seq2[[]byte, error] {
	for _, h := range hosts {
		if b, ok := h.(host.Bundler); ok {
			if messages := b.Unbundle(func() io.Reader { return textOf(file) }); messages != nil {
				return messages
			}
		}
	}
	return nil
}

// isTranscript tells by its name a file of a folder that is worth reading. Most JSON documents are something else.
func isTranscript(path string, hosts []host.Archivist) bool {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), jsonl.Packed)) {
	case ".jsonl", ".ndjson":
		return true
	case ".json":
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer func() { _ = file.Close() }() // only read
		return unbundle(file, hosts) != nil
	}
	return false
}

// leadLines is how far into a file its format and its folder are looked for.
const leadLines = 200

var errFormat = errors.New("it is not a transcript of Claude Code, Codex or Gemini CLI, nor JSON Lines with one " +
	`{"id", "session", "time", "speaker", "text"} on each line`)

// detect gives the host that wrote a file, or nil for the plain format.
func detect(path string, hosts []host.Archivist) (host.Archivist, error) {
	read := 0
	var first error
	for line, err := range lines(path, hosts) {
		if err != nil {
			return nil, err
		}
		if isPlain(line.Data) {
			return nil, nil
		}
		for _, h := range hosts {
			if h.Wrote(line.Data) {
				return h, nil
			}
		}
		if read++; read == 1 {
			_, err := readPlain(line.Data)
			first = fmt.Errorf("%w (line %d: %s)", errFormat, line.Number, cause(line, err))
		} else if read == leadLines {
			break
		}
	}
	return nil, first
}

// cause words why a line could not be read, without quoting it.
func cause(line jsonl.Line, err error) string {
	_, syntax := errors.AsType[*json.SyntaxError](err)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case line.TooLong:
		return fmt.Sprintf("it is over %d MiB", jsonl.MaxLine>>20)
	case errors.Is(err, prose.ErrNotText), syntax && bytes.Contains(line.Data, []byte("\x00\"\x00")):
		return "it is in another encoding; save the file as UTF-8"
	case syntax && bytes.Contains(line.Data, []byte("}\r{")):
		return "its lines end in CR alone; save it with LF or CRLF"
	case string(line.Data) == "[", mistyped != nil && mistyped.Field == "" && mistyped.Value == "array":
		return "it is a JSON array; `jq -c '.[]'` turns one into lines"
	case syntax && line.Torn:
		return "it is not whole JSON; if the file is still being written, import it again later"
	case syntax:
		return fmt.Sprintf("it is not JSON: %v", err)
	case mistyped != nil && mistyped.Field == "":
		return "it is a JSON " + mistyped.Value + ", not an object"
	case mistyped != nil:
		return fmt.Sprintf("its %q must not be a JSON %s", mistyped.Field, mistyped.Value)
	}
	return fmt.Sprint(err)
}
