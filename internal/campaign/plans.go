package campaign

// libraryCost is what a program that draws on the library may cost before it stops at half of its plans.
// The library's trees are large, and other calls show more than the same ones again.
const libraryCost = 300

// hasHadEnough reports whether a generated program's time is better spent on the next one, after so many
// of its plans. Where the user has chosen a number of plans, each program gets them all.
func (j *job) hasHadEnough(d draft, plans int, shown signal) bool {
	steered := d.coverage != nil && !j.config.NoFeedback
	switch {
	case j.config.Plans != defaultPlans || d.fromUser:
		return false
	case steered && d.coverage.focus != nil:
		return !shown.entered
	case plans < defaultPlans/2:
		return false
	case d.token.Catalogue != 0 && shown.cost > libraryCost:
		return true
	}
	return steered && float64(shown.lastBlocks) < j.feedback.usualBlocks()
}

func (f *feedback) usualBlocks() float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state.usualBlocks()
}
