package testkit

import (
	"bufio"
	"os"
	"strings"
)

// Page runs `holdfast ui` until the test ends, and returns the link that it printed.
func (p *Project) Page() string {
	p.T.Helper()
	cmd := p.Command("ui", "--port", "0", "--no-open")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	p.Must(err)
	p.Must(cmd.Start())
	link, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		p.T.Fatalf("holdfast ui printed no link: %v\n%s", cmd.Wait(), &stderr)
	}
	p.T.Cleanup(func() {
		if cmd.Process.Signal(os.Interrupt) != nil { // Windows has no such signal
			_, _ = cmd.Process.Kill(), cmd.Wait()
		} else if err := cmd.Wait(); err != nil {
			p.T.Errorf("holdfast ui did not stop cleanly: %v\n%s", err, &stderr)
		}
	})
	return strings.TrimSpace(link)
}
