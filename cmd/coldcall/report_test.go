package main

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

func fetch(t *testing.T, url string) string {
	t.Helper()
	response := must(http.Get(url))(t)
	defer response.Body.Close()
	body := string(must(io.ReadAll(response.Body))(t))
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s\n%s", url, response.Status, body)
	}
	return body
}

// metric returns the sum of a metric's series on the campaign's server.
func metric(t *testing.T, url, name string) (sum float64) {
	t.Helper()
	for line := range strings.Lines(fetch(t, url+"metrics")) {
		if strings.HasPrefix(line, name+" ") || strings.HasPrefix(line, name+"{") {
			sum += must(strconv.ParseFloat(strings.Fields(line)[1], 64))(t)
		}
	}
	return sum
}

func TestACampaignServesItsReportAndMetricsOnLoopback(t *testing.T) {
	t.Parallel()
	campaign := startColdcall(t, append([]string{"fuzz", "--workdir", t.TempDir(), "--http", ":0", "--jobs", "1", "--no-minimize"}, faulty("2")...)...).says(`"found"`)
	url := campaign.logged("serving the live report", "url")[0]
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("it serves at %s", url)
	}
	checks := metric(t, url, "coldcall_checks_total")
	eventually(t, "more checks", func() bool { return metric(t, url, "coldcall_checks_total") > checks })
	if metric(t, url, "coldcall_bugs") == 0 || !strings.Contains(fetch(t, url), `<details id="bug-`) {
		t.Error("the metrics or the page lack the finding")
	}
	taken := strings.Trim(strings.TrimPrefix(url, "http:"), "/")
	startColdcall(t, "fuzz", "--workdir", t.TempDir(), "--http", taken).ends(exitBadInput).says("already in use")
}
