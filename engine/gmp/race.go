package gmp

import (
	"cmp"
	"slices"
)

// raceList is the races that a search has found, one for each variable and pair of lines.
type raceList struct {
	all     []*foundRace
	bySites map[[2]*Site]int
}

type foundRace struct {
	Race
	route
}

// sighting is the first time in a run that two sites race.
type sighting struct {
	sites      [2]*Site
	race, step int
}

func (r Race) sameAs(other Race) bool {
	a, b := [2]Pos{r.First.At, r.Second.At}, [2]Pos{other.First.At, other.Second.At}
	return r.Variable == other.Variable && (a == b || a == [2]Pos{b[1], b[0]})
}

func (x *search) race(first, second access) {
	sites := [2]*Site{first.site, second.site}
	if slices.ContainsFunc(x.seen, func(s sighting) bool { return s.sites == sites }) {
		return
	}
	i, known := x.races.bySites[sites]
	if !known {
		i = x.races.add(x.describeRace(first, second), sites)
		x.learnRacy(first.site)
		x.learnRacy(second.site)
	}
	x.seen = append(x.seen, sighting{sites, i, len(x.taken)})
}

func (x *search) describeRace(first, second access) Race {
	side := func(a access) Access {
		return Access{x.s.nameOfGoroutine(int(a.g)), a.site.pos(), a.use&byWrite != 0}
	}
	// The two lines may reach the variable by different names. That of the earlier line is the same in every run.
	earlier, later := first.site, second.site
	if comparePos(later.pos(), earlier.pos()) < 0 {
		earlier, later = later, earlier
	}
	variable := cmp.Or(earlier.nameWith(None), later.nameWith(None)) // a print has none
	return Race{Variable: variable, First: side(first), Second: side(second)}
}

func (l *raceList) add(r Race, sites [2]*Site) int {
	i := slices.IndexFunc(l.all, func(other *foundRace) bool { return r.sameAs(other.Race) })
	if i < 0 {
		i, l.all = len(l.all), append(l.all, &foundRace{Race: r})
	}
	if l.bySites == nil {
		l.bySites = map[[2]*Site]int{}
	}
	l.bySites[sites] = i
	return i
}
