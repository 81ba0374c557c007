package disk

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// Set gives the member at path a value, and creates the objects above it. An
// equal value stays as it is spelled.
func (d *JSON) Set(path Path, value any) {
	if old := d.find(path); old != nil {
		if !d.Equal(path, value) {
			d.splice(old.StartOffset, old.EndOffset, d.encode(value, layout{}))
		}
		return
	}
	parent, name := path.parent(), path[len(path)-1]
	d.Expect(parent, Object)
	if d.Has(parent) {
		d.insert(parent, d.encode(name, layout{})+":", value)
	} else if d.err == nil {
		delete(d.Emptied, parent.id())
		d.Set(parent, map[string]any{name: value})
	}
}

// Append adds a value to the array at path, which it creates if need be.
func (d *JSON) Append(path Path, value any) {
	d.Expect(path, Array)
	if d.Has(path) {
		d.insert(path, "", value)
	} else {
		delete(d.Emptied, path.id())
		d.Set(path, []any{value})
	}
}

// Equal reports whether the value at path means the same as value.
func (d *JSON) Equal(path Path, value any) bool {
	var have, want any
	return d.Get(path, &have) && json.Unmarshal([]byte(d.encode(value, layout{})), &want) == nil && reflect.DeepEqual(have, want)
}

// Delete removes the value at path, and then each container that this leaves
// empty, up to one that holds a comment or was there and empty before.
func (d *JSON) Delete(path Path) {
	if !d.Has(path) {
		return
	}
	parent := path.parent()
	d.cut(d.find(parent), path[len(path)-1])
	c := d.find(parent)
	if c == nil || len(items(c)) > 0 {
		return
	}
	inside, wasThere := d.Emptied[parent.id()]
	delete(d.Emptied, parent.id())
	switch {
	case !blank(d.inside(c)):
	case wasThere || len(parent) == 0:
		d.splice(c.StartOffset+1, c.EndOffset-1, inside)
	default:
		d.Delete(parent)
	}
}

// insert adds a last item to a container, after any comment on the one before.
func (d *JSON) insert(path Path, label string, value any) {
	c := d.find(path)
	all, inside := items(c), d.inside(c)
	start, end := c.StartOffset+1, c.EndOffset-1
	l := d.layoutIn(c)
	if label != "" && l.eol != "" {
		label += " "
	}
	entry := l.eol + l.indent + label + d.encode(value, l)
	if len(all) == 0 && blank(inside) {
		d.Emptied[path.id()] = inside
		if l.eol != "" {
			entry += l.eol + d.indentAt(c.StartOffset)
		}
		d.splice(start, end, entry)
		return
	}
	at := start + len(strings.TrimRight(inside, space))
	if i := bytes.IndexByte(d.data[at:end], '\n'); i >= 0 {
		at += len(bytes.TrimSuffix(d.data[at:at+i], []byte(strings.TrimSuffix(l.eol, "\n"))))
	}
	switch {
	case len(all) == 0:
		d.splice(at, at, entry)
	case d.commaAfter(all[len(all)-1]) >= 0:
		d.splice(at, at, entry+",")
	default:
		last := all[len(all)-1].value.EndOffset
		d.splice(last, at, ","+string(d.data[last:at])+entry)
	}
}

// cut removes an item with its comma and the white space that leads up to it. Comments stay.
func (d *JSON) cut(c *hujson.Value, name string) {
	all := items(c)
	i := lastNamed(all, name)
	it := all[i]
	from, to := it.first.StartOffset, it.value.EndOffset
	data := slices.Clone(d.data)
	comma := d.commaAfter(it)
	if comma >= 0 {
		data = slices.Delete(data, comma, comma+1)
	}
	before := string(it.first.BeforeExtra)
	comments := strings.TrimRight(before, space)
	lead := before[len(comments):]
	if n := strings.LastIndexByte(lead, '\n'); n >= 0 {
		lead = lead[len(strings.TrimSuffix(lead[:n], strings.TrimSuffix(lineEnd(d.data), "\n"))):]
		inLineComment := !hujson.Extra(comments).IsValid()
		if rest, _, _ := bytes.Cut(data[to:], []byte("\n")); inLineComment && !blank(string(rest)) {
			lead = "" // or the rest of this line would end up in the comment above
		}
	}
	data = slices.Delete(data, from-len(lead), to)
	if comma < 0 && i > 0 {
		comma = d.commaAfter(all[i-1])
		data = slices.Delete(data, comma, comma+1)
	}
	d.load(data)
}

// commaAfter is the offset of the comma that follows an item, or -1.
func (d *JSON) commaAfter(it item) int {
	if at := it.value.EndOffset + len(it.value.AfterExtra); d.data[at] == ',' {
		return at
	}
	return -1
}

func (d *JSON) splice(from, to int, s string) {
	if d.err == nil {
		d.load(slices.Concat(d.data[:from], []byte(s), d.data[to:]))
	}
}

func (d *JSON) inside(c *hujson.Value) string { return string(d.data[c.StartOffset+1 : c.EndOffset-1]) }

func blank(s string) bool { return strings.Trim(s, space) == "" }
