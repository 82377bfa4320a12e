// Package javac compiles and parses Java with a JDK's own javac, which it keeps
// warm in a JVM of its own.
package javac

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/target"
)

//go:embed server
var serverSources embed.FS

const (
	// maxSource is the largest source file, in bytes.
	maxSource = 16 << 20
	// requestTime bounds one compilation: type inference can take exponential time.
	requestTime = 3 * time.Minute
	// Should some javac leak, its JVM is replaced well before the heap is full:
	// it would then spend ever more time collecting, and never fail.
	maxRequests = 5000
	maxResident = 600 << 20
	serverTime  = 24 * time.Hour
	serverRAM   = 2 << 30
	// attempts covers a JVM that was killed from outside, or that an earlier request wore out.
	attempts = 3
)

var errRequestTime = fmt.Errorf("javac needs over %v", requestTime)

// Compiler is one warm javac. It starts its JVM at the first request, and
// again whenever it must. It is safe for concurrent use.
type Compiler struct {
	jdk *jdk.JDK
	// turn holds a token while a caller uses the fields below.
	turn     chan struct{}
	server   *jdk.Pipe
	output   *jdk.Tail
	requests int
	// owed means that a cancelled caller has left its reply in the pipe.
	owed bool
}

// New returns a Compiler, which must be closed.
func New(j *jdk.JDK) *Compiler { return &Compiler{jdk: j, turn: make(chan struct{}, 1)} }

// Close ends the JVM.
func (c *Compiler) Close() error {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	c.stop()
	return nil
}

// ask sends a request about a program, and returns the fields of a good reply.
func (c *Compiler) ask(ctx context.Context, verb string, program target.Program, more ...string) (jdk.Message, error) {
	if len(program.Source) > maxSource {
		return nil, badinput.Errorf("%s has %d bytes, over the limit of %d", program.FileName(), len(program.Source), maxSource)
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	request := append(jdk.Message{verb, plainFileName(program), program.Source}, more...)
	var failure error
	for range attempts {
		fresh := c.server == nil
		reply, err := c.exchange(ctx, request)
		switch {
		case errors.Is(err, errRequestTime):
			return nil, badinput.Errorf("%s: %w", program.FileName(), err)
		case errors.Is(err, jdk.ErrEnded):
			failure = fmt.Errorf("javac's JVM %s: %s", jdk.Ending(c.stop()), strings.TrimSpace(c.output.String()))
		case err != nil:
			return nil, err
		case reply[0] == "ok":
			return reply[1:], nil
		case reply[0] == "error":
			return nil, complaint(program, reply[1], reply[2])
		default:
			c.stop()
			if failure = breakdown(program, reply[1]); fresh {
				return nil, failure
			}
		}
	}
	return nil, failure
}

func (c *Compiler) exchange(ctx context.Context, request jdk.Message) (jdk.Message, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if c.owed {
		if _, err := c.receive(ctx); err != nil && !errors.Is(err, errRequestTime) {
			return nil, err
		}
	}
	if c.requests >= maxRequests || c.server != nil && proc.Resident(c.server.Pid()) > maxResident {
		c.stop()
	}
	if c.server == nil {
		if err := c.start(ctx); err != nil {
			return nil, err
		}
	}
	c.requests++
	if err := c.server.Send(request); err != nil {
		return nil, err
	}
	return c.receive(ctx)
}

func (c *Compiler) receive(ctx context.Context) (jdk.Message, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, requestTime, errRequestTime)
	defer cancel()
	reply, err := c.server.Receive(ctx)
	c.owed = err != nil
	if errors.Is(err, errRequestTime) {
		c.stop()
	}
	return reply, err
}

func (c *Compiler) start(ctx context.Context) error {
	classes, err := c.jdk.Helper(ctx, serverSources)
	if err != nil {
		return err
	}
	support, err := c.jdk.Support(ctx)
	if err != nil {
		return err
	}
	cmd := c.jdk.Command(append(c.serverOptions(), "-cp", c.jdk.ClassPath(classes, support), "coldcall.javac.Server")...)
	c.output = jdk.NewTail(2000)
	cmd.Stdout, cmd.Stderr = c.output, c.output
	// The JVM outlives the caller that happens to start it.
	c.server, err = jdk.Serve(context.WithoutCancel(ctx), cmd, proc.Limits{Time: serverTime, Memory: serverRAM})
	return err
}

// serverOptions spend the least CPU on javac: C2's work would take tens of
// thousands of programs to pay off. They also keep a compiler under test out of the tool chain.
func (c *Compiler) serverOptions() []string {
	options := []string{"-Xmx1g", "-Xms128m", "-Xmn64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+SuppressFatalErrorMessage"}
	if c.jdk.Feature > 8 {
		for _, part := range []string{"api", "code", "util"} {
			options = append(options, "--add-exports=jdk.compiler/com.sun.tools.javac."+part+"=ALL-UNNAMED")
		}
	}
	return append(options, c.jdk.LeanOptions()...)
}

func (c *Compiler) stop() proc.Exit {
	if c.server == nil {
		return proc.Exit{}
	}
	exit := c.server.Close()
	c.server, c.requests, c.owed = nil, 0, false
	return exit
}
