package dream

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/prose/markdown"
	"github.com/holdfast/holdfast/internal/store"
)

const (
	importDepth = 5 // as far as hosts follow @path
	fileLimit   = 1 << 20
)

// InstructionFile is an instruction file and its text.
type InstructionFile struct{ Path, Text string }

// Loaded reads the instruction files of these hosts, with their imports.
func Loaded(hosts []host.InstructionFiles) []InstructionFile { return load(hosts).files }

func load(hosts []host.InstructionFiles) (r reader) {
	for _, h := range hosts {
		for _, path := range slices.Concat(h.Choices, h.Others) {
			_ = filepath.WalkDir(store.Real(path), func(file string, entry fs.DirEntry, err error) error { // most do not exist
				if err == nil && !entry.IsDir() && filepath.Ext(file) == ".md" {
					r.read(file, 0)
				}
				return nil
			})
		}
	}
	return r
}

type reader struct {
	files    []InstructionFile
	warnings []string
}

func (r *reader) has(path string) bool {
	return slices.ContainsFunc(r.files, func(f InstructionFile) bool { return f.Path == store.Real(path) })
}

func (r *reader) read(path string, depth int) {
	content, err := prose.ReadFile(path, fileLimit)
	if warning := skipped(path, err); errors.Is(err, prose.ErrNotText) && filepath.Ext(path) == ".md" && !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
	front, body := markdown.CutFrontMatter(content)
	// A rule for certain paths loads only when one of them is read.
	if err != nil || r.has(path) || strings.Contains(front, "\npaths:") {
		return
	}
	body = withoutComments(body)
	r.files = append(r.files, InstructionFile{store.Real(path), body})
	if depth == importDepth {
		return
	}
	for _, target := range imports(body) {
		if rest, found := strings.CutPrefix(target, "~/"); found {
			target = filepath.Join(store.Home(), rest)
		} else if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		r.read(target, depth+1)
	}
}

// withoutComments drops what the model is not shown.
func withoutComments(s string) string {
	var shown strings.Builder
	at := 0
	for b := range markdown.Blocks(s) {
		if b.Kind == markdown.Comment {
			shown.WriteString(s[at:b.Start] + "\n")
			at = b.End
		}
	}
	return shown.String() + s[at:]
}

// imports finds each @path outside code.
func imports(s string) (targets []string) {
	for b := range markdown.Blocks(s) {
		if b.Kind == markdown.Fenced || b.Kind == markdown.Indented {
			continue
		}
		for i, stretch := range strings.Split(b.Text(), "`") {
			for _, word := range strings.Fields(stretch) {
				if target, found := strings.CutPrefix(word, "@"); found && i%2 == 0 {
					targets = append(targets, strings.TrimRight(target, ".,;:)"))
				}
			}
		}
	}
	return targets
}

// Targets chooses the fewest files by which each of these hosts gets a rule.
// It names a new file only for a host that has none, and one that the others can share first.
func Targets(hosts []Host) (targets []string) {
	there := func(path string) bool { return exists(path) || slices.Contains(targets, path) }
	hosts = slices.Clone(hosts)
	slices.SortStableFunc(hosts, func(a, b Host) int { return len(a.Choices) - len(b.Choices) })
	for _, h := range hosts {
		target := h.New
		if i := slices.IndexFunc(h.Choices, there); i >= 0 {
			target = h.Choices[i]
		}
		var loads reader // a link or an import may bring a file that already has the rule
		loads.read(target, 0)
		if !slices.ContainsFunc(targets, func(chosen string) bool { return chosen == target || loads.has(chosen) }) {
			targets = append(targets, target)
		}
	}
	return targets
}
