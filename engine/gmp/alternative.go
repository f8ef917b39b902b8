package gmp

import (
	"slices"
)

// alternative is a step that was not made so in this run.
type alternative struct {
	choice
	anyMove bool     // the goroutine's step can always be made, in one way or another
	needs   [3]int32 // the steps that must come before it, or None
	rivals  [3]int32 // those that must not, or never
	touches []touch
}

// findAlternatives marks the options that the new part of the trace calls for.
func (x *search) findAlternatives() {
	t := &x.trace
	if x.mode != descending || x.unreduced || len(t.steps) <= x.tree.branch {
		return
	}
	x.meetings = x.meetings[:0]
	for _, a := range t.offers {
		if a.taken != never && int(a.taken) >= x.tree.branch && t.steps[a.taken].g == a.g {
			x.findEarlier(a)
		}
		if a.passes && len(a.moves) > 0 && a.taken != never {
			x.want(a.taken, &alternative{choice: alone(int(a.g), None), anyMove: true})
		}
		for m, move := range a.moves {
			if move.on == nil {
				continue
			}
			meets := move.guarded && move.on.channel != nil && move.on.channel.capacity == 0
			if meets {
				x.meetings = append(x.meetings, meeting{a, int32(m)})
			}
			if !a.passes && (a.taken == never || t.steps[a.taken].choice != alone(int(a.g), m)) {
				x.findElsewhere(a, m)
			}
		}
	}
	x.findMeetings()
}

// findEarlier looks for the steps that a step could have come before.
func (x *search) findEarlier(a *offer) {
	t := &x.trace
	step := &t.steps[a.taken]
	alt := alternative{step.choice, a.passes, [3]int32{a.after, None, None}, [3]int32{a.taken, never, never}, step.touches}
	if step.receiver != None {
		alt.anyMove, alt.needs[1] = false, step.causes[len(step.causes)-1]
	}
	for n, touch := range step.touches {
		o, slot := touch.on, int(step.slots[n])
		guarded := n == 0 && step.receiver == None && !a.passes && a.moves[step.move].guarded
		inSlot := func(slot int) (open bool) {
			alt.needs[2], open = None, true
			if guarded {
				alt.needs[2], open = x.opener(o, slot)
			}
			return open
		}
		found := false
		if inSlot(slot) && touch.writes {
			for _, r := range o.readsIn(slot) {
				found = r.step != a.taken && x.place(r.step, &alt) || found
			}
		}
		for slot--; !found && slot >= 0 && !t.follows(a.after, o.writeAt(slot)); slot-- {
			found = inSlot(slot) && x.place(o.writeAt(slot), &alt)
		}
	}
}

// findElsewhere looks for the slots in which a move that was not made could have been.
func (x *search) findElsewhere(a *offer, m int) {
	o := a.moves[m].on
	_, settled := o.state()
	for slot := len(o.writes); slot >= 0; slot-- {
		next := o.writeAt(slot)
		if next != never && x.trace.follows(a.after, next) {
			return
		}
		x.cost++
		enabler, open := x.opener(o, slot)
		if !open && a.moves[m].guarded {
			continue
		}
		writes := a.moves[m].writes && (next != never || !settled)
		x.touches = append(x.touches[:0], touch{o, writes})
		alt := alternative{
			choice: alone(int(a.g), m), touches: x.touches,
			needs: [3]int32{a.after, o.writeAt(slot - 1), enabler}, rivals: [3]int32{a.taken, next, never},
		}
		x.place(min(a.taken, next), &alt)
		for _, r := range o.readsIn(slot) {
			if writes && r.step < a.taken {
				x.place(r.step, &alt)
			}
		}
	}
}

// meeting is a move on a channel without a buffer.
type meeting struct {
	*offer
	move int32
}

// findMeetings looks for the senders and receivers that could have met, and did not.
func (x *search) findMeetings() {
	for _, send := range x.meetings {
		c := send.moves[send.move].on.channel
		if send.moves[send.move].on != &c.sends || c.closed && len(c.sends.writes) == 0 {
			continue
		}
		x.cost += len(x.meetings) / 16
		for _, receive := range x.meetings {
			if receive.moves[receive.move].on != &c.receives || send.g == receive.g || send.passes && receive.passes {
				continue
			}
			if int(max(send.taken, receive.taken)) < x.tree.branch { // an earlier run has shown the same
				continue
			}
			alt := alternative{
				choice: choice{send.g, send.move, receive.g, receive.move},
				needs:  [3]int32{send.after, receive.after, None}, rivals: [3]int32{send.taken, receive.taken, c.sends.writeAt(0)},
			}
			if send.taken != never && x.trace.steps[send.taken].choice == alt.choice && send.taken == receive.taken {
				continue
			}
			x.touches = append(append(append(x.touches[:0], touch{on: &c.sends}), send.also...), receive.also...)
			alt.touches = x.touches
			x.place(slices.Min(alt.rivals[:]), &alt)
		}
	}
}

// place sees to it that some run makes the alternative, and does not make step i before it. It reports whether there
// can be such a run.
func (x *search) place(i int32, alt *alternative) bool {
	t := &x.trace
	barred := func(step int32) bool {
		return t.follows(step, i) ||
			t.follows(step, alt.rivals[0]) || t.follows(step, alt.rivals[1]) || t.follows(step, alt.rivals[2])
	}
	if i == never || barred(alt.needs[0]) || barred(alt.needs[1]) || barred(alt.needs[2]) {
		return false
	}
	x.cost += (len(t.steps) - int(i)) / 16
	if !slices.ContainsFunc(x.tree.path[i].options, func(o option) bool { return o.state == unneeded }) {
		return true // the search comes back for every option anyway
	}
	// The run makes the later steps that the alternative follows, and then the alternative.
	past, latest := t.emptyPast(t.scratch), int32(None)
	t.scratch = past
	for _, step := range alt.needs {
		t.include(past, step)
		latest = max(latest, step)
	}
	for step := i + 1; int(step) < len(t.steps); step++ {
		if conflict(t.steps[step].touches, alt.touches) && !barred(step) {
			t.include(past, step)
			latest = max(latest, step)
		}
	}
	if latest < i {
		x.want(i, alt)
		return true
	}
	first := int32(None)
	for step := latest; step > i; step-- {
		if s := &t.steps[step]; s.latest < i && past[s.g] > step {
			if x.tree.path[i].plans(s.choice) {
				return true
			}
			first = step
		}
	}
	x.want(i, &alternative{choice: t.steps[first].choice})
	return true
}

func (f *fork) plans(c choice) bool {
	return slices.ContainsFunc(f.options, func(o option) bool { return o.choice == c && o.state != unneeded })
}

// want marks an option of a fork as one to come back for.
func (x *search) want(fork int32, alt *alternative) {
	options := x.tree.path[fork].options
	for i, o := range options {
		if o.state == unneeded && (o.choice == alt.choice || alt.anyMove && o.involves(alt.g)) {
			options[i].state = wanted
		}
	}
}
