// Package proc starts child processes that have limits on time and memory, and
// that end with coldcall however it ends.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// The causes for which a child is killed, besides the end of its context.
var (
	ErrTimeLimit   = errors.New("time limit reached")
	ErrMemoryLimit = errors.New("memory limit reached")
	ErrKilled      = errors.New("killed by coldcall")
)

const (
	memoryPoll = 500 * time.Millisecond
	// pipeGrace bounds the wait for pipes that a grandchild holds open.
	pipeGrace = time.Second
)

// Limits bounds a child. Both fields are required.
type Limits struct {
	Time time.Duration
	// Memory is in resident bytes.
	Memory int64
	// Family is for a child that starts others. Memory then bounds its whole process group, which ends with coldcall too.
	Family bool
}

// Process is a running child.
type Process struct {
	cmd  *exec.Cmd
	stop context.CancelCauseFunc
	done chan struct{}
	exit Exit
}

// Exit says how a child ended.
type Exit struct {
	// Code is -1 if a signal ended the child.
	Code   int
	Signal syscall.Signal
	// Cause is why coldcall killed the child, or nil if it did not.
	Cause error
	CPU   time.Duration
}

// Start runs cmd in a process group of its own, so that Ctrl-C reaches only
// coldcall. It waits on cmd itself: give cmd writers or os.Pipe ends, and not
// the pipes of cmd.StdoutPipe.
func Start(ctx context.Context, cmd *exec.Cmd, limits Limits) (*Process, error) {
	if limits.Time <= 0 || limits.Memory <= 0 {
		return nil, fmt.Errorf("start %s: a time and a memory limit are required", cmd.Path)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	release := func() {}
	if limits.Family {
		var err error
		if release, err = tether(cmd); err != nil {
			return nil, err
		}
	}
	cmd.SysProcAttr = childAttributes()
	cmd.WaitDelay = pipeGrace
	ctx, stop := context.WithCancelCause(ctx)
	p := &Process{cmd: cmd, stop: stop, done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the starting thread ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer stop(nil)
		defer release()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.supervise(ctx, limits)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// Run starts cmd and waits for its end.
func Run(ctx context.Context, cmd *exec.Cmd, limits Limits) (Exit, error) {
	p, err := Start(ctx, cmd, limits)
	if err != nil {
		return Exit{}, err
	}
	return p.Wait(), nil
}

// Pid returns the child's process id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Done is closed when the child has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Signal sends a signal to the child, unless it has ended.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// SignalGroup sends a signal to the child and to those that it has started.
func (p *Process) SignalGroup(signal syscall.Signal) error { return syscall.Kill(-p.Pid(), signal) }

// Wait returns when the child has ended. It may be called many times.
func (p *Process) Wait() Exit {
	<-p.done
	return p.exit
}

// Kill ends the child and its group, and waits for that.
func (p *Process) Kill() Exit {
	p.stop(ErrKilled)
	return p.Wait()
}

func (p *Process) supervise(ctx context.Context, limits Limits) {
	defer close(p.done)
	ended := make(chan struct{})
	go func() {
		_ = p.cmd.Wait() // ProcessState tells all that the error does.
		close(ended)
	}()
	cause := p.watch(ctx, limits, ended)
	_ = syscall.Kill(-p.Pid(), syscall.SIGKILL) // It fails only if the group is already empty.
	<-ended
	state := p.cmd.ProcessState
	p.exit = Exit{Code: state.ExitCode(), CPU: state.UserTime() + state.SystemTime()}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		p.exit.Signal, p.exit.Cause = status.Signal(), cause
	}
}

// watch returns the cause to kill the child for, or nil once it has ended.
func (p *Process) watch(ctx context.Context, limits Limits, ended <-chan struct{}) error {
	deadline := time.NewTimer(limits.Time)
	defer deadline.Stop()
	poll := time.NewTicker(memoryPoll)
	defer poll.Stop()
	for {
		select {
		case <-ended:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-deadline.C:
			return ErrTimeLimit
		case <-poll.C:
			if Resident(p.Pid()) > limits.Memory || limits.Family && groupResident(p.Pid()) > limits.Memory {
				return ErrMemoryLimit
			}
		}
	}
}

// TotalCPU returns the CPU time of this process and of its children that have ended.
func TotalCPU() time.Duration {
	var total time.Duration
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if syscall.Getrusage(who, &usage) == nil {
			total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
	}
	return total
}
