package campaign

import "runtime"

// collectorSlack is how much garbage may pile up, beyond Go's own allowance of as much as is live.
const collectorSlack = 128 << 20

// RelaxCollector is for a campaign, whose live heap may be a few megabytes. At Go's default, collecting that many times
// a second keeps jobs waiting for each other. A higher percentage would instead multiply a heap that holds a JDK's catalogue.
func RelaxCollector() (restore func()) {
	ballast := make([]byte, collectorSlack) // It is never touched, and so takes no memory.
	return func() { runtime.KeepAlive(ballast) }
}
