//go:build unix

// testdata holds a store and an export of each storage version, which every later holdfast must open whole.

package store_test

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main(m)) }

const (
	spooledRule = "Never skip the spooled review"
	purgedText  = "Project Nightjar"
	regenerate  = "add a step to internal/store/record/schema.go, then run `go test ./internal/store -run EveryReleasedStore -generate`"
)

// expectation is what a command gave with --json when the fixture was made.
type expectation struct {
	Args   []string `json:"args"`
	Result any      `json:"result"`
}

func storeOf(p *testkit.Project) string { return p.InStore("") }

func keysOf(p *testkit.Project) string { return filepath.Join(p.Home, ".local/state/holdfast/keys") }

func stateOf(p *testkit.Project) string { return stateFor(p, storeOf(p)) }

// released puts a fixture where the first release kept its stores.
func released(p *testkit.Project, dir string) (head string) {
	store := p.Path(".git/holdfast")
	p.Must(os.CopyFS(store, os.DirFS(filepath.Join(dir, "store"))))
	p.Must(os.CopyFS(keysOf(p), os.DirFS(filepath.Join(dir, "test-only-keys"))))
	head = p.Read(filepath.Join(dir, "head.json"))
	p.Write(filepath.Join(stateFor(p, store), "head.json"), head)
	p.Write("SOUL.md", "This is the identity file.\n")
	return head
}

func stateFor(p *testkit.Project, store string) string {
	id := sha256.Sum256([]byte(store))
	return filepath.Join(p.Home, fmt.Sprintf(".local/state/holdfast/stores/%x", id[:10]))
}

func fixtureDir(name string) string {
	return filepath.Join(testkit.Root(), "internal/store/testdata", name)
}

// current is the folder for the storage version that the binary writes.
func current(t *testing.T) string {
	p := testkit.New(t)
	p.OK("remember", "a", "b")
	db, err := sql.Open("sqlite", filepath.Join(storeOf(p), "record.db"))
	p.Must(err)
	var version int
	p.Must(db.QueryRow(`PRAGMA user_version`).Scan(&version))
	p.Must(db.Close())
	return fixtureDir(fmt.Sprint("storage-", version))
}

// difference finds where got lacks something of want. Fields that were added since do not count.
func difference(path string, got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if d := difference(path+"."+name, fields[name], value); d != "" {
				return d
			}
		}
		return ""
	case []any:
		items, isList := got.([]any)
		if !isList || len(items) != len(want) {
			return fmt.Sprintf("%s has %d items, want %d", path, len(items), len(want))
		}
		for i := range want {
			if d := difference(fmt.Sprintf("%s[%d]", path, i), items[i], want[i]); d != "" {
				return d
			}
		}
		return ""
	}
	if got != want {
		return fmt.Sprintf("%s is %.200v, want %.200v", path, got, want)
	}
	return ""
}

func meets(p *testkit.Project, dir string) {
	p.T.Helper()
	expected := testkit.Decode[[]expectation](p.T, p.Read(filepath.Join(dir, "expected.json")))
	if len(expected) == 0 {
		p.T.Fatal("nothing is expected")
	}
	for _, e := range expected {
		if d := difference("the result", testkit.JSON[any](p, e.Args...), e.Result); d != "" {
			p.T.Errorf("holdfast %s: %s", strings.Join(e.Args, " "), d)
		}
	}
}

func eventLines(export string) string {
	lines, _, _ := strings.Cut(export, `{"holdfast_export"`)
	return lines
}

func TestEveryReleasedStoreOpensWhole(t *testing.T) {
	if *generate && !t.Run("generate", generateFixture) {
		return
	}
	dirs, err := filepath.Glob(fixtureDir("storage-*"))
	if err != nil || len(dirs) == 0 {
		t.Fatal("there is no fixture", err)
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir)+" store", func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			head := released(p, dir)
			testkit.Lacks(t, p.OK("verify"), "No head is kept", "no copy")
			meets(p, dir)
			if eventLines(p.OK("export")) != eventLines(p.Read(filepath.Join(dir, "export.jsonl"))) {
				t.Error("the store exports other events than it did")
			}
			testkit.Contains(t, p.OK("status", "--json"), `"billing"`)                      // sync.json
			testkit.Contains(t, p.Start("new", "startup"), "the identity", "integer cents") // config.toml
			testkit.Contains(t, p.OK("purge", "--matching", purgedText), "purged before")   // the keys

			p.Must(os.CopyFS(filepath.Join(storeOf(p), "spool"), os.DirFS(filepath.Join(dir, "spool"))))
			testkit.Contains(t, p.Values(testkit.SeatsSession), spooledRule)
			goesOn(p)
			testkit.Contains(t, p.OK("log", "--limit", "1", "--json"), testkit.Decode[struct{ Origin string }](t, head).Origin)
		})
		t.Run(filepath.Base(dir)+" export", func(t *testing.T) {
			t.Parallel()
			p := testkit.New(t)
			p.OK("verify", filepath.Join(dir, "export.jsonl"))
			p.OK("import", filepath.Join(dir, "export.jsonl"))
			meets(p, dir)
			goesOn(p)
		})
	}
}

