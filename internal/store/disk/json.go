package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/holdfast/holdfast/internal/prose"
)

var errNotText = errors.New("line 1: it is not UTF-8 text")

// Path leads to a value: by name in an object, by decimal index in an array.
type Path []string

// Key is the path of a member of the object at p.
func (p Path) Key(name string) Path { return append(slices.Clip(p), name) }

// Index is the path of an element of the array at p.
func (p Path) Index(i int) Path { return p.Key(strconv.Itoa(i)) }

func (p Path) parent() Path { return p[:len(p)-1] }

func (p Path) id() string { return fmt.Sprintf("%q", []string(p)) }

// Kind is the kind of a container.
type Kind byte

// The containers.
const (
	Object Kind = '{'
	Array  Kind = '['
)

// JSON is a JSON object, perhaps with comments and trailing commas. Edits are
// splices of its text, and [JSON.Delete] is the exact inverse of an addition.
// The first failure sticks: later edits do nothing, and [JSON.Bytes] returns it.
type JSON struct {
	// Emptied holds the inside of each container that was empty until an edit
	// filled it. Given back to a later document, it lets Delete restore them.
	Emptied map[string]string

	bom  string
	data []byte
	root hujson.Value
	err  error
}

// ParseJSON reads a document. Its errors name the line.
func ParseJSON(data []byte) (*JSON, error) {
	d := &JSON{Emptied: map[string]string{}}
	if bytes.HasPrefix(data, []byte(prose.BOM)) {
		d.bom = prose.BOM
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errNotText
	}
	d.load(data[len(d.bom):])
	d.Expect(nil, Object)
	return d, d.err
}

func (d *JSON) load(data []byte) {
	// The parser wants a line end after a last comment, and hosts do not.
	root, err := hujson.Parse(append(slices.Clip(data), '\n'))
	if err != nil {
		// The rest of the message quotes the file, which may hold credentials.
		where, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":")
		d.err = fmt.Errorf("%s: it is not valid JSON", where)
		return
	}
	d.data, d.root = data, root
}

// Bytes returns the document's text, or the first failure.
func (d *JSON) Bytes() ([]byte, error) { return slices.Concat([]byte(d.bom), d.data), d.err }

// Err returns the first failure.
func (d *JSON) Err() error { return d.err }

// Has reports whether there is a value at path.
func (d *JSON) Has(path Path) bool { return d.find(path) != nil }

// Get decodes the value at path into v, and reports whether it is there and fits.
func (d *JSON) Get(path Path, v any) bool {
	found := d.find(path)
	if found == nil {
		return false
	}
	plain := found.Clone()
	plain.Standardize()
	return json.Unmarshal(plain.Pack(), v) == nil
}

// Children lists the paths of what the container at path holds.
func (d *JSON) Children(path Path) (paths []Path) {
	for _, it := range items(d.find(path)) {
		paths = append(paths, path.Key(it.name))
	}
	return paths
}

// Expect fails the document if the value at path is there and of another kind.
func (d *JSON) Expect(path Path, kind Kind) {
	if v := d.find(path); v != nil && Kind(v.Value.Kind()) != kind {
		want := "an object"
		if kind == Array {
			want = "an array"
		}
		d.Fail(path, "should be "+want)
	}
}

// Fail fails the document for a problem with the value at path.
func (d *JSON) Fail(path Path, problem string) {
	v := d.find(path)
	if d.err != nil || v == nil {
		return
	}
	name := "the top level"
	if len(path) > 0 {
		name = strings.Join(path, ".")
	}
	d.err = fmt.Errorf("line %d: %s %s", lineAt(d.data, v.StartOffset), name, problem)
}

// item is a member or an element.
type item struct {
	name  string
	first *hujson.Value // the member's name, or the element
	value *hujson.Value
}

func items(container *hujson.Value) (all []item) {
	if container == nil {
		return nil
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			all = append(all, item{m.Name.Value.(hujson.Literal).String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			all = append(all, item{strconv.Itoa(i), &c.Elements[i], &c.Elements[i]})
		}
	}
	return all
}

// lastNamed finds the item that counts: of two with one name, hosts read the last.
func lastNamed(all []item, name string) int {
	for i, it := range slices.Backward(all) {
		if it.name == name {
			return i
		}
	}
	return -1
}

func (d *JSON) find(path Path) *hujson.Value {
	if d.err != nil {
		return nil
	}
	v := &d.root
	for _, name := range path {
		all := items(v)
		i := lastNamed(all, name)
		if i < 0 {
			return nil
		}
		v = all[i].value
	}
	return v
}
