package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/prose"
)

func (in installation) name(aspect string) string { return in.host.Name() + " " + aspect }

func (in installation) check(r *Report) {
	if !onPath(in.setup) {
		r.warn(in.name("client"), fmt.Sprintf("`%s` is not on PATH", in.setup.Program),
			"install "+in.setup.Title+", unless you start it from an editor")
	}
	for _, err := range in.unreadable {
		r.fail(in.name("settings"), err.Error(), "correct the file, then run `holdfast init`")
	}
	in.checkPlugin(r)
	shim := in.checkFiles(r)
	if len(in.hooks) > 0 {
		in.checkCoverage(r)
	} else if in.hooks = shim; len(shim) == 0 {
		r.fail(in.name("hooks"), "none are installed", in.reinstall(true))
	}
	if len(in.hooks) > 0 && in.checkCommands(r) {
		in.checkRehearsal(r)
	}
	in.checkServer(r)
	in.checkFindings(r)
}

func (in installation) reinstall(user bool) string {
	line := "holdfast init"
	if user && !in.optIn {
		line += " --user"
	}
	return "run `" + line + " --host " + in.host.Name() + "`"
}

// repairOf says how to put right the hooks in a file.
func (in installation) repairOf(path string) string {
	if in.isPlugin(path) {
		return "run `" + in.plugin.Update + "`, and keep holdfast itself up to date"
	}
	if in.declares(path) {
		return in.reinstall(slices.ContainsFunc(in.user.Files, func(f host.File) bool { return f.Path == path }))
	}
	return "take holdfast's hooks out of " + path + ", then " + in.reinstall(false)
}

// checkCoverage looks for moments at which a hook of ours would not run, or would run twice.
func (in installation) checkCoverage(r *Report) {
	var gaps, doubled []string
	for _, want := range in.wanted() {
		want.Part = max(want.Part, 1)
		subjects := want.Covers
		if len(subjects) == 0 {
			subjects = []string{""}
		}
		var skipped []string
		for _, subject := range subjects {
			runs := slices.DeleteFunc(in.firing(want.Event, subject), func(h installedHook) bool { return h.Part != want.Part })
			if len(runs) == 0 {
				skipped = append(skipped, subject)
			} else if len(runs) > 1 && doubled == nil {
				doubled = []string{runs[0].file, runs[1].file}
			}
		}
		if gap := in.describeGap(want, skipped); gap != "" && !slices.Contains(gaps, gap) {
			gaps = append(gaps, gap)
		}
	}
	var files []string
	for _, h := range in.hooks {
		files = append(files, h.file)
	}
	files = slices.Compact(files)
	switch {
	case len(gaps) > 0:
		r.fail(in.name("hooks"), prose.List(gaps, 8), in.repairOf(files[len(files)-1]))
	case doubled != nil:
		r.fail(in.name("hooks"), "they run twice, by different commands in "+strings.Join(slices.Compact(doubled), ", "),
			strings.Join(slices.Compact([]string{in.repairOf(doubled[0]), in.repairOf(doubled[1])}), ", "))
	default:
		r.pass(in.name("hooks"), "all are installed, in "+strings.Join(files, ", "))
	}
}

func (in installation) describeGap(want host.Hook, skipped []string) string {
	onEvent := func(h installedHook) bool { return h.event == want.Event }
	switch {
	case len(skipped) == 0:
		return ""
	case !slices.ContainsFunc(in.hooks, onEvent):
		return want.Event + " is missing"
	case !slices.ContainsFunc(in.hooks, func(h installedHook) bool { return onEvent(h) && h.Part == want.Part }):
		return fmt.Sprintf("part %d of %s is missing", want.Part, want.Event)
	}
	return fmt.Sprintf("the matcher of %s skips %s", want.Event, strings.Join(skipped, ", "))
}
