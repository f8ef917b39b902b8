package gmp

import (
	"slices"
	"time"
)

// narrateWaits records the goroutines that have come to wait in this step, and those that need wait no longer.
func (x *search) narrateWaits() {
	x.s.finishWrite()
	if !x.s.framing() {
		return
	}
	possible := x.appendAll(nil)
	for _, g := range x.s.goroutines {
		if g == nil || g.dormant || !g.offered {
			continue
		}
		free := slices.ContainsFunc(possible, func(c choice) bool {
			// Of two that can meet, the first to come waits for the other.
			return c.involves(int32(g.id)) && x.dueOf(c) <= g.clock.time && (c.receiver == None || !g.parked)
		})
		switch {
		case g.parked && free:
			g.parked, g.activity = false, Runnable
			x.s.emit(nil, Event{Kind: Unblocked, G: x.last.id, Other: g.id})
		case !g.parked && !free:
			g.parked, g.activity = true, Blocked
			ticks := 0
			if g.offer.due > 0 {
				g.activity, ticks = Sleeping, x.s.ticksIn(g.offer.due-g.clock.time)
			}
			x.s.emitParked(g, ticks)
		}
	}
}

// dueOf returns the time that a step waits for.
func (x *search) dueOf(c choice) time.Duration {
	o := x.s.goroutines[c.g].offer
	if c.move != None && o.moves[c.move].guarded {
		return o.moves[c.move].on.due
	}
	return o.due
}

// narrateStep records whose step comes next, and whom its timer overtakes.
func (x *search) narrateStep(c choice) {
	s, g := x.s, x.s.goroutines[c.g]
	due, wasParked := x.dueOf(c), g.parked
	slow := None
	if due > g.clock.time && !x.punctual && s.framing() {
		for _, other := range x.appendAll(nil) {
			if other.g != c.g && x.dueOf(other) < due {
				slow = int(other.g)
			}
		}
	}
	if c.receiver != None {
		if receiver := s.goroutines[c.receiver]; !receiver.parked && (wasParked || receiver == x.last) {
			g, wasParked = receiver, false
		}
	}
	for _, other := range s.goroutines {
		if other != nil && other.activity == Computing {
			other.activity = Runnable
		}
	}
	g.parked, g.dormant, g.activity = false, false, Computing
	if slow != None {
		s.emit(nil, Event{Kind: Overtook, G: g.id, Other: slow})
	} else if g != x.last || wasParked {
		s.emit(nil, Event{Kind: Chosen, G: g.id})
	}
}
