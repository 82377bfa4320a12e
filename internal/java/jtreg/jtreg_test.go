package jtreg

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

const jtregTest = `/* Copyright. @run main -Xnot Here */
/*
 * @test
 * @summary Two runs.
 * @run driver Other
 * @run main/othervm/timeout=60 -Xbatch -XX:CompileCommand=dontinline,*Test::f
 *      "-Dname=two words"
 *      p.Test fast 3
 * @run main p.Test
 */
/* @test @run main/othervm -Xcomp p.Test */`

func TestRuns(t *testing.T) {
	want := []Run{
		{Flags: []string{"-Xbatch", "-XX:CompileCommand=dontinline,*Test::f", "-Dname=two words"}, Args: []string{"fast", "3"}},
		{},
		{Flags: []string{"-Xcomp"}},
	}
	for _, text := range []string{jtregTest, strings.ReplaceAll(jtregTest, "\n", "\r\n")} {
		if diff := cmp.Diff(want, Runs(text), cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	}
}

func FuzzRuns(f *testing.F) {
	f.Add(jtregTest)
	f.Add(`/* @test @run main "`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, run := range Runs(text) {
			for _, flag := range run.Flags {
				if !strings.HasPrefix(flag, "-") {
					t.Errorf("%q was taken for a flag", flag)
				}
			}
		}
	})
}
