// Package studytest makes requests for the tests of explain and sweep.
package studytest

import (
	"os"
	"testing"

	"github.com/coldcall/coldcall/internal/app/study"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/testjdk"
)

// Request names a method of one of the programs in testdata/sweep. The release may be "builtin".
func Request(t testing.TB, release, sample, method, driver string) study.Request {
	t.Helper()
	source, err := os.ReadFile(testjdk.Sample("sweep", sample, "Main.java"))
	if err != nil {
		t.Fatal(err)
	}
	target := release
	if release != string(plan.Builtin) {
		target = testjdk.Home(t, release)
	}
	program := model.Program{Name: "Main.java", Source: string(source)}
	return study.Request{Target: target, Program: program, Method: method, Driver: driver, Policy: plan.Default}
}
