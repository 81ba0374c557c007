package gemini

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"

	"github.com/holdfast/holdfast/internal/store/jsonl"
)

// Unbundle implements [host.Bundler]. The document has a header's fields, on either side of a list of the messages.
func (h Host) Unbundle(open func() io.Reader) iter.Seq2[[]byte, error] {
	fields, listed := map[string]json.RawMessage{}, false
	_ = walk(open(), fields, func(json.RawMessage) bool { listed = true; return true }) // the second walk meets it again
	header, err := json.Marshal(fields)
	if err != nil || !listed || !h.Wrote(header) {
		return nil
	}
	return func(yield func([]byte, error) bool) {
		if !yield(header, nil) {
			return
		}
		if err := walk(open(), fields, func(message json.RawMessage) bool { return yield(message, nil) }); err != nil {
			yield(nil, fmt.Errorf("it is not whole JSON (%w)", err))
		}
	}
}

// walk reads a document with one message in memory at a time.
func walk(r io.Reader, header map[string]json.RawMessage, visit func(json.RawMessage) bool) error {
	limited := &io.LimitedReader{R: r, N: jsonl.MaxLine}
	in := json.NewDecoder(limited)
	if first, err := in.Token(); err != nil || first != json.Delim('{') {
		return err
	}
	for in.More() {
		key, err := in.Token()
		if err != nil {
			return err
		}
		var value json.RawMessage
		if key != "messages" {
			if err := in.Decode(&value); err != nil {
				return err
			}
			name, _ := key.(string)
			header[name] = value
			continue
		}
		if first, err := in.Token(); err != nil || first != json.Delim('[') {
			return err
		}
		for in.More() {
			limited.N = jsonl.MaxLine
			if err := in.Decode(&value); err != nil || !visit(value) {
				return err
			}
		}
		if _, err := in.Token(); err != nil {
			return err
		}
	}
	_, err := in.Token()
	return err
}
