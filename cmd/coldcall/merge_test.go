package main

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coldcall/coldcall/internal/store"
)

type listing struct{ Findings []store.Bug }

func listBugs(t testing.TB, dir string) []store.Bug {
	t.Helper()
	return decoded[listing](startColdcall(t, "triage", "list", "--json", "--workdir", dir).ends(exitOK)).Findings
}

func TestThreeShardsMergedFindWhatOneCampaignFinds(t *testing.T) {
	t.Parallel()
	campaign, all := faulty("3"), t.TempDir()
	merge := []string{"merge", "--json", "--workdir", all}
	var shard string
	for index := range 3 {
		shard = t.TempDir()
		args := []string{"fuzz", "--workdir", shard, "--no-minimize", "--programs", "30", "--shard", fmt.Sprint(index, "/3")}
		startColdcall(t, append(args, campaign...)...).ends(exitOK, exitBug)
		merge = append(merge, shard)
	}
	marked := listBugs(t, shard)[0]
	startColdcall(t, "triage", "mark", marked.ID, "reported", "JDK-1", "--workdir", shard).ends(exitOK)

	want := undisturbed(t, campaign, 90)
	if len(want.Signatures) < 3 {
		t.Fatalf("the campaign finds too little to compare: %q", want.Signatures)
	}
	for round := range 2 {
		result := decoded[mergeResult](startColdcall(t, merge...).ends(exitOK))
		if diff := cmp.Diff(want, harvestOf(t, all)); diff != "" || result.Bugs != len(want.Signatures) || (result.Added > 0) != (round == 0) {
			t.Errorf("merge %d gave %+v\n%s", round, result, diff)
		}
		hits := 0
		for _, bug := range listBugs(t, all) {
			hits += bug.Hits
			if (bug.State == store.Reported) != (bug.Signature == marked.Signature) {
				t.Errorf("%s is %s", bug.Signature, bug.State)
			}
		}
		if hits != want.Totals.Failures {
			t.Errorf("merge %d has %d hits for %d failures", round, hits, want.Totals.Failures)
		}
	}
}
