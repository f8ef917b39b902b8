// Package lesson runs a lesson's checks on some answers.
//
// That one act serves every command. Verifying a lesson tries the author's own answers, right and wrong; grading
// tries a student's against the instructor's copy, the master; and progress tries a notebook's against itself.
//
// Each try starts from an empty kernel and runs only the cells that the answer and its checks reach, so that a
// fault in one exercise cannot touch another. docs/writing-lessons.md has the conventions.
package lesson

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/text"
)

// Lesson is a notebook, read for its exercises.
type Lesson struct {
	Notebook  *notebook.Notebook
	Exercises []Exercise      // those that have a check
	Unchecked []notebook.Cell // the exercises that have none
	// Faults are cells that break the conventions.
	Faults []Fault

	given   []code         // the lesson's code, with each solution in its exercise's place
	answers names          // what any exercise asks for
	unseen  names          // what the master declares, and a reader cannot know of
	titles  map[string]int // how many exercises stand under each heading
}

// Exercise is a cell to fill in, with what tests it.
type Exercise struct {
	Title        string // the heading that it stands under
	Cell         notebook.Cell
	Checks       []notebook.Cell
	Solution     notebook.Cell // as a code cell; with no source if there is none
	Right, Wrong []string      // more answers, for the checks to pass and to refuse
	Points       float64

	cells []notebook.Cell // from its own up to the next exercise
	blank string          // the cell before anybody answered it
	names names           // what the answer must declare or set
	uses  names           // what the checks mention
	// These are places in the lesson's given code.
	solution int
	checks   []int
}

// Fault is a cell that is not as it should be.
type Fault struct {
	Cell    notebook.Cell
	Problem string
}

func (f Fault) Error() string { return msgFault.Text(f.Cell.Number, f.Cell.ID, f.Problem) }

// Read finds a notebook's exercises. The checks and the solution of one are those before the next.
func Read(nb *notebook.Notebook) *Lesson {
	return read(nb, func(notebook.Cell) bool { return false })
}

// ReadMaster reads a lesson whose readers had its homework edition. They are marked on the problems that they saw,
// whatever the other cells do to those.
func ReadMaster(nb *notebook.Notebook) *Lesson { return read(nb, notebook.Homework.Omits) }

// ReadOwn reads a notebook that is its own master: its reader's answers are in it, in any cell, and the reader may
// have moved its cells.
func ReadOwn(nb *notebook.Notebook) *Lesson {
	l := Read(arranged(nb))
	for _, e := range l.Exercises {
		for i := e.solution; i < e.checks[0]; i++ {
			if l.given[i].sets().meets(e.names) { // so the cells up to it are steps of the answer
				clear(l.given[e.solution:i])
			}
		}
	}
	for i, c := range l.given {
		if c.sets().meets(l.answers) {
			l.given[i] = nil
		}
	}
	return l
}

// read takes a function that tells which cells the lesson's readers did not get.
func read(nb *notebook.Notebook, omitted func(notebook.Cell) bool) *Lesson {
	l := &Lesson{Notebook: nb, answers: names{}, unseen: names{}, titles: map[string]int{}}
	var all []*Exercise
	var open *Exercise
	title, seen := "", names{}
	give := func(c notebook.Cell, source code) code {
		for n, i := range source {
			source[n].mentions = parseItem(i.text).globals()
		}
		if omitted(c) {
			l.unseen.join(source.declares())
		} else {
			seen.join(source.declares())
		}
		return source
	}
	for i, c := range nb.Numbered(0).Cells {
		switch {
		case c.Has(notebook.TagExercise) && c.Type == notebook.Code:
			open = l.exercise(c, title, nb.BlankForm(i))
			all = append(all, open)
			seen.join(open.names)
			l.given = append(l.given, nil)
		case c.Has(notebook.TagExercise): // to be answered in words
			open = nil
		case c.Has(notebook.TagCheck) && (open == nil || !c.Runs()):
			l.fault(c, msgStrayCheck.Text())
		case c.Has(notebook.TagCheck):
			open.Checks, open.checks = append(open.Checks, c), append(open.checks, len(l.given))
			l.given = append(l.given, give(c, outline(c.Source).aside()))
		case c.Has(notebook.TagSolution):
			if blocks := c.GoBlocks(); open != nil && open.Solution.Source == "" && len(blocks) > 0 {
				open.Solution = notebook.Cell{ID: c.ID, Number: c.Number, Type: notebook.Code, Source: blocks[0]}
				l.given[open.solution] = give(c, outline(blocks[0]))
			}
		case c.Runs() && omitted(c):
			l.given = append(l.given, give(c, outline(c.Source).aside()))
		case c.Runs():
			l.given = append(l.given, give(c, outline(c.Source)))
		default:
			for _, h := range c.Headings() {
				title = h.Text
			}
		}
		if open != nil {
			open.cells = append(open.cells, c)
		}
	}
	for _, e := range all {
		l.add(*e)
	}
	l.unseen = l.unseen.filter(func(name string) bool { return !seen[name] && !l.answers[name] })
	return l
}