func goesOn(p *testkit.Project) {
	p.T.Helper()
	p.OK("remember", "later", "Written by a later version")
	p.Say(testkit.SeatsSession, "Never rename the seats table.")
	testkit.Contains(p.T, strings.Join(p.Parts(testkit.SeatsSession, "compact"), "\n"), "No ORMs", "Never rename the seats table", "by a later version")
	testkit.Contains(p.T, p.OK("search", "proration"), "rounded once")
	if !p.BeforeShell(testkit.SeatsSession, "git push --force").Denied() {
		p.T.Error("the guard no longer stops the call")
	}
	p.OK("verify")
}

func missingKinds(t *testing.T, export string) (missing []string) {
	var kinds []string
	for _, kind := range admin.Features.Kinds(func(*store.Kind) bool { return true }) {
		kinds = append(kinds, string(kind))
	}
	for _, found := range regexp.MustCompile(`"kind":"([^"]*)","author"`).FindAllStringSubmatch(export, -1) {
		if !slices.Contains(kinds, found[1]) {
			t.Fatalf("no feature declares the kind %s", found[1])
		}
	}
	return slices.DeleteFunc(kinds, func(kind string) bool {
		return regexp.MustCompile(`"kind":"` + kind + `",.*"body":`).MatchString(export)
	})
}

func TestFixtureHasEveryDocumentedKind(t *testing.T) {
	export, err := os.ReadFile(filepath.Join(current(t), "export.jsonl"))
	if err != nil {
		t.Fatalf("%v; %s", err, regenerate)
	}
	if missing := missingKinds(t, string(export)); len(missing) > 0 {
		t.Fatalf("the fixture has no %s; make the generator write one, %s", strings.Join(missing, ", "), regenerate)
	}
}

// A change to how a view folds shows above, where the fixture's views no longer verify. This finds a change to what one can hold.
func TestAViewChangesOnlyWithItsVersion(t *testing.T) {
	files, _ := filepath.Glob(fixtureDir("storage-*/views.txt"))
	now := shapesByVersion(viewShapes(t))
	for _, file := range files {
		stored, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for view, was := range shapesByVersion(string(stored)) {
			if shape, found := now[view]; found && shape != was {
				t.Errorf("raise the Version of the view %s, which was\n%sand is\n%s", view, was, shape)
			}
		}
	}
}

func shapesByVersion(lines string) map[string]string {
	shapes, view := map[string]string{}, ""
	for line := range strings.Lines(lines) {
		if name, _, starts := strings.Cut(line, " follows "); starts {
			view = name
		}
		shapes[view] += line
	}
	return shapes
}

// viewShapes lists each view's kinds and the stored fields of its state.
func viewShapes(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "HOLDFAST_DIR"} {
		t.Setenv(name, dir)
	}
	p, err := admin.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for _, projection := range p.Record.Views {
		view := reflect.ValueOf(projection).Elem()
		name := view.FieldByName("Name").String()
		versioned := strings.TrimSuffix(fmt.Sprint(name, "@", view.FieldByName("Version")), "@0")
		fmt.Fprintln(&lines, versioned, "follows", view.FieldByName("Kinds"))
		writeShape(&lines, name, view.FieldByName("Place").Type().In(0), nil)
	}
	return lines.String()
}

func writeShape(lines *strings.Builder, path string, t reflect.Type, within []reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer:
		writeShape(lines, path, t.Elem(), within)
	case reflect.Slice, reflect.Array, reflect.Map:
		writeShape(lines, path+"["+t.Kind().String()+"]", t.Elem(), within)
	case reflect.Struct:
		for i := 0; i < t.NumField() && !slices.Contains(within, t); i++ {
			switch field, tag := t.Field(i), t.Field(i).Tag.Get("json"); {
			case tag == "" && field.Anonymous:
				writeShape(lines, path, field.Type, append(within, t))
			case tag == "" && field.IsExported():
				writeShape(lines, path+"."+field.Name, field.Type, append(within, t))
			case tag != "" && tag != "-":
				writeShape(lines, path+"."+tag, field.Type, append(within, t))
			}
		}
	default:
		fmt.Fprintln(lines, path, t.Kind())
	}
}
