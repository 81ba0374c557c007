package setup

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/store/disk"
)

// tomlFile is a TOML file with tables of ours among the user's.
type tomlFile struct{ target }

// The markers name the part, so that the hooks can be replaced while the server stays.
func tomlBlock(part string) disk.Block {
	return disk.Block{Begin: "# holdfast: begin " + part, End: "# holdfast: end " + part}
}

func (f tomlFile) hookIn(t disk.Table) (h installedHook, ours bool) {
	h.file = f.Path
	h.line, _ = t.Fields["command"].(string)
	h.event, _ = t.Fields["event"].(string)
	h.matcher, _ = t.Fields["matcher"].(string)
	ours = len(f.Hooks) > 0 && dotted(t.Path) == "hooks" && h.recognise(f.hostName)
	return h, ours
}

func (f tomlFile) isHook(t disk.Table) bool {
	_, ours := f.hookIn(t)
	return ours
}

// server finds the server's table. Its binary is empty unless it is ours.
func (f tomlFile) server(doc *disk.TOML) (table disk.Table, binary string, found bool) {
	for _, t := range doc.Tables() {
		if f.Server != nil && slices.Equal(t.Path, f.Server.At) {
			binary, _ = f.serverIn(argvOf(t))
			return t, binary, true
		}
	}
	return table, "", false
}

func argvOf(server disk.Table) (argv []string) {
	args, _ := server.Fields["args"].([]any)
	for _, arg := range append([]any{server.Fields["command"]}, args...) {
		word, _ := arg.(string)
		argv = append(argv, word)
	}
	return argv
}

// hookTable spells a hook with nothing but the fields that every host knows.
func hookTable(fields map[string]any) string {
	return tableText("[[hooks]]", fields, []string{"event", "matcher", "command", "timeout"})
}

func (f tomlFile) serverTable(fields map[string]any) string {
	keys := append([]string{"command", "args"}, slices.Sorted(maps.Keys(f.Server.Fields))...)
	return tableText("["+dotted(f.Server.At)+"]", fields, keys)
}

func tableText(header string, fields map[string]any, keys []string) string {
	lines := []string{header}
	for _, key := range keys {
		if value := fields[key]; value != nil && value != "" && value != 0 {
			lines = append(lines, disk.TOMLLine(key, value))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func (f tomlFile) hookTables(doc *disk.TOML) (tables []string) {
	for _, t := range doc.Tables() {
		if f.isHook(t) {
			tables = append(tables, hookTable(t.Fields))
		}
	}
	return tables
}

func (f tomlFile) install(data []byte, _ *note, binary string) ([]byte, error) {
	doc, err := disk.ParseTOML(data)
	if err == nil {
		err = f.installHooks(doc, binary)
	}
	if err == nil && f.Server != nil {
		err = f.installServer(doc, binary)
	}
	return doc.Bytes(), err
}

func (f tomlFile) installHooks(doc *disk.TOML, binary string) error {
	var want []string
	for _, h := range f.Hooks {
		line := f.command(binary, h).String()
		want = append(want, hookTable(map[string]any{"event": h.Event, "matcher": h.Matcher, "command": line, "timeout": h.Timeout}))
	}
	if slices.Equal(f.hookTables(doc), want) {
		return nil
	}
	if err := doc.Remove(tomlBlock("hooks"), f.isHook); err != nil {
		return err
	}
	return doc.Add(tomlBlock("hooks"), disk.Path{"hooks"}, strings.Join(want, "\n"))
}

func (f tomlFile) installServer(doc *disk.TOML, binary string) error {
	fields := f.serverFields(binary)
	switch table, installed, found := f.server(doc); {
	case !found:
		if err := doc.Remove(tomlBlock("server"), func(disk.Table) bool { return false }); err != nil {
			return err
		}
		return doc.Add(tomlBlock("server"), f.Server.At, f.serverTable(fields))
	case installed == "":
		return fmt.Errorf("line %d: %s %s", table.Line, dotted(table.Path), foreignServer)
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) { // one by one, to keep what the user added
		table, _, _ := f.server(doc)
		if err := doc.Set(table, key, fields[key]); err != nil {
			return err
		}
	}
	return nil
}

func (f tomlFile) remove(data []byte, _ *note) ([]byte, error) {
	doc, err := disk.ParseTOML(data)
	if _, binary, _ := f.server(doc); err == nil && f.Server != nil {
		// Its subtables go too: on their own they would be a server without a command.
		err = doc.Remove(tomlBlock("server"), func(t disk.Table) bool { return binary != "" && t.Path.Within(f.Server.At) })
	}
	if err == nil && len(f.Hooks) > 0 {
		err = doc.Remove(tomlBlock("hooks"), f.isHook)
	}
	return doc.Bytes(), err
}

func (f tomlFile) read(data []byte) (found entries, err error) {
	doc, err := disk.ParseTOML(data)
	for _, t := range doc.Tables() {
		if h, ours := f.hookIn(t); ours {
			found.hooks = append(found.hooks, h)
		}
	}
	table, _, _ := f.server(doc)
	found.server, found.optIn = f.serverIn(argvOf(table))
	return found, err
}

func (f tomlFile) excerpt(data []byte) string {
	doc, _ := disk.ParseTOML(data) // one that does not parse has no tables
	tables := f.hookTables(doc)
	if table, binary, _ := f.server(doc); binary != "" {
		tables = append(tables, f.serverTable(table.Fields))
	}
	return strings.Join(tables, "\n")
}
