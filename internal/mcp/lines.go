package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/holdfast/holdfast/internal/prose"
)

// lines carries one message a line. The SDK's own transport ends at a bad line, runs calls in
// any order, and drops those that are under way when the input ends. This one takes a call at a time.
type lines struct {
	in   *bufio.Scanner
	busy chan struct{} // full while a call has no answer

	mutex sync.Mutex
	out   io.Writer
	call  jsonrpc.ID

	closed chan struct{}
	once   sync.Once
}

func newLines(in io.Reader, out io.Writer) *lines {
	l := &lines{in: bufio.NewScanner(in), out: out, busy: make(chan struct{}, 1), closed: make(chan struct{})}
	l.in.Buffer(nil, sdk.DefaultMaxLineLength)
	return l
}

func (l *lines) Connect(context.Context) (sdk.Connection, error) { return l, nil }

func (l *lines) SessionID() string { return "" }

func (l *lines) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *lines) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case l.busy <- struct{}{}:
	case <-l.closed:
		return nil, io.EOF
	}
	message, err := l.next()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		l.call = request.ID
	} else {
		<-l.busy
	}
	return message, err
}

// next refuses each line that is no message, and goes on.
func (l *lines) next() (jsonrpc.Message, error) {
	for l.in.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(l.in.Bytes(), []byte(prose.BOM)))
		message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
		switch {
		case len(line) == 0:
		case !json.Valid(line):
			l.refuse(jsonrpc.CodeParseError, "this line is not JSON; send one JSON-RPC 2.0 message a line")
		case err != nil:
			l.refuse(jsonrpc.CodeInvalidRequest, "this is not a JSON-RPC 2.0 message; send one a line")
		default:
			return message, nil
		}
	}
	if err := l.in.Err(); err != nil {
		return nil, fmt.Errorf("the MCP server stopped: %w; it takes one JSON-RPC message a line, within the limit of %d MiB", err, sdk.DefaultMaxLineLength>>20)
	}
	return nil, io.EOF
}

func (l *lines) refuse(code int, reason string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	// The next answer reports a client that is gone.
	_, _ = fmt.Fprintf(l.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, reason)
}

func (l *lines) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err == nil {
		_, err = l.out.Write(append(data, '\n'))
	}
	// A subscription stays open, and a notification acknowledges it.
	if response, ok := message.(*jsonrpc.Response); l.call.IsValid() && (!ok || response.ID == l.call) {
		l.call = jsonrpc.ID{}
		<-l.busy
	}
	return err
}
