package gmp

import (
	"math/rand/v2"
	"sync/atomic"
	"unsafe"
)

// Model is a simulation or a search that is under way. Its exported methods are for the code that the kernel writes
// into a plain program, which gets it from [Here].
//
// Goroutines are coroutines of the scheduler's loop, so only one piece of code runs at a time and nothing here needs
// a lock.
type Model struct {
	Config
	host   Host
	plain  bool
	search *search // chooses who runs, if the Ps do not
	state

	idleCarriers    []*carrier
	spentCarriers   []*carrier // in the middle of a runtime.Goexit
	spareGoroutines spares[goroutine]
	spareChannels   spares[Channel]
	spareLocks      spares[Lock]
	spareCounters   spares[Counter]
	spareLabels     spares[label]

	// For supervise, which runs beside the loop.
	others   atomic.Int64 // the goroutines that the process should have
	progress atomic.Int64
	strayed  chan struct{}

	random      *rand.Rand
	procs       []*proc
	global      []*goroutine
	spinning    int // Ps that were woken and have not yet looked for work
	idleProcs   int
	idleThreads []int

	now        int
	pending    deadlines    // sleeps, system calls, network waits and timers that are under way
	timedWaits int          // the first three
	firing     *proc        // the P that is firing a timer
	returned   []*goroutine // back from the operating system, and not yet on a P or in a queue
	netReady   []*goroutine // their data has come, and nobody has polled yet
	lastPoll   int

	collector collector
	quotaUsed int
	throttled bool
}

// state is the part of a Model that each run of a search begins afresh.
type state struct {
	run          Run
	err          error
	stage        stage
	calls, turns int
	output       []byte
	fixed        Fixed
	atEnd        []func()

	goroutines []*goroutine // by number; nil once they have returned
	startSites []*Site      // by number
	halted     []*goroutine // those that called Exit
	alive      int
	current    *goroutine
	orphaned   *PanicError // how the program ends when the others have, if main called runtime.Goexit

	objects   map[unsafe.Pointer]any
	numbers   numbers
	namesUsed map[string]int

	recording       bool
	channels        []*Channel // those that frames show
	locks           []*thing
	unfinishedWrite func()

	onMark func(mark string, lineage uint64)
}

func newModel(config Config, plain bool) *Model {
	s := &Model{Config: config, plain: plain}
	s.host.Model = s
	return s
}

func (s *Model) reset() {
	s.state = state{
		run: Run{Config: s.Config, Source: source.Load(), Marks: s.run.Marks[:0]}, output: s.output[:0],
		goroutines: emptied(s.goroutines), startSites: s.startSites[:0], objects: cleared(s.objects),
	}
	s.spareGoroutines.used, s.spareChannels.used, s.spareLocks.used, s.spareCounters.used, s.spareLabels.used = 0, 0, 0, 0, 0
}

func (s *Model) newMain(main Program) *goroutine {
	return s.newGoroutine(nil, func() { main(modelRuntime{s}) })
}

// result returns the run that is over.
func (s *Model) result() Run {
	s.run.Names = s.namesOfGoroutines()
	for _, e := range s.run.Events {
		if e.Wait != nil {
			*e.Wait = s.run.named([]Wait{*e.Wait})[0]
		}
	}
	for _, f := range s.run.Frames {
		s.run.named(f.Parked)
	}
	s.run.Ticks, s.run.Goroutines, s.run.Output = s.now, len(s.goroutines), string(s.output)
	return s.run
}

// AtEnd has f called when the run is over, if what the program changes stays changed.
func (s *Model) AtEnd(f func()) {
	if s.host.Journal == nil {
		s.atEnd = append(s.atEnd, f)
	}
}

type stage uint8

const (
	running   stage = iota
	ending          // main has returned, or there is an error
	unwinding       // the goroutines that are left are being ended
	over
)

