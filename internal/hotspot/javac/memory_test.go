package javac

import (
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/mutate"
)

func TestProgramsDoNotPileUpInJavac(t *testing.T) {
	// programs is a multiple of the tasks that one context serves. Each would leave over 100 KB.
	const programs, maxGrowth = 100, 4 << 20
	c := open(t, "25.0.2")
	liveBytesAfterMore := func() int {
		for seed := range uint64(programs) {
			program, err := mutate.Program(mutate.NewToken(seed, plan.Java21, plan.Stress))
			if err != nil {
				t.Fatal(err)
			}
			compile(t, c, program)
		}
		histogram, err := exec.CommandContext(t.Context(), c.jdk.Tool("jcmd"), strconv.Itoa(c.idle[0].pipe.Pid()), "GC.class_histogram").CombinedOutput()
		total := regexp.MustCompile(`(?m)^Total +\d+ +(\d+)`).FindSubmatch(histogram)
		if total == nil {
			t.Fatalf("jcmd: %v: %s", err, histogram)
		}
		live, _ := strconv.Atoi(string(total[1]))
		t.Logf("%d live bytes after %d programs", live, c.idle[0].requests)
		return live
	}
	before := liveBytesAfterMore()
	if growth := liveBytesAfterMore() - before; growth > maxGrowth || c.idle[0].requests != 2*programs {
		t.Errorf("javac's heap grew by %d bytes over %d programs, and its JVM has served %d", growth, programs, c.idle[0].requests)
	}
}
