package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// putOffInitialisers makes a function of each var line that computes its values, and calls those in Go's order. It
// reports false if a line would not do the same in a function.
func (p *part) putOffInitialisers() bool {
	var previous *ast.GenDecl
	for _, initialiser := range p.info.InitOrder {
		line := p.declAt(initialiser.Rhs.Pos()).(*ast.GenDecl)
		if line.Lparen.IsValid() {
			return false
		}
		values := line.Specs[0].(*ast.ValueSpec).Values
		has := p.survey(values...)
		switch {
		case !has.call && !has.read && !has.table:
			// The linker stores these values, so the other parts do not pay for them.
		case len(values) > 1 && (has.ownName || has.call && has.read):
			return false // each value has a turn of its own, as in `a, b = 1, a`
		case p.hasOwnOrder(initialiser.Rhs):
			return false
		case initialiser.Rhs == values[0]:
			p.wrap(line)
		case line != previous: // another line has its turn between this one's values
			return false
		}
		previous = line
	}
	return true
}

// wrap turns `var x = 1` into `func f() { var x = 1; xǂǂb0 = x }`.
func (p *part) wrap(line *ast.GenDecl) {
	var copies strings.Builder
	for _, name := range line.Specs[0].(*ast.ValueSpec).Names {
		if name.Name != "_" {
			fmt.Fprintf(&copies, "; %s%s = %[1]s", name.Name, p.suffix)
			written := types.TypeString(p.info.Defs[name].Type(), p.qualifier)
			p.variables += fmt.Sprintf("var %s%s %s\n", name.Name, p.suffix, written)
			delete(p.info.Defs, name) // it is local now
		}
	}
	function := fmt.Sprint("var", p.suffix, "_", line.Pos())
	p.calls += function + "()\n"
	p.insert(line.Pos(), "func "+function+"() { ")
	p.insert(line.End(), copies.String()+" }")
}

// qualifier imports a package for the part's own file.
func (p *part) qualifier(pkg *types.Package) string {
	name := fmt.Sprint("p", len(p.imports))
	p.imports += fmt.Sprintf("import %s %q\n", name, pkg.Path())
	return name
}

// putOffInits names the init functions, and calls them after the initialisers.
func (p *part) putOffInits() {
	for _, decl := range p.decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "init" {
			ending := fmt.Sprint(p.suffix, "_", f.Pos())
			p.insert(f.Name.End(), ending)
			p.calls += "init" + ending + "()\n"
		}
	}
}
