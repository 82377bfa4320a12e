package minimize

import "slices"

// offerSpanVariables puts the value of a variable or a field in the place of its uses, if it has one use or the value is one token.
func offerSpanVariables(e *editor) {
	for _, v := range e.nodes() {
		if !isSetOnce(v) || len(v.Uses) == 0 || e.isPinned(v) || v.Slot == "Resources" {
			continue
		}
		value := v.Child("Initializer")
		if len(v.Uses) > 1 && len(value.Subtree) > 3 || slices.ContainsFunc(v.Uses, func(use *node) bool { return e.base.attributed.frozen[use] || v.Holds(use) }) {
			continue
		}
		e.offerOn(v, func() {
			e.delete(v)
			for _, use := range v.Uses {
				e.put(use, e.converted(textOf(value), value, use))
			}
		})
	}
}
