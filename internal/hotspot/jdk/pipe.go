package jdk

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
)

// closeGrace is how long a helper has to end by itself once its input is closed.
const closeGrace = 2 * time.Second

// ErrEnded means that a helper's JVM is gone. Pipe.Wait tells how it ended.
var ErrEnded = errors.New("the JVM ended")

// Pipe is a running Java helper, and the Go end of its coldcall.support.Wire.
// It serves one goroutine at a time.
type Pipe struct {
	*proc.Process
	requests *os.File
	replies  chan Message
	// failure is set before replies is closed.
	failure error
	closed  chan struct{}
}

// Serve starts a helper. Messages go over descriptors 3 and 4, so that nothing
// that the JVM or a program prints can be taken for one.
func Serve(ctx context.Context, cmd *exec.Cmd, limits proc.Limits) (*Pipe, error) {
	helperIn, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer helperIn.Close()
	replies, helperOut, err := os.Pipe()
	if err != nil {
		requests.Close()
		return nil, err
	}
	defer helperOut.Close()
	cmd.ExtraFiles = append([]*os.File{helperIn, helperOut}, cmd.ExtraFiles...)
	process, err := proc.Start(ctx, cmd, limits)
	if err != nil {
		requests.Close()
		replies.Close()
		return nil, err
	}
	p := &Pipe{Process: process, requests: requests, replies: make(chan Message), closed: make(chan struct{})}
	go p.read(replies)
	return p, nil
}

func (p *Pipe) read(replies *os.File) {
	defer close(p.replies)
	defer replies.Close()
	reader := bufio.NewReaderSize(replies, 64<<10)
	for {
		message, err := readMessage(reader)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			p.failure = ErrEnded
			return
		}
		if err != nil {
			p.Kill()
			p.failure = fmt.Errorf("%w: %w", ErrEnded, err)
			return
		}
		select {
		case p.replies <- message:
		case <-p.closed:
			p.failure = ErrEnded
			return
		}
	}
}

// Send writes a message, or returns ErrEnded.
func (p *Pipe) Send(message Message) error {
	frame, err := message.frame()
	if err != nil {
		return err
	}
	if _, err := p.requests.Write(frame); err != nil {
		return ErrEnded
	}
	return nil
}

// Receive returns the next message, or ErrEnded. If ctx ends first, the helper
// goes on, and a later Receive gets the message.
func (p *Pipe) Receive(ctx context.Context) (Message, error) {
	select {
	case message, ok := <-p.replies:
		if !ok {
			return nil, p.failure
		}
		return message, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Call is Send and then Receive.
func (p *Pipe) Call(ctx context.Context, request Message) (Message, error) {
	if err := p.Send(request); err != nil {
		return nil, err
	}
	return p.Receive(ctx)
}

// Close ends the helper, and returns how it ended. It must be called, also
// after the helper has died, and may be called again.
func (p *Pipe) Close() proc.Exit {
	if p.requests.Close() == nil {
		close(p.closed)
	}
	select {
	case <-p.Done():
	case <-time.After(closeGrace):
	}
	return p.Kill()
}
