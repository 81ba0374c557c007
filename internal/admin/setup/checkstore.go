package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/admin/team"
	"github.com/holdfast/holdfast/internal/knowledge/evidence"
	"github.com/holdfast/holdfast/internal/prose"
	"github.com/holdfast/holdfast/internal/session/brief"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/store/disk"
	"github.com/holdfast/holdfast/internal/store/record"
)

const (
	recentFault  = 24 * time.Hour
	lockPatience = 2 * time.Second // longer than any hook would wait
)

// checkProject checks all that does not depend on a host.
func checkProject(r *Report, place store.Place, open func(dir string) (*store.Project, error), rebuild bool) {
	checkSettings(r, place)
	if p, err := open(place.Root); err != nil {
		r.failWith("store", err, "run `holdfast status` for more")
	} else {
		place = p.Place // opening may have moved the store out of the repository
		p.Record.Patience = lockPatience
		if rebuild && p.Record.Exists() {
			rebuildViews(r, p)
		}
		checkRecord(r, p)
		checkWritable(r, p)
		checkClock(r, p)
		for _, dir := range p.Record.Originals() {
			r.warn("salvage", "a damaged database is kept in "+dir+" until the next purge", "a person can delete that folder, once nothing is missed")
		}
	}
	checkModes(r, place)
	checkSpool(r, place)
	if len(purge.Unfinished(place)) > 0 {
		r.fail("purge", "a purge was cut short, so its text may still be in a file", "run `holdfast maintain`")
	}
	if fault, _, _ := place.FaultFile().Read(); time.Since(fault.Time) < recentFault {
		r.warn("last fault", fmt.Sprintf("a hook failed at %s: %s", prose.Minute(fault.Time), fault.Message),
			"if nothing above is broken, it has passed; this note goes after a day")
	}
}

// failWith reports an error. Ours end in their remedy, after a semicolon; for others there is fallback.
func (r *Report) failWith(name string, err error, fallback string) {
	detail, repair, found := strings.Cut(err.Error(), "; ")
	if !found || strings.Contains(repair, "`holdfast doctor`") {
		repair = fallback
	}
	r.fail(name, detail, repair)
}

func checkSettings(r *Report, place store.Place) {
	const name = "settings"
	settings, err := place.LoadSettings()
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			r.failWith(name, errors.New(line), "correct or remove the file")
		}
	}
	if len(settings.Unknown) > 0 {
		r.warn(name, "this version ignores "+prose.List(settings.Unknown, 5), "correct the spelling, or upgrade holdfast")
	}
	checkIdentityFiles(r, place, settings.IdentityFiles)
	if !settings.Enabled && settings.Fault("enabled") == nil {
		r.warn(name, "enabled = false turns holdfast off here",
			fmt.Sprintf("set enabled = true in %s", place.SettingsFile()))
	}
	if store.Disabled() {
		r.warn(name, "HOLDFAST_DISABLE turns holdfast off for an agent started from this shell", "unset HOLDFAST_DISABLE")
	}
}

func rebuildViews(r *Report, p *store.Project) {
	if err := p.Record.Write(record.Durable, (*record.Tx).RebuildViews); err != nil {
		r.failWith("rebuild", err, "run `holdfast verify` for more")
		return
	}
	r.pass("rebuild", "the views were derived again from the record")
}

func checkRecord(r *Report, p *store.Project) {
	report, err := evidence.Verify(p, "")
	switch {
	case err != nil:
		r.failWith("record", err, "run `holdfast verify` for more")
		return
	case !report.OK && report.Problems[0].Fault == evidence.DamagedCopy:
		r.failWith("sources", errors.New(report.Problems[0].Detail), "run `holdfast verify` for more")
	case !report.OK:
		repair := "run `holdfast doctor --rebuild`"
		if !report.OnlyViews() {
			repair = record.SalvageAdvice + "; `holdfast verify` lists every problem"
		}
		first, _, _ := strings.Cut(report.Problems[0].Detail, "; ")
		r.fail("record", fmt.Sprintf("%s, the first: %s", prose.Count(len(report.Problems), "problem"), first), repair)
		return
	case report.Events > 0:
		r.pass("record", fmt.Sprintf("it verifies: %s, head %s", prose.Count(int(report.Events), "event"), report.Head.Short()))
	}
	status, err := admin.StatusOf(p)
	checkSync(r, status.Sync)
	switch {
	case err != nil:
	case len(status.Sessions) == 0:
		r.warn("activity", "no hook has recorded anything in this worktree yet", "start or restart your agent here, and send it a prompt")
	case status.Sessions[0].Tokens > 0 && status.Sessions[0].Limit == 0 && p.Settings.Flush.Window == 0:
		r.warn("reminders", fmt.Sprintf("the context window of %q is unknown, so no reminder comes before a compaction", status.Sessions[0].Model),
			"set window = TOKENS under [flush] in "+p.SettingsFile()+", or wait for the first automatic compaction")
	}
}

