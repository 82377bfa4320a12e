package corpus_test

import (
	"fmt"
	"log"
	"os"

	"github.com/coldcall/coldcall/corpus"
)

// This stores two findings with one signature, and lists them as one bug.
func Example() {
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

	for _, id := range []string{"3fa9", "77c0"} {
		f := &corpus.Finding{ID: id, Kind: "wrong-result", Signature: "wrong-result c2: needs split-if"}
		if err := store.Add(f); err != nil {
			log.Fatal(err)
		}
	}
	bugs, err := store.Bugs(corpus.Query{State: corpus.New})
	if err != nil {
		log.Fatal(err)
	}
	for _, bug := range bugs {
		fmt.Println(bug.ID, bug.Samples, bug.Signature)
	}
	// Output: 3fa9 2 wrong-result c2: needs split-if
}
