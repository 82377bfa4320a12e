package cluster

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/proc"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/oracle"
)

// BenchmarkResult times a coordinator that works off a backlog of results, from
// the queue to the acknowledgement. The server is in this process, so its CPU time
// is counted too. Each result has a real range's counts and repeats of three known
// bugs, and they come out of order, as from a thousand jobs.
func BenchmarkResult(b *testing.B) {
	const rangeSize, jobs = 32, 1000
	server := startServer(b, natsserver.Options{})
	link, config := connect(b, server), campaignOn(b, open(b, oracle.Config{}), b.N*rangeSize)
	worker := must(campaign.NewWorker(b.Context(), config))(b)
	defer worker.Close()
	batch := must(worker.Run(b.Context(), campaign.Range{To: rangeSize}))(b)
	batch.Features, batch.Corpus = batch.Features[:20], batch.Corpus[:2]
	for _, id := range []string{"aa01", "aa02", "aa03"} {
		must(0, config.Store.Add(sampleFinding(id)))(b)
		batch.Repeats[sampleFinding(id).Signature] = 1
	}
	run := age(b, config)

	must(0, link.declare(b.Context(), time.Minute))(b)
	order, random := make([]uint64, b.N), rand.New(rand.NewPCG(1, 1))
	for i := range order {
		other := i - random.IntN(i%jobs+1)
		order[i], order[other] = order[other], uint64(i)
	}
	for _, n := range order {
		batch.Range = campaign.Range{From: n * rangeSize, To: (n + 1) * rangeSize}
		must(0, link.sendResult(b.Context(), must(encodeResult(run, batch))(b)))(b)
	}

	config.Delegate = Coordinate(link, config, Pace{RangeSize: rangeSize, Lease: time.Minute})
	b.ResetTimer()
	cpu := proc.TotalCPU()
	if status := must(must(campaign.New(b.Context(), config))(b).Run(b.Context()))(b); status.Programs != b.N*rangeSize {
		b.Fatalf("counted %d programs", status.Programs)
	}
	b.ReportMetric((proc.TotalCPU()-cpu).Seconds()*1000/float64(b.N), "cpu-ms/op")
}

// age gives the campaign the long timeline of one that has run for days, which each result rewrites. It returns its name.
func age(b *testing.B, config campaign.Config) string {
	config.Delegate = func(context.Context, *campaign.Ledger) error { return nil }
	must(must(campaign.New(b.Context(), config))(b).Run(b.Context()))(b)
	record := must(campaign.Records(config.Store))(b)[0]
	for range 399 {
		record.Seconds += 1000.123
		record.Timeline = append(record.Timeline, campaign.Point{Time: time.Now(), Seconds: record.Seconds, Checks: 1 << 30, Features: 1 << 16})
	}
	entry := must(config.Store.Entries("fuzz/campaign/"))(b)[0]
	entry.Value = must(json.Marshal(record))(b)
	must(0, config.Store.Save([]store.Entry{entry}, nil))(b)
	return record.Name
}
