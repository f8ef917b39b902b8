package gmp

import (
	"slices"
	"time"
)

func (x *search) timely(due time.Duration) bool { return !x.punctual || due <= x.now }

// canMove reports whether a move can be made without a partner.
func (x *search) canMove(m move) bool {
	if m.on == nil {
		return false
	}
	open, _ := m.on.state()
	return !m.guarded || open && x.timely(m.on.due)
}

func (x *search) canPass(g *goroutine) bool {
	o := g.offer
	if !o.passes || o.joins != nil && o.joins.shut || !x.timely(o.due) || o.quiet && !x.quiet {
		return false
	}
	// A timer need not have fired, nor a partner have arrived.
	return !slices.ContainsFunc(o.moves, func(m move) bool {
		return x.canMove(m) && (x.punctual || m.on.due <= g.clock.time)
	})
}

// canMeet reports whether two moves are the send and the receive of one step.
func canMeet(sender *offer, send int, receiver *offer, receive int) bool {
	side := sender.moves[send].on
	opposite := side.opposite()
	return opposite != nil && sender.moves[send].guarded && side == &side.channel.sends && opposite == receiver.moves[receive].on &&
		sender != receiver && (!sender.passes || !receiver.passes)
}

// offering returns the goroutine with that number, if it offers a step with such a move.
func (x *search) offering(id, move int32) *goroutine {
	if int(id) >= len(x.s.goroutines) {
		return nil
	}
	if g := x.s.goroutines[id]; g != nil && g.offered && int(move) < len(g.offer.moves) {
		return g
	}
	return nil
}

func (x *search) possible(c choice) bool {
	switch g := x.offering(c.g, c.move); {
	case g == nil:
		return false
	case c.move == None:
		return x.canPass(g)
	case c.receiver == None:
		return x.canMove(g.offer.moves[c.move])
	default:
		receiver := x.offering(c.receiver, c.receiverMove)
		return receiver != nil && canMeet(g.offer, int(c.move), receiver.offer, int(c.receiverMove))
	}
}

// appendAlone appends the steps that g can make without a partner.
func (x *search) appendAlone(choices []choice, g *goroutine) []choice {
	for i, m := range g.offer.moves {
		if x.canMove(m) {
			choices = append(choices, alone(g.id, i))
		}
	}
	if x.canPass(g) {
		choices = append(choices, alone(g.id, None))
	}
	return choices
}

// appendAll appends every possible step.
func (x *search) appendAll(choices []choice) []choice {
	for _, g := range x.s.goroutines {
		if g == nil {
			continue
		}
		choices = x.appendAlone(choices, g)
		for i, m := range g.offer.moves {
			if m.on.opposite() == nil || m.on != &m.on.channel.sends {
				continue
			}
			for _, receiver := range x.s.goroutines {
				for j := 0; receiver != nil && j < len(receiver.offer.moves); j++ {
					if canMeet(g.offer, i, receiver.offer, j) {
						choices = append(choices, choice{int32(g.id), int32(i), int32(receiver.id), int32(j)})
					}
				}
			}
		}
	}
	return choices
}

// appendTouches appends what a possible step would touch, with the object of its move first.
func (x *search) appendTouches(touches []touch, c choice) []touch {
	o := x.s.goroutines[c.g].offer
	if c.move != None {
		m := o.moves[c.move]
		_, settled := m.on.state()
		// Meetings on one channel do not affect each other, but each must come before its close.
		touches = append(touches, touch{m.on, m.writes && !settled && c.receiver == None})
	}
	touches = append(touches, o.also...)
	if c.receiver != None {
		touches = append(touches, x.s.goroutines[c.receiver].offer.also...)
	}
	return touches
}

// nextDue returns the next time at which a step becomes possible.
func (x *search) nextDue() (next time.Duration, found bool) {
	consider := func(due time.Duration) {
		if !x.timely(due) && (!found || due < next) {
			next, found = due, true
		}
	}
	for _, g := range x.s.goroutines {
		if g == nil {
			continue
		}
		consider(g.offer.due)
		for _, m := range g.offer.moves {
			if m.on != nil && !m.on.shut {
				consider(m.on.due)
			}
		}
	}
	return next, found
}
