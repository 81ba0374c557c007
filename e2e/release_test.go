package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/holdfast/holdfast/internal/testkit"
)

const module = "github.com/holdfast/holdfast"

// copyOfCheckout commits the working tree to a new repository, which has no tag and no remote.
// Its commands get the developer's environment, for the sake of Go's caches.
func copyOfCheckout(t *testing.T) *testkit.Project {
	t.Helper()
	p := testkit.New(t)
	p.Git("--work-tree", testkit.Root(), "add", "--all", "--", ".", ":!e2e")
	p.Git("commit", "-q", "-m", "Copy")
	p.Git("reset", "-q", "--hard")
	p.Env = append(os.Environ(), "CGO_ENABLED=0")
	return p
}

// needs skips a test whose check fails, unless CI is set: there it has to work.
func needs(t *testing.T, advice string, check ...string) {
	t.Helper()
	if err := exec.Command(check[0], check[1:]...).Run(); err != nil {
		testkit.Missing(t, "%s (%v)", advice, err)
	}
}

// works uses an installed binary as a new user would, with no other on PATH. With a marketplace, the plugin takes the place of `init`.
func works(p *testkit.Project, binary, version, marketplace string) {
	t := p.T
	t.Helper()
	p = p.With("PATH=" + filepath.Dir(binary) + ":/usr/bin:/bin")
	server := exec.Command(binary, "mcp")
	server.Dir, server.Env = p.Dir, p.Env
	session, err := sdk.NewClient(&sdk.Implementation{Name: "e2e", Version: "1"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	p.Must(err)
	printed, served := strings.Fields(run(p, binary, "--version")), session.InitializeResult().ServerInfo.Version
	if p.Must(session.Close()); printed[len(printed)-1] != version || served != version {
		t.Errorf("--version prints %q and the server says %q, want %q", printed, served, version)
	}

	if marketplace != "" {
		installPlugin(p, marketplace)
	} else {
		testkit.Contains(t, run(p, binary, "init", "--host", "claude", "--json"), binary)
	}
	c := startClaude(p)
	c.state(noORMs, task)
	reads(t, c.compact(), 1, briefOpening, noORMs)
	c.quit()
	run(p, binary, "doctor")
}

func TestReleaseInstalls(t *testing.T) {
	claudeTest(t)
	needs(t, "GoReleaser is missing; `scripts/tool goreleaser --version` installs it", filepath.Join(testkit.Root(), "scripts", "tool"), "goreleaser", "--installed")
	source := copyOfCheckout(t)
	run(source, source.Path("scripts/release"), "--native")
	stamp := source.With("TZ=UTC").Git("log", "-1", "--abbrev=12", "--date=format-local:%Y%m%d%H%M%S", "--format=%cd-%h")
	version := "0.0.0-" + strings.TrimSpace(stamp)

	artifact := func(p *testkit.Project, suffix string) string {
		name := "holdfast_" + version + "_" + suffix
		path := source.Path("dist/" + name)
		testkit.Contains(p.T, p.Read(source.Path("dist/checksums.txt")), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(p.Read(path))), name))
		return path
	}
	t.Run("archive", func(t *testing.T) {
		t.Parallel()
		p := testkit.New(t)
		unpacked := p.In(filepath.Join(p.Base, "opt"))
		run(unpacked, "tar", "-xzf", artifact(p, runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
		testkit.Contains(t, run(unpacked, "gzip", "-dc", "man/man1/holdfast-init.1.gz"), "holdfast "+version, `holdfast init \-\-dry\-run`)
		works(p, unpacked.Path("holdfast"), version, unpacked.Dir)
	})
	t.Run("deb", func(t *testing.T) {
		t.Parallel()
		needs(t, "this needs Debian's dpkg", "dpkg", "--version")
		p := testkit.New(t)
		root := p.In(filepath.Join(p.Base, "root")).With("PATH=/usr/sbin:/usr/bin:/sbin:/bin")
		root.Write("var/lib/dpkg/status", "")
		dpkg := func(args ...string) {
			// The filters override those of slim images, which leave out man pages.
			run(root, "dpkg", append([]string{"--root=" + root.Dir, "--log=" + root.Path("log"), "--force-not-root", "--path-include=*"}, args...)...)
		}
		dpkg("--install", artifact(p, runtime.GOARCH+".deb"))
		testkit.Contains(t, run(root, "gzip", "-dc", "usr/share/man/man1/holdfast.1.gz"), "COMMANDS", `holdfast\-doctor`)
		for _, script := range []string{"bash-completion/completions/holdfast", "zsh/vendor-completions/_holdfast", "fish/vendor_completions.d/holdfast.fish"} {
			testkit.Contains(t, root.Read("usr/share/"+script), "__complete")
		}
		testkit.Contains(t, claudePlugin(p, "validate", "--strict", root.Path("usr/share/holdfast/plugin")), "holdfast:memory", "holdfast-knowledge", "mcpServers")
		works(p, root.Path("usr/bin/holdfast"), version, "")

		dpkg("--purge", "holdfast")
		if left := run(root, "find", ".", "-name", "*holdfast*"); left != "" {
			t.Errorf("removing the package leaves:\n%s", left)
		}
	})
}

func TestGoInstallFromAGitURL(t *testing.T) {
	claudeTest(t)
	source, p := copyOfCheckout(t), testkit.New(t)
	source.Git("tag", "--no-sign", "v1.2.3")
	settings := strings.Split(run(source, "go", "env", "GOMODCACHE", "GOPROXY"), "\n")
	bin := filepath.Join(p.Base, "bin")
	// A made-up version must stay out of the real module cache, which serves as a proxy for the rest.
	// With -trimpath, the libraries need not be compiled again for their new place.
	run(source.In(filepath.Join(source.Base, "elsewhere")).With(
		"GOBIN="+bin, "GOMODCACHE="+filepath.Join(source.Base, "modules"), "GOPRIVATE="+module, "GONOPROXY="+module, "GONOSUMDB="+module,
		"GOPROXY=file://"+settings[0]+"/cache/download,"+settings[1],
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+source.Dir+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
	), "go", "install", "-trimpath", "-modcacherw", module+"/cmd/holdfast@latest")
	works(p, filepath.Join(bin, "holdfast"), "1.2.3", "")
}
