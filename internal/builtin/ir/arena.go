package ir

// Arena holds the memory of graphs. After Reset it serves new graphs from the
// same memory, so that a campaign's compilations make next to no garbage.
type Arena struct {
	values   slab[Value]
	blocks   slab[Block]
	states   slab[State]
	loops    slab[Loop]
	pointers slab[*Value]
	reopened []*Value
	order    []*Block
	vars     varTable
}

// Reset ends the life of every graph in the arena.
func (a *Arena) Reset() {
	a.values.reset()
	a.blocks.reset()
	a.states.reset()
	a.loops.reset()
	a.pointers.reset()
	a.vars.reset()
}

// slab hands out elements that still hold what their last user left.
type slab[T any] struct {
	chunks [][]T
	next   int
	free   []T
}

const chunkLength = 2048

func (s *slab[T]) reset() { s.next, s.free = 0, nil }

func (s *slab[T]) one() *T { return &s.many(1)[0] }

func (s *slab[T]) many(n int) []T {
	if n > len(s.free) {
		s.refill(n)
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) refill(n int) {
	if s.next == len(s.chunks) {
		s.chunks = append(s.chunks, nil)
	}
	if len(s.chunks[s.next]) < n {
		s.chunks[s.next] = make([]T, max(n, chunkLength))
	}
	s.free = s.chunks[s.next]
	s.next++
}
