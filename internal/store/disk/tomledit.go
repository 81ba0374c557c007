package disk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Add puts tables, given as text, at the end in a marked block. They are all at path.
func (d *TOML) Add(b Block, path Path, tables string) error {
	err := d.load(b.add(d.data, tables))
	if err == nil {
		return nil
	}
	for _, s := range d.statements {
		inTheWay := s.kind == unstable.KeyValue && (path.Within(s.key) || s.key.Within(path)) || s.isHeader() && s.key.Within(path)
		if inTheWay {
			return fmt.Errorf("line %d: %s is written in a form that a table %s cannot be added to; "+
				"delete it if it is empty, or else give each entry a table header", lineAt(d.data, s.from), strings.Join(s.key, "."), strings.Join(path, "."))
		}
	}
	return fmt.Errorf("a table %s cannot be added to it", strings.Join(path, "."))
}

// Set gives a table's key a string, a number, a boolean or a list of those.
func (d *TOML) Set(t Table, key string, value any) error {
	line, eol := TOMLLine(key, value), lineEnd(d.data)
	if have, there := t.Fields[key]; there && TOMLLine(key, have) == line {
		return nil
	}
	at := span{d.statements[t.last].to, d.statements[t.last].to}
	for _, s := range d.statements[t.first : t.last+1] {
		if slices.Equal(s.key, t.Path.Key(key)) {
			at = s.span
		}
	}
	if d.data[at.to-1] == '\n' {
		line += eol
	} else if at.from == at.to {
		line = eol + line
	}
	return d.load(slices.Concat(d.data[:at.from], []byte(line), d.data[at.to:]))
}

// Remove takes out the chosen tables and the block's markers. All else stays, even between the markers.
func (d *TOML) Remove(b Block, chosen func(Table) bool) error {
	gone := make([]bool, len(d.statements))
	for i, s := range d.statements {
		line := string(bytes.Trim(d.data[s.from:s.to], space))
		gone[i] = line == b.Begin || line == b.End
	}
	for _, t := range d.Tables() {
		for i := t.first; i <= t.last && chosen(t); i++ {
			gone[i] = true
		}
	}
	data := d.data
	for i := len(gone) - 1; i >= 0; i-- {
		if gone[i] {
			to := d.statements[i].to
			for i > 0 && gone[i-1] {
				i--
			}
			data = cutParagraph(data, span{d.statements[i].from, to})
		}
	}
	return d.load(data)
}

// TOMLLine spells a bare key with a string, a number, a boolean or a list of those.
func TOMLLine(key string, value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out) // for these, JSON is TOML
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // anything else leaves a line that does not parse
	return key + " = " + strings.TrimSuffix(out.String(), "\n")
}
