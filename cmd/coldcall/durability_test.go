package main

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/builtin"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/store"
)

var (
	kills    = flag.Int("kills", 5, "how often TestKillsLoseNothing kills a campaign")
	killSeed = flag.Uint64("kills.seed", 1, "the seed of those campaigns, and of the moments of the kills")
)

// wantWhole checks a work folder after a campaign has reported these findings in it.
func wantWhole(t *testing.T, dir string, reported []string) {
	t.Helper()
	folder := must(store.Create(dir))(t)
	defer folder.Close()
	indexed := must(folder.IDs())(t)
	for _, id := range reported {
		if !slices.Contains(indexed, id) {
			t.Errorf("finding %s was reported, and is lost", id)
		}
	}
	for _, pattern := range []string{folder.Path("*"), folder.MinimizedPath("*")} {
		for _, folder := range must(filepath.Glob(pattern))(t) {
			if _, err := store.ReadFolder(folder); err != nil {
				t.Error(err)
			}
		}
	}
	db := must(sql.Open("sqlite", filepath.Join(dir, "state.db")))(t)
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
		t.Errorf("the database is %q: %v", verdict, err)
	}
}

func TestKillsLoseNothing(t *testing.T) {
	t.Parallel()
	// A young campaign writes most, so each round starts a new one.
	const killsPerRound = 5
	random := rand.New(rand.NewPCG(*killSeed, 0))
	for left := *kills; left > 0 && !t.Failed(); left -= killsPerRound {
		killRound(t, random, min(left, killsPerRound))
	}
}

func killRound(t *testing.T, random *rand.Rand, count int) {
	seed, dir := strconv.Itoa(random.IntN(1_000_000)), t.TempDir()
	command := append([]string{"fuzz", "--workdir", dir, "--verbose", "--jobs", "2"}, faulty(seed)...)
	var reported []string
	for range count {
		campaign := startColdcall(t, command...)
		// Most kills come after the start-up, however slow the machine.
		if random.IntN(5) > 0 {
			campaign.says("the campaign")
			time.Sleep(time.Duration(random.Int64N(int64(2 * time.Second))))
		}
		time.Sleep(time.Duration(random.Int64N(int64(50 * time.Millisecond))))
		if exit := campaign.Kill(); exit.Signal != syscall.SIGKILL {
			t.Fatalf("seed %s: it ended by itself:\n%s", seed, &campaign.stderr)
		}
		reported = append(reported, campaign.logged("found", "id")...)
		wantWhole(t, dir, reported)
	}

	// A last run fills the gaps, and goes past all that the killed ones can have begun.
	programs := reach(t, dir) + 10
	last := append(command, "--no-minimize", "--programs", strconv.Itoa(programs-harvestOf(t, dir).Totals.Programs))
	startColdcall(t, last...).ends(exitOK, exitBug)
	want, got := undisturbed(t, faulty(seed), programs), harvestOf(t, dir)
	missing := slices.DeleteFunc(want.Signatures, func(signature string) bool { return slices.Contains(got.Signatures, signature) })
	if diff := cmp.Diff(want.Totals, got.Totals); diff != "" || len(missing) > 0 {
		t.Errorf("seed %s: programs were repeated or skipped; missing %q\n%s", seed, missing, diff)
	}
	t.Logf("seed %s: %d kills, %d findings reported before one, %d programs", seed, count, len(reported), programs)
}

// reach returns the end of the last program that is done.
func reach(t *testing.T, dir string) (end int) {
	store := must(store.Create(dir))(t)
	defer store.Close()
	for _, record := range must(campaign.Records(store))(t) {
		end = int(record.Done.Below)
		for _, r := range record.Done.Above {
			end = int(r.To)
		}
	}
	return end
}

func TestMinimizingGoesOnAfterAKill(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	command := []string{"fuzz", "--workdir", dir, "--seed", "1", "--jobs", "1", "--fault", builtin.Faults()[0].Name}
	killed := startColdcall(t, append(command, "--no-minimize")...).says(`"found"`)
	killed.Kill()
	startColdcall(t, append(command, "--programs", "1")...).ends(exitOK, exitBug)
	store := must(store.Open(dir))(t)
	defer store.Close()
	if f := must(store.Finding(killed.logged("found", "id")[0]))(t); f.Minimized == nil {
		t.Errorf("finding %s was left as it was found", f.ID)
	}
}

// stopsWithSummary allows a busy machine far more than the second or so that stopping takes.
func stopsWithSummary(t *testing.T, campaign *child, signal syscall.Signal) {
	t.Helper()
	must(0, campaign.Signal(signal))(t)
	began := time.Now()
	if summary := campaign.ends(exitOK, exitBug).stdout.String(); !strings.Contains(summary, "programs") {
		t.Errorf("after %v the summary is %q", signal, summary)
	}
	t.Logf("it stopped %v after %v", time.Since(began), signal)
	if took := time.Since(began); took > 20*time.Second {
		t.Errorf("it took %v to stop", took)
	}
}

