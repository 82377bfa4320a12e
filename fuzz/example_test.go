package fuzz_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/fuzz"
	"github.com/coldcall/coldcall/oracle"
)

// This runs five programs on the built-in compiler.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "work")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	store, err := corpus.Create(dir)
	if err != nil {
		log.Fatal(err)
	}
	defer store.Close()
	target, err := oracle.Open(ctx, oracle.Config{Target: oracle.Builtin})
	if err != nil {
		log.Fatal(err)
	}
	defer target.Close()

	campaign, err := fuzz.New(fuzz.Config{Targets: []*oracle.Target{target}, Store: store, Seed: 1, Programs: 5, Plans: 4})
	if err != nil {
		log.Fatal(err)
	}
	status, err := campaign.Run(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(status.Checks, "checks,", len(status.Findings), "findings")
	// Output: 20 checks, 0 findings
}
