//go:build unix

package team_test

import (
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestTheURLsOfPsqlWorkAndLeaveNoPassword(t *testing.T) {
	t.Parallel()
	db := database(t)
	p := machine(t, "laptop")
	closed, err := testkit.FreePort()
	p.Must(err)
	_, port, _ := net.SplitHostPort(db.Host)
	socket := strings.TrimSpace(db.SQL("SHOW unix_socket_directories"))
	for _, rest := range []string{
		url.PathEscape(socket) + ":" + port + "/DB",
		"/DB?host=" + socket + "&port=" + port,
		closed + "," + db.Host + "/DB",
		db.Host + "," + url.PathEscape(socket) + "/DB",
		db.Host + "/DB?keepalives=1&keepalives_idle=30&tcp_user_timeout=9000&gssencmode=disable",
		db.Host + "/DB?options=-c%20lock_timeout%3D9s&target_session_attrs=read-write",
		"/DB?hostaddr=127.0.0.1&port=" + port,
	} {
		said := p.OK("sync", "postgresql://admin:"+testkit.DatabasePassword+"@"+strings.Replace(rest, "/DB", "/"+db.Name, 1), "--project", "billing", "--json")
		link, err := os.ReadFile(filepath.Join(p.Status().Store, "sync.json"))
		p.Must(err)
		testkit.Lacks(t, said+string(link), testkit.DatabasePassword)
		p.OK("sync") // with the URL as it was stored
	}
	testkit.Contains(t, p.Exits(1, "sync", db.URL()+"&gssencmode=require").Stderr, "gssencmode", "correct the URL")
	testkit.Lacks(t, p.Exits(1, "sync", "postgres://admin:Wrong-otter/x").Stderr, "otter")
}
