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

// server is one warm javac, for one caller at a time. It starts its JVM at the first request, and again whenever it must.
type server struct {
	jdk      *jdk.JDK
	pipe     *jdk.Pipe
	output   *jdk.Tail
	requests int
	// owed means that a cancelled caller has left its reply in the pipe.
	owed bool
}

// ask returns the fields of a good reply.
func (s *server) ask(ctx context.Context, program target.Program, request jdk.Message) (jdk.Message, error) {
	var failure error
	for range attempts {
		fresh := s.pipe == nil
		reply, err := s.exchange(ctx, request)
		switch {
		case errors.Is(err, errRequestTime):
			return nil, badinput.Errorf("%s: %w", program.FileName(), err)
		case errors.Is(err, jdk.ErrEnded):
			failure = fmt.Errorf("javac's JVM %s: %s", jdk.Ending(s.stop()), strings.TrimSpace(s.output.String()))
		case err != nil:
			return nil, err
		case reply[0] == "ok":
			return reply[1:], nil
		case reply[0] == "error":
			return nil, complaint(program, reply[1], reply[2])
		default:
			s.stop()
			if failure = breakdown(program, reply[1]); fresh {
				return nil, failure
			}
		}
	}
	return nil, failure
}

func (s *server) exchange(ctx context.Context, request jdk.Message) (jdk.Message, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if s.owed {
		if _, err := s.receive(ctx); err != nil && !errors.Is(err, errRequestTime) {
			return nil, err
		}
	}
	if s.requests >= maxRequests || s.pipe != nil && proc.Resident(s.pipe.Pid()) > maxResident {
		s.stop()
	}
	if s.pipe == nil {
		if err := s.start(ctx); err != nil {
			return nil, err
		}
	}
	s.requests++
	if err := s.pipe.Send(request); err != nil {
		return nil, err
	}
	return s.receive(ctx)
}

func (s *server) receive(ctx context.Context) (jdk.Message, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, requestTime, errRequestTime)
	defer cancel()
	reply, err := s.pipe.Receive(ctx)
	s.owed = err != nil
	if errors.Is(err, errRequestTime) {
		s.stop()
	}
	return reply, err
}

func (s *server) start(ctx context.Context) error {
	classes, err := s.jdk.Helper(ctx, serverSources)
	if err != nil {
		return err
	}
	support, err := s.jdk.Support(ctx)
	if err != nil {
		return err
	}
	cmd := s.jdk.Command(append(s.options(), "-cp", s.jdk.ClassPath(classes, support), "coldcall.javac.Server")...)
	s.output = jdk.NewTail(2000)
	cmd.Stdout, cmd.Stderr = s.output, s.output
	// The JVM outlives the caller that happens to start it.
	s.pipe, err = jdk.Serve(context.WithoutCancel(ctx), cmd, proc.Limits{Time: serverTime, Memory: serverRAM})
	return err
}

// options spend the least CPU on javac: C2's work would take tens of
// thousands of programs to pay off. They also keep a compiler under test out of the tool chain.
func (s *server) options() []string {
	options := []string{"-Xmx1g", "-Xms128m", "-Xmn64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:+SuppressFatalErrorMessage"}
	if s.jdk.Feature > 8 {
		for _, part := range []string{"api", "code", "util"} {
			options = append(options, "--add-exports=jdk.compiler/com.sun.tools.javac."+part+"=ALL-UNNAMED")
		}
	}
	return append(options, s.jdk.LeanOptions()...)
}

func (s *server) stop() proc.Exit {
	if s.pipe == nil {
		return proc.Exit{}
	}
	exit := s.pipe.Close()
	s.pipe, s.requests, s.owed = nil, 0, false
	return exit
}
