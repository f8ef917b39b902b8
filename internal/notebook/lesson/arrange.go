package lesson

import (
	"cmp"
	"slices"

	"github.com/ticklab/ticklab/internal/notebook"
)

// In a lesson, a check belongs to the exercise above it. A reader may have moved either of them, so this file pairs
// them by the names that the one sets and the other uses, and puts them together again.

// arrangement is a notebook's cells, each known by its index.
type arrangement struct {
	cells []notebook.Cell
	asks  map[int]names // what each exercise sets
	uses  map[int]names // what each check uses, also through the declarations of other cells
	owner map[int]int   // the exercise of a check, for one check of each exercise
}

// arranged returns a copy of the notebook in which each exercise stands above its check.
func arranged(nb *notebook.Notebook) *notebook.Notebook {
	a := readArrangement(nb.Cells)
	a.pair()
	places, order := make([]float64, len(a.cells)), make([]int, len(a.cells))
	for i := range a.cells {
		places[i], order[i] = float64(i), i
	}
	for check, exercise := range a.owner {
		if a.together(exercise, check) {
			continue
		}
		solution := a.solutionBelow(exercise)
		if solution >= 0 && (check < exercise || check > solution) { // so it is the check that has moved
			places[check] = float64(solution) - 0.5
		} else {
			places[exercise] = float64(a.firstUser(exercise, check)) - 0.5
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(places[i], places[j]) })
	sorted := nb.Clone()
	for to, from := range order {
		sorted.Cells[to] = a.cells[from]
	}
	return sorted
}

func readArrangement(cells []notebook.Cell) arrangement {
	a := arrangement{cells: cells, asks: map[int]names{}, uses: map[int]names{}, owner: map[int]int{}}
	bodies := map[string][]names{}
	for n, c := range cells {
		if c.Type == notebook.Code && c.Has(notebook.TagExercise) {
			blank, _ := c.KeptBlank()
			a.asks[n] = names{}
			for name := range outline(cmp.Or(blank, c.Source)).sets() {
				a.asks[n].add(owner(name))
			}
		} else if c.Runs() {
			for _, i := range outline(c.Source) {
				for name := range i.declares {
					bodies[name] = append(bodies[name], i.mentions)
				}
			}
		}
	}
	for n, c := range cells {
		if c.Runs() && c.Has(notebook.TagCheck) {
			a.uses[n] = spread(usedBy(c.Source), func(name string) []names { return bodies[name] })
		}
	}
	return a
}

// pair gives each exercise the first check below it that uses it. The exercises that have none there look elsewhere.
func (a arrangement) pair() {
	var alone []int
	for exercise := range a.cells {
		if a.asks[exercise] == nil {
			continue
		}
		if check := a.firstBelow(exercise, func(n int) bool { return a.uses[n].meets(a.asks[exercise]) }); check >= 0 {
			a.owner[check] = exercise
		} else {
			alone = append(alone, exercise)
		}
	}
	for _, exercise := range alone {
		a.claim(exercise, map[int]bool{})
	}
}

// claim finds a check for an exercise. One check may use several answers, so its owner gives way if it can find another.
func (a arrangement) claim(exercise int, tried map[int]bool) bool {
	for check := range a.cells {
		if tried[check] || !a.uses[check].meets(a.asks[exercise]) {
			continue
		}
		tried[check] = true
		if other, taken := a.owner[check]; !taken || a.claim(other, tried) {
			a.owner[check] = exercise
			return true
		}
	}
	return false
}

// firstBelow returns the first cell between an exercise and the next for which holds is true, or -1.
func (a arrangement) firstBelow(exercise int, holds func(n int) bool) int {
	for n := exercise + 1; n < len(a.cells) && a.asks[n] == nil; n++ {
		if holds(n) {
			return n
		}
	}
	return -1
}

// together reports whether the check follows the exercise, with nothing of another exercise between them.
func (a arrangement) together(exercise, check int) bool {
	return check == a.firstBelow(exercise, func(n int) bool {
		_, paired := a.owner[n]
		return paired
	})
}

// solutionBelow returns the cell before the next exercise that solves this one, or -1.
func (a arrangement) solutionBelow(exercise int) int {
	solves := func(block string) bool { return outline(block).sets().meets(a.asks[exercise]) }
	return a.firstBelow(exercise, func(n int) bool {
		return a.cells[n].Has(notebook.TagSolution) && slices.ContainsFunc(a.cells[n].GoBlocks(), solves)
	})
}

// firstUser returns the first of the cells that lead up to a check and mention the exercise's names, or else the check.
func (a arrangement) firstUser(exercise, check int) int {
	first := check
	for n := check - 1; n >= 0 && a.uses[n] == nil && len(a.cells[n].Headings()) == 0; n-- {
		if c := a.cells[n]; c.Runs() && a.asks[n] == nil && mentioned(c.Source).meets(a.asks[exercise]) {
			first = n
		}
	}
	return first
}
