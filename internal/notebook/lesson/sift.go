package lesson

import (
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/notebook"
)

// The master's notebook and the reader's each hold parts of the other. This file leaves each with what is its own.

// givenFor returns the master's code above the exercise's last check. It leaves out the exercise's own checks, and any
// answer to it: the solution, and what the author typed while trying it out. Asides keep only their helpers.
func (l *Lesson) givenFor(e Exercise) []code {
	given := slices.Clone(l.given[:slices.Max(e.checks)])
	problem := slices.Concat(given...).without(func(i item) bool { return i.aside }).declares()
	for n, c := range given {
		if n == e.solution || slices.Contains(e.checks, n) {
			given[n] = nil
			continue
		}
		triesAnswers := c.mentions().meets(l.answers)
		given[n] = c.without(func(i item) bool {
			sets := code{i}.sets()
			if i.aside && (sets.meets(problem) || i.acts() && triesAnswers) {
				return true
			}
			return n > e.solution && sets.meets(e.names)
		})
	}
	return given
}

// readersCode returns the reader's cells that may count. A late one counts only for helpers that are declared
// nowhere else.
func (l *Lesson) readersCode(e Exercise, given, own, late []code) ([]code, []code) {
	own = l.withoutCopiedTypes(l.withoutCopies(e, own), given)
	known := slices.Concat(given...).declares().filter(func(name string) bool { return !l.unseen[name] })
	known.join(slices.Concat(own...).declares())
	if !known.meets(e.names) && slices.Concat(own...).sets().meets(e.names) {
		own = slices.Insert(own, 0, outline(e.blank)) // "x = 7" was typed over the blank, after that had run
	}
	known.join(e.names)
	return own, slices.DeleteFunc(slices.Clone(late), func(c code) bool { return len(c.declares()) == 0 || c.sets().meets(known) })
}

// withoutCopies drops the reader's cells that are the master's, unchanged. The last answer stays, and so does
// an earlier one that is the same as a solution, since the last may fail.
func (l *Lesson) withoutCopies(e Exercise, own []code) []code {
	copies := map[string]bool{"": true}
	for n, c := range l.given[:slices.Max(e.checks)] {
		solves := c.sets().meets(e.names) && slices.ContainsFunc(l.Exercises, func(other Exercise) bool { return other.solution == n })
		if !solves && !c.has(func(i item) bool { return i.aside }) {
			copies[strings.TrimSpace(c.String())] = true
		}
	}
	answer := -1
	for n, c := range own {
		if c.sets().meets(e.names) {
			answer = n
		}
	}
	var kept []code
	for n, c := range own {
		if n == answer || !copies[strings.TrimSpace(c.String())] {
			kept = append(kept, c)
		}
	}
	return kept
}

// withoutCopiedTypes drops a type of the problem that the reader has copied to stand beside their methods.
// It would have to be declared again, and so lose them.
func (l *Lesson) withoutCopiedTypes(own, given []code) []code {
	types := slices.Concat(given...).without(func(i item) bool {
		return i.kind != typed || i.declares.meets(l.answers) || i.declares.meets(l.unseen)
	})
	var kept []code
	for _, c := range own {
		kept = append(kept, c.without(func(i item) bool {
			return i.kind == typed && types.has(func(t item) bool { return notebook.SameCode(t.text, i.text) })
		}))
	}
	return kept
}
