package gen

import "slices"

func switchShapes() []shape {
	return []shape{{switches, 6, (*generator).switchStatement}}
}

// switchStatement has dense labels, which become a table, or sparse ones out to the ends of int.
func (g *generator) switchStatement() {
	count := Pick(g.Random, 2, 3, 4, 6, 9, 20)
	tag, base, dense := g.expr(tInt, 1), int32(g.number(tInt)), g.Chance(65)
	if dense && g.Chance(70) {
		tag, base = code("%s %s", tag, Pick(g.Random, "& 7", "& 15", "% 5", ">>> 29", ">> 29")), int32(g.Between(-2, 1))
	}
	var labels []int32
	for i := range int32(count) {
		label := base + i
		if !dense {
			label = int32(g.number(tInt))
		}
		if !slices.Contains(labels, label) && (i == 0 || g.Chance(85)) {
			labels = append(labels, label)
		}
	}
	g.block("switch ("+bare(tag)+")", func() {
		for i, label := range labels {
			g.line("case %s:", bare(literal(tInt, int64(label))))
			if i == len(labels)-1 || g.Chance(80) {
				g.switchArm(count)
			}
		}
		if g.Chance(60) {
			g.line("default:")
			g.switchArm(count)
		}
	})
}

func (g *generator) switchArm(arms int) {
	g.indented(func() {
		if g.Below(arms) < 2 {
			g.statements(1)
		} else {
			g.gather(g.constant(tInt))
		}
		if g.Chance(70) {
			g.line("break;")
		}
	})
}
