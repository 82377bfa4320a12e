package cluster

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

func TestWorkersFindAndTheCoordinatorMinimizes(t *testing.T) {
	t.Parallel()
	// Neither the state nor a finding fits in a message of this size.
	server := startServer(t, natsserver.Options{MaxPayload: 4 << 10})
	var faults []string
	for _, fault := range builtin.Faults() {
		faults = append(faults, fault.Name)
	}
	config := campaignOn(t, open(t, oracle.Config{Faults: faults}), 4)
	config.NoMinimize = false
	worker := work(t, connect(t, server), WorkOptions{Jobs: 2})
	status := coordinate(t, connect(t, server), config, 3)()
	if tally := worker(); status.Programs != 4 || tally.Programs < 4 || len(status.Findings) == 0 {
		t.Fatalf("the workers sent %s, and the coordinator has %+v", tally, status)
	}
	for _, bug := range status.Findings {
		if bug.Tokens == 0 {
			t.Errorf("%s is not minimized", bug.Signature)
		}
	}
}

func TestOnlyWhatIsSoundIsStored(t *testing.T) {
	t.Parallel()
	server := startServer(t, natsserver.Options{})
	link, config := connect(t, server), campaignOn(t, open(t, oracle.Config{}), 2)
	wait := coordinate(t, connect(t, server), config, 2)
	campaign, r := takeRange(t, link)

	large := sampleFinding("aa01")
	large.Files = []store.File{{Name: "core", Data: make([]byte, 3<<20)}}
	must(rand.NewChaCha8([32]byte{}).Read(large.Files[0].Data))(t)
	for _, name := range []string{stateName, resultPrefix + "missing"} {
		pointer := &nats.Msg{Subject: link.subject(resultsQueue, "batch"), Header: nats.Header{fileHeader: {name}}}
		must(link.js.PublishMsg(t.Context(), pointer))(t)
	}
	for _, data := range [][]byte{
		[]byte("not an archive"),
		must(encodeResult("another", batchOf(r, sampleFinding("bb01"))))(t),
		must(encodeResult(campaign, batchOf(r, sampleFinding("../bb02"))))(t),
		must(encodeResult(campaign, batchOf(r, large)))(t),
	} {
		must(0, link.sendResult(t.Context(), data))(t)
	}

	if status := wait(); status.Programs != 2 || len(status.Findings) != 1 {
		t.Errorf("got %+v", status)
	}
	if f := must(config.Store.Finding("aa01"))(t); !bytes.Equal(f.Files[0].Data, large.Files[0].Data) || f.Target.Home != oracle.Builtin {
		t.Errorf("the large file has changed, or the target is %q", f.Target.Home)
	}
	left := must(must(link.files(t.Context()))(t).List(t.Context()))(t)
	if unread := unreadResults(t, link); unread > 0 || len(left) != 1 || left[0].Name != stateName {
		t.Errorf("%d results and %d files are left on the server", unread, len(left))
	}
}

func unreadResults(t *testing.T, link *Link) uint64 {
	return must(link.js.Stream(t.Context(), link.stream(resultsQueue)))(t).CachedInfo().State.Msgs
}

func TestAResultThatCannotBeStoredStaysOnTheServer(t *testing.T) {
	t.Parallel()
	server := startServer(t, natsserver.Options{})
	link, config := connect(t, server), campaignOn(t, open(t, oracle.Config{}), 1)
	config.Delegate = Coordinate(link, config, Pace{RangeSize: 1, Lease: time.Second})
	first := must(campaign.New(t.Context(), config))(t)
	obstacle := filepath.Join(config.Store.Dir(), "findings")
	must(0, os.WriteFile(obstacle, nil, 0o644))(t)
	failure := inBackground(t, func(ctx context.Context) (bool, error) {
		_, err := first.Run(ctx)
		return errors.Is(err, syscall.ENOTDIR), nil
	})
	campaign, r := takeRange(t, link)
	must(0, link.sendResult(t.Context(), must(encodeResult(campaign, batchOf(r, sampleFinding("aa01"))))(t)))(t)
	if !failure() || unreadResults(t, link) != 1 {
		t.Fatal("the coordinator went on, or acknowledged the result")
	}

	must(0, os.Remove(obstacle))(t)
	if status := coordinate(t, link, config, 1)(); status.TotalPrograms != 1 || len(status.Findings) != 1 {
		t.Errorf("the next run got %+v", status)
	}
}

func TestTheCoordinatorMendsWhatTheServerLoses(t *testing.T) {
	t.Parallel()
	server := startServer(t, natsserver.Options{})
	link := connect(t, server)
	wait := coordinate(t, connect(t, server), campaignOn(t, open(t, oracle.Config{}), 4), 2)
	// A range that is acknowledged and has no result is queued again.
	_, lost := takeRange(t, link)
	for _, r := takeRange(t, link); r != lost; {
		_, r = takeRange(t, link)
	}

	port := server.Addr().(*net.TCPAddr).Port
	server.Shutdown()
	server.WaitForShutdown()
	blank := startServer(t, natsserver.Options{Port: port})
	work(t, connect(t, blank), WorkOptions{Jobs: 1})
	if status := wait(); status.Programs != 4 {
		t.Errorf("got %+v", status)
	}
}

