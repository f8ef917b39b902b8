package gmp

import "time"

// In a search, a goroutine stops before each step that others could notice, and offers it. The search takes one
// offer that would not have to wait. The goroutine then makes its step by the same code as on a P.

// object is the part of a channel, a lock or memory on which the order of two steps can matter.
type object struct {
	shut    bool          // guarded moves must wait
	due     time.Duration // and they must wait for this time
	settled bool          // no move can change it any more
	channel *Channel      // if it is a side of one, which then tells the above

	history
	watchers []watcher
}

func (o *object) recycled() object {
	return object{history: history{o.writes[:0], o.reads[:0]}, watchers: o.watchers[:0]}
}

// state reports whether a guarded move could be made but for the time, and whether all moves would only read.
func (o *object) state() (open, settled bool) {
	switch c := o.channel; {
	case c == nil:
		return !o.shut, o.settled
	case o == &c.sends:
		return c.closed || len(c.buffer) < c.capacity, c.closed
	default:
		return c.closed || len(c.buffer) > 0, c.closed && len(c.buffer) == 0
	}
}

// opposite returns the other side of an open channel without a buffer, and else nil.
func (o *object) opposite() *object {
	switch {
	case o == nil || o.channel == nil || o.channel.capacity > 0 || o.channel.closed:
		return nil
	case o == &o.channel.sends:
		return &o.channel.receives
	}
	return &o.channel.sends
}

// move is one way to make a step: a lock has one, and a select one for each case.
type move struct {
	on      *object // nil for a nil channel
	writes  bool
	guarded bool
}

// touch is a step's use of an object. The order of two steps matters if they touch one, and either writes.
type touch struct {
	on     *object
	writes bool
}

func conflict(a, b []touch) bool {
	for _, t := range a {
		for _, u := range b {
			if t.on == u.on && (t.writes || u.writes) {
				return true
			}
		}
	}
	return false
}

// offer is the step that a goroutine stands before.
type offer struct {
	moves []move
	also  []touch // whichever way the step is made

	// A step that passes is made by none of the moves. It can be while no move is sure to be ready, and these allow.
	passes bool
	due    time.Duration
	joins  *object // must be open, and once it is, stays so
	quiet  bool    // no other step must be possible

	// For the trace.
	g            int32
	after, taken int32 // the step in which it was made, and the one that took it, or never
}

// choice is a step of a schedule: a goroutine's move, or None if it passes. A send on a channel without a buffer is
// one step with its receive.
type choice struct {
	g, move                int32
	receiver, receiverMove int32
}

func alone(g, move int) choice { return choice{int32(g), int32(move), None, None} }

func (c choice) involves(g int32) bool { return g != None && (c.g == g || c.receiver == g) }

// searched is what a goroutine has only in a search.
type searched struct {
	offer    *offer // its latest
	offered  bool
	chosen   int
	dormant  bool // it is a timer's, and has not started
	exiting  bool // by Exit
	givesWay bool // it would like others to go first

	clock    clock
	tick     int32 // its own entry of the clock
	readings int   // of the time

	// The cost of the run when it last made a step, and a turn of each kind of loop.
	lastCost, lastCounted, lastUncounted int

	sampled
}

// newOffer returns an empty offer for g. It takes the place of the last one, unless the trace needs that.
func (x *search) newOffer(g *goroutine) *offer {
	if x.trace.on || g.offer == nil {
		g.offer = reuse(&x.spareOffers)
	}
	o := g.offer
	*o = offer{moves: o.moves[:0], also: o.also[:0]}
	return o
}

// step waits for g's turn to make a move. Like the others that a model calls, it does nothing without a search.
func (x *search) step(g *goroutine, m move) {
	if x != nil {
		o := x.newOffer(g)
		o.moves = append(o.moves, m)
		x.wait(g)
	}
}

// stepOver waits for g's turn to touch several objects.
func (x *search) stepOver(g *goroutine, touches ...touch) {
	o := x.newOffer(g)
	o.passes, o.also = true, append(o.also, touches...)
	x.wait(g)
}

// choose waits for g's turn to do one of the operations, and returns which.
func (x *search) choose(g *goroutine, ops []Op, hasDefault bool) int {
	o := x.newOffer(g)
	o.passes, g.givesWay = hasDefault, hasDefault
	for _, op := range ops {
		m := move{writes: true, guarded: true}
		if c := op.Channel; c != nil {
			m.on = &c.receives
			if op.Send {
				m.on = &c.sends
			}
			if hasDefault {
				o.also = append(o.also, touch{on: &c.sends}, touch{on: &c.receives})
			}
		}
		o.moves = append(o.moves, m)
	}
	x.wait(g)
	return g.chosen
}

// join waits until the steps that contribute to an object have opened it.
func (x *search) join(g *goroutine, gate *object) {
	o := x.newOffer(g)
	o.passes, o.joins = true, gate
	x.wait(g)
}

// contribute notes that the current step is one of those that a join of the object waits for.
func (x *search) contribute(o *object) {
	x.trace.contribute(o)
	x.sampler.notify(o)
}

// count comes before a change to the count of a WaitGroup or of readers, which may open a gate. In proper use the
// order of such changes does not matter, so they need no steps of their own.
func (x *search) count(g *goroutine, counted, gate *object) {
	if x == nil {
		return
	}
	if x.exactCounts {
		x.step(g, move{on: counted, writes: true})
	}
	x.contribute(gate)
}

// stepAndCount is step for a move that also changes a count.
func (x *search) stepAndCount(g *goroutine, m move, counted *object) {
	if x == nil {
		return
	}
	o := x.newOffer(g)
	o.moves = append(o.moves, m)
	if x.exactCounts {
		o.also = append(o.also, touch{counted, true})
	}
	x.wait(g)
}

// distrustCounts has the search begin again, and try the orders of all changes to counts.
func (x *search) distrustCounts() {
	if x != nil && !x.learned.exactCounts {
		x.learned.exactCounts, x.stale = true, true
	}
}

func (x *search) delay(g *goroutine, d time.Duration) {
	x.usedTimers = true
	g.expect(ForTimer, nil)
	o := x.newOffer(g)
	o.passes, o.due, g.givesWay = true, later(g.clock.time, d), true
	x.wait(g)
	g.clock.time = o.due
}

func (x *search) giveWay(g *goroutine) {
	x.polls++
	g.givesWay = true
	x.stepOver(g)
}

// loop counts a turn of a loop, and now and then lets the others run: the loop may be waiting for them.
func (x *search) loop(g *goroutine, counted bool) {
	const turnsOfAStep, patience = 64, 4096
	if counted {
		g.lastCounted = x.cost
	} else {
		g.lastUncounted = x.cost
	}
	g.turns++
	if g.turns == patience {
		x.cost += patience / turnsOfAStep
		x.giveWay(x.s.enter())
	}
}

// Settle waits, in a search, until no other goroutine can go on. It is for checks that look at what a program has
// done by then. On a P it only yields.
func (s *Model) Settle() {
	if s.search == nil {
		s.Yield()
		return
	}
	g := s.enter()
	g.expect(ForTimer, nil)
	o := s.search.newOffer(g)
	o.passes, o.quiet = true, true
	s.search.wait(g)
}
