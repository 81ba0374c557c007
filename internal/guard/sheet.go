package guard

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/shell/forbid"
	"github.com/holdfast/holdfast/internal/store"
)

const sheetName = "guards"

// Sheet is all that can stop a call. The record keeps it in a small file, so that the hook before a
// tool call opens no database. sheetupdate.go fills it.
//
// The file has sections: the guards, the project's rules, one for each worktree with forbidden paths, and one for each
// recent session. Each other line is a list of [forbid.Rule], a tab and a [Match], both as JSON. A call
// decodes only the rules of its own four sections, and a match only once it is one.
type Sheet []section

type section struct {
	key     string
	subject string // of a session that the record has
	lines   []byte
}

// The keys of sections, or their starts.
const (
	everyone       = "everyone"
	project        = "project"
	worktreePrefix = "worktree-"
	sessionPrefix  = "session-"
)

func ofWorktree(name string) string { return worktreePrefix + digest(name) }
func ofSession(id string) string    { return sessionPrefix + digest(id) }

// digest stands for a name that may have any length and any characters, and may be purged.
func digest(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:8])
}

// Kept reads the sheet from its file. Unless that is current for this session, it is only the last that was known.
func Kept(p *store.Project, sessionID string) (sh Sheet, current bool) {
	text, current := p.Record.ReadExcerpt()
	if sh = parseSheet(text); p.HasPersonal() {
		sh = sh.withPersonal(p.Personal().Record)
	}
	return sh, current && sh.find(ofSession(sessionID)) != nil
}

func parseSheet(text []byte) (sh Sheet) {
	for block := range bytes.SplitSeq(text, []byte("\n\n")) {
		if heading, lines, _ := bytes.Cut(block, []byte("\n")); len(heading) > 0 {
			key, subject, _ := strings.Cut(string(heading), " ")
			sh = append(sh, section{key, subject, lines})
		}
	}
	return sh
}

func (sh Sheet) text() (text []byte) {
	for _, s := range sh {
		text = append(text, s.key+" "+s.subject+"\n"...)
		if len(s.lines) > 0 {
			text = append(append(text, s.lines...), '\n')
		}
		text = append(text, '\n')
	}
	return text
}

func (sh Sheet) find(key string) *section {
	if i := slices.IndexFunc(sh, func(s section) bool { return s.key == key }); i >= 0 {
		return &sh[i]
	}
	return nil
}

func (s *section) add(m Match, rules ...forbid.Rule) {
	if len(s.lines) > 0 {
		s.lines = append(s.lines, '\n')
	}
	forbidden, _ := json.Marshal(rules) // strings cannot fail
	match, _ := json.Marshal(m)
	s.lines = append(append(append(s.lines, forbidden...), '\t'), match...)
}

func (s *section) matches(breaks func(forbid.Rule) (string, bool)) (matches []Match) {
	if s == nil {
		return nil
	}
	for line := range bytes.Lines(s.lines) {
		forbidden, match, _ := bytes.Cut(line, []byte("\t"))
		var rules []forbid.Rule
		_ = json.Unmarshal(forbidden, &rules) // the file has a checksum
		for _, rule := range rules {
			if why, broken := breaks(rule); broken {
				var m Match
				_ = json.Unmarshal(match, &m)
				m.Why = why
				matches = append(matches, m)
				break
			}
		}
	}
	return matches
}
