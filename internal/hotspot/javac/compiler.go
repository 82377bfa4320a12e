// Package javac compiles and parses Java with a JDK's own javac, which it keeps
// warm in JVMs of its own.
package javac

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	// maxSource is the largest source file, in bytes.
	maxSource = 16 << 20
	// coresPerServer leaves a server idle half of the time, since javac is about an eighth of a campaign's work.
	coresPerServer = 4
)

// Compiler is a pool of warm javacs. It starts one more only when all are busy. It is safe for concurrent use.
type Compiler struct {
	jdk   *jdk.JDK
	size  int
	turns *semaphore.Weighted

	mu sync.Mutex
	// idle has the warmest last.
	idle []*server
}

// New returns a Compiler, which must be closed.
func New(j *jdk.JDK) *Compiler {
	return newPool(j, (runtime.GOMAXPROCS(0)+coresPerServer-1)/coresPerServer)
}

func newPool(j *jdk.JDK, size int) *Compiler {
	c := &Compiler{jdk: j, size: size, turns: semaphore.NewWeighted(int64(size))}
	for range size {
		c.idle = append(c.idle, &server{jdk: j})
	}
	return c
}

// Close waits for the requests in progress, and ends the JVMs.
func (c *Compiler) Close() error {
	if err := c.turns.Acquire(context.Background(), int64(c.size)); err != nil {
		return err
	}
	defer c.turns.Release(int64(c.size))
	for _, s := range c.idle {
		s.stop()
	}
	return nil
}

// ask sends a request about a program, and returns the fields of a good reply.
func (c *Compiler) ask(ctx context.Context, verb string, program target.Program, more ...string) (jdk.Message, error) {
	if len(program.Source) > maxSource {
		return nil, badinput.Errorf("%s has %d bytes, over the limit of %d", program.FileName(), len(program.Source), maxSource)
	}
	if c.turns.Acquire(ctx, 1) != nil {
		return nil, context.Cause(ctx)
	}
	s := c.take()
	defer c.giveBack(s)
	return s.ask(ctx, program, append(jdk.Message{verb, plainFileName(program), program.Source}, more...))
}

func (c *Compiler) take() *server {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	return s
}

func (c *Compiler) giveBack(s *server) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, s)
	c.turns.Release(1)
}
