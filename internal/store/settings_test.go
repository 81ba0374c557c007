package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func settingsOf(t testing.TB, sources ...string) Settings {
	s := Defaults()
	for _, source := range sources {
		file := filepath.Join(t.TempDir(), settingsName)
		if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		s.overlay(file)
	}
	return s
}

func TestAFaultyFileReadsAsItsSafeTwin(t *testing.T) {
	const user = "retention_days = 30\nwrite_files = true\nidentity_files = ['U']\n[sync]\nbackground = true"
	const rest = "\n[flush]\nwindow = 9\n[[validator]]\ncommand = '''\n[ -f x ]\nenabled = no\n'''\n"
	for faulty, twin := range map[string]string{
		"enabled = False":                              "enabled = false",
		"enabled: false":                               "enabled = false",
		"enabled = \"false\"":                          "enabled = false",
		"enabled =":                                    "enabled = false",
		"enabled\u00a0= false":                         "enabled = false",
		"enabled = true\nenabled = false":              "enabled = false",
		"deliver_unreviewed = 0":                       "deliver_unreviewed = false",
		"write_files = no":                             "write_files = false",
		"retention_days = \"180\"":                     "retention_days = 0",
		"retention_days = -1":                          "retention_days = 0",
		"[sync]\nbackground = off":                     "sync.background = false",
		"dream = {tag = False}":                        "dream = {tag = false, unasked = false}",
		"[dream\ntag = false":                          "dream.tag = false",
		"[dream]\nthreshold = 50\ntag = false":         "dream.tag = false",
		"identity_files = ['A',\n'B'\nenabled = false": "enabled = false",
		"identity_files = ['A', 2]":                    "",
		"identity_files = ['caf\xe9'] # \xe9":          "",
		"some words\nretention_days = 7 # \xe9":        "retention_days = 7",
		"[[listener]\ncommand = 'a'":                   "[[listener]]\ncommand = 'a'",
		"[[listener]]\ncommand = a":                    "",
		"[[listener]]\ncommand='a'\ntimeout='x'":       "[[listener]]\ncommand = 'a'",
	} {
		got, want := settingsOf(t, user, faulty+rest), settingsOf(t, user, twin+rest)
		faults := got.Faults
		if got.Faults = nil; len(faults) != 1 || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q gave %v, with\n%+v, not\n%+v", faulty, faults, got, want)
		}
	}
}

func TestAFileThatCannotBeReadTurnsEverySwitchOff(t *testing.T) {
	for _, source := range []string{"e\x00n\x00", strings.Repeat("#", settingsLimit+1), strings.Repeat("words\n", 30)} {
		if s := settingsOf(t, source); s.Enabled || s.AgentPersists || s.Dream.Tag || s.Fault("validator.command") == nil {
			t.Errorf("%.20q gave %+v", source, s)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("enabled = False\n[[validator]\ncommand = [\n")
	f.Fuzz(func(t *testing.T, source string) {
		s := settingsOf(t, source)
		if s.check() != nil || slices.ContainsFunc(s.Validators, Command.empty) {
			t.Fatalf("%+v", s)
		}
	})
}