func (l *Lesson) fault(c notebook.Cell, problem string) {
	l.Faults = append(l.Faults, Fault{c, problem})
}

// exercise reads an exercise's metadata.
func (l *Lesson) exercise(c notebook.Cell, title, blank string) *Exercise {
	settings := struct {
		Right, Wrong []string
		Points       float64
	}{Points: 1}
	data, _ := json.Marshal(c.Metadata["ticklab"]) // it came from JSON
	if err := json.Unmarshal(data, &settings); err != nil || settings.Points < 0 {
		l.fault(c, msgBadSettings.Text())
	}
	return &Exercise{
		Title: title, Cell: c, Right: settings.Right, Wrong: settings.Wrong, Points: settings.Points,
		blank: blank, names: outline(blank).sets(), solution: len(l.given),
	}
}

func (l *Lesson) add(e Exercise) {
	l.Faults = append(l.Faults, e.leaks()...)
	if len(e.Checks) == 0 {
		l.Unchecked = append(l.Unchecked, e.Cell)
		return
	}
	e.uses = names{}
	for _, c := range e.Checks {
		e.uses.join(usedBy(c.Source))
	}
	// What the solution declares beyond the blank is its own helper, unless a check uses it.
	for name := range l.given[e.solution].sets() {
		if e.uses[name] {
			e.names.add(name)
		}
	}
	l.answers.join(e.names)
	l.titles[e.Title]++
	l.Exercises = append(l.Exercises, e)
}

// leaks returns the cells that seem to be a secret of the exercise, but lack the tag that keeps them out of homework.
func (e Exercise) leaks() []Fault {
	var faults []Fault
	answers := func(block string) bool { return outline(block).sets().meets(e.names) }
	for _, c := range e.cells {
		switch {
		case notebook.Homework.Omits(c):
			continue
		case c.Has(notebook.TagHidden) && mentioned(c.Source).meets(e.names):
			faults = append(faults, Fault{c, msgOnlyHidden.Text()})
		case e.Solution.Source == "" && slices.ContainsFunc(c.GoBlocks(), answers):
			faults = append(faults, Fault{c, msgUntaggedSolution.Text(e.Cell.ID)})
		}
	}
	return faults
}

// Name returns a name for the exercise of that index that no other has.
func (l *Lesson) Name(i int) string {
	title := l.Exercises[i].Title
	switch {
	case title == "":
		return msgExercise.Text(i + 1)
	case l.titles[title] > 1:
		return fmt.Sprintf("%s (%d)", title, i+1)
	}
	return title
}

var (
	msgFault    = text.Message{EN: "cell %d (id %s): %s", TR: "%d. hücre (kimlik %s): %s"}
	msgExercise = text.Message{EN: "Exercise %d", TR: "Alıştırma %d"}

	msgStrayCheck = text.Message{
		EN: "a check must be a code cell that runs, after a code cell tagged exercise",
		TR: "kontrol, exercise etiketli bir kod hücresinden sonra gelen ve çalışan bir kod hücresi olmalı",
	}
	msgOnlyHidden = text.Message{
		EN: "it is tagged hidden but not check, so students would get it; a hidden check has both tags",
		TR: "hidden etiketi var ama check etiketi yok, bu yüzden öğrencilere gider; gizli bir kontrol iki etiketi de taşır",
	}
	msgUntaggedSolution = text.Message{
		EN: "it looks like the solution of %s, but is not tagged solution, so students would get it",
		TR: "%s alıştırmasının çözümüne benziyor, ama solution etiketi taşımadığı için öğrencilere gider",
	}
	msgBadSettings = text.Message{
		EN: `in the cell's "ticklab" metadata, "points" must be a number of at least 0, and "right" and "wrong" lists of strings`,
		TR: `hücrenin "ticklab" üst verisinde "points" en az 0 olan bir sayı, "right" ve "wrong" ise birer metin listesi olmalı`,
	}
)
