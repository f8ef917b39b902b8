package gmp

import (
	"iter"
	"runtime"
	"sync"
)

// carrier is a coroutine that runs one goroutine after another. A search starts millions, and a new one is slow.
type carrier struct {
	g       *goroutine              // nil while it is idle
	next    func() (struct{}, bool) // runs until it suspends
	stop    func()
	suspend func(struct{}) bool
}

func (s *Model) takeCarrier() *carrier {
	if last := len(s.idleCarriers) - 1; last >= 0 {
		c := s.idleCarriers[last]
		s.idleCarriers = s.idleCarriers[:last]
		return c
	}
	c := &carrier{}
	c.next, c.stop = iter.Pull(func(suspend func(struct{}) bool) {
		c.suspend = suspend
		defer func() {
			if c.g != nil {
				// It has called runtime.Goexit, which would spread to the scheduler's loop: hold that back.
				s.spentCarriers = append(s.spentCarriers, c)
				suspend(struct{}{})
			}
		}()
		for more := true; more; more = suspend(struct{}{}) {
			s.runBody(c.g)
			c.g, s.idleCarriers = nil, append(s.idleCarriers, c)
		}
	})
	s.others.Add(1)
	return c
}

// resume runs g's own code until it needs time, leaves its P or returns.
func (s *Model) resume(g *goroutine) {
	if g.carrier == nil {
		g.carrier = s.takeCarrier()
		g.carrier.g = g
	}
	s.current = g
	g.carrier.next()
}

// pause passes control from g to the scheduler's loop, until g is resumed.
func (s *Model) pause(g *goroutine) {
	if s.stage != unwinding {
		g.carrier.suspend(struct{}{})
	}
	if s.stage == unwinding {
		runtime.Goexit()
	}
}

// unwind ends the goroutines that are left. They exit by runtime.Goexit, which no recover can stop.
func (s *Model) unwind() {
	const batch = 64
	s.stage = unwinding
	for _, left := range [][]*goroutine{s.halted, s.goroutines} {
		for _, g := range left {
			if g == nil {
				continue
			}
			s.begin(g, Computing)
			if g.carrier != nil {
				s.resume(g)
				s.progress.Add(1)
			}
		}
	}
	s.stage = over
	if len(s.spentCarriers) >= batch {
		s.dismissSpent()
	}
}

// dismissSpent lets each runtime.Goexit go on, into a goroutine of its own. Starting these wakes a thread, which takes
// as long as a short run, so it is done for many at once.
func (s *Model) dismissSpent() {
	var ended sync.WaitGroup
	for _, c := range s.spentCarriers {
		ended.Go(c.stop)
		s.progress.Add(1)
	}
	ended.Wait()
	s.others.Add(-int64(len(s.spentCarriers)))
	s.spentCarriers = emptied(s.spentCarriers)
}

func (s *Model) dismissCarriers() {
	s.dismissSpent()
	for _, c := range s.idleCarriers {
		c.stop()
		s.progress.Add(1)
	}
	s.idleCarriers = nil
	s.others.Store(0)
}
