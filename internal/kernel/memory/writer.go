package memory

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/cell"
)

// Mark is letters that no language doubles. It parts a name from what makes it unique, and both go from messages.
const Mark = "ǂǂ"

// edit replaces a range of a cell.
type edit struct {
	from, to int
	with     func(w *writer) string
}

func (c *composer) edit(d *decl, from, to token.Pos, with func(w *writer) string) {
	c.edits[d] = append(c.edits[d], edit{c.cell.Offset(from), c.cell.Offset(to), with})
}

// naming is the names that all files of a program share. None depends on execution counts or on unrelated cells,
// so that the same cell gives the same program.
type naming struct {
	cells   cell.Cells
	folder  string // if set, positions name real files in it, for tools that show source
	aliases map[string]string
	numbers map[symbol]int
}

// writer writes one file of a program. Each import gets an alias of its own, so that cells cannot clash.
type writer struct {
	*reach
	*naming
	rough bool // names stay as the cell has them

	strings.Builder
	imports   map[string]string // path to name
	preambles []string
}

func (c *composer) newWriter(r *reach, rough bool) *writer {
	names := &naming{cells: cell.Cells{c.cell}, aliases: map[string]string{}, numbers: map[symbol]int{}}
	return &writer{reach: r, naming: names, rough: rough, imports: map[string]string{}}
}

// another returns a writer for another file of the same program.
func (w *writer) another() *writer {
	return &writer{reach: w.reach, naming: w.naming, rough: w.rough, imports: map[string]string{}}
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *writer) paths() []string { return slices.Sorted(maps.Keys(w.imports)) }

func (w *writer) file() string {
	text := "package main\n"
	for _, preamble := range w.preambles {
		text += preamble + "\n" + importLine("", "C")
	}
	for _, path := range w.paths() {
		if path != "C" {
			text += importLine(w.imports[path], path)
		}
	}
	return text + w.String() + "\n"
}

func (w *writer) alias(path string) string {
	if w.aliases[path] == "" {
		name := build.PackageName(path)
		if !token.IsIdentifier(name) {
			name = "pkg"
		}
		w.aliases[path] = fmt.Sprint(name, Mark, "p", len(w.aliases))
	}
	w.imports[path] = w.aliases[path]
	return w.aliases[path]
}

func (w *writer) keep() string { return w.alias(build.Module + "/internal/kit/keep") }

// symbol writes a name. What has been declared again gets another, and so does what would hide a built-in from the
// cells that were written before it.
func (w *writer) symbol(name string, s symbol) string {
	switch {
	case s != w.lookup(name) || s.variable != nil && s.variable.local():
		if _, known := w.numbers[s]; !known {
			w.numbers[s] = len(w.numbers)
		}
		return fmt.Sprint(name, Mark, w.numbers[s])
	case !w.rough && types.Universe.Lookup(name) != nil && s != symbol{} && (s.decl == nil || s.decl.keyword != token.TYPE):
		return name + Mark
	}
	return name
}

func (w *writer) variable(v *variable) string { return w.symbol(v.name, symbol{variable: v}) }

func (w *writer) pointer(name string) string { return name + Mark + "now" }

// addressIfLast returns the value for the pointer of a moving name, which has the type of the name's last variable.
func (w *writer) addressIfLast(v *variable) string {
	if v == nil || v.lost != nil || v.local() || v.typ != w.lookup(v.name).variable.typ {
		return "nil"
	}
	return "&" + w.variable(v)
}

// written turns a type or a name as package keep has it into Go.
func (w *writer) written(text string) string {
	return requalify(text, func(path, name string) string {
		if path == "main" {
			return name
		}
		return w.alias(path) + "." + name
	})
}

func (w *writer) ref(d *decl, r ref) string {
	_, moves := w.moving[r.name]
	switch {
	case r.pkg != nil && r.pkg.path == "C":
		w.imports["C"] = "C"
		if !slices.Contains(w.preambles, r.pkg.preamble) {
			w.preambles = append(w.preambles, r.pkg.preamble)
		}
		return "C"
	case r.dotted:
		return w.alias(r.pkg.path) + "." + r.name
	case r.pkg != nil:
		return w.alias(r.pkg.path)
	case w.direct[d]:
		if w.bound[r.from] == (symbol{}) {
			return r.name + Mark + "0_" // undefined here, though a later statement may declare it
		}
		return w.symbol(r.name, w.bound[r.from])
	case d.keyword == token.VAR && r.declares:
		for v := range w.vars {
			if v.spec == d && v.name == r.name && w.initialises(v) {
				return w.variable(v)
			}
		}
		return "_"
	case d.keyword != token.VAR && slices.Contains(d.names, r.name) && d.cell != w.cell:
		return w.symbol(r.name, symbol{decl: d})
	case moves:
		return fmt.Sprintf("(*%s.Now(%s, %q))", w.keep(), w.pointer(r.name), r.name)
	}
	return w.symbol(r.name, w.lookup(r.name))
}

// cellName is a cell's name in line directives.
func (n *naming) cellName(c *cell.Cell) string {
	if !slices.Contains(n.cells, c) {
		n.cells = append(n.cells, c)
	}
	if n.folder != "" {
		return filepath.Join(n.folder, c.Name())
	}
	return fmt.Sprint("cell#", slices.Index(n.cells, c))
}

func (n *naming) position(c *cell.Cell, offset int) string {
	line, column := c.Place(offset)
	return fmt.Sprintf("%s:%d:%d", n.cellName(c), line, column)
}

// piece writes a piece, with directives that keep its place in its cell.
func (w *writer) piece(d *decl) {
	edits := slices.Clone(w.edits[d])
	for _, r := range d.refs {
		edits = append(edits, edit{r.from, r.to, func(w *writer) string { return w.ref(d, r) }})
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	if d.keyword == token.TYPE || d.keyword == token.VAR {
		w.printf("\n%s", d.keyword)
	}
	w.printf("\n//line %s\n", w.position(d.cell, d.from))
	done := d.from
	for _, e := range edits {
		if with := e.with(w); with != d.cell.Source[e.from:e.to] {
			w.printf("%s%s/*line %s*/", d.cell.Source[done:e.from], with, w.position(d.cell, e.to))
			done = e.to
		}
	}
	w.WriteString(d.cell.Source[done:d.to])
}
