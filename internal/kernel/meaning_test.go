package kernel_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/testkit"
)

// TestCells runs the cases in testdata/cells. A case is cells run in turn in an empty notebook:
//
//	=== the case's name
//	--- a cell's id, if it needs one, and those of cells that were deleted
//	its code
//	>>> all that it shows, with \n for a new line, or
//	!!! parts | of its error
//
// A cell with neither must only succeed.
func TestCells(t *testing.T) {
	eachFileOfCases(t, func(t *testing.T, cases []cellCase) {
		k := start(t)
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				k.Run(t, "%reset")
				for _, cell := range c.cells {
					request := testkit.ExecuteRequest(cell.code)
					request.Content = jupyter.Marshal(jupyter.Execute{Code: cell.code, StoreHistory: true, AllowStdin: true})
					if len(cell.ids) > 0 {
						request.Metadata = jupyter.Marshal(jupyter.Object{"cellId": cell.ids[0], "deletedCells": cell.ids[1:]})
					}
					_, ran := k.Ask(t, request)
					cell.check(t, ran)
				}
			})
		}
	})
}

type cellCase struct {
	name  string
	cells []caseCell
}

type caseCell struct {
	ids                   []string
	code, output, failure string
	shows, fails          bool
}

func eachFileOfCases(t *testing.T, test func(*testing.T, []cellCase)) {
	paths, _ := filepath.Glob("testdata/cells/*.txt")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		testkit.Must(t, err)
		var cases []cellCase
		for _, text := range strings.Split("\n"+string(data), "\n=== ")[1:] {
			parts := strings.Split(strings.TrimSpace(text), "\n---")
			c := cellCase{name: parts[0]}
			for _, part := range parts[1:] {
				heading, code, _ := strings.Cut(part, "\n")
				cell := caseCell{ids: strings.Fields(heading)}
				code, cell.output, cell.shows = strings.Cut(code, "\n>>>")
				cell.code, cell.failure, cell.fails = strings.Cut(code, "\n!!! ")
				c.cells = append(c.cells, cell)
			}
			cases = append(cases, c)
		}
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) { test(t, cases) })
	}
}

func (c caseCell) check(t *testing.T, ran testkit.Ran) {
	lines := strings.NewReplacer(`\n`, "\n")
	switch got := strings.TrimSpace(ran.Text()); {
	case c.fails != (ran.Status == "error"):
		t.Fatalf("%s\ngot status %s: %s%s", c.code, ran.Status, got, ran.Failure())
	case c.shows && got != lines.Replace(strings.TrimSpace(c.output)):
		t.Errorf("%s\ngot %q, want %q", c.code, got, strings.TrimSpace(c.output))
	case c.fails:
		testkit.Contains(t, ran.Failure(), strings.Split(lines.Replace(c.failure), " | ")...)
		if strings.Count(ran.Failure(), "\n") > 8 || strings.HasSuffix(ran.Failure(), "called from here") || strings.ContainsAny(ran.Failure(), "ǂ#") || strings.Contains(ran.Failure(), ".go:") {
			t.Errorf("%s\nwant a short error in the cell's own terms, got\n%s", c.code, ran.Failure())
		}
	}
}

func TestACellAsWindowsSavesIt(t *testing.T) {
	if got := start(t).Run(t, "\ufeff!echo a\r\nx := `b\r\nc`\r\nfmt.Print(x)\r\n").Text(); got != "a\nb\nc" {
		t.Errorf("got %q", got)
	}
}

func TestALongLineIsNoTrouble(t *testing.T) {
	k := start(t)
	k.Run(t, `var long = "`+strings.Repeat("ab", 150_000)+`"`)
	testkit.Contains(t, k.Run(t, "len(long)").Text(), "300000")
}

func TestErrorsFollowTheKernelsLanguage(t *testing.T) {
	testkit.Contains(t, start(t, "TICKLAB_LANG=tr").Try(t, "x + 5").Failure(), "satır 1:", "Yazımı denetleyin")
}
