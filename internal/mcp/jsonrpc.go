package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/holdfast/holdfast/internal/prose"
)

const messageLimit = 16 << 20

// The error codes of JSON-RPC, and one of MCP's.
const (
	codeParse          = -32700
	codeInvalidRequest = -32600
	codeNoMethod       = -32601
	codeInvalidParams  = -32602
	codeVersion        = -32022
)

// message is a request, a notification or a response.
type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *failure        `json:"error,omitempty"`
}

type failure struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func refuse(code int, format string, args ...any) *message {
	return &message{Error: &failure{Code: code, Message: fmt.Sprintf(format, args...)}}
}

func encode(v any) json.RawMessage {
	data, _ := json.Marshal(v) // only our own types come here
	return data
}

// answerLines answers one request at a time, in order, until the input ends.
func answerLines(in io.Reader, out io.Writer, answer func(message) *message) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, messageLimit)
	for lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte(prose.BOM)))
		if reply := answerLine(line, answer); reply != nil {
			if _, err := out.Write(append(reply, '\n')); err != nil {
				return err
			}
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("the MCP server stopped: %w; it takes one JSON-RPC message a line, within the limit of %d MiB", err, messageLimit>>20)
	}
	return nil
}

// answerLine also takes a batch, which the protocol of 2025-03-26 has.
func answerLine(line []byte, answer func(message) *message) json.RawMessage {
	if len(line) == 0 {
		return nil
	}
	var batch, replies []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		return answerOne(line, answer)
	}
	for _, one := range batch {
		if reply := answerOne(one, answer); reply != nil {
			replies = append(replies, reply)
		}
	}
	if replies == nil {
		return nil
	}
	return encode(replies)
}

func answerOne(data []byte, answer func(message) *message) json.RawMessage {
	var request message
	var reply *message
	switch err := json.Unmarshal(data, &request); {
	case err != nil && !json.Valid(data):
		reply = refuse(codeParse, "this line is not JSON; send one JSON-RPC 2.0 message a line")
	case err != nil || request.JSONRPC != "2.0" || request.Method == "" && request.Result == nil && request.Error == nil:
		reply = refuse(codeInvalidRequest, "this is not a JSON-RPC 2.0 message")
	case request.Method == "" || request.ID == nil: // a response or a notification, and none calls for a deed
		return nil
	default:
		reply = answer(request)
	}
	reply.JSONRPC = "2.0"
	if reply.Method == "" {
		reply.ID = encode(request.ID) // null if there is none
	}
	return encode(reply)
}