func TestWorkersFollowANewCampaign(t *testing.T) {
	t.Parallel()
	server := startServer(t, natsserver.Options{})
	link, old := connect(t, server), campaignOn(t, open(t, oracle.Config{}), 0)
	old.Delegate = Coordinate(link, old, Pace{RangeSize: 1, Lease: 2 * time.Second})
	run := must(campaign.New(t.Context(), old))(t)
	interrupted, interrupt := context.WithCancel(t.Context())
	first := inBackground(t, func(context.Context) (campaign.Status, error) { return run.Run(interrupted) })
	worker := work(t, connect(t, server), WorkOptions{Jobs: 1})
	for deadline := time.Now().Add(patience); must(run.Status())(t).Programs == 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	interrupt()
	first()

	next := campaignOn(t, open(t, oracle.Config{}), 3)
	next.Seed, next.Plans = 2, 1
	if status := coordinate(t, link, next, 1)(); status.Programs != 3 || status.Checks != 3 || worker().Ranges < 4 {
		t.Errorf("got %+v", status)
	}
}

func TestARangeThatKillsItsWorkersIsStoredAsFailed(t *testing.T) {
	t.Parallel()
	server := startServer(t, natsserver.Options{})
	link, config := connect(t, server), campaignOn(t, open(t, oracle.Config{}), 4)
	wait := coordinate(t, connect(t, server), config, 2)
	// The server cannot tell a refusal from the end of a dead worker's lease.
	ranges := inbox{link: link, queue: rangesQueue}
	for deaths := 0; deaths < maxTries; time.Sleep(10 * time.Millisecond) {
		if message, _ := ranges.next(t.Context(), pollPause); message != nil && strings.HasSuffix(message.Subject(), ".0-2") {
			must(0, message.Nak())(t)
			deaths++
		}
	}
	work(t, connect(t, server), WorkOptions{Jobs: 1})
	status, record := wait(), must(campaign.Records(config.Store))(t)[0]
	if failures := Failures(record.Seed, record.Events); status.Programs != 4 || status.Checks != 4 || len(failures) != 1 || !strings.Contains(failures[0], "0-1 of seed 1") {
		t.Errorf("got %+v and %q", status.Stats, failures)
	}
}

func TestEveryStreamGetsALimitThatTheServerHasRoomFor(t *testing.T) {
	t.Parallel()
	link := connect(t, startServer(t, natsserver.Options{JetStreamMaxStore: 100 << 20}))
	must(0, link.declare(t.Context(), time.Second))(t)
	must(0, link.declare(t.Context(), time.Second))(t)
	var limits []int64
	for stream := range link.js.ListStreams(t.Context()).Info() {
		limits = append(limits, stream.Config.MaxBytes)
	}
	if len(limits) != 3 || slices.Min(limits) <= 0 {
		t.Errorf("the limits are %v", limits)
	}
}

func TestACoordinatorEmptiesAFullServer(t *testing.T) {
	t.Parallel()
	link := connect(t, startServer(t, natsserver.Options{MaxPayload: 4 << 10}))
	must(0, link.declare(t.Context(), time.Second))(t)
	must(0, link.sendResult(t.Context(), make([]byte, 64<<10)))(t)
	files := must(link.js.Stream(t.Context(), link.filesStream()))(t).CachedInfo()
	files.Config.MaxBytes = int64(files.State.Bytes)
	must(link.js.UpdateStream(t.Context(), files.Config))(t)
	work(t, link, WorkOptions{Jobs: 1})
	if status := coordinate(t, link, campaignOn(t, open(t, oracle.Config{}), 1), 1)(); status.Programs != 1 {
		t.Errorf("got %+v", status)
	}
}

func TestAWorkerNeedsTheSameBuild(t *testing.T) {
	t.Parallel()
	home := testjdk.Home(t, "25.0.2")
	config := campaignOn(t, open(t, oracle.Config{Target: home}), 1)
	var b settings
	config.Delegate = func(_ context.Context, ledger *campaign.Ledger) error {
		b = newCoordinator(nil, config, Pace{}, ledger).settings
		return nil
	}
	_, _ = must(campaign.New(t.Context(), config))(t).Run(t.Context()) // It checks nothing.
	worker := NewWorker(nil, WorkOptions{Target: home})
	must(0, must(worker.openTarget(t.Context(), b))(t).Close())(t)
	b.Build = "patched"
	if _, err := worker.openTarget(t.Context(), b); !badinput.Is(err) || !strings.Contains(err.Error(), `build "patched"`) {
		t.Errorf("got %v", err)
	}
}
