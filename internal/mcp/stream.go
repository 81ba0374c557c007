package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/holdfast/holdfast/internal/text"
)

const messageLimit = 16 << 20

// stream stands between the client and the SDK, which would end the server at a
// malformed line, and drop the calls that are under way when the input ends.
type stream struct {
	lines  *bufio.Scanner
	unread []byte

	out        io.Writer
	mu         sync.Mutex
	answered   *sync.Cond
	unanswered map[jsonrpc.ID]bool
}

func newStream(in io.Reader, out io.Writer) *stream {
	s := &stream{lines: bufio.NewScanner(in), out: out, unanswered: map[jsonrpc.ID]bool{}}
	s.lines.Buffer(nil, messageLimit)
	s.answered = sync.NewCond(&s.mu)
	return s
}

// Read passes on the lines that are messages, and answers the others itself.
func (s *stream) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		if !s.lines.Scan() {
			s.awaitAnswers()
			return 0, cmp.Or(s.lines.Err(), io.EOF)
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(s.lines.Bytes(), []byte(text.BOM)))
		if len(line) == 0 {
			continue
		}
		if passes, err := s.admit(line); err != nil {
			return 0, err
		} else if passes {
			s.unread = append(bytes.Clone(line), '\n')
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) admit(line []byte) (passes bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	message, err := jsonrpc.DecodeMessage(line)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" { // that one lasts
		s.unanswered[request.ID] = true
	}
	code := jsonrpc.CodeInvalidRequest
	switch {
	case !json.Valid(line):
		code = jsonrpc.CodeParseError
	case err == nil, line[0] == '[': // a batch, which older versions of the protocol have
		return true, nil
	}
	_, err = fmt.Fprintf(s.out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":"send one JSON-RPC 2.0 message a line"}}`+"\n", code)
	return false, err
}

func (s *stream) awaitAnswers() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.unanswered) > 0 {
		s.answered.Wait()
	}
}

// Write takes one whole message.
func (s *stream) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.answered.Broadcast()
	n, err := s.out.Write(line)
	message, _ := jsonrpc.DecodeMessage(line) // the answer to a batch is not waited for
	if response, ok := message.(*jsonrpc.Response); ok {
		delete(s.unanswered, response.ID)
	}
	if err != nil { // nobody is listening
		clear(s.unanswered)
	}
	return n, err
}

// Close leaves the process's own streams open.
func (*stream) Close() error { return nil }
