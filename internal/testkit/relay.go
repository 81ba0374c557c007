package testkit

import (
	"io"
	"math"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// FreePort is an address on loopback where nothing listens.
func FreePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Relay passes connections on to a test's own server, and can cut or stall them.
type Relay struct {
	Host  string
	Stall sync.RWMutex // while it is locked, no new connection gets through

	budget, passed atomic.Int64
}

// NewRelay lasts until the test ends.
func NewRelay(t testing.TB, to string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	r := &Relay{Host: listener.Addr().String()}
	r.Mend()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(client, to)
		}
	}()
	return r
}

// CutAfter lets so many more bytes through, in both directions together, and then closes each connection.
func (r *Relay) CutAfter(bytes int64) {
	r.passed.Store(0)
	r.budget.Store(bytes)
}

// Mend stops the cutting.
func (r *Relay) Mend() { r.CutAfter(math.MaxInt64) }

// Passed counts the bytes since the last CutAfter or Mend.
func (r *Relay) Passed() int64 { return r.passed.Load() }

func (r *Relay) serve(client net.Conn, to string) {
	defer func() { _ = client.Close() }()
	r.Stall.RLock()
	server, err := net.Dial("tcp", to)
	r.Stall.RUnlock()
	if err != nil {
		return
	}
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(metered{r, to}, from)
		_, _ = to.Close(), from.Close()
	}
	go pass(server, client)
	pass(client, server)
}

type metered struct {
	*Relay
	to io.Writer
}

func (m metered) Write(data []byte) (int, error) {
	over := m.passed.Add(int64(len(data))) - m.budget.Load()
	// A short write ends the copy.
	return m.to.Write(data[:len(data)-int(min(max(over, 0), int64(len(data))))])
}
