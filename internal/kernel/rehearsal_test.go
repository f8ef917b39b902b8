package kernel_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ticklab/ticklab/internal/kernel"
	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/notebooktest"
	"github.com/ticklab/ticklab/internal/testkit"
)

// stage is a session that has no program in its cache.
type stage struct {
	*kernel.Session
	dir, cache string
}

func newStage(t *testing.T) stage {
	t.Parallel()
	tools, dir := testkit.Tools(t), t.TempDir()
	tools.Programs = t.TempDir()
	session, err := kernel.Start(t.Context(), tools, kernel.Options{Dir: dir})
	testkit.Must(t, err)
	t.Cleanup(session.Close)
	return stage{session, dir, tools.Programs}
}

func (s stage) rehearse(t *testing.T, thorough bool, cells ...string) {
	rehearsal := s.Rehearse()
	rehearsal.Thorough = thorough
	for _, code := range cells {
		_ = rehearsal.Execute(t.Context(), code, func(string, json.RawMessage) {}) // some cases are errors
	}
	rehearsal.Build(t.Context())
}

func (s stage) run(t *testing.T, code string) (ran testkit.Ran) {
	err := s.Execute(t.Context(), code, func(kind string, content json.RawMessage) {
		ran.Outputs = append(ran.Outputs, jupyter.Message{Header: jupyter.Header{Type: kind}, Content: content})
	})
	if failure, failed := errors.AsType[*kernel.CellError](err); failed {
		ran.Status, ran.Traceback = "error", failure.Lines
	}
	return ran
}

// programs returns the paths of those in the cache, and the number of different executables among them.
func (s stage) programs(t *testing.T) (paths []string, executables int) {
	paths, _ = filepath.Glob(filepath.Join(s.cache, strings.Repeat("[0-9a-f]", 32)))
	var seen []os.FileInfo
	for _, path := range paths {
		info, err := os.Stat(path)
		testkit.Must(t, err)
		if !slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			seen = append(seen, info)
		}
	}
	return paths, len(seen)
}

func TestCellsDoTheSameAfterARehearsal(t *testing.T) {
	eachFileOfCases(t, func(t *testing.T, cases []cellCase) {
		s := newStage(t)
		cases = slices.DeleteFunc(cases, func(c cellCase) bool { // only Jupyter gives cells ids
			return slices.ContainsFunc(c.cells, func(cell caseCell) bool { return len(cell.ids) > 0 })
		})
		var all []string
		for _, c := range cases {
			all = append(all, "%reset")
			for _, cell := range c.cells {
				all = append(all, cell.code)
			}
		}
		s.rehearse(t, false, all...)
		paths, executables := s.programs(t)
		t.Logf("%d programs are in %d bundles", len(paths)-executables, executables)
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				s.run(t, "%reset")
				for _, cell := range c.cells {
					cell.check(t, s.run(t, cell.code))
				}
			})
		}
	})
}

func TestARehearsalRunsNothingAndLinksOnce(t *testing.T) {
	s := newStage(t)
	cells := []string{
		"!touch shell", "%%writefile written\ntext", `words := map[string][]int{"a": {1}}`, "var w, h = lessonkit.CPUHeavy(), lessonkit.IOHeavy()",
		"fmt.Print(words, len(w) == len(h))", "%play\nc := make(chan int, 1)\nc <- 1", "%%\npanic(words)",
	}
	s.rehearse(t, false, cells...)
	built, executables := s.programs(t)
	if files, _ := os.ReadDir(s.dir); len(built) != 5+1 || executables != 1 || len(files) > 0 { // the bundle has its own name too
		t.Errorf("it made %d programs, %d executables and %d files", len(built), executables, len(files))
	}
	var shown string
	for _, code := range cells {
		ran := s.run(t, code)
		shown += ran.Text() + ran.Failure()
	}
	testkit.Contains(t, shown, "map[a:[1]] true", "Event 3 of 3", "panic: (map[string][]int)", "line 2: goroutine 1")
	if after, _ := s.programs(t); !slices.Equal(after, built) {
		t.Errorf("running made %d more programs", len(after)-len(built))
	}
}

func TestAProgramThatCouldSeeTheBundleIsBuiltByItself(t *testing.T) {
	s := newStage(t)
	cells := []string{
		"func f() { pc, _, _, _ := runtime.Caller(0); fmt.Println(len(runtime.FuncForPC(pc).Name())) }\n%%\nf()",
		"type T struct{}\n%%\nfmt.Printf(\"%T\\n\", T{})",
		"%%\nfmt.Println(os.Args[1:])",
		"var grid [1 << 20]*int\n%%\nfmt.Println(grid[1])",
		"var rows = &[1 << 20]*int{}\n%%\nfmt.Println(rows[1])",
		"var n = len(fmt.Sprint(1))\nfunc next() int { n++; return n }\nfunc list(a int) []int { return []int{next(), a} }\nvar both = list(n)",
	}
	s.rehearse(t, false, cells...)
	if built, _ := s.programs(t); len(built) > 0 {
		t.Errorf("%d programs were built", len(built))
	}
	s.rehearse(t, true, cells...)
	var shown string
	for _, code := range cells {
		shown += s.run(t, code).Text()
	}
	if built, executables := s.programs(t); shown != "6\nmain.T\n[]\n<nil>\n<nil>\n" || len(built) != len(cells) || executables != len(cells) {
		t.Errorf("%d programs in %d executables showed %q", len(built), executables, shown)
	}
}

func TestEverydayCellsAreInTheBundle(t *testing.T) {
	s := newStage(t)
	cells := []string{
		`n, err := strconv.Atoi("7"); fmt.Print(n, err)`,
		"%%\nruntime.Gosched()\nfmt.Fprint(os.Stdout, 8)",
		"func twice[T any](v T) [2]T { return [2]T{v, v} }\nvar pair = twice(9)\nfmt.Print(pair)",
		"func square(n int) int { return n * n }\nvar squares = []int{square(2), square(3)}\nvar mean = float64(squares[0]+square(3)) / 2\nfmt.Print(mean)",
	}
	s.rehearse(t, false, cells...)
	var shown string
	for _, code := range cells {
		shown += s.run(t, code).Text()
	}
	if built, executables := s.programs(t); shown != "7 <nil>8[9 9]6.5" || executables != 1 {
		t.Errorf("%d programs in %d executables showed %q", len(built), executables, shown)
	}
}

func TestARehearsalStopsWhereTheRunWould(t *testing.T) {
	s := newStage(t)
	expected := notebooktest.Code("fmt.Print(missing)", notebook.TagRaisesException)
	n := notebook.Notebook{Cells: []notebook.Cell{
		expected, notebooktest.Code("fmt.Print(1)"), notebooktest.Code("fmt.Print(missing)"), notebooktest.Code("fmt.Print(2)"),
	}}
	rehearsal := s.Rehearse()
	err := n.Execute(t.Context(), rehearsal, notebook.Options{})
	rehearsal.Build(t.Context())
	if built, _ := s.programs(t); err == nil || len(built) != 1+1 {
		t.Errorf("got %v, and %d programs", err, len(built))
	}
}

func TestADamagedBundleIsNotRun(t *testing.T) {
	s := newStage(t)
	cells := []string{"%%\nfmt.Print(1)", "%%\nfmt.Print(2)"}
	s.rehearse(t, false, cells...)
	built, _ := s.programs(t)
	testkit.Must(t, os.Truncate(built[0], 0))
	if shown := s.run(t, cells[0]).Text() + s.run(t, cells[1]).Text(); shown != "12" {
		t.Errorf("got %q", shown)
	}
}