// Simulate runs a program on the model. The same program and Config always give the same Run. As after a call, what
// the program changes outside itself stays changed.
//
// The error is a [*RangeError], [*DeadlockError], [*PanicError], [*LimitError] or [*RefusalError]; the Run then holds
// what happened up to it. No goroutine is left behind. Unless the kernel has rewritten it, a program must block only
// through its Runtime, and the model cannot interrupt a loop that never calls that.
func Simulate[P AnyProgram](program P, config Config) (Run, error) {
	return simulate(program, config, false)
}

// Rehearse is [Simulate], but it puts back what a plain program changes outside itself.
func Rehearse[P AnyProgram](program P, config Config) (Run, error) {
	return simulate(program, config, true)
}

func simulate(program any, config Config, putBack bool) (Run, error) {
	config, err := config.Resolve()
	if err != nil {
		return Run{}, err
	}
	main, plain, err := asProgram(program)
	if err != nil {
		return Run{}, err
	}
	s := newModel(config, plain)
	s.random = rand.New(rand.NewPCG(uint64(config.Seed), 0))
	if plain && putBack {
		s.host.Journal = &Journal{}
		defer s.host.Journal.Restore()
	}
	s.reset()
	s.recording = true
	refusal := s.supervise(func() {
		s.start(main)
		s.loop()
		s.unwind()
	})
	if refusal != nil {
		return Run{}, refusal
	}
	for _, f := range s.atEnd {
		f()
	}
	return s.result(), s.err
}

func (s *Model) start(program Program) {
	for id := range s.Procs {
		s.procs = append(s.procs, &proc{id: id, m: None, idle: true, schedTick: 1, lastSpan: None, lastG: Main})
	}
	s.idleProcs = s.Procs
	p := s.procs[0]
	s.activate(p)
	s.place(p, s.newMain(program))
	s.emit(p, Event{Kind: Began, G: Main})
}

// loop alternates between everything that takes no time and one tick of the clock.
func (s *Model) loop() {
	for {
		s.expire()
		s.refillQuota()
		s.stepCollector()
		if !s.throttled && !s.collector.stopsWorld() {
			s.settle()
			if s.stage == running && s.stuck() {
				s.fail(s.stuckError())
			}
		}
		if s.now == MaxTicks {
			s.fail(&LimitError{Ticks, MaxTicks})
		}
		if s.stage != running {
			return
		}
		s.triggerCollector()
		s.advance()
	}
}

// settle gives the Ps one turn each, round after round, until all that remains to do takes time.
func (s *Model) settle() {
	s.deliver()
	for busy := true; busy; {
		busy = false
		for _, p := range s.procs {
			if s.stage != running {
				return
			}
			busy = s.turn(p) || busy
		}
		busy = busy || s.monitor()
	}
}

// turn runs p's goroutine until it stops, and reports whether anything happened. The P chooses its next
// goroutine in the same turn: in the real runtime, too, it gets to its own runnext before a thief does.
func (s *Model) turn(p *proc) bool {
	scheduled := !p.idle && p.g == nil && s.schedule(p)
	g := p.g
	switch {
	case g == nil || g.activity == InSyscall || p.switching > 0:
		return scheduled
	case g.computeLeft == 0:
		s.noteWait(g)
		s.resume(g)
	case s.uses(Preemption) && s.now-p.sliceStart >= s.TimeSlice:
		s.run.Preemptions++
		s.requeue(g, Event{Kind: Preempted, Ticks: s.TimeSlice})
	default:
		return scheduled
	}
	if p.g == nil && s.stage == running {
		s.schedule(p)
	}
	return true
}

func (s *Model) stuck() bool {
	busy := s.anyProc(func(p *proc) bool { return p.g != nil || len(p.dueTimers) > 0 })
	return !busy && s.collector.phase != marking && !s.awaitsTime()
}

func (s *Model) stuckError() error {
	if s.orphaned != nil {
		return s.orphaned
	}
	return &DeadlockError{s.now, Run{Names: s.namesOfGoroutines()}.named(s.waits())}
}

// fail ends the simulation with its first error.
func (s *Model) fail(err error) {
	if s.stage == running {
		s.stage, s.err = ending, err
	}
}
