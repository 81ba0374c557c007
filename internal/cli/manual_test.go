package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// manual reads the README, the docs and the plugin's pages, by path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"README.md", "docs/*.md", "plugin/*/*.md", "plugin/*/*/*.md"} {
		paths, err := filepath.Glob(filepath.Join("..", "..", pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page is at %s (%v)", pattern, err)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = string(content)
		}
	}
	return pages
}

// splitCode parts a page into its prose, and its code spans and fenced lines.
func splitCode(page string) (prose string, code []string) {
	for i, part := range strings.Split(page, "```") {
		if i%2 == 1 {
			code = append(code, strings.Split(part, "\n")...)
			continue
		}
		prose += part
	}
	for _, span := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(prose, -1) {
		code = append(code, span[1])
	}
	return prose, code
}

// anchors names the headings as GitHub does.
func anchors(page string) (names []string) {
	prose, _ := splitCode(page)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(prose, -1) {
		name := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestTheManualsLinksResolve(t *testing.T) {
	pages := manual(t)
	for path, page := range pages {
		prose, _ := splitCode(page)
		for _, link := range regexp.MustCompile(`\]\(([^):]+)\)`).FindAllStringSubmatch(prose, -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: the link to %s leads nowhere", path, link[1])
			}
		}
		readme := pages[filepath.Join("..", "..", "README.md")]
		if filepath.Base(filepath.Dir(path)) == "docs" && !strings.Contains(readme, "(docs/"+filepath.Base(path)+")") {
			t.Errorf("the README does not list %s", path)
		}
	}
}

// unknownWord gives the first command or flag of a command line that does not exist, or "".
func unknownWord(cmd *cobra.Command, line string) string {
	line = regexp.MustCompile(`"[^"]*"|'[^']*'`).ReplaceAllString(line, "TEXT")
	line = regexp.MustCompile(`\s(\\?\||[#<>;&]|--\s).*`).ReplaceAllString(line, "")
	for _, word := range strings.Fields(line) {
		cmd.InitDefaultHelpFlag()
		cmd.InitDefaultVersionFlag()
		word = strings.Trim(word, `[](){}"`)
		name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
		sub := slices.IndexFunc(cmd.Commands(), func(c *cobra.Command) bool { return c.Name() == word })
		switch {
		case sub >= 0:
			cmd = cmd.Commands()[sub]
		case strings.HasPrefix(word, "--"):
			if cmd.Flag(name) == nil {
				return word
			}
		case strings.HasPrefix(word, "-") && len(name) == 1:
			if cmd.Flags().ShorthandLookup(name) == nil {
				return word
			}
		case cmd.HasSubCommands() && regexp.MustCompile(`^[a-z-]+$`).MatchString(name):
			return word
		}
	}
	return ""
}

func TestTheManualsCommandsAndFlagsExist(t *testing.T) {
	root := (&app{out: newPrinter(io.Discard), err: newPrinter(io.Discard)}).root()
	root.InitDefaultHelpCmd()
	for line, want := range map[string]string{"lst": "lst", "work opne": "opne", "list --sesion x": "--sesion", "log -n 3 | jq -r": ""} {
		if got := unknownWord(root, line); got != want {
			t.Fatalf("in %q the check finds %q, want %q", line, got, want)
		}
	}
	call := regexp.MustCompile(`(?:^\s*|[$|&] |\()holdfast ([^)]*)`)
	hashed := regexp.MustCompile(`^(event|head) \d$`) // the first lines of what the record hashes
	for path, page := range manual(t) {
		_, code := splitCode(page)
		for _, line := range code {
			// The prose often leaves the program's name out, as in `state --write`.
			if first, _, _ := strings.Cut(line, " "); strings.Contains(line, " --") &&
				slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == first }) {
				line = "holdfast " + line
			}
			for _, piece := range strings.SplitAfter(line, "&& ") {
				for _, found := range call.FindAllStringSubmatch(piece, -1) {
					if word := unknownWord(root, found[1]); word != "" && !hashed.MatchString(found[1]) {
						t.Errorf("%s shows %q, but there is no %s", path, line, word)
					}
				}
			}
		}
	}
}
