// Benchmark compares a campaign with the last release's in one run. Give it a quiet machine:
//
//	go run ./internal/benchmark -jdk /opt/jdk21
package main

import (
	"context"
	"flag"
	"log"
	"time"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/plan"
)

func main() {
	home := flag.String("jdk", "jdk", "the JDK to measure")
	revision := flag.String("against", lastRelease, "the revision to compare with")
	modes := flag.Bool("modes", false, "compare the checkout's own ways to run instead")
	compiler := flag.String("compiler", "c2", "its compiler")
	duration := flag.Duration("duration", 2*time.Minute, "the time of a campaign; with -modes, that of the first")
	seed := flag.Uint64("seed", 1, "the seed of every campaign")
	flag.Parse()
	if *modes {
		compareModes(*home, *compiler, *duration, *seed)
		return
	}
	kit, err := jdk.Find(context.Background(), *home)
	if err == nil {
		err = comparison{kit, plan.Compiler(*compiler), *duration, *seed, 2}.run(context.Background(), *revision)
	}
	if err != nil {
		log.Fatal(err)
	}
}
