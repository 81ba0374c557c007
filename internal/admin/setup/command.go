package setup

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	program = "holdfast"

	// signature marks the commands of a binary with another name. Other tools have a `hook claude` too.
	signature = " # " + program

	lenience = " || true"
)

// command is a hook command of ours.
type command struct {
	Binary  string
	Host    string
	Part    int
	User    bool
	OptIn   bool
	Lenient bool // it succeeds even if the binary is gone
	Opaque  bool // the shell would expand Binary, so it does not say what runs
}

// String gives the command for sh and Git Bash.
func (c command) String() string {
	line := quote(c.Binary) + " hook " + c.Host
	if c.Part > 1 {
		line += " --part " + strconv.Itoa(c.Part)
	}
	if c.User {
		line += " --user"
	}
	if c.OptIn {
		line += " " + host.OptInFlag
	}
	if c.Lenient {
		line += lenience
	}
	if !ourName(c.Binary) {
		line += signature
	}
	return line
}

func ourName(binary string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(strings.ReplaceAll(binary, `\`, "/"))), program)
}

func quote(word string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@"
	odd := func(r rune) bool {
		return !strings.ContainsRune(safe, r) && (runtime.GOOS != "windows" || r != '~' && !unicode.IsLetter(r))
	}
	if !strings.ContainsFunc(word, odd) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// piece is a stretch of a shell word: in single quotes, in double quotes, escaped or bare.
const piece = `'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|<>()]+`

var (
	piecePattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(piece) })
	commandPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^((?:` + piece + `)+) +hook +(\w+)(?: +--part[ =](\d+))?( +--user)?( +--opt-in)?(?: +--plugin)?( *\|\| *true)?(` + signature + `)?$`)
	})
)

// parseCommand recognises a command of ours. One that does anything more, such as a pipe, is the user's.
func parseCommand(line string) (c command, ours bool) {
	m := commandPattern().FindStringSubmatch(strings.TrimSpace(line))
	if m == nil {
		return c, false
	}
	c.Host, c.Part, c.User, c.OptIn, c.Lenient = m[2], 1, m[4] != "", m[5] != "", m[6] != ""
	if m[3] != "" {
		c.Part, _ = strconv.Atoi(m[3]) // out of range, it is a part that nobody wants
	}
	for _, p := range piecePattern().FindAllString(m[1], -1) {
		switch p[0] {
		case '\'':
			p = p[1 : len(p)-1]
		case '\\':
			p = p[1:]
		case '"':
			p = p[1 : len(p)-1]
			c.Opaque = c.Opaque || strings.ContainsAny(p, "$`\\")
		default:
			c.Opaque = c.Opaque || strings.ContainsAny(p, "$`*?[{=#") || p[0] == '~'
		}
		c.Binary += p
	}
	return c, m[7] != "" || ourName(c.Binary) || ourName(strings.Trim(m[1], `'"`))
}

// binaryPath is the path by which hosts are to start this program.
func binaryPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot tell where this program is: %w", err)
	}
	if builtByGoRun(self) {
		return "", errors.New("this is a temporary build of `go run`, which hooks would soon not find; " +
			"run `go install ./cmd/holdfast` in the checkout, then `holdfast init` in your project")
	}
	// A package manager's link outlives the version that it points to.
	for _, name := range []string{program, os.Args[0]} {
		if found, err := exec.LookPath(name); err == nil && filepath.IsAbs(found) && sameFile(found, self) {
			return plain(found), nil
		}
	}
	return plain(self), nil
}

// builtByGoRun knows both of its places: go-buildN/b001/exe, and HASH-d in the build cache.
func builtByGoRun(binary string) bool {
	dir := filepath.Dir(binary)
	name := filepath.Base(dir)
	return name == "exe" && strings.Contains(dir, "go-build") || len(name) == 66 && strings.HasSuffix(name, "-d")
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
