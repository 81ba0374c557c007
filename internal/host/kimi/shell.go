package kimi

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/holdfast/holdfast/internal/host"
)

const (
	processName = "kimi-code"
	depthLimit  = 32
)

// Shell implements [host.Host].
func (Host) Shell() (string, bool) { return "", clientsAbove() > 0 }

// clientsAbove counts the clients among this process's ancestors, if it has the variables of the model's shell.
// Those do not name the client, and any script could set them.
func clientsAbove() (clients int) {
	if os.Getenv("TERM") != "dumb" || os.Getenv("NO_COLOR") != "1" || !host.AnySet("GIT_TERMINAL_PROMPT") {
		return 0
	}
	for pid, depth := os.Getppid(), 0; pid > 0 && depth < depthLimit; depth++ {
		var name string
		if name, pid = process(pid); name == processName {
			clients++
		}
	}
	return clients
}

// process gives zero values where the system does not tell.
func process(pid int) (name string, parent int) {
	var field string
	switch runtime.GOOS {
	case "linux":
		status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
		_, name, _ = strings.Cut(string(status), "Name:\t")
		_, field, _ = strings.Cut(name, "\nPPid:\t")
		name, _, _ = strings.Cut(name, "\n")
		field, _, _ = strings.Cut(field, "\n")
	case "darwin":
		line, _ := exec.Command("/bin/ps", "-o", "ppid=", "-o", "args=", "-p", strconv.Itoa(pid)).Output()
		if words := strings.Fields(string(line)); len(words) > 1 {
			field, name = words[0], words[1]
		}
	}
	parent, _ = strconv.Atoi(field)
	return name, parent
}
