package gmp_test

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/ticklab/ticklab/engine/gmp"
)

// withLeftovers runs a program beside goroutines that resist being ended.
func withLeftovers(program Program) Program {
	return func(rt Runtime) {
		wg := rt.WaitGroup()
		wg.Go(runtime.Goexit)
		wg.Wait()
		wg.Go(func() {
			defer panic("while unwinding")
			for {
				func() {
					defer func() { _ = recover() }()
					rt.Select()
				}()
			}
		})
		rt.Yield()
		program(rt)
	}
}

func TestABadProgramEndsInAClearErrorAndLeaksNothing(t *testing.T) {
	forever := func(f func()) {
		for {
			f()
		}
	}
	before := runtime.NumGoroutine()
	for want, program := range map[string]Program{
		"G3 panicked: oops":                        func(rt Runtime) { rt.Go(func() { panic("oops") }); rt.Sleep(1) },
		"G3 panicked: in Goexit":                   func(rt Runtime) { rt.Go(func() { defer panic("in Goexit"); runtime.Goexit() }); rt.Sleep(1) },
		"main panicked: send on closed channel":    func(rt Runtime) { c := rt.Chan(0); rt.Go(c.Close); c.Send(1) },
		"close of closed channel":                  func(rt Runtime) { c := rt.Chan(0); c.Close(); c.Close() },
		"unlock of unlocked mutex":                 func(rt Runtime) { rt.Mutex().Unlock() },
		"negative WaitGroup counter":               func(rt Runtime) { rt.WaitGroup().Done() },
		"nil pointer":                              func(rt Runtime) { rt.Go(nil); rt.Yield() },
		"main waits for a send on channel [1]; G2": func(rt Runtime) { rt.Chan(0).Send(1) },
		"Sleep is -1, but must be from 0":          func(rt Runtime) { rt.Sleep(-1) },
		"Chan is -2, but must be from 0":           func(rt Runtime) { rt.Chan(-2) },
		"more than 5000000 calls":                  func(rt Runtime) { forever(func() { rt.Now() }) },
		"more than 1000000 ticks":                  func(rt Runtime) { forever(func() { rt.Sleep(1000) }) },
		"more than 250000 goroutines":              func(rt Runtime) { forever(func() { rt.Go(func() {}) }) },
		"more than 10000 threads":                  all(times(MaxThreads+1, "s5")...),
	} {
		if _, err := Simulate(withLeftovers(program), Config{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	// Its 120 runs leave more goroutines than are dismissed at once.
	found, err := Search(withLeftovers(func(rt Runtime) {
		wg := rt.WaitGroup()
		for i := range 5 {
			wg.Go(func() { rt.Mark(i) })
		}
		wg.Wait()
	}), Limits{})
	if err != nil || len(found.Outcomes) != 120 || found.Outcomes[119].Fault != Leak {
		t.Errorf("got %d outcomes and %v, want 120 leaks", len(found.Outcomes), err)
	}
	for start := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}

func TestAMisuseCanBeRecoveredFromOrFoundInTheError(t *testing.T) {
	misuse := func(rt Runtime) { c := rt.Chan(1); c.Close(); c.Send(1) }
	if _, err := Simulate(misuse, Config{}); !errors.Is(err, SendOnClosed) {
		t.Errorf("got %v", err)
	}
	run := simulate(t, func(rt Runtime) {
		defer func() { rt.Mark(recover()) }()
		misuse(rt)
	}, Config{})
	if run.Marks[0] != string(SendOnClosed) {
		t.Errorf("recovered %v", run.Marks)
	}
}

func TestABadConfigNamesItsField(t *testing.T) {
	for field, config := range map[string]Config{
		"Procs": {Procs: -1}, "Tick": {Tick: 5}, "TimeSlice": {TimeSlice: -1}, "SwitchCost": {SwitchCost: -1},
		"GC.Every": {GC: GC{Work: 3}}, "GC.Work": {GC: GC{Every: 3}}, "Quota": {Quota: -1}, "Period": {Period: -1},
	} {
		_, err := Simulate(func(Runtime) {}, config)
		if e, ok := errors.AsType[*RangeError](err); !ok || e.Field != field {
			t.Errorf("%s: got %v", field, err)
		}
	}
}

// A cell's top-level variables are initialised on a locked thread.
func TestSimulateWorksOnALockedThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if run := simulate(t, withLeftovers(all("c2")), Config{}); run.Ticks != 2 {
		t.Errorf("got %d ticks", run.Ticks)
	}
}

func TestALongRunKeepsItsCountsButNotAllItsEvents(t *testing.T) {
	run := simulate(t, func(rt Runtime) {
		for range MaxRecords {
			rt.Sleep(1)
		}
	}, Config{})
	if !run.Truncated || len(run.Events) != MaxRecords || run.Steps != MaxRecords {
		t.Errorf("truncated %v, %d events, %d steps", run.Truncated, len(run.Events), run.Steps)
	}
}

// Nothing has rewritten these programs.
func TestRealConcurrencyIsRefusedWithWhatToWrite(t *testing.T) {
	var never sync.WaitGroup
	never.Add(1)
	defer never.Done()
	for want, program := range map[Refusal]Program{
		RealGoroutine: func(rt Runtime) {
			var wg sync.WaitGroup
			wg.Go(func() { rt.Compute(1) })
			wg.Wait()
		},
		RealWait: func(Runtime) { never.Wait() },
	} {
		_, err := Simulate(program, Config{})
		if e, ok := errors.AsType[*RefusalError](err); !ok || e.Why != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	// The goroutine that still waits is no reason to refuse a later program, which is only slow.
	simulate(t, func(Runtime) { time.Sleep(2 * time.Second) }, Config{})
	_, err := Search(func() {}, Limits{})
	if e, ok := errors.AsType[*RefusalError](err); !ok || e.Why != NotRewritten {
		t.Errorf("a plain program: got %v", err)
	}
}
