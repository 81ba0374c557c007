package disk

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

var testBlock = Block{Begin: "# begin", End: "# end"}

const testTable = "[servers.ours]\ncommand = \"a\"\n"

func isOurs(t Table) bool { return t.Path.Within(Path{"servers", "ours"}) }

func FuzzABlockComesOutAsItWentIn(f *testing.F) {
	for _, seed := range []string{"", "a", "a\n", "a\r\nb", "a\r", "\n", "\ufeff", "\ufeffa\r\n\r\n", "a\nb\r\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		added, err := testBlock.Set(data, "one\n")
		if err != nil || testBlock.Text(data) != "" {
			return
		}
		changed, _ := testBlock.Set(added, "two\nthree")
		if got := testBlock.Text(changed); got != "# begin\ntwo\nthree\n# end\n" {
			t.Fatalf("the block is %q", got)
		}
		if back, err := testBlock.Remove(changed); err != nil || !bytes.Equal(back, data) {
			t.Fatalf("%q came back as %q, %v", data, back, err)
		}
	})
}

func TestDamagedMarkersAreRefusedByLine(t *testing.T) {
	for _, data := range []string{"a\n# begin\nb\n", "a\n# end\n", "# begin\n# begin\n# end\n"} {
		if after, err := testBlock.Set([]byte(data), "x"); err == nil || !strings.HasPrefix(err.Error(), "line 2:") || string(after) != data {
			t.Errorf("%q gave %q, %v", data, after, err)
		}
	}
}

func FuzzTablesComeOutAsTheyWentIn(f *testing.F) {
	for _, seed := range []string{
		"", "a = 1", "\ufeffa = 1 # why\r\n\r\n[b]\r\n", "# only\n\n\n", "[servers.theirs]\nargs = [\n 1, # one\n]\n# last",
		"a = \"\"\"\n# begin\n[servers.ours]\n# end\n\"\"\"\n", "servers.theirs.a = 1\n", "[[x]]\n[[x]]\n'' = 1\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := ParseTOML(data)
		if err != nil || doc.Remove(testBlock, isOurs) != nil || !bytes.Equal(doc.Bytes(), data) {
			return // it has something of ours already
		}
		if doc.Add(testBlock, Path{"servers", "ours"}, testTable) != nil {
			return
		}
		for _, key := range []string{"command", "more"} {
			tables := doc.Tables()
			if err := doc.Set(tables[slices.IndexFunc(tables, isOurs)], key, `b "\`); err != nil {
				t.Fatal(err)
			}
		}
		if err := doc.Remove(testBlock, isOurs); err != nil || !bytes.Equal(doc.Bytes(), data) {
			t.Fatalf("%q came back as %q, %v", data, doc.Bytes(), err)
		}
	})
}

func TestWhatIsNotOursSurvivesInARewrittenFile(t *testing.T) {
	for data, want := range map[string]string{
		"a = 1\n\n# begin\n" + testTable + "\n[trust]\nb = 2\n# end\n":      "a = 1\n\n[trust]\nb = 2\n",
		testTable + "[servers.ours.env]\nc = 3\n# theirs\n[trust]\n":        "# theirs\n[trust]\n",
		"# begin\n" + testTable + "# end\nlate = 1\n[trust]\n":              "[trust]\n",
		"a = '''\n# begin\n[servers.ours]\n# end\n'''\n" + testTable + "\n": "a = '''\n# begin\n[servers.ours]\n# end\n'''\n\n",
	} {
		doc, err := ParseTOML([]byte(data))
		if err == nil {
			err = doc.Remove(testBlock, isOurs)
		}
		if err != nil || string(doc.Bytes()) != want {
			t.Errorf("%q gave %q, %v", data, doc.Bytes(), err)
		}
	}
}

func TestATableThatCannotBeAddedIsRefusedByLine(t *testing.T) {
	for _, data := range []string{"a = 1\nservers = {b = 2}\n", "[servers]\nours = {}\n", "[servers]\nours.a = 1\n", "\n[servers.ours]\n"} {
		doc, _ := ParseTOML([]byte(data))
		if err := doc.Add(testBlock, Path{"servers", "ours"}, testTable); err == nil || !strings.HasPrefix(err.Error(), "line 2: servers") || string(doc.Bytes()) != data {
			t.Errorf("%q gave %q, %v", data, doc.Bytes(), err)
		}
	}
}
