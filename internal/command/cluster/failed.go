package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/campaign"
)

// failedEvent starts the name under which a campaign's record keeps a range that was given up.
const failedEvent = "failed-range:"

// failedBatch completes a range of which nothing could be checked.
func failedBatch(r campaign.Range) campaign.Batch {
	programs := int(r.To - r.From)
	return campaign.Batch{
		Range: r, Stats: campaign.Stats{Programs: programs, InvalidPrograms: programs},
		Events: map[string]int{fmt.Sprintf("%s%d-%d", failedEvent, r.From, r.To-1): 1},
	}
}

// Failures returns a sentence for each range that the events of a campaign show as given up.
func Failures(seed uint64, events map[string]int) (sentences []string) {
	for _, name := range slices.Sorted(maps.Keys(events)) {
		if programs, ok := strings.CutPrefix(name, failedEvent); ok {
			sentences = append(sentences, fmt.Sprintf("Programs %s of seed %d were not checked: %d workers died or failed on them.", programs, seed, maxTries))
		}
	}
	return sentences
}
