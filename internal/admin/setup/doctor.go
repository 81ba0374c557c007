package setup

import (
	"slices"

	"github.com/holdfast/holdfast/internal/host"
	"github.com/holdfast/holdfast/internal/store"
)

// Status is the outcome of a [Check].
type Status string

// The outcomes. Only Broken makes a report fail.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Broken  Status = "broken"
)

// Check is one finding. Unless it is OK, it names its repair.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Repair string `json:"repair"`
}

// Report is all that [Doctor] found.
type Report struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
}

// Count gives the number of checks with a status.
func (r Report) Count(status Status) (n int) {
	for _, c := range r.Checks {
		if c.Status == status {
			n++
		}
	}
	return n
}

func (r *Report) pass(name, detail string) { r.add(Check{name, OK, detail, ""}) }

func (r *Report) warn(name, detail, repair string) { r.add(Check{name, Warning, detail, repair}) }

func (r *Report) fail(name, detail, repair string) { r.add(Check{name, Broken, detail, repair}) }

func (r *Report) add(c Check) {
	if !slices.Contains(r.Checks, c) {
		r.Checks = append(r.Checks, c)
	}
}

// Doctor checks the set-up and the store of the project that holds dir. With no
// hosts named, it checks those that have anything of ours. With rebuild, it
// first derives the store's views again from the record.
func Doctor(dir string, hosts []host.Host, open func(dir string) (*store.Project, error), rebuild bool) (Report, error) {
	place, err := store.FindPlace(dir)
	if err != nil {
		return Report{}, err
	}
	var r Report
	var found, unused []installation
	for _, h := range orAll(hosts) {
		if in := survey(h, place); len(hosts) > 0 || !in.empty() {
			found = append(found, in)
		} else if present(in.setup) {
			unused = append(unused, in)
		}
	}
	if len(found) == 0 {
		r.fail("set-up", "holdfast is not set up in any coding agent for "+place.MainRoot(), "run `holdfast init`")
	}
	for _, in := range found {
		in.check(&r)
	}
	if hooks := hooksOf(found); len(found) > 0 && len(hooks.Hosts) == 0 && r.Count(Broken) == 0 {
		r.fail("set-up", "no hook would run here, so nothing is recorded or restored", hooks.Repair)
	}
	for _, in := range unused {
		for _, err := range in.unreadable {
			r.warn(in.name("settings"), err.Error(), "correct the file")
		}
		if len(found) > 0 {
			r.warn(in.name("set-up"), in.setup.Title+" is on this machine, but holdfast is not set up in it", in.reinstall(false)+", if you use it here")
		}
	}
	checkProject(&r, place, open, rebuild)
	r.OK = r.Count(Broken) == 0
	return r, nil
}
