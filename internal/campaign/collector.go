package campaign

import (
	"os"
	"runtime/debug"
)

// RelaxCollector is for a campaign, whose live heap is a few megabytes. At Go's
// default, collecting that many times a second keeps jobs waiting for each other.
func RelaxCollector() {
	const percent = 2000
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), softMemoryLimit))
	}
}

// softMemoryLimit brings the collector back where a user's program does fill the built-in target's heap.
const softMemoryLimit = 2 << 30
