package report

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/target"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func at(seconds int) time.Time { return time.Date(2026, 1, 2, 0, 0, seconds, 0, time.UTC) }

// steady returns a campaign that makes 10 checks a second, for a minute from each start.
func steady(name string, starts ...int) campaign.Record {
	r := campaign.Record{Name: name, Events: map[string]int{"depth:2": 300, "depth:40": 60, "refused:too-big": 150}}
	for _, start := range starts {
		for second := 10; second <= 60; second += 10 {
			r.Seconds, r.Totals.Checks = r.Seconds+10, r.Totals.Checks+100
			r.Timeline = append(r.Timeline, campaign.Point{Time: at(start + second), Seconds: r.Seconds, Checks: r.Totals.Checks, Features: int(r.Seconds)})
		}
	}
	return r
}

// withText returns a finding that has the text wherever a program or a JVM can put its own.
func withText(id, text string) *store.Finding {
	return &store.Finding{
		ID: id, Kind: finding.Crash, Signature: id + text, Runs: 1, Failures: 1, Found: at(30),
		Target:   target.Info{Home: text, Release: text},
		Case:     target.Case{Program: target.Program{Source: text + "\n"}, Token: text},
		Expected: target.Outcome{End: target.Finished, Stdout: text + "\n"},
		Actual:   target.Outcome{End: target.Crashed, Crash: &target.Crash{Problem: text, Files: []target.File{{Name: "hs_err.log", Data: []byte(text)}}}},
		Tree:     []target.Compilation{{Root: "Main::test", Calls: []target.Call{{Callee: text, Depth: 1, Inlined: true}}}},
	}
}

func storeWith(t *testing.T, record campaign.Record, findings ...*store.Finding) *store.Store {
	folder := must(store.Create(t.TempDir()))(t)
	t.Cleanup(func() { folder.Close() })
	must(0, folder.Save([]store.Entry{{Key: "fuzz/campaign/" + record.Name, Value: must(json.Marshal(record))(t)}}, nil))(t)
	for _, f := range findings {
		must(0, folder.Add(f))(t)
	}
	return folder
}

func TestShardsAddUpAndPausesTakeNoRoom(t *testing.T) {
	const day, monday = 86400, 3 * 86400
	h := newHistory([]campaign.Record{steady("a", 0, monday), steady("b", 0)})
	if h.length != 120 || h.features(120) != 120 {
		t.Errorf("ran for %v seconds, and saw %v features", h.length, h.features(120))
	}
	for second, want := range map[float64]float64{0: 20, 35: 20, 60: 15, 61: 10, 120: 10} {
		if got := h.throughput(second); math.Abs(got-want) > 1e-6 {
			t.Errorf("%v checks a second at %v, want %v", got, second, want)
		}
	}
	bugs := []store.Bug{{FirstSeen: at(monday + 5)}, {FirstSeen: at(day)}, {FirstSeen: at(-9)}}
	for second, want := range map[float64]float64{0: 1, 59: 1, 60: 2, 64: 2, 65: 3, 120: 3} {
		if got := h.bugs(bugs, second); got != want {
			t.Errorf("%v bugs at %v, want %v", got, second, want)
		}
	}
}

func TestSharesAreOfAllChecks(t *testing.T) {
	page := must(Gather(storeWith(t, steady("a", 0)), at(0)))(t)
	bar := func(f figure, i int) string {
		return fmt.Sprint(f.data.Labels[i], ": ", f.data.Values[i], ", ", f.note(f.data.Values[i]))
	}
	got := []string{bar(page.Shares[0], 2), bar(page.Shares[0], maxDepthColumns), bar(page.Shares[1], 0)}
	if diff := cmp.Diff([]string{"2: 300, 50%", "24+: 60, 10%", "too big: 150, 25% (150)"}, got); diff != "" {
		t.Error(diff)
	}
	if svg := string(must(page.Shares[0].SVG())(t)); strings.Count(svg, ">50%<") != 1 || strings.Count(svg, ">10%<") != 1 {
		t.Errorf("each bar must show its own share: %s", svg)
	}
}

func TestAnEmptyFolderHasAPage(t *testing.T) {
	page := string(must(must(Gather(storeWith(t, campaign.Record{Name: "new"}), at(0)))(t).HTML())(t))
	if !strings.Contains(page, "No findings.") || strings.Count(page, "Nothing recorded.") != 5 || strings.Contains(page, "NaN") {
		t.Error(page)
	}
}

func TestTheServerIsOnLoopbackUnlessToldOtherwise(t *testing.T) {
	for address, want := range map[string]string{":8080": "127.0.0.1:8080", "8080": "127.0.0.1:8080", "0.0.0.0:80": "0.0.0.0:80", "[::1]:80": "[::1]:80", "host": "host"} {
		if got := withHost(address); got != want {
			t.Errorf("%q gives %q, want %q", address, got, want)
		}
	}
	server := serve(t, storeWith(t, steady("a", 0)))
	for host, want := range map[string]int{"localhost:1": http.StatusOK, "[::1]": http.StatusOK, "rebound.example": http.StatusForbidden} {
		request := must(http.NewRequest(http.MethodGet, server.URL(), nil))(t)
		request.Host = host
		response := must(http.DefaultClient.Do(request))(t)
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("as %s: %s", host, response.Status)
		}
	}
}

func serve(t *testing.T, store *store.Store) *Server {
	server := must(Serve(":0", store, func() (campaign.Status, error) { return campaign.Status{}, nil }))(t)
	t.Cleanup(server.Close)
	return server
}
