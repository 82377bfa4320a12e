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
/* @test @run main/othervm -Xcomp p.Test */
/* @test
 * @modules java.base/jdk.internal.misc:+open java.base/java.lang:open jdk.incubator.vector
 * @enablePreview
 * @run main --add-modules java.sql -XX:CompileOnly=${test.main.class}::f ${test.main.class} */`

func TestRuns(t *testing.T) {
	want := []Run{
		{Flags: []string{"-Xbatch", "-XX:CompileCommand=dontinline,*Test::f", "-Dname=two words"}, Args: []string{"fast", "3"}},
		{},
		{Flags: []string{"-Xcomp"}},
		{Flags: []string{
			"--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED", "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED",
			"--add-modules=jdk.incubator.vector", "--enable-preview", "--add-modules", "java.sql", "-XX:CompileOnly=p.Test::f",
		}},
	}
	for _, text := range []string{jtregTest, strings.ReplaceAll(jtregTest, "\n", "\r\n")} {
		if diff := cmp.Diff(want, Read(text, "p.Test").Runs, cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	}
}

func FuzzRuns(f *testing.F) {
	f.Add(jtregTest)
	f.Add(`/* @test @run main "`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, run := range Read(text, "p.Test").Runs {
			for i, flag := range run.Flags {
				if !strings.HasPrefix(flag, "-") && (i == 0 || !strings.HasPrefix(run.Flags[i-1], "--add-")) {
					t.Errorf("%q was taken for a flag", flag)
				}
			}
		}
	})
}
