package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/command/cluster"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// serveNATS is the real server, as a process that a test can kill. It takes the arguments of nats-server.
func serveNATS() {
	options, err := natsserver.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), os.Args[1:], nil, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	server, err := natsserver.NewServer(options)
	if err != nil {
		log.Fatal(err)
	}
	if server.Start(); !server.ReadyForConnections(patience) {
		log.Fatal("the server has not started")
	}
	fmt.Fprintln(os.Stderr, server.ClientURL(), "is ready")
	server.WaitForShutdown()
}

// startNATS takes a free port for -1.
func startNATS(t *testing.T, program, dir, port string) (server *child, url string) {
	t.Helper()
	server = startChild(t, program, "-js", "-a", "127.0.0.1", "-p", port, "-sd", dir).says("is ready")
	return server, "nats://" + regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(server.stderr.String())
}

func TestAClusterLosesNothingToKills(t *testing.T) {
	t.Parallel()
	t.Run("newest server", func(t *testing.T) { survivesKills(t, "nats-server") })
	// Debian 12 has the oldest server that a cluster accepts.
	t.Run("Debian's server", func(t *testing.T) { survivesKills(t, testjdk.Tool(t, "/usr/sbin/nats-server")) })
}

func survivesKills(t *testing.T, nats string) {
	t.Parallel()
	const programs = 300
	campaign, dir, serverDir := faulty("5"), t.TempDir(), t.TempDir()
	server, url := startNATS(t, nats, serverDir, "-1")
	done := func() int { return harvestOf(t, dir).Totals.Programs }
	serve := func() *child {
		args := []string{"cluster", "serve", "--url", url, "--workdir", dir, "--range", "3", "--lease", "2s", "--no-minimize", "--programs", strconv.Itoa(programs - done())}
		return startColdcall(t, append(args, campaign...)...).says("queuing seed ranges")
	}
	work := func() *child { return startColdcall(t, "cluster", "work", "--url", url, "--jobs", "1", "--json") }
	progress := func() {
		t.Helper()
		before := done()
		eventually(t, "more programs", func() bool { return done() >= before+12 })
	}
	workers := []*child{work(), work(), work()}
	coordinator := serve()
	for _, worker := range workers {
		worker.says("joined the campaign")
	}

	progress()
	workers[0].Kill()
	workers = workers[1:]
	progress()
	coordinator.Kill()
	reported := coordinator.logged("found", "signature")
	coordinator = serve()
	progress()
	server.Kill()
	if coordinator.hasEnded() {
		t.Fatal("the campaign was over before the last kill")
	}
	startNATS(t, nats, serverDir, url[strings.LastIndex(url, ":")+1:])

	coordinator.ends(exitOK, exitBug)
	for _, worker := range workers {
		if tally := decoded[cluster.Tally](worker.ends(exitOK)); tally.Ranges == 0 {
			t.Errorf("a worker sent %s", tally)
		}
	}
	got := harvestOf(t, dir)
	if diff := cmp.Diff(undisturbed(t, campaign, programs), got); diff != "" {
		t.Error(diff)
	}
	for _, signature := range reported {
		if !slices.Contains(got.Signatures, signature) {
			t.Errorf("lost %s", signature)
		}
	}
	hits := 0
	for _, bug := range listBugs(t, dir) {
		hits += bug.Hits
	}
	if hits != got.Totals.Failures {
		t.Errorf("%d hits for %d failures", hits, got.Totals.Failures)
	}
}

func TestAClusterStopsOnASignalAndRefusesWhatDoesNotFit(t *testing.T) {
	t.Parallel()
	_, url := startNATS(t, "nats-server", t.TempDir(), "-1")
	dir := t.TempDir()
	coordinator := startColdcall(t, "cluster", "serve", "--url", url, "--workdir", dir, "--range", "1", "--plans", "2").says("queuing seed ranges")
	startColdcall(t, "cluster", "serve", "--url", url, "--workdir", t.TempDir()).ends(exitBadInput).says("has a coordinator already")
	startColdcall(t, "cluster", "work", "--url", url, "--target", "jdk").ends(exitBadInput).says("cannot run it on jdk")

	worker := startColdcall(t, "cluster", "work", "--url", url, "--jobs", "1")
	eventually(t, "a result", func() bool { return harvestOf(t, dir).Totals.Programs > 1 })
	for _, c := range []*child{coordinator, worker} {
		must(0, c.Signal(syscall.SIGTERM))(t)
		if summary := c.ends(exitOK).stdout.String(); !strings.Contains(summary, " checks") {
			t.Errorf("the summary is %q", summary)
		}
	}
}

func TestAWorkerNeedsTheCoordinatorsJDK(t *testing.T) {
	t.Parallel()
	jdk, other := testjdk.Home(t, "25.0.2"), testjdk.Home(t, "21.0.0")
	_, url := startNATS(t, "nats-server", t.TempDir(), "-1")
	coordinator := startColdcall(t, "cluster", "serve", "--url", url, "--workdir", t.TempDir(), "--target", jdk, "--compiler", "c1",
		"--seed", "1", "--programs", "2", "--range", "1", "--plans", "2", "--json")
	startColdcall(t, "cluster", "work", "--url", url, "--target", other).ends(exitBadInput).says(`needs "25.0.2"`)
	startChild(t, "env", "JAVA_HOME="+jdk, "coldcall", "cluster", "work", "--url", url, "--jobs", "1").ends(exitOK)
	if status := decoded[campaign.Status](coordinator.ends(exitOK)); status.Programs != 2 || status.CompiledChecks == 0 {
		t.Errorf("got %+v", status)
	}
}
