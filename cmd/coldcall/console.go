package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

const (
	statusRefresh = 500 * time.Millisecond
	// Progress in a log starts often and slows down, so that weeks of it stay small.
	firstLogInterval = 10 * time.Second
	lastLogInterval  = 10 * time.Minute
)

// console is stderr: on a terminal, log lines above a status line; elsewhere, JSON lines.
type console struct {
	file     *os.File
	terminal bool

	mu  sync.Mutex
	out io.Writer
}

func newConsole(stderr *os.File) *console {
	return &console{file: stderr, terminal: term.IsTerminal(int(stderr.Fd())) && os.Getenv("TERM") != "dumb", out: stderr}
}

func (c *console) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.out.Write(line)
}

func (c *console) redirect(out io.Writer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.out = out
}

func (c *console) logger(verbose bool) zerolog.Logger {
	var out io.Writer = c
	if c.terminal {
		out = zerolog.ConsoleWriter{Out: c, TimeFormat: time.TimeOnly, NoColor: os.Getenv("NO_COLOR") != ""}
	}
	level := zerolog.InfoLevel
	if verbose {
		level = zerolog.DebugLevel
	}
	return zerolog.New(out).Level(level).With().Timestamp().Logger()
}

// progress is the state of a long command.
type progress interface {
	// String is the status line.
	String() string
	zerolog.LogObjectMarshaler
}

// status is a progress that is only a line of text.
type status string

func (s status) String() string                        { return string(s) }
func (s status) MarshalZerologObject(e *zerolog.Event) { e.Str("status", string(s)) }

// showProgress asks for the state now and then, from another goroutine, until stop is called.
func (a *app) showProgress(state func() progress) (stop func()) {
	if a.console.terminal {
		return a.console.showStatusLine(state)
	}
	done := make(chan struct{})
	var logging sync.WaitGroup
	logging.Go(func() {
		for interval := firstLogInterval; ; interval = min(interval*5/4, lastLogInterval) {
			select {
			case <-done:
				return
			case <-time.After(interval):
				a.log.Info().EmbedObject(state()).Msg("progress")
			}
		}
	})
	return func() {
		close(done)
		logging.Wait()
	}
}

// reportProgress is showProgress for work that tells its state as it goes.
func (a *app) reportProgress(first string) (report func(line string), stop func()) {
	var mu sync.Mutex
	latest := status(first)
	stop = a.showProgress(func() progress {
		mu.Lock()
		defer mu.Unlock()
		return latest
	})
	return func(line string) {
		mu.Lock()
		defer mu.Unlock()
		latest = status(line)
	}, stop
}

func (c *console) showStatusLine(state func() progress) (stop func()) {
	display := mpb.New(mpb.WithOutput(c.file), mpb.WithRefreshRate(statusRefresh))
	line := decor.Any(func(decor.Statistics) string { return state().String() })
	bar := display.New(0, mpb.NopStyle(), mpb.PrependDecorators(line))
	c.redirect(display)
	return func() {
		c.redirect(c.file)
		bar.Abort(true)
		display.Wait()
	}
}
