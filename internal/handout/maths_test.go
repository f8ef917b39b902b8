package handout

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/ticklab/ticklab/internal/handout/maths"
	"github.com/ticklab/ticklab/internal/kernel/shelf"
	"github.com/ticklab/ticklab/internal/notebook"
	. "github.com/ticklab/ticklab/internal/notebook/notebooktest"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/testkit"
	"github.com/ticklab/ticklab/internal/testkit/browsertest"
)

func library(pin setup.NPMFiles) ([]byte, error) {
	cache, err := setup.OpenCache(os.Stderr)
	if err != nil {
		return nil, err
	}
	return cache.Script(context.Background(), pin)
}

// sharedTypesetter has a shelf that cannot be written, so MathJax runs every time.
var sharedTypesetter = sync.OnceValue(func() *maths.Typesetter {
	return maths.New("", func() ([]byte, error) { return library(setup.MathJax) }, shelf.New(os.DevNull, 0))
})

func typesetter(t testing.TB) *maths.Typesetter {
	if testing.Short() {
		t.Skip("needs MathJax")
	}
	return sharedTypesetter()
}

func mathsCells(t testing.TB) []notebook.Cell {
	data, err := os.ReadFile("testdata/maths.md")
	testkit.Must(t, err)
	var cells []notebook.Cell
	for source := range strings.SplitSeq(string(data), "\n----\n") {
		cells = append(cells, Markdown(source))
	}
	return cells
}

// reading is JavaScript that returns what an element says: its words, and the MathML of its formulas. JupyterLab shows
// the source of a formula that it cannot read in an <merror>.
const reading = `function read(n) {
	if (n.nodeType === Node.TEXT_NODE) return n.data.replace(/\s/g, "");
	if (n.matches("mjx-math, [aria-hidden], .jp-InternalAnchorLink")) return "";
	const inside = [...n.childNodes].map(read).join("");
	if (n.localName === "math" && n.querySelector("merror")) return "$" + n.textContent + "$";
	const look = ["display", "mathvariant", "columnalign", "notation"].map((name) => n.getAttribute(name) ?? "").join("");
	return n instanceof MathMLElement ? "<" + n.localName + look + ">" + inside + "</>" : inside;
}`

func TestMathsSaysWhatItSaysInJupyterLab(t *testing.T) {
	cells, lab, tab := mathsCells(t), testkit.Lab(t), browsertest.Start(t)
	WriteOurs(t, filepath.Join(lab.Dir, "maths.ipynb"), cells...)
	lab.Open(t, tab, "maths.ipynb")
	// JupyterLab adds the cells a few at a time, and typesets them in that order.
	browsertest.Wait(t, tab, fmt.Sprintf(`document.querySelectorAll(".jp-MarkdownOutput")[%d]?.querySelector("mjx-container")`, len(cells)-1))
	want := browsertest.Eval[[]string](t, tab, `[...document.querySelectorAll(".jp-MarkdownOutput")].map(`+reading+`)`)

	f := student(t, cells...)
	var parts []string
	for _, p := range f.set(medium{ext: PageExt}).parts {
		parts = append(parts, "<section>"+string(render(p.blocks...))+"</section>")
	}
	tab, closeTab := chromedp.NewContext(tab) // JupyterLab would ask before it lets go of its own
	defer closeTab()
	open(t, tab, 1280, 720, func([]Script) ([]byte, error) { return []byte(`<meta charset="utf-8">` + strings.Join(parts, "")), nil })
	got := browsertest.Eval[[]string](t, tab, `[...document.querySelectorAll("section")].map(`+reading+`)`)
	if len(got) != len(cells) || len(want) != len(cells) {
		t.Fatalf("of %d cells, the handout has %d and JupyterLab %d", len(cells), len(got), len(want))
	}
	for i, c := range cells {
		if got[i] != want[i] {
			t.Errorf("%s\n   handout: %s\nJupyterLab: %s", c.Source, got[i], want[i])
		}
	}
}

