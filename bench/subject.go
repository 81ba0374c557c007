//go:build linux

package main

import (
	"bufio"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holdfast/holdfast/internal/testkit"
)

// subject is one process to time, again and again.
type subject struct {
	name, setting string
	command       func(round int) *exec.Cmd
	call          func(round int) string // for an MCP server: the params of the one tool call
	want          string                 // in its output, so that a failing run cannot pass for a fast one
	target        float64                // the highest ratio that is wanted at targetSetting
	hook          bool                   // of ours, whose memory is measured too

	times []time.Duration
}

func (s *subject) run(round int) (err error) {
	cmd := s.command(round)
	var result testkit.Result
	var took time.Duration
	if start := time.Now(); s.call == nil {
		result, took = testkit.Finish(cmd), time.Since(start)
	} else {
		result.Stdout, took, err = firstResult(cmd, s.call(round))
	}
	s.times = append(s.times, took)
	failed := strings.Contains(result.Stdout, `"isError":true`) || s.hook && (result.Stderr != "" || strings.Contains(result.Stdout, "spool"))
	if err != nil || failed || result.Status != 0 || !strings.Contains(result.Stdout, s.want) {
		return fmt.Errorf("%s (%s) did not give %q: %+v %w", s.name, s.setting, s.want, result, err)
	}
	return nil
}

// firstResult times an MCP server from its start to the answer to one call, and then ends it.
func firstResult(cmd *exec.Cmd, params string) (answer string, took time.Duration, err error) {
	cmd.Stdin = nil
	in, err := cmd.StdinPipe()
	if err != nil {
		return "", 0, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", 0, err
	}
	start, out := time.Now(), bufio.NewReader(stdout)
	if err := cmd.Start(); err != nil {
		return "", 0, err
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }() // it has answered
	for _, message := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":` + params + `}`,
	} {
		if _, err := fmt.Fprintln(in, message); err != nil {
			return "", 0, err
		}
		for answer = ""; !strings.Contains(answer, `"id":`); { // a notification may come first
			if answer, err = out.ReadString('\n'); err != nil {
				return "", 0, err
			}
		}
	}
	return answer, time.Since(start), nil
}

func (s *subject) percentile(p int) time.Duration {
	return slices.Sorted(slices.Values(s.times))[len(s.times)*p/100]
}

// peakMegabytes is the most of some further runs.
func (s *subject) peakMegabytes(dir string) (peak float64, err error) {
	for round := range 20 {
		megabytes, err := peakOf(dir, s.command(len(s.times)+round))
		if err != nil {
			return 0, err
		}
		peak = max(peak, megabytes)
	}
	return peak, nil
}

// peakOf runs a command under the program peak, which is in dir.
func peakOf(dir string, cmd *exec.Cmd) (megabytes float64, err error) {
	cmd.Path, cmd.Args = filepath.Join(dir, "peak"), append([]string{"peak"}, cmd.Args...)
	result := testkit.Finish(cmd)
	kibibytes, err := strconv.Atoi(result.Stdout)
	if err != nil {
		return 0, fmt.Errorf("%s: %+v", cmd, result)
	}
	return float64(kibibytes) * 1024 / 1e6, nil
}
