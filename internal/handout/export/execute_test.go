package export

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ticklab/ticklab/internal/kernel/picture/shelf"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/notebooktest"
	"github.com/ticklab/ticklab/internal/testkit"
)

func TestANotebookIsRehearsedOnceUntilItChanges(t *testing.T) {
	tools := testkit.Tools(t)
	tools.Programs = t.TempDir()
	e := &exporter{tools: tools, rehearsed: shelf.New(tools.Programs, math.MaxInt64)}
	e.Timeout = math.MaxInt64
	for _, c := range []struct {
		code          string
		variant, want int // a bundle has its own name and its part's
	}{{"fmt.Print(1)", 1, 2}, {"fmt.Print(1)", 2, 0}, {"fmt.Print(2)", 1, 2}} {
		n := &notebook.Notebook{Cells: []notebook.Cell{notebooktest.Code(c.code)}}
		r := &run{input: &input{notebook: n}, notebook: n.Clone(), edition: notebook.Worksheet, variant: c.variant}
		session, err := e.start(t.Context(), r, t.TempDir())
		testkit.Must(t, err)
		e.rehearseOnce(t.Context(), r, session)
		session.Close()
		built, _ := filepath.Glob(filepath.Join(tools.Programs, strings.Repeat("[0-9a-f]", 32)))
		if len(built) != c.want {
			t.Errorf("%s on worksheet %d made %d programs, want %d", c.code, c.variant, len(built), c.want)
		}
		for _, path := range built {
			testkit.Must(t, os.Remove(path))
		}
	}
}
