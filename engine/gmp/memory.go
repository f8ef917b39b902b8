package gmp

import (
	"maps"
	"unsafe"
)

// use is a way to access memory.
type use uint8

const (
	byRead  use = 0
	byWrite use = 1
	byAtom  use = 2
)

const wordSize = 8

// word is what a search knows about eight bytes of the program's memory.
type word struct {
	object
	keep unsafe.Pointer // so that the address is not given to another variable during the run
	past [2][]access    // the reads and the writes that a later access could race with
}

type access struct {
	epoch
	site  *Site
	bytes uint8 // a bit for each of the word's
	use   use
}

func (x *search) wordAt(address uintptr, keep unsafe.Pointer) *word {
	w := x.words[address]
	if w == nil {
		w = reuse(&x.spareWords)
		*w = word{w.recycled(), keep, [2][]access{w.past[0][:0], w.past[1][:0]}}
		x.words[address] = w
		x.cost++
	}
	return w
}

// note records an access, and the races that it is in.
func (x *search) note(g *goroutine, p unsafe.Pointer, size uintptr, how use) {
	const accessesOfAStep = 4
	if x == nil {
		return
	}
	from, to := uintptr(p), uintptr(p)+size
	for at := from &^ (wordSize - 1); at < to && x.cost < longestRun; at += wordSize {
		bytes := (1<<(min(to, at+wordSize)-at) - 1) &^ (1<<(max(from, at)-at) - 1)
		x.accesses += x.check(g, x.wordAt(at, p), access{g.now(), g.site, uint8(bytes), how})
	}
	x.cost, x.accesses = x.cost+x.accesses/accessesOfAStep, x.accesses%accessesOfAStep
}

// check compares an access with the earlier ones to a word, and returns about how much work that was.
func (x *search) check(g *goroutine, w *word, a access) (work int) {
	const manyReaders = 8
	kind := a.use & byWrite
	for earlierKind, earlier := range w.past {
		if kind == byRead && earlierKind == int(byRead) && len(earlier) > manyReaders && earlier[len(earlier)-1].g != a.g {
			continue
		}
		kept := earlier[:0]
		for _, b := range earlier {
			ordered := g.follows(b.epoch)
			if !ordered && a.bytes&b.bytes != 0 && (a.use|b.use)&byWrite != 0 && a.use&b.use&byAtom == 0 {
				x.race(b, a)
			}
			// Whatever would race with b races with a too, if a is later and at least as strong.
			stronger := kind >= b.use&byWrite && a.use&byAtom <= b.use&byAtom && b.bytes&^a.bytes == 0
			if !ordered || !stronger {
				kept = append(kept, b)
			}
		}
		w.past[earlierKind], work = kept, work+len(earlier)
	}
	w.past[kind] = append(w.past[kind], a)
	return 1 + work/8
}

// learnRacy has the search begin again, with a step for each access at the site. Until a site is known to have a
// race it needs none: only steps that synchronise can make an order matter to it.
func (x *search) learnRacy(site *Site) {
	if !x.learned.racy[site] {
		racy := map[*Site]bool{site: true}
		maps.Copy(racy, x.learned.racy) // schedules keep the old one
		x.learned.racy, x.stale = racy, true
	}
}

// stepOverMemory waits for g's turn to access memory.
func (x *search) stepOverMemory(g *goroutine, p unsafe.Pointer, size uintptr, writes bool) {
	o := x.newOffer(g)
	o.passes = true
	for at := uintptr(p) &^ (wordSize - 1); at < uintptr(p)+size && x.cost < longestRun; at += wordSize {
		o.also = append(o.also, touch{&x.wordAt(at, p).object, writes})
	}
	x.wait(g)
}

// Access comes before a read or a write of memory that other goroutines may reach. It reports whether the access is
// a step of its own: the caller must then make it before anything else.
func (s *Model) Access(p unsafe.Pointer, size uintptr, writes bool) (isStep bool) {
	x, g := s.search, s.current
	if x == nil || size == 0 || s.stage != running {
		return false
	}
	s.finishWrite()
	isStep = x.everyAccess || x.racy[g.site]
	if isStep {
		x.stepOverMemory(s.enter(), p, size, writes)
	}
	how := byRead
	if writes {
		how = byWrite
	}
	x.note(g, p, size, how)
	return isStep
}

// Atomic comes before an operation of sync/atomic or the like, which is always a step. One that reads comes after the
// write that it sees; one that writes calls [Model.Publish] afterwards.
func (s *Model) Atomic(p unsafe.Pointer, size uintptr, reads, writes bool) {
	x, g := s.search, s.enter()
	s.poll(g)
	if x == nil {
		return
	}
	x.stepOverMemory(g, p, size, writes)
	if reads {
		x.acquire(g, x.published(p))
	}
	how := byAtom
	if writes {
		how |= byWrite
	}
	x.note(g, p, size, how)
}

// Publish makes all that the running goroutine has done happen before the reads that see its atomic write.
func (s *Model) Publish(p unsafe.Pointer) {
	if x := s.search; x != nil {
		c := x.published(p)
		*c = clock{}
		x.release(s.current, c)
	}
}

func (x *search) published(p unsafe.Pointer) *clock {
	c := x.atoms[p]
	if c == nil {
		c = &clock{}
		x.atoms[p] = c
	}
	return c
}

// Touch is a step whose order matters among those that touch the same address. It synchronises nothing, and has no race.
func (s *Model) Touch(p unsafe.Pointer, writes bool) {
	if g := s.enter(); s.search != nil {
		s.search.step(g, move{on: &s.search.wordAt(uintptr(p), p).object, writes: writes})
	}
}
