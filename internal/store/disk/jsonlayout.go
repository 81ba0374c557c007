package disk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"
)

// layout is how a new value is written. The zero layout is all on one line.
type layout struct{ eol, indent, step string }

// layoutIn follows the way in which a container is written already.
func (d *JSON) layoutIn(c *hujson.Value) layout {
	all := items(c)
	model := c
	if len(all) == 0 {
		model = &d.root
	}
	if !strings.Contains(d.inside(model), "\n") && len(items(model)) > 0 {
		return layout{}
	}
	l := layout{eol: lineEnd(d.data), step: "  "}
	if top := items(&d.root); len(top) > 0 {
		l.step = cmp.Or(d.indentAt(top[0].first.StartOffset), l.step)
	}
	l.indent = d.indentAt(c.StartOffset) + l.step
	if len(all) > 0 {
		l.indent = d.indentAt(all[len(all)-1].first.StartOffset)
	}
	return l
}

// indentAt is the indentation of the line that holds offset.
func (d *JSON) indentAt(offset int) string {
	line := d.data[bytes.LastIndexByte(d.data[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (d *JSON) encode(value any, l layout) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(l.indent, l.step)
	d.err = cmp.Or(d.err, encoder.Encode(value))
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", l.eol)
}

// Members is an object that is written in the order given.
type Members []Member

// Member is a name with its value.
type Member struct {
	Name  string
	Value any
}

// With adds a member.
func (m Members) With(name string, value any) Members { return append(m, Member{name, value}) }

// MarshalJSON implements [json.Marshaler].
func (m Members) MarshalJSON() ([]byte, error) {
	var d JSON
	var members []string
	for _, member := range m {
		members = append(members, d.encode(member.Name, layout{})+":"+d.encode(member.Value, layout{}))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), d.err
}
