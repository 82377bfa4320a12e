package cluster

import (
	"context"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/rs/zerolog"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
	"github.com/coldcall/coldcall/oracle"
)

// patience allows for a very busy machine.
const patience = 3 * time.Minute

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// startServer runs a real server on loopback, with JetStream.
func startServer(t testing.TB, options natsserver.Options) *natsserver.Server {
	t.Helper()
	options.Host, options.JetStream, options.StoreDir, options.NoSigs = "127.0.0.1", true, t.TempDir(), true
	if options.Port == 0 {
		options.Port = natsserver.RANDOM_PORT
	}
	server := must(natsserver.NewServer(&options))(t)
	server.Start()
	t.Cleanup(server.Shutdown)
	if !server.ReadyForConnections(patience) {
		t.Fatal("the server has not started")
	}
	return server
}

func connect(t testing.TB, server *natsserver.Server) *Link {
	t.Helper()
	link := must(Connect(t.Context(), Server{URL: server.ClientURL(), Name: "test"}, zerolog.Nop()))(t)
	t.Cleanup(link.Close)
	return link
}

func campaignOn(t testing.TB, target *oracle.Target, programs int) campaign.Config {
	store := must(store.Create(t.TempDir()))(t)
	t.Cleanup(func() { store.Close() })
	return campaign.Config{Targets: []*oracle.Target{target}, Store: store, Policy: plan.Stress, Seed: 1, Programs: programs, Plans: 2, NoMinimize: true}
}

func open(t testing.TB, config oracle.Config) *oracle.Target {
	target := must(oracle.Open(t.Context(), config))(t)
	t.Cleanup(func() { target.Close() })
	return target
}

// inBackground starts work, and returns a function that waits for its result.
func inBackground[T any](t testing.TB, work func(context.Context) (T, error)) func() T {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	var value T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = work(ctx)
	}()
	t.Cleanup(func() {
		cancel()
		<-done
	})
	return func() T {
		t.Helper()
		<-done
		must(0, ctx.Err())(t)
		return must(value, err)(t)
	}
}

func coordinate(t testing.TB, link *Link, config campaign.Config, rangeSize int) (wait func() campaign.Status) {
	config.Delegate = Coordinate(link, config, Pace{RangeSize: rangeSize, Lease: 2 * time.Second})
	return inBackground(t, must(campaign.New(t.Context(), config))(t).Run)
}

func work(t testing.TB, link *Link, options WorkOptions) (wait func() Tally) {
	worker := NewWorker(link, options)
	return inBackground(t, func(ctx context.Context) (Tally, error) {
		err := worker.Work(ctx)
		return worker.Tally(), err
	})
}

// takeRange acts as a worker that takes a range and lets it go at once.
func takeRange(t testing.TB, link *Link) (campaign string, r campaign.Range) {
	t.Helper()
	ranges := inbox{link: link, queue: rangesQueue}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if message, _ := ranges.next(t.Context(), pollPause); message != nil {
			must(0, message.DoubleAck(t.Context()))(t)
			campaign, r, _ = link.parseRangeSubject(message.Subject())
			return campaign, r
		}
	}
	t.Fatal("no range came")
	return "", r
}

func sampleFinding(id string) *store.Finding {
	return &store.Finding{
		ID: id, Kind: finding.WrongResult, Signature: "bug " + id, Runs: 2, Failures: 2,
		Target: target.Info{Home: "/a/path/of/the/sender"},
		Case:   target.Case{Program: target.Program{Source: "class Main {}\n"}},
	}
}

func batchOf(r campaign.Range, findings ...*store.Finding) campaign.Batch {
	return campaign.Batch{Range: r, Stats: campaign.Stats{Programs: int(r.To - r.From), Checks: 10}, Findings: findings}
}

func encodeResult(campaign string, batch campaign.Batch) ([]byte, error) {
	return result{Campaign: campaign, Batch: batch}.encode()
}
