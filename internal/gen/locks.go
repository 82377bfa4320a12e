package gen

func lockShapes() []shape {
	return []shape{{locks, 12, (*generator).locked}}
}

// locked holds one lock several times: in a row, nested, in a loop or across
// calls, which is what coarsening and elision look for.
func (g *generator) locked() {
	var lock variable
	switch g.Below(4) {
	case 0:
		lock = g.declare(variable{typ: tBase, fixed: true}, g.merge(tBase, g.fresh(tBase, 0), g.expr(tBase, 0)))
	case 1:
		lock = g.some(tBase)
	default:
		lock = g.allocate(tBase)
	}
	g.perhaps(30, g.countedLoop, func() {
		for range Pick(g.Random, 1, 1, 2, 2, 3) {
			g.region(lock, 2)
			if g.Chance(30) {
				Pick(g.Random, g.deoptPoint, g.simpleStatement)()
			}
		}
	})
	if g.Chance(30) {
		g.gatherAs(tBoolean, invocation("Thread.holdsLock", lock.name))
	}
}

func (g *generator) region(lock variable, levels int) {
	place := g.perhapsOutlined
	if g.locking {
		// HotSpot compiles no method that locks one object twice. Only inlining may nest the two.
		place = g.outline
	}
	place([]variable{lock}, func(subjects []variable) {
		lock := subjects[0]
		monitor := lock.name
		if g.Chance(15) {
			monitor = Pick(g.Random, "Main.class", "new Object()", bare(g.expr(tBase, 1)))
		}
		g.synchronize(monitor, func() {
			g.focus = subjects
			Pick(g.Random, g.store, g.store, g.deoptPoint, g.statement, g.statement)()
			switch roll := g.Below(10); {
			case roll < 3 && levels > 0:
				g.region(lock, levels-1)
			case roll == 3:
				g.gatherAs(tBoolean, invocation("Thread.holdsLock", lock.name))
			}
		})
	})
}

func (b *body) synchronize(monitor string, write func()) {
	outer := b.locking
	b.locking = true
	b.block("synchronized ("+monitor+")", write)
	b.locking = outer
}
