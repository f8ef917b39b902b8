package bundle

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// putOffInitialisers makes a function of each var line that has values, and calls those in Go's order.
func (p *part) putOffInitialisers() bool {
	for _, initialiser := range p.info.InitOrder {
		line := p.lineOf(initialiser.Rhs)
		if line.Lparen.IsValid() {
			return false
		}
		values := line.Specs[0].(*ast.ValueSpec).Values
		if initialiser.Rhs != values[0] {
			continue // it goes with the first
		}
		calls, reads, own := p.survey(values)
		// The top level has its own order within a line, as in `a, b = 1, a` or `[]int{n, changeN()}`.
		_, isCall := values[0].(*ast.CallExpr)
		if own && (len(values) > 1 || calls && !isCall) {
			return false
		}
		function := fmt.Sprint("var", p.suffix, "_", line.Pos())
		p.wrap(line, function)
		if calls || reads {
			p.late += function + "()\n"
		} else { // the linker would have stored these values
			p.early += function + "()\n"
		}
	}
	return true
}

func (p *part) lineOf(value ast.Expr) *ast.GenDecl {
	i := slices.IndexFunc(p.decls, func(d ast.Decl) bool { return d.Pos() < value.Pos() && value.Pos() < d.End() })
	return p.decls[i].(*ast.GenDecl)
}

// wrap turns `var x = 1` into `func f() { var x = 1; xǂǂb0 = x }`.
func (p *part) wrap(line *ast.GenDecl, function string) {
	var copies strings.Builder
	for _, name := range line.Specs[0].(*ast.ValueSpec).Names {
		if name.Name != "_" {
			fmt.Fprintf(&copies, "; %s%s = %[1]s", name.Name, p.suffix)
			written := types.TypeString(p.info.Defs[name].Type(), p.qualifier)
			p.variables += fmt.Sprintf("var %s%s %s\n", name.Name, p.suffix, written)
			delete(p.info.Defs, name) // it is local now
		}
	}
	p.insert(line.Pos(), "func "+function+"() { ")
	p.insert(line.End(), copies.String()+" }")
}

// qualifier imports a package for the part's own file.
func (p *part) qualifier(pkg *types.Package) string {
	name := fmt.Sprint("p", len(p.imports))
	p.imports += fmt.Sprintf("import %s %q\n", name, pkg.Path())
	return name
}

// survey says whether some values have calls, read memory, and name anything of the program's own.
func (p *part) survey(values []ast.Expr) (calls, reads, own bool) {
	for _, value := range values {
		for node := range ast.Preorder(value) {
			switch node := node.(type) {
			case *ast.CallExpr:
				calls = true
			case *ast.IndexExpr, *ast.SliceExpr:
				reads = true
			case *ast.Ident:
				variable, _ := p.info.Uses[node].(*types.Var)
				reads = reads || variable != nil && !variable.IsField()
				own = own || p.isTopLevel(p.info.Uses[node])
			}
		}
	}
	return calls, reads, own
}

// putOffInits names the init functions, and calls them after the initialisers.
func (p *part) putOffInits() {
	for _, decl := range p.decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "init" {
			ending := fmt.Sprint(p.suffix, "_", f.Pos())
			p.insert(f.Name.End(), ending)
			p.late += "init" + ending + "()\n"
		}
	}
}
