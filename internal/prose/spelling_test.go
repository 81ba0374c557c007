package prose

import (
	"slices"
	"strings"
	"testing"
)

func hasName(text, sought string) bool {
	name, _ := SpellingOf(sought).Name(true)
	s := SpellingOf(text)
	for word, opening := range s.Openings() {
		if key, _ := s.Cut(word, name.Shape); opening == name.Opening && key == name.Key {
			return true
		}
	}
	return false
}

func TestANameIsFoundAsWholeWordsInAnySpelling(t *testing.T) {
	for _, c := range []struct{ name, in, notIn string }{
		{"Mark", "ask mark.|Mark's|markSmith|user_mark|MARK-1|mark2|@mark|/home/mark/x|a\\nmark|\x1b[31mmark|请问Mark吗|Ｍａｒｋ", "markdown|benchmark|Denmark|marks|mar k|mark\u00addown"},
		{"Acme Corp", "AcmeCorp|acme_corp|Acme-Corp|ACMECORP|acmecorp.com|newAcmeCorpClient|**Acme** Corp|Acme%20Corp|acme\n corp", "Acme Corporation|acme|macme corp"},
		{"acmecorp", "Acme Corp|ACME_CORP", "acmecorps"},
		{"IBM", "ibm|IBMCloud|I.B.M.|ibm_db|(IBM)", "libm|lib main|k7ibm3vz6pq2"},
		{"Li", "Li, Wei|li@example.com", "list|cli"},
		{"Isa", "Isa", "this is a test|visa"},
		{"Don", "Don's|Don 'the' Boss", "don't|DON’T"},
		{"Ada", "ada_l", "3ada712|Canada"},
		{"O'Brien", "O’Brien|OBrien|obrien|o_brien", "Brien"},
		{"Dvořák", "Dvor\u030ca\u0301k|DVORAK", "Dvořákova"},
		{"Straße", "STRASSE", "Hauptstraße"},
		{"Марк", "МАРК|марк_тест", "маркер"},
		{"张三", "请问张三在吗|张 三", "紧张，三天"},
		{"マーク", "マークさんに|マーク・スミス", "マークダウン|ベンチマーク"},
		{"마크", "마크는|마크님께", "마크다운|벤치마크"},
		{"สมชาย", "คุณสมชายมา", "สมศรี"},
		{"ann@example.com", "<Ann@Example.com>|ann%40example.com", "joann@example.com|ann@example.community"},
		{"10.0.1.1", "http://10.0.1.1:80|10.0.1.1/24", "10.0.11|10.0.1.12|110.0.1.1"},
		{"555 123 4567", "555-123-4567|5551234567", "555 123 45678"},
		{"/srv/mark", "cd /srv/mark/x", "/srv/markus"},
		{"k3Jx9QpT2mVb", "key=k3Jx9QpT2mVb&|%3Dk3Jx9QpT2mVb|sk_k3Jx9QpT2mVb", "k3Jx9QpT2mVc"},
		{".env", "cat .env.local", "env|.envrc"},
		{"C++", "in c++17", "C|C#|abc++"},
		{"4711", "4711.5|#4711", "47110|47.11"},
	} {
		for text := range strings.SplitSeq(c.in, "|") {
			if !hasName(text, c.name) {
				t.Errorf("%q is not found in %q", c.name, text)
			}
		}
		for text := range strings.SplitSeq(c.notIn, "|") {
			if hasName(text, c.name) {
				t.Errorf("%q is found in %q", c.name, text)
			}
		}
	}
}

func TestTheWordsAroundANameAreListed(t *testing.T) {
	got := slices.Collect(SpellingOf("A benchmark of renderMarkdown, in grammar kits.").Around(SpellingOf("Mark")))
	if !slices.Equal(got, []string{"benchmark", "Markdown"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzATextIsFoundInItself(f *testing.F) {
	for _, seed := range []string{"Acme Corp", "1.2", "a，b", "\u0301", "\u0301 a", "a \u0301", "%20a%", "don't", "\xff a", "“x”", "❤️ it"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := SpellingOf(text)
		if name, ok := s.Name(true); ok && (name.Key == "" || !hasName("so "+text+" it is", text)) {
			t.Errorf("%q is not found", text)
		}
		_ = slices.Collect(s.Around(s))
	})
}
