package lesson

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ticklab/ticklab/internal/notebook"
	. "github.com/ticklab/ticklab/internal/notebook/notebooktest"
)

// pairs lists each exercise with its checks.
func pairs(l *Lesson) []string {
	var all []string
	for _, e := range l.Exercises {
		pair := e.Cell.ID
		for _, c := range e.Checks {
			pair += " " + c.ID
		}
		all = append(all, pair)
	}
	return slices.Sorted(slices.Values(all))
}

func TestAnExerciseKeepsItsCheckWhereverEitherIsMoved(t *testing.T) {
	const course = "../../../notebooks"
	// In this one, a check uses two answers, and another uses its answer through a given cell.
	lessons := map[string]*notebook.Notebook{"linked": New(
		Code("var a = 0", "exercise"), Code("check(a)", "check"),
		Code("var b = 0", "exercise"), Code("check(a + b)", "check"),
		Code("func f() int { return 0 }", "exercise"), Code("var c = f()"), Code("check(c)", "check"))}
	paths, _ := filepath.Glob(course + "/en/*.ipynb")
	for _, path := range paths {
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		lessons[path] = nb
	}
	if len(paths) == 0 {
		t.Fatal("no lessons")
	}
	for name, nb := range lessons {
		if err := nb.KeepBlanks(os.DirFS(course)); err != nil {
			t.Fatal(err)
		}
		if got := arranged(nb); fmt.Sprint(got.Cells) != fmt.Sprint(nb.Cells) {
			t.Errorf("%s was in order, and is changed", name)
		}
		want := pairs(Read(nb))
		var movable []int
		for i, c := range nb.Cells {
			if c.Has(notebook.TagExercise) || c.Has(notebook.TagCheck) {
				movable = append(movable, i)
			}
		}
		for _, from := range movable {
			for _, to := range movable {
				moved := nb.Clone()
				moved.Cells = slices.Insert(slices.Delete(moved.Cells, from, from+1), to, nb.Cells[from])
				if got := pairs(ReadOwn(moved)); !slices.Equal(got, want) {
					t.Errorf("%s, with %s in place of %s: got %q", name, nb.Cells[from].ID, nb.Cells[to].ID, got)
				}
			}
		}
	}
}
