package memory

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/ticklab/ticklab/internal/kit/keep"
)

// variables declares those that have no declaration of their own in the program. An error there is at keptFile.
func (w *writer) variables() {
	for i, v := range w.reach.variables() {
		if !w.initialises(v) && !v.local() {
			w.printf("\n//line %s:%d\nvar %s %s", keptFile, i+1, w.variable(v), w.written(v.typ))
		}
	}
}

// declarations writes what the program has from earlier cells.
func (w *writer) declarations() {
	decls := slices.DeleteFunc(slices.Collect(maps.Keys(w.decls)), func(d *decl) bool {
		return d.cell == w.cell || d.pins != nil || slices.Contains(w.inits, d)
	})
	w.next.sort(decls)
	turn := func(d *decl) int { // initialisers run again in the order in which they first did
		if d.keyword == token.VAR {
			return d.cell.Number
		}
		return 0
	}
	slices.SortStableFunc(decls, func(a, b *decl) int { return turn(a) - turn(b) })
	for _, d := range decls {
		w.piece(d)
	}
}

// cellFile writes the notebook's own code.
func (w *writer) cellFile(p *plumbing) {
	w.declarations()
	for i, d := range p.literals {
		w.printf("\nfunc literal%s%d() interface{} {\nf :=", Mark, i)
		w.piece(d)
		w.printf("\nreturn f\n}")
	}
	if p.holds {
		w.printf("\nvar _ = rewind%s()", Mark)
	}
	for _, d := range w.own {
		if !slices.Contains(w.inits, d) {
			w.piece(d)
		}
	}
	for _, d := range w.inits {
		if d.keyword == token.VAR {
			w.printf("\nfunc init() {")
			w.piece(d)
			w.printf("\n}")
		} else {
			w.piece(d)
		}
	}
	w.printf("\nfunc init() {%s}", w.calls(p.afterInits))
	if w.job.Test && len(w.statements) > 0 { // a test binary has a main of its own
		w.printf("\nfunc init() { main() }")
	}
	if w.cell.Main() == nil && (w.cell.Model.Line == 0 || len(w.body) > 0) { // else the model says that it has nothing to run
		w.main(p)
	}
}

func (w *writer) calls(functions []string) (text string) {
	for _, name := range functions {
		text += w.keep() + "." + name + "();"
	}
	return text
}

// syncGoNB returns the statement without which GoNB may lose the last display of a program that uses its package.
func (w *writer) syncGoNB() string {
	const gonbui = "github.com/janpfeifer/gonb/gonbui"
	if !w.usesPackage(gonbui) {
		return ""
	}
	return "defer " + w.alias(gonbui) + ".Sync();"
}

func (w *writer) main(p *plumbing) {
	w.printf("\nfunc main() {")
	if w.usesPackage("flag") {
		w.printf("%s.Parse();", w.alias("flag"))
	}
	w.printf("%s", w.syncGoNB())
	if len(w.statements) > 0 { // in a function, so that what they defer comes before the values are saved
		w.printf("func() {")
		for _, s := range w.statements {
			w.piece(s.decl)
			for _, after := range s.after {
				w.printf("; %s", after(w))
			}
		}
		w.printf("\n}/*line notebook:1*/();%s", w.calls(p.afterStatements)) // no line of a cell makes this call
	}
	for _, s := range w.body {
		w.piece(s.decl)
	}
	w.printf("\n}")
}

// plumbingFile writes the variables, and the calls that come before any of the notebook's code.
func (w *writer) plumbingFile(p *plumbing) {
	w.variables()
	if p.used() {
		w.printf("\ntype notebook%s struct{}\nfunc (notebook%[1]s) Things() []interface{} { return []interface{}{", Mark)
		for i, thing := range p.things {
			w.printf("\n//line %s:%d\n%s,", neededFile, i+1, w.thing(p, thing))
		}
		w.printf("\n}}\nvar _ = %s.Load(notebook%s{})\nfunc init() {%s}", w.keep(), Mark, w.calls(p.beforeInits))
	}
	if p.holds {
		w.printf("\nvar rewind%s = %s.Hold()", Mark, w.keep())
	}
	for _, name := range slices.Sorted(maps.Keys(w.moving)) {
		last := w.lookup(name).variable
		w.printf("\nvar %s *%s = ", w.pointer(name), w.written(cmp.Or(last.typ, "struct{}")))
		if start := w.addressIfLast(w.moving[name]); start != "nil" && p.used() {
			w.printf("%s.Loaded(%s)", w.keep(), start)
		} else {
			w.printf("%s", start)
		}
	}
}

func (w *writer) thing(p *plumbing, thing keep.Record) string {
	switch d := w.function(thing.Name); {
	case thing.Kind == keep.Variable:
		for v := range w.vars {
			if v.id == thing.Name {
				return "&" + w.variable(v)
			}
		}
	case thing.Kind == keep.Type:
		return "(*" + w.written(thing.Name) + ")(nil)"
	case thing.Kind == keep.Global:
		return "&" + w.written(thing.Name)
	case d != nil && d.pins != nil:
		return fmt.Sprint("literal", Mark, slices.Index(p.literals, d), "()")
	case d != nil:
		return w.symbol(d.names[0], symbol{decl: d})
	}
	return w.written(thing.Name)
}
