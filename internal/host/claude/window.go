package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

const (
	smallWindow = 200_000
	largeWindow = 1_000_000

	// The client keeps room free for a reply, and for the summary too.
	replyReserve = 20_000
	reserve      = 33_000
)

// setLimits works out where the client compacts. window is the model's, or 0 if unknown.
func setLimits(u *host.Usage, window int, launch string) {
	if set := chosenWindow(launch, u.Model); set > 0 && (window == 0 || set <= window || u.Tokens > window) {
		u.HostLimit = limitOf(set)
		return
	}
	limit := &u.ModelLimit
	if window == 0 {
		window, limit = smallWindow, &u.AssumedLimit
	}
	if *limit = limitOf(window); u.Tokens > *limit+reserve { // it would have compacted by now, so the window is larger
		*limit = limitOf(max(window, largeWindow))
	}
}

// chosenWindow is the window that the user has asked for, or 0.
func chosenWindow(launch, model string) int {
	size := strings.ToLower(strings.TrimSpace(os.Getenv("CLAUDE_CODE_AUTO_COMPACT_WINDOW")))
	number, _ := strconv.ParseFloat(strings.Replace(strings.Replace(size, "k", "e3", 1), "m", "e6", 1), 64) // as in 200k
	set := int(number)
	if set <= 0 {
		set = windowSetting(launch, model)
	}
	if prose.OneOf(strings.ToLower(os.Getenv("CLAUDE_CODE_DISABLE_1M_CONTEXT")), "1 true yes on") {
		return min(cmp.Or(set, smallWindow), smallWindow)
	}
	return set
}

func limitOf(window int) int {
	if window <= 2*reserve {
		return window
	}
	if percent, _ := strconv.ParseFloat(os.Getenv("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"), 64); percent > 0 && percent <= 100 {
		return min(int(float64(window-replyReserve)*percent/100), window-reserve)
	}
	return window - reserve
}

// windowSetting is the strongest autoCompactWindow, or 0. In one file, a model's own comes first.
func windowSetting(launch, model string) int {
	type setting struct{ AutoCompactWindow *windowSize }
	home, _ := os.UserHomeDir() // without one, that file is not found
	for _, path := range settingsLayers(home, checkout(launch), launch) {
		var file struct {
			setting
			ModelSettings map[string]setting
		}
		readJSON(path, &file)
		for name, own := range file.ModelSettings {
			if own.AutoCompactWindow != nil && sameModel(name, model) {
				file.setting = own
			}
		}
		if file.AutoCompactWindow != nil {
			return int(*file.AutoCompactWindow)
		}
	}
	return 0
}

// windowSize is a number of tokens. "auto" reads as 0.
type windowSize int

func (w *windowSize) UnmarshalJSON(data []byte) error {
	n, _ := strconv.Atoi(string(data))
	*w = windowSize(max(n, 0))
	return nil
}

// sameModel lets a name stand for its dated spellings and those of other providers, but not for a later version.
func sameModel(name, model string) bool {
	return strings.Contains(model, name) && version(name) == version(model)
}

// checkout is the top of the repository that dir is in, or dir.
func checkout(dir string) string {
	for top := dir; filepath.IsAbs(top) && top != filepath.Dir(top); top = filepath.Dir(top) {
		if !gone(filepath.Join(top, ".git")) {
			return top
		}
	}
	return dir
}

// version reads 408 from a name such as claude-opus-4-8-20260101, or 0.
func version(model string) (v int) {
	_, name, _ := strings.Cut(model, "claude-")
	weight := 100
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune("-.@[", r) }) {
		if n, err := strconv.Atoi(part); err == nil && n < 100 {
			v, weight = v+n*weight, weight/100
		}
	}
	return v
}

// modelWindow is 0 for a name that is not one of the vendor's.
func modelWindow(model string) int {
	switch v := version(model); {
	case v >= 407, strings.Contains(model, "[1m]"):
		return largeWindow
	case v > 0:
		return smallWindow
	}
	return 0
}
