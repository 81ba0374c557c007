package admin_test

import (
	"regexp"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestPurgeNamesAGuardAndSaysWhenItStopsGuarding(t *testing.T) {
	p := purgeProject(t)
	add := func(reason string) string {
		p.OK("guard", "add", "--command", "railway variables", "--reason", reason)
		return testkit.JSON[struct{ Guards []struct{ ID string } }](p, "guard", "list").Guards[0].ID
	}
	id := add("leaks the keys of " + purgeMarker)
	p.BeforeShell("s", "railway variables "+purgeMarker)
	request := []string{"purge", "--matching", purgeMarker}
	testkit.Contains(t, p.OK(request...), "erase  guard "+id, id+" stops guarding", "stopped call")
	testkit.Lacks(t, p.OK(append(request, "--keep", id)...), "stops guarding")

	add("leaks keys")
	testkit.Contains(t, p.OK(request...), "in its history")
	testkit.Lacks(t, p.OK(request...), "stops guarding")
	p.Apply(request...)
	testkit.Equal(t, "stopped", p.BeforeShell("s", "railway variables").Denied(), true)
	testkit.Contains(t, p.OK("purge", id[:6]), id+" stops guarding")
}

func TestPurgeOfASourceTakesItsEarlierVersions(t *testing.T) {
	p := purgeProject(t)
	var ids []string
	for _, more := range []string{"one", "two", "three"} {
		p.Write("doc.md", "On "+purgeMarker+", "+more+".\n")
		ids = append(ids, ingestOne(p, "doc.md").ID)
	}
	middle := p.OK("purge", ids[1])
	testkit.Contains(t, middle, ids[0], "an earlier version of it: doc.md")
	testkit.Lacks(t, middle, ids[2])
	testkit.Contains(t, p.OK("purge", ids[2], "--keep", ids[1]), ids[1]+" is current again")
	p.Apply("purge", ids[2])
	erased(p, "doc.md")
}

func TestPurgeOfAPresentRevisionSaysWhatBecomesOfTheRest(t *testing.T) {
	p := purgeProject(t)
	keepPage(p, "Hosts", "Pelicans nest here.")
	p.OK("wiki", "edit", "Hosts", "--text", "We run "+purgeMarker+".")
	p.Apply(setCanon("host", "Frankfurt")...)
	p.Apply(setCanon("host", purgeMarker)...)
	p.OK("remember", "city", "Lisbon")
	p.OK("remember", "city", "Near "+purgeMarker)
	request := []string{"purge", "--matching", purgeMarker}
	preview := p.OK(request...)
	testkit.Contains(t, preview, "goes out of use", "holdfast wiki edit", "holdfast canon set", "holdfast remember")

	p.OK("wiki", "edit", "Hosts", "--text", "We run a server.")
	testkit.Lacks(t, p.OK(request...), "holdfast wiki edit")
	p.Apply(request...)
	erased(p)
	testkit.Contains(t, p.OK("wiki", "show", "Hosts"), "We run a server.")
	clean := ""
	for _, command := range regexp.MustCompile(`holdfast log (\S+) --json`).FindAllStringSubmatch(preview, -1) {
		clean += p.OK("log", command[1], "--json")
	}
	testkit.Contains(t, clean, "Pelicans", "Frankfurt", "Lisbon")
}
