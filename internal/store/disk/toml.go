package disk

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML is a TOML document. Edits are splices of whole lines, and the text is
// parsed again after each. Tables are found by what they say, never by the
// markers around them: a host that rewrites its file moves and drops comments.
type TOML struct {
	data       []byte
	statements []statement
}

// statement is a table's header, a key with its value, or a comment on a line of its own.
type statement struct {
	span
	kind unstable.Kind
	key  Path // from the top of the document
}

func (s statement) isHeader() bool { return s.kind == unstable.Table || s.kind == unstable.ArrayTable }

// Table is a [table] or an [[element]] of a document, until the next edit.
type Table struct {
	Path   Path
	Line   int
	Fields map[string]any

	first, last int // of its statements; comments after the last key are not its own
}

// ParseTOML reads a document. Its errors name the line and quote nothing.
func ParseTOML(data []byte) (*TOML, error) {
	d := &TOML{}
	return d, d.load(data)
}

// Bytes returns the document's text.
func (d *TOML) Bytes() []byte { return d.data }

func (d *TOML) load(data []byte) error {
	start := afterBOM(data)
	if err := toml.Unmarshal(data[start:], new(map[string]any)); err != nil {
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := bad.Position()
			return fmt.Errorf("line %d: it is not valid TOML", line)
		}
		return errors.New("it is not valid TOML")
	}
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(data[start:])
	var all []statement
	var table Path
	for parser.NextExpression() {
		s, offset := readStatement(parser.Expression())
		if s.isHeader() {
			table = s.key
		} else if s.kind == unstable.KeyValue {
			s.key = slices.Concat(table, s.key)
		}
		s.from = max(start, bytes.LastIndexByte(data[:start+offset], '\n')+1)
		all = append(all, s)
	}
	next := len(data)
	for i, s := range slices.Backward(all) {
		end := len(bytes.TrimRight(data[:next], space))
		rest, _, ended := bytes.Cut(data[end:next], []byte("\n"))
		all[i].to, next = end+len(rest), s.from
		if ended {
			all[i].to++
		}
	}
	d.data, d.statements = data, all
	return parser.Error()
}

// readStatement also gives an offset on the statement's first line.
func readStatement(node *unstable.Node) (s statement, offset int) {
	if s.kind = node.Kind; s.kind == unstable.Comment {
		return s, int(node.Raw.Offset)
	}
	for parts := node.Key(); parts.Next(); {
		s.key, offset = append(s.key, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
	}
	return s, offset
}

// Tables lists the tables that have a header of their own.
func (d *TOML) Tables() (tables []Table) {
	for i, s := range d.statements {
		if s.isHeader() {
			tables = append(tables, Table{Path: s.key, Line: lineAt(d.data, s.from), Fields: map[string]any{}, first: i, last: i})
		} else if s.kind == unstable.KeyValue && len(tables) > 0 {
			t := &tables[len(tables)-1]
			t.last = i
			_ = toml.Unmarshal(d.data[s.from:s.to], &t.Fields) // the whole has parsed
		}
	}
	return tables
}

// Within reports whether p is outer or lies inside it.
func (p Path) Within(outer Path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}
