package report

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
)

const metricPrefix = "coldcall_"

func metricsHandler(store *store.Store, status func() (campaign.Status, error)) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(campaignCollector{store, status}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

type campaignCollector struct {
	store  *store.Store
	status func() (campaign.Status, error)
}

// Describe sends nothing, so that each metric is declared once, in Collect.
func (campaignCollector) Describe(chan<- *prometheus.Desc) {}

func (c campaignCollector) Collect(metrics chan<- prometheus.Metric) {
	if err := c.collect(metrics); err != nil {
		metrics <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
	}
}

func (c campaignCollector) collect(metrics chan<- prometheus.Metric) error {
	send := func(name, help string, kind prometheus.ValueType, value float64, labels prometheus.Labels) {
		metrics <- prometheus.MustNewConstMetric(prometheus.NewDesc(metricPrefix+name, help, nil, labels), kind, value)
	}
	gauge := func(name, help string, value int) { send(name, help, prometheus.GaugeValue, float64(value), nil) }
	status, err := c.status()
	if err != nil {
		return err
	}
	for _, counter := range status.Counters() {
		send(counter.Name+"_total", counter.Help, prometheus.CounterValue, counter.Value, nil)
	}
	gauge("campaign_programs", "Programs of all the campaign's runs.", status.TotalPrograms)
	gauge("features", "Distinct things that feedback has seen the compiler do.", status.Features)
	gauge("corpus_entries", "Programs that feedback keeps for mutation.", status.CorpusSize)
	if reach := status.Coverage; reach != nil {
		gauge("compiler_blocks", "Basic blocks of the compilers under test.", reach.Blocks)
		gauge("compiler_blocks_reached", "Those of them that the campaign has reached.", reach.Reached)
	}
	gauge("unminimized_findings", "Findings that wait for the minimizer.", status.Unminimized)

	bugs, err := c.store.Bugs(store.Query{})
	if err != nil {
		return err
	}
	type class struct {
		kind  finding.Verdict
		state store.State
	}
	counts := map[class]int{}
	for _, b := range bugs {
		counts[class{b.Kind, b.State}]++
	}
	// Zeros are sent too, so that an alert on a first bug has a series to watch.
	for _, kind := range []finding.Verdict{finding.WrongResult, finding.Crash, finding.Hang, finding.SlowCompile} {
		for _, state := range []store.State{store.New, store.Reported, store.Duplicate, store.Ignored} {
			labels := prometheus.Labels{"kind": string(kind), "state": string(state)}
			send("bugs", "Distinct signatures in the work folder.", prometheus.GaugeValue, float64(counts[class{kind, state}]), labels)
		}
	}
	return nil
}