// checkSync only warns: the store works without its server.
func checkSync(r *Report, s *team.Standing) {
	switch {
	case s == nil:
	case s.URL == "":
		r.failWith("sync", errors.New(s.Cause), "run `holdfast sync` for more")
	case s.Cause != "":
		r.warn("sync", s.String()+". The last try failed: "+s.Cause, "run `holdfast sync` when that has passed")
	default:
		r.pass("sync", s.String())
	}
}

func checkClock(r *Report, p *store.Project) {
	if now := p.Record.Now(); time.Until(now) > time.Hour {
		r.warn("clock", "the record has events up to "+now.Format("2006-01-02 15:04")+", so until then new events and notes get that date",
			"set the clock, if it is behind; the order of events is right either way")
	}
}

func checkWritable(r *Report, p *store.Project) {
	var err error
	if p.Record.Exists() {
		err = p.Record.Write(record.Quick, func(*record.Tx) error { return nil })
	}
	if err == nil {
		err = canCreateIn(p.Store)
	}
	switch {
	case errors.Is(err, record.ErrDamaged):
		r.failWith("store", err, record.SalvageAdvice)
	case err != nil:
		r.failWith("store", err, "make "+p.Store+" a folder that you can write to")
	default:
		r.pass("store", p.Store+" can be written")
	}
}

// canCreateIn tries dir, or the nearest thing above it that exists.
func canCreateIn(dir string) error {
	if _, err := os.Lstat(dir); err != nil && dir != filepath.Dir(dir) {
		return canCreateIn(filepath.Dir(dir))
	}
	disk.Sweep(dir, ".holdfast-")
	file, err := os.CreateTemp(dir, ".holdfast-*")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func checkModes(r *Report, place store.Place) {
	if runtime.GOOS == "windows" {
		return
	}
	paths := []string{place.Store}
	entries, _ := os.ReadDir(place.Store) // a store that cannot be listed has been reported
	for _, entry := range entries {
		if path := filepath.Join(place.Store, entry.Name()); path != place.SettingsFile() { // an editor made that one
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
			r.warn("privacy", fmt.Sprintf("%s is open to other users (mode %04o)", path, info.Mode().Perm()),
				"run `chmod -R go-rwx "+quote(place.Store)+"`")
			return
		}
	}
}

func checkSpool(r *Report, place store.Place) {
	if waiting := store.Spooled(place); len(waiting) > 0 {
		r.warn("spool", fmt.Sprintf("%s could not reach the store yet, in %s", prose.Count(len(waiting), "write"), filepath.Dir(string(waiting[0]))),
			"make the store writable or end what locks it; the next command or hook brings them in")
	}
	if failed := store.SetAside(place); len(failed) > 0 {
		r.warn("spool", fmt.Sprintf("%s could not be read, and had to be set aside", prose.Count(len(failed), "write")),
			fmt.Sprintf("look at the *%s files in %s, then delete them", filepath.Ext(string(failed[0])), filepath.Dir(string(failed[0]))))
	}
}

func checkIdentityFiles(r *Report, place store.Place, names []string) {
	const repair = "correct the file, or its name under identity_files in config.toml"
	for _, name := range names {
		switch _, err := brief.ReadIdentity(place, name); {
		case errors.Is(err, fs.ErrNotExist):
			r.warn("identity files", "no session gets "+name+", since there is no such file", repair)
		case err != nil:
			r.warn("identity files", "no session gets "+name+", since "+err.Error(), repair)
		}
	}
}
