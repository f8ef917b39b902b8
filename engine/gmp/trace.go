package gmp

import (
	"math"
	"slices"
)

// trace is a run as a partial order: which steps had to come before which. Runs with the same trace end in the same
// way, so a search needs only one of them. From each trace it works out where a run could have gone otherwise.
type trace struct {
	on      bool
	steps   []traced
	offers  []*offer  // since the clock last moved, as nothing can change places across that
	touched []*object // likewise
	width   int       // of the widest clock
	known   int       // how many steps this run shares with the one before, whose order need not be worked out again

	scratch []int32
}

// traced is a step that was made.
type traced struct {
	choice
	causes  []int32 // the steps that it directly follows
	latest  int32   // of those, or None
	past    []int32 // for each goroutine, one more than the last of its steps that this one follows or is
	touches []touch
	slots   []int32 // for each touch, how many writes the object had had
	born    int     // how many goroutines there were before it
	waited  bool    // the clock moved just before it
}

const never = math.MaxInt32

// history is the steps that touched an object. Slot k is the state after k writes.
type history struct {
	writes []written
	reads  []read
}

type written struct {
	step    int32
	wasOpen bool
}

type read struct{ step, slot int32 }

// readsIn returns the reads of a slot.
func (h *history) readsIn(slot int) []read {
	to := len(h.reads)
	for to > 0 && int(h.reads[to-1].slot) > slot {
		to--
	}
	from := to
	for from > 0 && int(h.reads[from-1].slot) == slot {
		from--
	}
	return h.reads[from:to]
}

// writeAt returns the step of the write that ended a slot: None before the first, and never after the last.
func (h *history) writeAt(slot int) int32 {
	switch {
	case slot < 0:
		return None
	case slot >= len(h.writes):
		return never
	}
	return h.writes[slot].step
}

func (t *trace) reset() {
	*t = trace{steps: t.steps[:0], offers: t.offers[:0], touched: t.touched[:0], scratch: t.scratch}
}

func (t *trace) last() int32 { return int32(len(t.steps) - 1) }

// follows reports whether the later step is the earlier one, or has to come after it.
func (t *trace) follows(later, earlier int32) bool {
	if earlier > later || later == None {
		return false
	}
	past, g := t.steps[later].past, t.steps[earlier].g
	return int(g) < len(past) && past[g] > earlier
}

func (t *trace) ask(g *goroutine) {
	if t.on {
		g.offer.g, g.offer.after, g.offer.taken = int32(g.id), t.last(), never
		t.offers = append(t.offers, g.offer)
	}
}

func (t *trace) use(o *object) {
	if len(o.writes)+len(o.reads) == 0 {
		t.touched = append(t.touched, o)
	}
}

func (t *trace) contribute(o *object) {
	if t.on && len(t.steps) > 0 {
		t.use(o)
		o.reads = append(o.reads, read{t.last(), int32(len(o.writes))})
	}
}

// add records a step that is about to be made.
func (t *trace) add(x *search, c choice, touches []touch) {
	i, goroutines := int32(len(t.steps)), x.s.goroutines
	t.width = len(goroutines)
	step := extend(&t.steps)
	step.touches = append(step.touches[:0], touches...) // the objects are new in each run
	if int(i) >= t.known {
		step.choice, step.born, step.waited = c, len(goroutines), x.waited
		t.order(x, i)
	}
	goroutines[c.g].offer.taken = i
	if c.receiver != None {
		goroutines[c.receiver].offer.taken = i
	}
	for _, touch := range touches {
		t.use(touch.on)
		if o := touch.on; !touch.writes {
			o.reads = append(o.reads, read{i, int32(len(o.writes))})
		}
	}
	for _, touch := range touches {
		if o := touch.on; touch.writes {
			o.writes = append(o.writes, written{i, x.canMove(move{on: o, guarded: true})})
		}
	}
}

// order works out which steps the newest one follows.
func (t *trace) order(x *search, i int32) {
	step := &t.steps[i]
	step.causes = t.appendCauses(step.causes[:0], x, step.choice, step.touches)
	step.latest, step.past, step.slots = None, t.emptyPast(step.past), step.slots[:0]
	for _, cause := range step.causes {
		step.latest = max(step.latest, cause)
		t.include(step.past, cause)
	}
	step.past[step.g] = i + 1
	if step.receiver != None {
		step.past[step.receiver] = i + 1
	}
	for _, touch := range step.touches {
		step.slots = append(step.slots, int32(len(touch.on.writes)))
	}
}

// emptyPast returns the past of no step, in the room of an old one.
func (t *trace) emptyPast(old []int32) []int32 { return append(old[:0], make([]int32, t.width)...) }

func (t *trace) appendCauses(causes []int32, x *search, c choice, touches []touch) []int32 {
	g := x.s.goroutines[c.g]
	causes = append(causes, g.offer.after)
	follow := func(o *object, readsToo bool) {
		causes = append(causes, o.writeAt(len(o.writes)-1))
		if readsToo {
			for _, r := range o.readsIn(len(o.writes)) {
				causes = append(causes, r.step)
			}
		}
	}
	for _, touch := range touches {
		follow(touch.on, touch.writes)
	}
	switch {
	case c.receiver != None:
		causes = append(causes, x.s.goroutines[c.receiver].offer.after)
	case g.offer.joins != nil:
		follow(g.offer.joins, true)
	case c.move != None && g.offer.moves[c.move].guarded:
		o := g.offer.moves[c.move].on
		enabler, _ := x.opener(o, len(o.writes))
		causes = append(causes, enabler)
	}
	return causes
}

// include raises a past to that of a step.
func (t *trace) include(past []int32, step int32) {
	if step != None {
		for g, n := range t.steps[step].past {
			past[g] = max(past[g], n)
		}
	}
}

// opener reports whether a guarded move can be made in a slot. For a channel, it also returns the step on the other
// side that this needs: the send of the value, the close, or the receive that made room.
func (x *search) opener(o *object, slot int) (step int32, open bool) {
	c := o.channel
	if c == nil {
		if slot < len(o.writes) {
			return None, o.writes[slot].wasOpen
		}
		return None, x.canMove(move{on: o, guarded: true})
	}
	sends := len(c.sends.writes)
	if c.closed && sends > 0 {
		sends-- // the last write is the close
	}
	held := len(c.buffer) - sends + len(c.receives.writes) // when the history began
	other, needed := &c.sends, slot-held
	if o == &c.sends {
		other, needed = &c.receives, slot+held-c.capacity
	}
	switch closedAllAlong := c.closed && len(c.sends.writes) == 0; {
	case needed < 0 || closedAllAlong || o == &c.sends && c.closed && slot == len(o.writes):
		return None, true
	case needed < len(other.writes):
		return other.writes[needed].step, true
	}
	return None, false
}

// forget drops what only the search for other orders needs, when the clock moves.
func (t *trace) forget() {
	if !t.on {
		return
	}
	for _, o := range t.touched {
		o.writes, o.reads = o.writes[:0], o.reads[:0]
	}
	t.touched = t.touched[:0]
	t.offers = slices.DeleteFunc(t.offers, func(o *offer) bool { return o.taken != never })
}
