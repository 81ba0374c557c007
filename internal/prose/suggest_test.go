package prose

import "testing"

func TestSuggest(t *testing.T) {
	known := []string{"status", "state", "statusline", "no-orms", "c4fq7hd3vz6p", "log", "部署分支", ""}
	for typed, want := range map[string]string{
		"stauts": "status", "statu": "status or state", "STATUS": "status", "statusl": "status", "orms": "no-orms", "no_orm": "no-orms",
		"c4fq7hd3vz6q": "c4fq7hd3vz6p", "c4qf": "c4fq7hd3vz6p", "lgo": "log", "部署分枝": "部署分支",
		"deploy": "", "x": "", "": "", "log": "",
	} {
		if want != "" {
			want = " (did you mean " + want + "?)"
		}
		if got := Suggest(typed, known); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", typed, got, want)
		}
	}
}
