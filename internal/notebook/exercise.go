package notebook

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// exercise is the place of a cell to fill in, with what follows it before the next one.
type exercise struct {
	cell   int
	checks []int
	// solution is the first fenced Go block of its solutions, if there is one.
	solution string
}

func (c Cell) isCodeExercise() bool { return c.Type == Code && c.Has(TagExercise) }

func (n *Notebook) exercises() []exercise {
	var all []exercise
	for i, c := range n.Cells {
		if c.isCodeExercise() {
			all = append(all, n.exerciseAt(i))
		}
	}
	return all
}

func (n *Notebook) exerciseAt(cell int) exercise {
	e := exercise{cell: cell}
	for i := cell + 1; i < len(n.Cells) && !n.Cells[i].isCodeExercise(); i++ {
		c := n.Cells[i]
		if c.Has(TagCheck) {
			e.checks = append(e.checks, i)
		}
		if c.Has(TagSolution) && e.solution == "" {
			if blocks := c.GoBlocks(); len(blocks) > 0 {
				e.solution = blocks[0]
			}
		}
	}
	return e
}

func (n *Notebook) checkCode(e exercise) string {
	var code []string
	for _, i := range e.checks {
		code = append(code, n.Cells[i].Source)
	}
	return strings.Join(code, "\n")
}

// KeptBlank returns the blank form in an exercise's metadata, if it has one.
func (c Cell) KeptBlank() (form string, kept bool) {
	form, kept = c.Metadata.Get("ticklab", "blank").(string)
	return form, kept
}

func (c Cell) keepBlank(form string) { c.Metadata.set("ticklab", "blank", form) }

// BlankForm returns the exercise at index i of Cells as it was before anybody answered it: the form that its
// metadata keeps, or else its code with the answers taken out.
func (n *Notebook) BlankForm(i int) string {
	c := n.Cells[i]
	if form, kept := c.KeptBlank(); kept {
		return form
	}
	if c.Type != Code {
		return c.Source
	}
	e := n.exerciseAt(i)
	v := versions{typed: c.Source, solution: e.solution, checks: n.checkCode(e)}
	wrong, _ := c.Metadata.Get("ticklab", "wrong").([]any)
	for _, code := range wrong {
		v.wrong = append(v.wrong, fmt.Sprint(code))
	}
	return v.blank()
}

// KeepBlanks gives each exercise that comes from a lesson of the course, which has a folder for each language,
// the blank form that it has there. An exercise is known by its id and by its check or its solution.
func (n *Notebook) KeepBlanks(course fs.FS) error {
	ours := n.exercises()
	if len(ours) == 0 {
		return nil
	}
	paths, err := fs.Glob(course, string(n.Lang())+"/*.ipynb")
	if err != nil {
		return err
	}
	for _, path := range paths {
		data, err := fs.ReadFile(course, path)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(ours, func(e exercise) bool { return bytes.Contains(data, []byte(`"`+n.Cells[e.cell].ID+`"`)) }) {
			continue // a search takes far less time than parsing
		}
		lesson, err := Parse(data)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, original := range lesson.exercises() {
			blank := lesson.Cells[original.cell]
			for _, e := range ours {
				c := &n.Cells[e.cell]
				if _, kept := c.KeptBlank(); !kept && c.ID == blank.ID && n.hasPartOf(lesson, original) {
					c.keepBlank(blank.Source)
				}
			}
		}
	}
	return nil
}

// hasPartOf reports whether any cell is a check or the solution of a lesson's exercise. A reader may have moved it.
func (n *Notebook) hasPartOf(lesson *Notebook, e exercise) bool {
	return slices.ContainsFunc(n.Cells, func(c Cell) bool {
		if c.Has(TagSolution) {
			return slices.ContainsFunc(c.GoBlocks(), func(block string) bool { return SameCode(block, e.solution) })
		}
		return c.Has(TagCheck) && slices.ContainsFunc(e.checks, func(i int) bool { return SameCode(c.Source, lesson.Cells[i].Source) })
	})
}

// Solved returns a copy in which each exercise holds the first fenced Go block of the solution that follows it.
func (n *Notebook) Solved() *Notebook {
	solved := n.Clone()
	changed := map[int][]string{}
	for _, e := range n.exercises() {
		if e.solution != "" {
			changed[e.cell] = solved.fillIn(e, e.solution)
		}
	}
	solved.forget(changed)
	return solved
}

// Blanked returns a copy in which each exercise has its blank form. A cell that was added only to give
// an exercise's names other values is an answer too, and is left out.
func (n *Notebook) Blanked() *Notebook {
	blanked := n.Clone()
	changed, answers := map[int][]string{}, map[string]bool{}
	var asked []string // by the last exercise under the same heading
	for i, c := range n.Cells {
		switch {
		case c.isCodeExercise():
			changed[i] = blanked.fillIn(n.exerciseAt(i), n.BlankForm(i))
			asked = definedNames(blanked.Cells[i].Source)
		case c.Has(TagExercise): // one to answer in words
			blanked.Cells[i].Source, asked = n.BlankForm(i), nil
		case len(c.Headings()) > 0:
			asked = nil
		case c.onlyDefines(asked):
			changed[i], answers[c.ID] = asked, true
		}
	}
	blanked.forget(changed)
	blanked.Cells = slices.DeleteFunc(blanked.Cells, func(c Cell) bool { return answers[c.ID] })
	return blanked
}

// onlyDefines reports whether the cell is untagged code that defines some of the names, and no other.
func (c Cell) onlyDefines(names []string) bool {
	if tags, _ := c.Metadata["tags"].([]any); c.Type != Code || len(tags) > 0 {
		return false
	}
	defined := definedNames(c.Source)
	return len(defined) > 0 && !slices.ContainsFunc(defined, func(name string) bool { return !slices.Contains(names, name) })
}

// fillIn puts code in an exercise. If that is other code, it drops the saved outputs of the exercise and its checks,
// and returns the names whose meaning has changed.
func (n *Notebook) fillIn(e exercise, code string) (changed []string) {
	c := &n.Cells[e.cell]
	old := c.Source
	c.Source = code
	if SameCode(old, code) {
		return nil
	}
	c.Outputs = nil
	for _, i := range e.checks {
		n.Cells[i].Outputs = nil
	}
	return append(definedNames(old), definedNames(code)...)
}

// forget takes the names that have changed, by the index of their cell. It drops the saved outputs below that
// depend on them, directly or through other cells.
func (n *Notebook) forget(changed map[int][]string) {
	stale := map[string]bool{}
	for i, c := range n.Cells {
		names := changed[i]
		if c.Type == Code && mentionsAny(c.Source, func(name string) bool { return stale[name] }) {
			n.Cells[i].Outputs = nil
			names = slices.Concat(names, definedNames(c.Source))
		}
		for _, name := range names {
			stale[name] = true
		}
	}
}
