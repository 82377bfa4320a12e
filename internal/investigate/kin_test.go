package investigate

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/known"
	"github.com/coldcall/coldcall/internal/testjdk"
)

func TestNoTwoBugsOfTheManualAreJoined(t *testing.T) {
	list, err := known.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(testjdk.Sample("..", "docs", "bugs.md"))
	if err != nil {
		t.Fatal(err)
	}
	var all []Evidence
	for _, bug := range list {
		e := Evidence{bug.Forms[0], Builds{"fixed": false}}
		failsOn := regexp.MustCompile(`\(bugs/` + e.Case.Program.FileName() + `\) \|[^|]*\|[^|]*\|([^|]*)`).FindSubmatch(page)[1]
		for _, release := range []string{"11", "17", "21", "23", "25"} {
			e.Builds[release] = strings.Contains(strings.Replace(string(failsOn), "all", release, 1), release)
		}
		all = append(all, e)
	}
	for i, e := range all {
		for j, other := range all {
			if e.Covers(other) != (i == j) {
				t.Errorf("%s (%s) and %s (%s)", list[i].Reference, e.Signature, list[j].Reference, other.Signature)
			}
		}
	}
}