func TestOnlyDoubtfulFormulasAreWarnedOf(t *testing.T) {
	f := student(t, Markdown(`$[0, n)$ and $2 x$ 3 times`), Markdown(`$\nosuch$`), Markdown(`$x^$`), Markdown(`$5 and $6`))
	testkit.Contains(t, f.body(), `<code>$x^$</code>`)
	want := []string{
		`2: the formula $\nosuch$ has a mistake: Undefined control sequence \nosuch`,
		`3: the formula $x^$ has a mistake: Missing superscript or subscript argument`,
		`4: "$5 and $" is set as a formula, as in JupyterLab; for a dollar sign, write \\$`,
	}
	if !slices.Equal(f.warnings, want) {
		t.Errorf("got %q", f.warnings)
	}
}

func TestAMacroLastsToTheEndOfItsOwnNotebook(t *testing.T) {
	cells := []notebook.Cell{Markdown(`Dull $\newcommand{\R}{\mathbb R}$`, "remove-cell"), Markdown("## On $\\R$"), Displayed("text/latex", `$\R$`)}
	f := student(t, cells...)
	page, err := f.Page(nil)
	testkit.Must(t, err)
	if n := strings.Count(string(page), `<mi mathvariant="double-struck">`); n != 3 || f.warnings != nil {
		t.Errorf("want it in the heading, the contents and the output; got %d times, and %q", n, f.warnings)
	}
	lacks(t, string(page), "Dull")

	other := student(t, cells[1])
	other.body()
	testkit.Contains(t, strings.Join(other.warnings, ""), `Undefined control sequence \R`)
	if again, _ := f.Page(nil); !slices.Equal(page, again) {
		t.Error("the same lesson gave other bytes")
	}
}

func TestAReferenceMayComeBeforeItsLabel(t *testing.T) {
	body := student(t, Markdown(`See $\ref{sum}$.`), Markdown(`$$x = 1 \tag{71} \label{sum}$$`)).body()
	testkit.Contains(t, body, "<mtext>71</mtext>")
	lacks(t, body, "???")
}

func TestMathJaxIsNeededOnlyForMaths(t *testing.T) {
	for source, needed := range map[string]bool{"$5, \\\\$6 and `$x$`": false, "$x$": true} {
		f := student(t, Markdown(source))
		f.Typeset = func([]string) (maths.Result, error) { return maths.Result{}, os.ErrNotExist }
		testkit.Contains(t, f.body(), "$x$")
		if warned := len(f.warnings) > 0; warned != needed {
			t.Errorf("%s: %q", source, f.warnings)
		}
	}
}

func TestMermaidIsDrawnOrWarnedOf(t *testing.T) {
	tab := browsertest.Start(t)
	mermaid, err := library(setup.Mermaid)
	testkit.Must(t, err)
	f := student(t, Markdown("```mermaid\ngraph LR\n  G[İş<br>bir] --> P --> M\n```"), Markdown("```mermaid\ngraph LR\n  G -->\n```"))
	f.Diagram = func(source string) ([]byte, error) { return DrawDiagram(tab, mermaid, source) }
	open(t, tab, 1280, 720, f.Page)
	browsertest.Wait(t, tab, `document.images.length === 1 && document.images[0].naturalWidth > 2 * document.images[0].naturalHeight`)
	if len(f.warnings) != 1 || !strings.HasPrefix(f.warnings[0], "2: a Mermaid diagram is shown as its source") {
		t.Errorf("got %q", f.warnings)
	}
}

// FuzzMarkdown checks that lifting maths loses no text, and that no Markdown gets a script into a handout.
func FuzzMarkdown(f *testing.F) {
	for _, c := range mathsCells(f) {
		f.Add(c.Source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		rest, lifted := liftMaths(source)
		restored := placeholder.ReplaceAllStringFunc(rest, func(word string) string {
			if len(lifted) > 0 {
				word, lifted = lifted[0], lifted[1:]
			}
			return word
		})
		if restored != source && !strings.Contains(source, "@") {
			t.Errorf("%q came back as %q", source, restored)
		}
		body := student(t, Markdown(source)).body()
		if len(find(parse(body), "script")) > 0 || strings.Contains(body, `href="javascript:`) {
			t.Errorf("a script is in %s", body)
		}
	})
}
