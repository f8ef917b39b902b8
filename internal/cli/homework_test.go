package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/notebooktest"
	"github.com/ticklab/ticklab/internal/testkit"
)

// changed copies a file in dir with pairs of old and new text replaced.
func changed(t *testing.T, dir, from, to string, pairs ...string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, from))
	testkit.Must(t, err)
	for i := 0; i < len(pairs); i += 2 {
		testkit.Contains(t, string(data), pairs[i])
	}
	testkit.Must(t, os.WriteFile(filepath.Join(dir, to), []byte(strings.NewReplacer(pairs...).Replace(string(data))), 0o644))
}

func TestANewLessonVerifiesAndEachFaultIsNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, outside(t, dir, "new", "good/en.ipynb"), 0)
	output(t, outside(t, dir, "new", "good/tr", "--lang", "tr"), 0)
	testkit.Contains(t, output(t, outside(t, dir, "new", "good/tr"), 1), "exists")
	testkit.Contains(t, output(t, outside(t, dir, "verify", "good", "--variants", "0"), 0), "✓ good/en.ipynb (exercises: 3", "✓ good/tr.ipynb")

	changed(t, dir, "good/en.ipynb", "bad.ipynb", "wait 14<", "wait 15<", `\"CAB\"`, `\"ABC\"`,
		"return lengths }", "return nope }", "var myWaits = waits(myJobs())", "var myWaits = waits(myJobs()) + lessonkit.Variant()",
		"var myWaits = lessonkit.Unanswered", "var myWaits = 0")
	testkit.Contains(t, output(t, outside(t, dir, "verify", "bad.ipynb", "--variants", "1"), 1),
		`(id model-read): the text says "15", but waits(morning) is 14`,
		"(id count-check): before the exercise is filled in",
		"(id count-solution): the solution of count-exercise does not pass on worksheet 1",
		"(id order-solution): the solution of order-exercise does not pass:",
		"(id write-exercise): a check must judge this answer wrong")

	testkit.Contains(t, output(t, outside(t, dir, "export", "bad.ipynb"), 1), "id model-read", "id order-solution")
	if written, _ := os.ReadDir(filepath.Join(dir, "handouts")); len(written) > 0 {
		t.Errorf("export wrote %v", written)
	}

	changed(t, dir, "good/en.ipynb", "good/en.ipynb", `var myOrder = \"\"`, `var myOrder = \"CAB\"`, "= lessonkit.Unanswered", "= 1")
	testkit.Contains(t, output(t, outside(t, dir, "progress", "good"), 0),
		"en.ipynb: 1 right, 1 wrong, 1 untried", "✗ wrong       Exercise 1", "✓ right       Exercise 2", "○ untried     Exercise 3")
}

func TestANumberedNotebookKeepsItsNumberUnderAnotherName(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	notebooktest.Write(t, filepath.Join(dir, "n.ipynb"), notebooktest.Code("%%\nfmt.Println(\"number\", lessonkit.Variant())"))
	changed(t, dir, "n.ipynb", "n.ipynb", `"gonb"`, `"ticklab"`)
	output(t, outside(t, dir, "export", "n.ipynb", "--edition", "homework", "--variants", "3"), 0)
	output(t, outside(t, dir, "export", "n.ipynb", "--to", "ipynb", "--variants", "2"), 0)
	changed(t, dir, "handouts/n.homework-3.ipynb", "three.ipynb")
	changed(t, dir, "handouts/n.worksheet-2.ipynb", "two.ipynb")

	nbconvert := exec.Command(filepath.Join(testkit.Python(t), "jupyter-nbconvert"), "--execute", "--to", "markdown", "--stdout", "three.ipynb")
	nbconvert.Dir, nbconvert.Env = dir, append(os.Environ(), "JUPYTER_PATH="+testkit.Kernels(t), "JUPYTER_DATA_DIR="+t.TempDir())
	testkit.Contains(t, output(t, nbconvert, 0), "number 3")
	output(t, outside(t, dir, "export", "two.ipynb"), 0)
	page, err := os.ReadFile(filepath.Join(dir, "handouts", "two.html"))
	testkit.Must(t, err)
	testkit.Contains(t, string(page), "number 2")
}

func TestProgressFindsTheCheckOfAMovedExercise(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, outside(t, dir, "new", "n.ipynb"), 0)
	changed(t, dir, "n.ipynb", "n.ipynb", `var myOrder = \"\"`, `var myOrder = \"CAB\"`, "= lessonkit.Unanswered", "= 1")
	nb, err := notebook.Read(filepath.Join(dir, "n.ipynb"))
	testkit.Must(t, err)
	find := func(id string) int {
		return slices.IndexFunc(nb.Cells, func(c notebook.Cell) bool { return c.ID == id })
	}
	from := find("order-exercise")
	moved := nb.Cells[from]
	cells := slices.Insert(slices.Delete(slices.Clone(nb.Cells), from, from+1), find("count-check"), moved)
	notebooktest.Write(t, filepath.Join(dir, "n.ipynb"), cells...)
	testkit.Contains(t, output(t, outside(t, dir, "progress"), 0),
		"n.ipynb: 1 right, 1 wrong, 1 untried", "✗ wrong       Exercise 1", "✓ right       Exercise 2", "○ untried     Exercise 3")
}
