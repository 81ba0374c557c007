package web_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestUIAddsEditsAndForgetsPersonalRules(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	other := p.Beside("other")
	c := admittedUI(p)
	c.post(http.StatusSeeOther, "/entries/new", url.Values{"key": {"tone"}, "value": {"Answer <b>briefly</b>"}, "everywhere": {"on"}})
	testkit.Contains(t, c.get("/").body, "Personal rules", "Answer &lt;b&gt;briefly")
	testkit.Contains(t, c.get("/search?q=briefly").body, "your personal rules")

	path := "/entries/" + other.Entries("")[0].ID
	event := c.field(path, "event")
	testkit.Contains(t, c.get("/open/"+event).header.Get("Location"), path)
	c.post(http.StatusSeeOther, path, url.Values{"event": {event}, "value": {"Answer at length"}})
	testkit.Equal(t, "in another project", other.Values(""), "Answer at length")

	testkit.Contains(t, c.get(path+"/forget").body, "in any of your projects")
	c.post(http.StatusSeeOther, path+"/forget", url.Values{"event": {c.field(path, "event")}})
	testkit.Equal(t, "in another project", other.Values(""), "")
	testkit.Equal(t, "the project's events", p.Status().Events, 0)
}

func TestUIOffersToKeepARecurringRuleEverywhere(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	for _, project := range []*testkit.Project{p, p.Beside("other")} {
		project.Say("s", "Never use an ORM", "Always indent with tabs")
	}
	orm, tabs := "/entries/"+p.Entries("s")[0].ID, "/entries/"+p.Entries("s")[1].ID
	c := admittedUI(p)
	testkit.Contains(t, c.get("/").body, orm+"/everywhere")
	testkit.Contains(t, c.get("/review").body, orm+"/everywhere", tabs+"/here")

	c.post(http.StatusSeeOther, orm+"/everywhere", url.Values{"event": {c.field(orm, "event")}})
	c.post(http.StatusSeeOther, tabs+"/here", nil)
	testkit.Lacks(t, c.get("/review").body, "in other projects too")
	testkit.Equal(t, "in a third project", p.Beside("third").Values(""), "Never use an ORM")
}

func TestUISettlesAPersonalRuleAgainstTheProjects(t *testing.T) {
	t.Parallel()
	p := testkit.New(t)
	p.OK("remember", "tabs", "Always use tabs", "--user")
	p.OK("remember", "spaces", "Always use spaces")
	c := admittedUI(p)
	testkit.Contains(t, c.get("/review").body, "Keep only this here")
	c.post(http.StatusSeeOther, "/conflicts/"+c.field("/entries/"+p.Entries("")[1].ID, "event")+"/choose", nil)
	testkit.Contains(t, c.get("/").body, "Held in your other projects")
	testkit.Equal(t, "here", p.Values(""), "Always use spaces")
	testkit.Equal(t, "in another project", p.Beside("other").Values(""), "Always use tabs")
}
