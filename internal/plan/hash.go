package plan

import "strconv"

const golden = 0x9e3779b97f4a7c15

// Hash derives a well-mixed number from a seed and some words. Stored plans
// rest on its values, so they never change.
func Hash(seed uint64, words ...string) uint64 {
	const fnvPrime = 0x100000001b3
	h := mix(seed + golden)
	for _, word := range words {
		for i := range len(word) {
			h = (h ^ uint64(word[i])) * fnvPrime
		}
		h = mix(h + uint64(len(word)))
	}
	return h
}

// mix is the finalizer of SplitMix64.
func mix(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Digest returns a short name for some words, which is the same on any machine.
func Digest(words ...string) string { return strconv.FormatUint(Hash(0, words...), 36) }
