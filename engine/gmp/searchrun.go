package gmp

import (
	"math/rand/v2"
	"slices"
	"time"
	"unsafe"
)

// search is the scheduler of a model whose schedules are being tried, in place of its Ps.
type search struct {
	s    *Model
	main Program
	rules
	attempt

	learned    rules // for the next run
	stale      bool  // they have changed, so what has been covered must be covered again
	usedTimers bool
	unreduced  bool
	limit      int             // the cost at which a run may be endless
	endless    map[string]bool // the sets of stuck goroutines with which a run went on to the longest limit
	races      raceList

	tree    tree
	trace   trace
	sampler sampler
	dice    *rand.PCG

	words       map[uintptr]*word
	atoms       map[unsafe.Pointer]*clock
	spareWords  spares[word]
	spareOffers spares[offer]
	epochs      slab[epoch]
	parcels     slab[parcel]
	clocks      slab[clock]

	// Room to work in.
	choices               []choice
	touches, otherTouches []touch
	meetings              []meeting
	key                   []byte
	sites                 []*Site
}

// rules says what counts as a step, and when it is possible. A schedule means something only under its own.
type rules struct {
	racy        map[*Site]bool
	everyAccess bool
	exactCounts bool
	punctual    bool // the clock moves only when no goroutine can go on
}

// attempt is the state of one run.
type attempt struct {
	mode   mode
	script []choice
	taken  []choice
	queue  []*goroutine // those that have yet to run up to their next offer, in this step
	popped int
	over   bool

	last     *goroutine
	streak   int // of its steps
	switches int

	now    time.Duration
	quiet  bool // no step is possible but one that waits for that
	waited bool // the clock has moved since the last step
	polls  int  // since it last moved

	cost, accesses int
	overhead       int // counts toward the budget, but does not make the run longer
	horizon        int // the cost at which to look at the run again
	stretch        stretch
	stuckSince     int  // a cost
	stirred        bool // since then, a goroutine has done more than compute
	circling       bool // and none seems to be on the way to an end
	overran        bool // the run got away from the depth-first search
	cut            bool

	output   object // settled once the program has ended
	endStep  int    // how many steps had been made by then
	endCost  int
	crash    *PanicError
	mainLeft bool // it was main's return that ended it, and nothing crashed afterwards
	seen     []sighting
}

type mode uint8

const (
	descending mode = iota
	sampling
	reciting    // the script is the whole run
	improvising // the script is its beginning
)

func newSearch(main Program) *search {
	x := &search{main: main, limit: shortRun, dice: rand.NewPCG(0, 0), endless: map[string]bool{}}
	x.words, x.atoms, x.sampler.random = map[uintptr]*word{}, map[unsafe.Pointer]*clock{}, rand.New(x.dice)
	config, _ := Config{}.Resolve() // the zero value is valid
	x.s = newModel(config, true)
	x.s.search, x.s.host.Journal = x, &Journal{}
	return x
}

// begin prepares a run.
func (x *search) begin(r rules, m mode, script []choice) {
	x.s.reset()
	x.rules = r
	x.attempt = attempt{mode: m, script: script, taken: x.taken[:0], queue: x.queue[:0], output: x.output.recycled(), seen: x.seen[:0]}
	x.trace.reset()
	if m == descending {
		x.trace.on, x.trace.known = true, x.tree.branch
	}
	x.tree.asleep, x.sampler.on, x.sampler.candidates = x.tree.asleep[:0], false, x.sampler.candidates[:0]
	x.spareWords.used, x.spareOffers.used, x.epochs.used, x.parcels.used, x.clocks.used = 0, 0, 0, 0, 0
	x.words, x.atoms = cleared(x.words), cleared(x.atoms)
}

// perform makes the run that has been prepared. The goroutines that are left stay as they are until finish.
func (x *search) perform() {
	s := x.s
	x.last = s.newMain(x.main)
	x.last.priority = x.sampler.random.Int()
	x.push(x.last)
	s.emit(nil, Event{Kind: Began, G: Main})
	for s.stage == running && (len(x.queue) > 0 || x.next()) {
		s.resume(x.pop())
	}
	if !x.output.settled && !x.cut {
		x.crash = s.orphaned
	}
}

// finish ends the run, and puts back what it changed.
func (x *search) finish() {
	const costOfARun, costOfUnwinding, bytesOfAStep = 10, 10, 64
	x.cost += costOfARun + costOfUnwinding*x.s.alive + (len(x.s.output)+int(x.s.host.Journal.copied.Swap(0))/8)/bytesOfAStep
	x.s.unwind()
	x.s.host.Journal.Restore()
}

func (x *search) push(g *goroutine) { x.queue = append(x.queue, g) }

func (x *search) pop() *goroutine {
	g := x.queue[x.popped]
	x.popped++
	if x.popped == len(x.queue) {
		x.queue, x.popped = x.queue[:0], 0
	}
	return g
}

