package gmp

import "math/rand/v2"

// goroutine is a G.
type goroutine struct {
	id      int
	body    func()
	carrier *carrier // nil until its first turn
	site    *Site    // where it stands

	p           *proc // the P that it runs on, or last ran on
	m           int   // the thread that is tied to it, by a system call or by ThreadPerTask
	activity    Activity
	since       int // when the activity began
	readyAt     int // since when it could have gone on
	computeLeft int
	turns       int  // of loops, since it last waited
	endedAll    bool // it ended the program

	parked    bool
	waitsFor  Reason
	waitsOn   []awaited
	selection selection

	lineage  uint64 // names it in the same way in every schedule
	children uint64
	random   *rand.PCG

	searched
}

func (g *goroutine) number() int {
	if g == nil {
		return None
	}
	return g.id
}

// newGoroutine makes a goroutine that starts at the site.
func (s *Model) newGoroutine(site *Site, body func()) *goroutine {
	g := reuse(&s.spareGoroutines)
	*g = goroutine{
		id: len(s.goroutines), body: body, site: site, m: None, activity: Runnable, since: s.now, readyAt: s.now,
		waitsOn: g.waitsOn[:0], selection: selection{waiters: g.selection.waiters},
		searched: searched{tick: 1, sampled: sampled{place: None}},
	}
	s.goroutines, s.startSites = append(s.goroutines, g), append(s.startSites, site)
	s.alive++
	if s.alive > MaxGoroutines {
		s.fail(&LimitError{Goroutines, MaxGoroutines})
	}
	stack := MinStack
	if s.ThreadPerTask {
		g.m, _ = s.takeThread()
		stack = ThreadStack
	}
	s.run.StackBytes = max(s.run.StackBytes, s.alive*stack)
	return g
}

// spawn makes a goroutine on behalf of the running one.
func (s *Model) spawn(site *Site, body func()) *goroutine {
	const scatter = 0x9e3779b97f4a7c15
	parent, g := s.current, s.newGoroutine(site, body)
	parent.children++
	g.lineage = (parent.lineage ^ parent.lineage>>29 + parent.children) * scatter
	if s.search != nil {
		s.search.inherit(parent, g)
	}
	return g
}

func (s *Model) noteWait(g *goroutine) {
	s.run.LongestWait = max(s.run.LongestWait, s.now-g.readyAt)
	g.readyAt = s.now
}

// enter begins every call that a program makes, and returns the calling goroutine.
func (s *Model) enter() *goroutine {
	s.calls++
	if s.calls > MaxCalls {
		s.fail(&LimitError{Calls, MaxCalls})
	}
	switch s.stage {
	case ending, unwinding:
		s.pause(s.current)
	case over:
		panic(UseAfterEnd)
	}
	s.progress.Add(1)
	s.finishWrite()
	return s.current
}

// must ends the simulation from within a call if err is an error.
func (s *Model) must(err error) {
	if err != nil {
		s.fail(err)
		s.pause(s.current)
	}
}

// park takes g off its P until something makes it runnable. It has said with expect what it waits for.
func (s *Model) park(g *goroutine, a Activity, ticks int) {
	if s.search == nil {
		g.parked, g.turns = true, 0
		s.begin(g, a)
		s.leave(g)
		s.emitParked(g, ticks)
	}
	s.pause(g)
}

// wake makes a parked goroutine runnable on the P of the running one, or on the P that fires a timer.
func (s *Model) wake(g *goroutine) {
	switch {
	case s.search != nil:
		s.search.push(g)
	case s.firing != nil:
		s.ready(s.firing, g, Event{Kind: TimerFired, G: None})
	default:
		s.ready(s.current.p, g, Event{Kind: Woke, G: s.current.id})
	}
}

// Go is the go statement.
func (s *Model) Go(f func()) {
	parent := s.enter()
	g := s.spawn(parent.site, f)
	e := Event{Kind: Spawned, G: parent.id, Other: g.id}
	if s.search != nil {
		s.search.push(g)
		s.emit(nil, e)
	} else {
		s.ready(parent.p, g, e)
	}
	s.handOver(ViaGo, s.stamp(parent), g, nil, nil)
}

// Yield is runtime.Gosched.
func (s *Model) Yield() {
	g := s.enter()
	if s.search != nil {
		s.search.stirred = true
		s.search.giveWay(g)
		return
	}
	s.poll(g)
	s.requeue(g, Event{Kind: Yielded})
	s.pause(g)
}

// Random returns the running goroutine's own source of numbers, which gives the same ones in every schedule.
func (s *Model) Random() *rand.PCG {
	g := s.enter()
	s.Fix(RandomNumbers)
	if g.random == nil {
		g.random = rand.NewPCG(uint64(s.Seed), g.lineage)
	}
	return g.random
}

// Fix notes that the program has met something which the model keeps the same in all runs.
func (s *Model) Fix(what Fixed) { s.fixed |= what }

// Plain reports whether the program may have no effect but through the model: it is plain, or is being searched.
func (s *Model) Plain() bool { return s.plain }

// Alive is runtime.NumGoroutine. A search does not try the orders that could change it.
func (s *Model) Alive() int { return s.alive }

// Searching reports whether accesses to memory matter to the model.
func (s *Model) Searching() bool { return s.search != nil }
