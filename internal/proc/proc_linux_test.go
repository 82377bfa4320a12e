package proc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

const roleVariable = "PROC_TEST_ROLE"

var ample = Limits{Time: time.Minute, Memory: 1 << 30}

// TestMain lets the test binary play a child.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "hog":
		hoard := make([]byte, 256<<20)
		for i := 0; i < len(hoard); i += os.Getpagesize() {
			hoard[i] = 1
		}
		time.Sleep(time.Minute)
		fmt.Println(hoard[0])
	case "parent":
		child, err := Start(context.Background(), exec.Command("sleep", "60"), ample)
		if err != nil {
			panic(err)
		}
		fmt.Println(child.Pid())
		child.Wait()
	case "grandparent":
		shell := exec.Command("sh", "-c", "sleep 60 & echo $!; wait")
		shell.Stdout = os.Stdout
		if _, err := Run(context.Background(), shell, Limits{Time: time.Minute, Memory: 1 << 30, Family: true}); err != nil {
			panic(err)
		}
	default:
		m.Run()
	}
}

func playing(role string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

func TestExit(t *testing.T) {
	for _, c := range []struct {
		name   string
		cmd    *exec.Cmd
		limits Limits
		want   Exit
	}{
		{"status", exec.Command("sh", "-c", "exit 7"), ample, Exit{Code: 7}},
		{"killed from outside", exec.Command("sh", "-c", "kill -9 $$"), ample, Exit{Code: -1, Signal: syscall.SIGKILL}},
		{"time", exec.Command("sleep", "60"), Limits{Time: 10 * time.Millisecond, Memory: 1 << 30}, Exit{Code: -1, Signal: syscall.SIGKILL, Cause: ErrTimeLimit}},
		{"memory", playing("hog"), Limits{Time: time.Minute, Memory: 100 << 20}, Exit{Code: -1, Signal: syscall.SIGKILL, Cause: ErrMemoryLimit}},
	} {
		got, err := Run(t.Context(), c.cmd, c.limits)
		if got.CPU = 0; err != nil || got != c.want {
			t.Errorf("%s: got %+v, %v, want %+v", c.name, got, err, c.want)
		}
	}
}

func TestLimitsAreRequired(t *testing.T) {
	if _, err := Start(t.Context(), exec.Command("true"), Limits{Time: time.Second}); err == nil {
		t.Error("a child started with no limit on memory")
	}
}

func TestAChildEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	child, err := Start(ctx, exec.Command("sleep", "60"), ample)
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	if exit := child.Wait(); !errors.Is(exit.Cause, context.Canceled) {
		t.Errorf("got %+v", exit)
	}
}

func TestAChildEndsWithAKilledParent(t *testing.T) { expectEndWith(t, "parent") }

func TestAFamilyEndsWithAKilledParent(t *testing.T) { expectEndWith(t, "grandparent") }

func TestAFamilySharesItsMemoryLimit(t *testing.T) {
	shell := exec.Command("sh", "-c", `"$0" & wait`, os.Args[0])
	shell.Env = playing("hog").Env
	if exit, err := Run(t.Context(), shell, Limits{Time: time.Minute, Memory: 100 << 20, Family: true}); err != nil || exit.Cause != ErrMemoryLimit {
		t.Errorf("got %+v, %v", exit, err)
	}
}

func expectEndWith(t *testing.T, role string) {
	parent := playing(role)
	out, err := parent.StdoutPipe()
	if err = errors.Join(err, parent.Start()); err != nil {
		t.Fatal(err)
	}
	var pid int
	if _, err := fmt.Fscan(bufio.NewReader(out), &pid); err != nil {
		t.Fatal(err)
	}
	if Resident(pid) == 0 {
		t.Fatal("the child is not running")
	}
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = parent.Wait() // It reports the kill.
	for deadline := time.Now().Add(20 * time.Second); Resident(pid) > 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the child outlived its parent")
		}
	}
}