func TestOthersWorkBesideACampaignUntilASignalStopsIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	command := append([]string{"fuzz", "--workdir", dir, "--jobs", "1"}, faulty("2")...)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		run := startColdcall(t, command...).says("the campaign")
		eventually(t, "a finding", func() bool { return len(harvestOf(t, dir).Signatures) > 0 })
		startColdcall(t, command...).ends(exitBadInput).says("another campaign is running")
		id := listBugs(t, dir)[0].ID
		startColdcall(t, "triage", "mark", id, "ignored", "--workdir", dir).ends(exitOK)
		startColdcall(t, "report", "--workdir", dir).ends(exitOK)
		startColdcall(t, "merge", dir, "--workdir", t.TempDir()).ends(exitOK)
		if page := must(os.ReadFile(filepath.Join(dir, reportName)))(t); !strings.Contains(string(page), `class="badge ignored"`) {
			t.Errorf("the report does not show that %s is ignored", id)
		}
		stopsWithSummary(t, run, signal)
		if total := decoded[campaign.Status](run).TotalPrograms; total != harvestOf(t, dir).Totals.Programs {
			t.Errorf("the summary's %d programs are not all on disk", total)
		}
	}
}

func TestADamagedFindingHidesNoOther(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	command := append([]string{"fuzz", "--workdir", dir, "--no-minimize", "--programs", "30"}, faulty("3")...)
	startColdcall(t, command...).ends(exitBug)
	bugs := listBugs(t, dir)
	damaged, whole := bugs[0], bugs[1]
	must(0, os.Truncate(filepath.Join(dir, "findings", damaged.ID, "finding.json"), 40))(t)

	startColdcall(t, "triage", "show", damaged.ID, "--workdir", dir).ends(exitBadInput).says("finding.json")
	startColdcall(t, "triage", "show", whole.ID, "--workdir", dir).ends(exitOK)
	startColdcall(t, "merge", dir, "--workdir", t.TempDir()).ends(exitOK).says(damaged.ID)
	page := startColdcall(t, "report", "--out", "-", "--workdir", dir).ends(exitOK).stdout.String()
	if !strings.Contains(page, `class="warning"`) || !strings.Contains(page, `<details id="bug-`+whole.ID) {
		t.Error("the report lacks the warning, or the whole finding")
	}
	startColdcall(t, command...).ends(exitOK, exitBug)

	// The index can be lost too.
	must(0, os.Remove(filepath.Join(dir, "state.db")))(t)
	if !slices.ContainsFunc(listBugs(t, dir), func(bug store.Bug) bool { return bug.Signature == whole.Signature }) {
		t.Errorf("%s is no longer listed", whole.ID)
	}
}

func TestEveryCommandRefusesANewerStoreUntouched(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "state.db")
	db := must(sql.Open("sqlite", path))(t)
	must(db.Exec(fmt.Sprint("PRAGMA journal_mode = WAL; PRAGMA user_version = ", store.Format+1)))(t)
	must(0, db.Close())(t)
	before := must(os.ReadFile(path))(t)
	for _, args := range [][]string{{"fuzz", "--workdir", dir}, {"triage", "list", "--workdir", dir}, {"report", "--workdir", dir}, {"merge", dir, "--workdir", t.TempDir()}} {
		startColdcall(t, args...).ends(exitBadInput).says("use a newer coldcall")
		if files := must(os.ReadDir(dir))(t); len(files) != 1 || !slices.Equal(before, must(os.ReadFile(path))(t)) {
			t.Errorf("%s touched the folder: %v", args[0], files)
		}
	}
}

// BenchmarkTriageList times the whole command, with as many bugs as findings.
func BenchmarkTriageList(b *testing.B) {
	for _, findings := range []int{1000, 10_000} {
		dir := b.TempDir()
		must(0, os.Mkdir(filepath.Join(dir, "findings"), 0o755))(b)
		for n := range findings {
			f := &store.Finding{ID: fmt.Sprintf("%012x", n), Kind: "wrong-result", Signature: fmt.Sprint("bug ", n), Found: time.Unix(int64(n), 0)}
			folder := filepath.Join(dir, "findings", f.ID)
			must(0, os.Mkdir(folder, 0o755))(b)
			for _, file := range must(store.Pack(f))(b) {
				must(0, os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o644))(b)
			}
		}
		must(0, os.Chtimes(filepath.Join(dir, "findings"), time.Time{}, time.Now().Add(-time.Minute)))(b)
		must(0, must(store.Open(dir))(b).Close())(b)
		for _, lines := range []int{10, findings} {
			b.Run(fmt.Sprintf("findings=%d/lines=%d", findings, lines), func(b *testing.B) {
				var cpu time.Duration
				for b.Loop() {
					cpu += startColdcall(b, "triage", "list", "--limit", strconv.Itoa(lines), "--workdir", dir).ends(exitOK).Wait().CPU
				}
				b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
			})
		}
	}
}
