package gmp

import (
	"runtime"
)

// runBody runs g from its start to its end, however that comes.
func (s *Model) runBody(g *goroutine) {
	returned := false
	defer func() {
		value := recover()
		if s.stage == unwinding {
			return
		}
		if value != nil {
			s.end(g, s.newPanic(g, value, s.panicPos(g)))
		} else if g.id == Main && !returned && s.plain {
			s.orphaned = s.newPanic(g, MainExited, s.panicPos(g))
		} else if g.id == Main {
			s.end(g, nil)
		}
		s.exit(g)
	}()
	g.body()
	returned = true
}

// end has g end the program: with a panic, or with nil as main's return does.
func (s *Model) end(g *goroutine, crash *PanicError) {
	if s.search != nil && !s.search.end(g, crash) {
		return
	}
	if crash == nil {
		g.endedAll = true
		return
	}
	s.tell(g, Panicked, nil, crash.Value)
	if s.search == nil {
		s.fail(crash)
	}
}

func (s *Model) exit(g *goroutine) {
	s.finishWrite()
	s.goroutines[g.id] = nil
	s.alive--
	g.clock = clock{} // which may be large
	if s.search == nil {
		s.leave(g)
	}
	if g.m != None {
		s.idleThreads = append(s.idleThreads, g.m)
	}
	switch {
	case s.stage != running:
	case !g.endedAll:
		s.emit(g.p, Event{Kind: Exited, G: g.id, At: g.site.pos()})
	default:
		s.emit(g.p, Event{Kind: Ended, G: g.id, At: g.site.pos()})
		if s.search == nil {
			s.stage = ending
		}
	}
}

func (s *Model) newPanic(g *goroutine, value any, at Pos) *PanicError {
	return &PanicError{G: g.id, Value: value, Name: s.nameOfGoroutine(g.id), At: at}
}

// panicPos returns the line of a cell from which the panic that is under way came.
func (s *Model) panicPos(g *goroutine) Pos {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if at, found := s.run.Source.locate(frame.File, frame.Line); found {
			g.site = &Site{Pos: at}
			break
		}
	}
	return g.site.pos()
}

// Exit ends the program at once, as os.Exit and the runtime's fatal errors do: nothing can recover from it, and no
// deferred call runs. A value other than nil counts as a panic.
func (s *Model) Exit(value any) {
	g := s.enter()
	g.exiting = true
	var crash *PanicError
	if value != nil {
		crash = s.newPanic(g, value, g.site.pos())
	}
	s.end(g, crash)
	s.exit(g)
	s.halted = append(s.halted, g)
	s.pause(g)
}

// Refuse ends the simulation or the search, since the program does something here that the model cannot follow.
func (s *Model) Refuse(why Refusal, what string) {
	s.must(&RefusalError{Why: why, What: what, At: s.enter().site.pos(), Source: s.run.Source})
}
