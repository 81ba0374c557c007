package cli

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/holdfast/holdfast/internal/hook"
	"github.com/holdfast/holdfast/internal/store"
	"github.com/holdfast/holdfast/internal/web"
)

func (a *app) ui() *cobra.Command {
	var port int
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "See, correct and review it all in your browser",
		Long: "Serve this project's page on 127.0.0.1 until Ctrl-C, and open it in your browser.\n" +
			"Whoever has the link that it prints can act as you, so it refuses in an agent's shell.",
		Example: "  holdfast ui\n  holdfast ui --port 7420 --no-open",
		Args:    arguments(),
		RunE: a.inProject(func(p *store.Project, _ []string) error {
			if port < 0 || port > 65535 {
				return usagef("--port takes a number up to 65535, or 0 for a free port")
			}
			if err := personOnly("what is done on the page"); err != nil {
				return err
			}
			if err := p.Record.Close(); err != nil { // each request opens it anew
				return err
			}
			return a.servePage(port, !noOpen)
		}),
	}
	cmd.Flags().IntVar(&port, "port", 0, "the port to listen on (default: a free one)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the link")
	return cmd
}

func (a *app) servePage(port int, open bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := web.Listen(ctx, func() (*store.Project, error) { return hook.OpenProject(".") }, port)
	if err != nil {
		return err
	}
	link := server.Link()
	a.print(struct {
		URL string `json:"url"`
	}{link}, func() { a.out.write(link + "\n") })
	a.err.line("The page is at that link until you press Ctrl-C.")
	if open {
		go func() {
			browser := browserCommand(server.SingleUseLink())
			browser.SysProcAttr = store.Detached() // Ctrl-C must not close a browser that this started
			if err := browser.Run(); err != nil && ctx.Err() == nil {
				a.err.line("No browser could be opened (%s), so open the link yourself.", err)
			}
		}()
	}
	return server.Serve(ctx)
}

func browserCommand(link string) *exec.Cmd {
	if chosen, err := exec.LookPath(os.Getenv("BROWSER")); err == nil {
		return exec.Command(chosen, link)
	}
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", link)
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	}
	return exec.Command("xdg-open", link)
}