func (x *search) inherit(parent, child *goroutine) {
	const costOfAGoroutine, costOfAColdOne, tooMany = 2, 20, 50_000
	x.cost += costOfAGoroutine
	if x.s.alive > tooMany { // which soon cuts the run
		x.cost += costOfAColdOne
	} else if x.s.alive > MaxCovered {
		x.overhead += costOfAColdOne
	}
	x.release(parent, &child.clock)
	child.priority, child.lastCost = x.sampler.random.IntN(1<<30), x.cost
	if x.mode == descending && child.id >= MaxCovered {
		x.overran = true
		x.sample(evenly)
	}
}

// wait makes g's offer, and returns when it has been taken. That is often at once, and then needs no switch.
func (x *search) wait(g *goroutine) {
	g.offered, g.turns = true, 0
	x.trace.ask(g)
	x.sampler.consider(g)
	if len(x.queue) == 0 && x.s.stage == running && x.next() && x.queue[0] == g {
		x.pop()
		return
	}
	x.s.pause(g)
}

// next begins the next step, unless the run is over.
func (x *search) next() bool {
	if x.s.recording {
		x.narrateWaits()
	}
	if !x.over {
		c, found := x.decide()
		x.over = !found
		if found {
			x.take(c)
		}
	}
	return !x.over
}

func (x *search) decide() (choice, bool) {
	const spinning = 200
	if x.mode == reciting || x.mode == improvising {
		if n := len(x.taken); n < len(x.script) {
			return x.script[n], x.follow(x.script[n])
		}
		if x.mode == reciting {
			return choice{}, false
		}
		x.sample(calmly)
	}
	if x.cost >= x.horizon && !x.stretchRun() || x.mode == sampling && x.output.settled && !x.mainLeft {
		return choice{}, false
	}
	if x.polls > spinning && x.punctual {
		x.hurry()
	}
	if x.mode == descending {
		if c, found := x.descend(); x.mode == descending {
			return c, found
		}
	}
	return x.draw()
}

// hurry moves the clock although goroutines could go on, since they seem to spin until a timer fires.
func (x *search) hurry() {
	x.polls = 0
	if _, found := x.nextDue(); found {
		x.overran = true
		x.sample(evenly)
		x.advance()
	}
}

// follow waits until a step that is known from an earlier run is possible.
func (x *search) follow(c choice) bool {
	for !x.possible(c) {
		if !x.advance() {
			x.diverge()
			return false
		}
	}
	return true
}

func (x *search) diverge() {
	x.s.fail(&RefusalError{Why: Unrepeatable, At: x.last.site.pos(), Source: x.s.run.Source})
}

// advance moves the clock to the next timer or, failing that, lets a goroutine go on that waits for quiet.
func (x *search) advance() bool {
	due, found := x.nextDue()
	x.cost += len(x.s.goroutines) / 16
	switch {
	case found:
		x.findAlternatives()
		x.now = due
	case !x.quiet && slices.ContainsFunc(x.s.goroutines, func(g *goroutine) bool { return g != nil && g.offer.quiet }):
		x.findAlternatives()
		x.quiet = true
	default:
		return false
	}
	x.waited, x.polls = true, 0
	x.trace.forget()
	x.sampler.considerAll(x.s.goroutines)
	return true
}

// take begins a step.
func (x *search) take(c choice) {
	x.touches = x.appendTouches(x.touches[:0], c)
	if x.trace.on {
		x.trace.add(x, c, x.touches)
	} else if x.sampler.on {
		x.sampler.took(x.touches)
	}
	g := x.s.goroutines[c.g]
	if x.s.recording {
		x.narrateStep(c)
	}
	x.taken, x.quiet, x.waited = append(x.taken, c), false, false
	x.stirred = x.stirred || len(x.touches) > 0 || g.offer.due > 0
	x.cost++
	x.streak++
	if !c.involves(int32(x.last.id)) {
		x.switches, x.streak = x.switches+1, 0
	}
	x.last = g
	if c.receiver != None {
		x.last = x.s.goroutines[c.receiver]
		x.accept(x.last, c.receiverMove)
	}
	x.accept(g, c.move)
}

func (x *search) accept(g *goroutine, move int32) {
	g.offered, g.givesWay, g.parked, g.chosen, g.lastCost = false, false, false, int(move), x.cost
	x.sampler.drop(g)
	x.push(g)
}

// end has g end the program, and reports whether it was the first to. The others run on, unheard: any of them may
// have been quicker, and a trace has to show that.
func (x *search) end(g *goroutine, crash *PanicError) bool {
	x.step(g, move{on: &x.output, writes: true})
	if x.output.settled {
		x.mainLeft = false
		return false
	}
	if x.stretch == unstretched && len(x.endless) > 0 {
		x.endCost, x.horizon = x.cost, x.cost
	}
	x.output.settled, x.endStep, x.crash, x.mainLeft = true, len(x.taken), crash, crash == nil && !g.exiting
	return true
}
