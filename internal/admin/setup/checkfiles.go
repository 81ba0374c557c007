package setup

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

// anyEvent is the event of the command behind a shim.
const anyEvent = "*"

// checkFiles compares the files of each scope that is set up with what `init`
// would write. It returns the command that the strongest shim runs.
func (in installation) checkFiles(r *Report) (shim []installedHook) {
	for _, f := range in.files {
		if !in.has(f.user) || f.Optional && !f.user && in.on { // the user's scope has the same
			continue
		}
		name, repair := in.name("files"), in.reinstall(f.user)
		what := strings.Join(contents(f.File), ", ")
		binary, current, err := f.writtenFor()
		report := r.fail
		if f.Optional {
			report = r.warn
		}
		switch {
		case err != nil:
			report(name, f.Path+": "+err.Error(), "correct the file, then "+repair)
		case f.Generate != nil && !current:
			report(name, f.Path+" ("+what+") is missing, edited or out of date", repair)
		case len(f.lacks) > 0:
			r.fail(name, f.Path+" lacks "+strings.Join(f.lacks, ", "), repair)
		case !current && (f.any() || f.Block != ""):
			r.warn(name, f.Path+" ("+what+") is not as this version would write it", repair)
		case f.Shim:
			c := f.command(binary, host.Hook{})
			shim = []installedHook{{command: c, line: c.String(), event: anyEvent, file: f.Path}}
			r.pass(in.name("hooks"), f.Path+" ("+what+") is up to date")
		}
	}
	return shim
}

// writtenFor finds the binary with which `init` would leave the file as it is.
func (f surveyedFile) writtenFor() (binary string, current bool, err error) {
	self, _ := binaryPath()
	candidates := []string{cmp.Or(writtenByInit(f.Path), self), self, f.server}
	for _, h := range f.hooks {
		candidates = append(candidates, h.Binary)
	}
	for _, binary := range slices.Compact(candidates) {
		n := newNote()
		n.Created = true
		after, err := f.format().install(f.data, n, binary)
		if err != nil || bytes.Equal(after, f.data) {
			return binary, err == nil, err
		}
	}
	return "", false, nil
}

// findings lists what in the host's own settings keeps our hooks from working.
func (in installation) findings() (found []host.Finding) {
	if key := dotted(in.setup.OffSwitch); in.offIn != "" {
		found = append(found, host.Finding{
			Aspect: "settings", Broken: true, Silent: true,
			Detail: key + " in " + in.offIn + " turns every hook off", Repair: "remove " + key + " from that file",
		})
	}
	if examiner, ok := in.host.(host.Examiner); ok {
		found = append(found, examiner.Findings(scopeOf(in.place, false))...)
	}
	return found
}

func (in installation) checkFindings(r *Report) {
	for _, f := range in.findings() {
		if f.Broken {
			r.fail(in.name(f.Aspect), f.Detail, f.Repair)
		} else {
			r.warn(in.name(f.Aspect), f.Detail, f.Repair)
		}
	}
}
