package trace

import (
	"regexp"
	"strings"

	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/target"
)

const graalFrames = 8

var (
	graalFailureStart = regexp.MustCompile(`(?m)Compilation of (\S+)\.([^.(\s]+)\(.* failed: ?\n?((?:\w+\.)+[\w$]+)`)
	// A report is its first line, any more of the message, and then the frames with their causes.
	graalReport = regexp.MustCompile(`(?s)^.*?(?:(?:\n(?:\t|Caused by: )[^\n]*)+|$)`)
	graalFrame  = regexp.MustCompile(`(?m)^\tat (?:\S+/)?(?:[a-z0-9_]+\.)+([A-Z][\w$]*\.[\w$<>]+)\(`)
)

// GraalFailure returns the first exception in Graal as a crash, or nil. Graal is
// Java, so where C2 would take the JVM down it leaves the method uncompiled.
func GraalFailure(log string) *target.Crash {
	for _, at := range graalFailureStart.FindAllStringSubmatchIndex(log, -1) {
		class, method, exception := log[at[2]:at[3]], log[at[4]:at[5]], log[at[6]:at[7]]
		if strings.Contains(exception, "Bailout") || strings.HasSuffix(exception, "OutOfMemoryError") {
			continue
		}
		report := graalReport.FindString(log[at[0]:])
		crash := &target.Crash{
			Problem: exception[strings.LastIndexByte(exception, '.')+1:],
			Thread:  string(plan.Graal),
			Method:  plan.MethodName(class, method),
			Files:   []target.File{{Name: "graal.log", Data: []byte(report)}},
		}
		for _, frame := range graalFrame.FindAllStringSubmatch(report, graalFrames) {
			if !strings.HasPrefix(frame[1], "GraalError.") {
				crash.Frames = append(crash.Frames, frame[1])
			}
		}
		return crash
	}
	return nil
}
