package record

import (
	"bytes"
	"encoding/json"

	"github.com/holdfast/holdfast/internal/store/mask"
)

// Encode gives v as JSON with the secrets in each string masked. Every body
// passes through it, so no path into the record can skip redaction.
func Encode(v any) ([]byte, error) {
	data, err := marshal(v)
	if err != nil {
		return nil, err
	}
	return masked(data)
}

// masked redacts each string of data, which must be valid JSON.
func masked(data []byte) ([]byte, error) {
	out := make([]byte, 0, len(data))
	for {
		start := bytes.IndexByte(data, '"')
		if start < 0 {
			return append(out, data...), nil
		}
		end := start + 1
		for ; data[end] != '"'; end++ {
			if data[end] == '\\' {
				end++
			}
		}
		literal, err := redactLiteral(data[start : end+1])
		if err != nil {
			return nil, err
		}
		out = append(append(out, data[:start]...), literal...)
		data = data[end+1:]
	}
}

func redactLiteral(literal []byte) ([]byte, error) {
	s := string(literal[1 : len(literal)-1])
	if bytes.IndexByte(literal, '\\') >= 0 {
		if err := json.Unmarshal(literal, &s); err != nil {
			return nil, err
		}
	}
	if masked := mask.Field(s); masked != s {
		return marshal(masked)
	}
	return literal, nil
}

// marshal leaves <, > and & as they are, so a byte search finds stored text.
func marshal(v any) ([]byte, error) {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), err
}
