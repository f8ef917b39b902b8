package engine

import (
	"math"
	"math/bits"
)

// calendar books a resource of which each tick has the same amount.
type calendar struct {
	capacity int
	pages    []page
}

// A page has as many ticks as a word has bits, so that one instruction finds the first that has room.
const pageTicks = 64

type page struct {
	booked [pageTicks]int32
	full   uint64 // a bit for each tick
	skip   uint   // how many of the next pages are known to be full
}

// firstOpen returns the first tick from the given one that has room.
func (c *calendar) firstOpen(from int) int {
	for tick := uint(from); ; { // unsigned, so that / and % are a shift and a mask
		p := &c.pages[tick/pageTicks]
		if open := ^p.full >> (tick % pageTicks); open != 0 {
			return int(tick) + bits.TrailingZeros64(open)
		}
		n := tick/pageTicks + 1 + p.skip
		if next := &c.pages[n]; next.full == math.MaxUint64 {
			p.skip += 1 + next.skip // shorten the way for the next task
		}
		tick = n * pageTicks
	}
}

// book takes one of the resource in a tick that has room.
func (c *calendar) book(tick int) {
	p, i := &c.pages[uint(tick)/pageTicks], uint(tick)%pageTicks
	p.booked[i]++
	var full uint64
	if int(p.booked[i]) == c.capacity {
		full = 1 // only a value is chosen, so the processor has no branch to guess
	}
	p.full |= full << i
}

// closeAs closes the ticks of a tick's page that are full in another calendar.
func (c *calendar) closeAs(other *calendar, tick int) {
	c.pages[tick/pageTicks].full |= other.pages[tick/pageTicks].full
}
