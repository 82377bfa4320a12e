package jdk

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func find(t *testing.T, release string) *JDK {
	t.Helper()
	j, err := Find(t.Context(), testjdk.Home(t, release))
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func serveEcho(t *testing.T, release string) *Pipe {
	t.Helper()
	j := find(t, release)
	classes, err := j.Helper(t.Context(), os.DirFS("testdata/echo"))
	if err != nil {
		t.Fatal(err)
	}
	support, err := j.Support(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	cmd := j.Command(append(WhiteBoxOptions(support), "-Xbatch", "-cp", classes, "Echo")...)
	output := NewTail(2000)
	cmd.Stdout, cmd.Stderr = output, output
	pipe, err := Serve(t.Context(), cmd, proc.Limits{Time: 5 * time.Minute, Memory: 2 << 30})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if pipe.Close(); t.Failed() {
			t.Log(output)
		}
	})
	return pipe
}

func TestJitSteersEveryRelease(t *testing.T) {
	want := Message{"1", "true", "4", "true", "0", "false", "true", "true", "70", "true", "false"}
	for _, release := range []string{"8.0.472", "11.0.1", "17.0.3", "21.0.0", "25.0.2", "graal"} {
		t.Run(release, func(t *testing.T) {
			got, err := serveEcho(t, release).Call(t.Context(), Message{"steer"})
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		})
	}
}

func TestPipeCarriesAnyBytesAndTellsOfTheEnd(t *testing.T) {
	pipe := serveEcho(t, "21.0.0")
	fields := Message{"", "a\x00\xff\n", strings.Repeat("long", 100_000)}
	if got, err := pipe.Call(t.Context(), append(Message{"echo"}, fields...)); err != nil || !slices.Equal(got, fields) {
		t.Fatalf("the echo has %d fields and differs: %v", len(got), err)
	}
	if _, err := pipe.Call(t.Context(), Message{"exit", "7"}); !errors.Is(err, ErrEnded) {
		t.Fatalf("got %v, want ErrEnded", err)
	}
	if exit := pipe.Close(); exit.Code != 7 {
		t.Errorf("the helper %s", Ending(exit))
	}
}

func TestBusyHelperEndsWhenItsInputCloses(t *testing.T) {
	pipe := serveEcho(t, "21.0.0")
	if _, err := pipe.Call(t.Context(), Message{"block"}); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := pipe.Receive(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want the context's error", err)
	}
	pipe.requests.Close()
	if exit := pipe.Wait(); exit.Code != 0 {
		t.Errorf("the helper %s", Ending(exit))
	}
}
