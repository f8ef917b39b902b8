package gmp

import (
	"slices"
	"time"
)

// clock is a vector clock: how far each goroutine had come, in what happens before some point of a run.
type clock struct {
	seen []epoch       // in the order of the goroutines; those that it knows nothing of are left out
	time time.Duration // the least that can have passed
}

// epoch is a point in the life of one goroutine. The zero value comes before all others.
type epoch struct{ g, tick int32 }

// signal is what one goroutine leaves for another, in a channel or a lock.
type signal struct {
	clock clock
	stamp
}

func (s *Model) signal(g *goroutine) signal {
	sig := signal{stamp: s.stamp(g)}
	s.search.release(g, &sig.clock)
	return sig
}

func (g *goroutine) now() epoch { return epoch{int32(g.id), g.tick} }

// follows reports whether all the epochs happen before what g does next.
func (g *goroutine) follows(epochs ...epoch) bool {
	for _, e := range epochs {
		if e.tick == 0 || int(e.g) == g.id {
			continue
		}
		if i, known := g.clock.find(e.g); !known || g.clock.seen[i].tick < e.tick {
			return false
		}
	}
	return true
}

// find returns where a goroutine's epoch is, or would go. It is a binary search, without the library's call for each
// comparison.
func (c *clock) find(g int32) (int, bool) {
	from, to := 0, len(c.seen)
	for from < to {
		if middle := (from + to) >> 1; c.seen[middle].g < g {
			from = middle + 1
		} else {
			to = middle
		}
	}
	return from, from < len(c.seen) && c.seen[from].g == g
}

// replacing adds g's epoch to a list, in place of those that it follows.
func (g *goroutine) replacing(epochs []epoch) []epoch {
	return append(slices.DeleteFunc(epochs, func(e epoch) bool { return g.follows(e) }), g.now())
}

// merge raises a clock to another, and leaves it room for one more goroutine.
func (x *search) merge(into, from *clock) {
	const epochsOfAStep = 128
	x.overhead += (len(into.seen) + len(from.seen)) / epochsOfAStep
	into.time = max(into.time, from.time)
	if into.seen == nil {
		into.seen = append(carve(&x.epochs, len(from.seen)+2), from.seen...)
		return
	}
	old, missing, i := into.seen, 0, 0
	for _, e := range from.seen {
		for i < len(old) && old[i].g < e.g {
			i++
		}
		if i < len(old) && old[i].g == e.g {
			old[i].tick = max(old[i].tick, e.tick)
		} else {
			missing++
		}
	}
	if size := len(old) + missing; size >= cap(old) {
		into.seen = append(carve(&x.epochs, size+2+len(old)/2), old...)
	}
	// The missing ones go in from the end, so that nothing is moved twice.
	seen := into.seen[:len(old)+missing]
	for i, j := len(old)-1, len(from.seen)-1; missing > 0; {
		switch e := from.seen[j]; {
		case i >= 0 && seen[i].g > e.g:
			seen[i+missing] = seen[i]
			i--
		case i >= 0 && seen[i].g == e.g:
			j--
		default:
			seen[i+missing] = e
			missing, j = missing-1, j-1
		}
	}
	into.seen = seen
}

// release makes what g has done happen before whatever acquires the clock.
func (x *search) release(g *goroutine, c *clock) {
	if x == nil {
		return
	}
	x.merge(c, &g.clock)
	if i, known := c.find(int32(g.id)); known {
		c.seen[i] = g.now()
	} else {
		c.seen = slices.Insert(c.seen, i, g.now())
	}
	g.tick++
}

func (x *search) acquire(g *goroutine, c *clock) {
	if x != nil {
		x.merge(&g.clock, c)
	}
}

// meet has a receive happen before the end of the send that it meets.
func (x *search) meet(receiver, sender *goroutine) { x.release(receiver, &sender.clock) }

// vacate and fill have a receive happen before the end of the send that takes its place in the buffer.
func (x *search) vacate(g *goroutine, c *Channel) {
	if x != nil {
		c.freed = append(c.freed, clock{})
		x.release(g, &c.freed[len(c.freed)-1])
	}
}

func (x *search) fill(g *goroutine, c *Channel) {
	if c.unused > 0 {
		c.unused--
	} else if x != nil {
		x.acquire(g, &take(&c.freed, 1)[0])
	}
}
