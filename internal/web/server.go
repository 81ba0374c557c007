// Package web is the door for a person in a browser. Each handler reads a
// request, calls a feature and names the template that shows the result.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holdfast/holdfast/internal/store"
)

type opener func() (*store.Project, error)

// Server serves the page of one project, on loopback.
type Server struct {
	open     opener
	listener net.Listener
	port     string
	root     string // the secret path that all but the static files are under
	token    string
	ticket   string // a token for one use
	spent    atomic.Bool
	verifier verifier
	notices  notices
	parsed   sync.Map // each template, from its first use
}

// Listen takes a port, or with 0 a free one, for the project that open gives.
func Listen(ctx context.Context, open func() (*store.Project, error), port int) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("port %d cannot be used (%w); --port 0 picks a free one", port, err)
	}
	_, taken, err := net.SplitHostPort(listener.Addr().String())
	return &Server{open: open, listener: listener, port: taken, root: "/" + rand.Text(), token: rand.Text(), ticket: rand.Text()}, err
}

// Link opens the page, for as long as this server runs.
func (s *Server) Link() string { return s.linkWith(s.token) }

// SingleUseLink is for a browser's command line, which other users of the machine can read.
func (s *Server) SingleUseLink() string { return s.linkWith(s.ticket) }

func (s *Server) linkWith(token string) string {
	return "http://127.0.0.1:" + s.port + "/?token=" + token
}

// Serve answers until ctx ends, and then lets a change that is under way finish.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:           s.gate(s.routes()),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      5 * time.Minute, // a first search builds the index
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    256 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Not longer: a browser holds spare connections open, and Shutdown waits for those too.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
