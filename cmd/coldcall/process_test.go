package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/store"
)

// patience is how long a test waits for what should happen at once. It allows for a very busy machine.
const patience = 3 * time.Minute

// child is a process that ends with its test.
type child struct {
	*proc.Process
	t              testing.TB
	stdout, stderr transcript
}

// transcript may be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func startChild(t testing.TB, program string, args ...string) *child {
	t.Helper()
	c := &child{t: t}
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &c.stdout, &c.stderr
	c.Process = must(proc.Start(t.Context(), cmd, proc.Limits{Time: 24 * time.Hour, Memory: 4 << 30}))(t)
	t.Cleanup(func() { c.Kill() })
	return c
}

func startColdcall(t testing.TB, args ...string) *child {
	t.Helper()
	return startChild(t, "coldcall", args...)
}

// ends waits for the child, whose exit status must be one of these.
func (c *child) ends(statuses ...int) *child {
	c.t.Helper()
	select {
	case <-c.Done():
	case <-time.After(patience):
		c.t.Fatalf("it does not end:\n%s", &c.stderr)
	}
	if exit := c.Wait(); !slices.Contains(statuses, exit.Code) {
		c.t.Fatalf("it ended with %+v, want a status among %v:\n%s%s", exit, statuses, &c.stdout, &c.stderr)
	}
	return c
}

func (c *child) hasEnded() bool {
	select {
	case <-c.Done():
		return true
	default:
		return false
	}
}

// says waits for the text on stderr.
func (c *child) says(text string) *child {
	c.t.Helper()
	eventually(c.t, text, func() bool {
		ended, said := c.hasEnded(), strings.Contains(c.stderr.String(), text)
		if ended && !said {
			c.t.Fatalf("it ended without saying %q:\n%s", text, &c.stderr)
		}
		return said
	})
	return c
}

// logged returns a text field of each log event with this message.
func (c *child) logged(message, field string) []string {
	var values []string
	for line := range strings.Lines(c.stderr.String()) {
		var event map[string]json.RawMessage
		var value string
		if json.Unmarshal([]byte(line), &event) == nil && string(event["message"]) == `"`+message+`"` && json.Unmarshal(event[field], &value) == nil {
			values = append(values, value)
		}
	}
	return values
}

func decoded[T any](c *child) (value T) {
	c.t.Helper()
	must(0, json.Unmarshal([]byte(c.stdout.String()), &value))(c.t)
	return value
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for: %s", what)
		}
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// faulty returns the flags of a campaign that soon finds several bugs, and whose seed decides all that it does.
func faulty(seed string) []string {
	args := []string{"--seed", seed, "--plans", "4", "--no-feedback", "--json"}
	for _, fault := range builtin.Faults() {
		args = append(args, "--fault", fault.Name)
	}
	return args
}

// harvest is what campaigns over the same programs must agree on.
type harvest struct {
	Totals     campaign.Stats
	Signatures []string
}

func harvestOf(t testing.TB, dir string) (h harvest) {
	t.Helper()
	if _, err := os.Stat(dir); err != nil {
		return h
	}
	store := must(store.Create(dir))(t)
	defer store.Close()
	for _, record := range must(campaign.Records(store))(t) {
		h.Totals.Add(record.Totals)
	}
	h.Totals.CompilerCPUSeconds = 0
	for _, sample := range must(store.AllSamples())(t) {
		h.Signatures = append(h.Signatures, sample.Signature)
	}
	slices.Sort(h.Signatures)
	h.Signatures = slices.Compact(h.Signatures)
	return h
}

// undisturbed returns the harvest of one campaign that runs its programs in one go.
func undisturbed(t *testing.T, campaign []string, programs int) harvest {
	t.Helper()
	dir := t.TempDir()
	startColdcall(t, append([]string{"fuzz", "--workdir", dir, "--no-minimize", "--programs", strconv.Itoa(programs)}, campaign...)...).ends(exitBug)
	return harvestOf(t, dir)
}
