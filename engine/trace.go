package engine

import "sort"

// State is what a task does in one tick.
type State uint8

// The states of a task. The first three have the values of the steps that they run.
const (
	RunCPU      State = iota // an interpreted CPU step
	RunIO                    // an I/O step
	RunNative                // a native step: a merged one with the lock released, or one that the workload came with
	RunMerged                // a merged step that holds the lock; a Result counts it as CPU
	RunBoundary              // a boundary step; a Result counts it as CPU
	WaitWorker               // not yet active
	WaitSlot                 // active, and every slot is taken
	WaitCore                 // active, and only a core is missing
	Done                     // finished
)

// Running reports whether a task in this state advances.
func (s State) Running() bool { return s <= RunBoundary }

// Span is a stretch of ticks that a task spends in one state: From, counted from 0, up to but not including To.
type Span struct {
	State    State
	From, To int
}

// TaskTrace is the life of one task. An empty task has no spans.
type TaskTrace struct {
	Start, End int    // active from Start up to but not including End, so it makes End - Start checks
	Spans      []Span // cover the ticks from 0 to End in order; neighbours differ in state
}

// At returns the task's state in a tick, counted from 0.
func (t TaskTrace) At(tick int) State {
	i := sort.Search(len(t.Spans), func(i int) bool { return t.Spans[i].To > tick })
	if i == len(t.Spans) {
		return Done
	}
	return t.Spans[i].State
}

// Trace is a run with the life of each task.
type Trace struct {
	Result
	Tasks []TaskTrace
}

// ChecksPerTick returns how many tasks are active in each tick. The numbers add up to Checks.
func (t Trace) ChecksPerTick() []int {
	active := make([]int, t.Ticks+1)
	for _, task := range t.Tasks {
		active[task.Start]++
		active[task.End]--
	}
	for tick := 1; tick < t.Ticks; tick++ {
		active[tick] += active[tick-1]
	}
	return active[:t.Ticks]
}

// Record is [Run] with a trace. A wait is one span however long it lasts, so the trace grows with the steps and not
// with ticks × tasks. It refuses more than [MaxTrace] steps, tasks or spans.
func Record(w Workload, r Regime) (Trace, error) {
	tooLarge := &SizeError{Of: SizeOfTrace, Limit: MaxTrace}
	steps, err := stepBound(w, r)
	if err != nil {
		return Trace{}, err
	}
	if max(steps, len(w)) > MaxTrace {
		return Trace{}, tooLarge
	}
	bookings := make(log, 0, steps)
	result, err := run(w, r, &bookings)
	if err != nil {
		return Trace{}, err
	}
	states := labelled(w, r)
	reasons := waitReasons(states, bookings, r.Slots, result.Ticks)
	trace, spans := Trace{Result: result, Tasks: make([]TaskTrace, len(w))}, 0
	for i, task := range states {
		trace.Tasks[i] = traceTask(task, bookings[:len(task)], reasons)
		bookings = bookings[len(task):]
		spans += len(trace.Tasks[i].Spans)
		if spans > MaxTrace {
			return Trace{}, tooLarge
		}
	}
	return trace, nil
}

// log lists the booking of every step, task after task. A nil log keeps nothing.
type log []booking

type booking struct{ taskStart, tick int }

func (l *log) step(taskStart, tick int) {
	if l != nil {
		*l = append(*l, booking{taskStart, tick})
	}
}

// labelled returns the extended workload, with each step's running State as its value.
func labelled(w Workload, r Regime) Workload {
	e := r.extension()
	e.crossing = Step(RunBoundary)
	if !r.ReleaseLock {
		e.call = Step(RunMerged)
	}
	return e.applyAll(w)
}

func (s State) needsSlot() bool { return s == RunCPU || s == RunMerged || s == RunBoundary }

// waitReasons returns, for each tick, why a CPU step would wait in it and until when that reason holds.
func waitReasons(states Workload, bookings log, slots, ticks int) []Span {
	used := make([]int, ticks)
	for _, task := range states {
		for i, step := range task {
			if State(step).needsSlot() {
				used[bookings[i].tick]++
			}
		}
		bookings = bookings[len(task):]
	}
	reasons := make([]Span, ticks)
	for tick := ticks - 1; tick >= 0; tick-- {
		reasons[tick] = Span{WaitCore, tick, tick + 1}
		if used[tick] == slots {
			reasons[tick].State = WaitSlot
		}
		if tick+1 < ticks && reasons[tick+1].State == reasons[tick].State {
			reasons[tick].To = reasons[tick+1].To
		}
	}
	return reasons
}

func traceTask(states Task, bookings log, reasons []Span) TaskTrace {
	var t TaskTrace
	if len(states) == 0 {
		return t
	}
	t.Start = bookings[0].taskStart
	t.stay(WaitWorker, t.Start)
	for i, step := range states {
		state, tick := State(step), bookings[i].tick
		for state.needsSlot() && t.End < tick {
			t.stay(reasons[t.End].State, min(reasons[t.End].To, tick))
		}
		t.stay(WaitCore, tick)
		t.stay(state, tick+1)
	}
	return t
}

// stay keeps the task in a state from its present End until the given tick.
func (t *TaskTrace) stay(state State, until int) {
	if until == t.End {
		return
	}
	if last := len(t.Spans) - 1; last >= 0 && t.Spans[last].State == state {
		t.Spans[last].To = until
	} else {
		t.Spans = append(t.Spans, Span{state, t.End, until})
	}
	t.End = until
}
