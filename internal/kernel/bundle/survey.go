package bundle

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// contents is what the values of a var line have in them.
type contents struct {
	call    bool
	read    bool // of a variable or other memory, or any operation that can panic
	table   bool // a map's literal, which is filled at run time
	ownName bool // of a variable or function of the program
}

func (p *part) survey(values ...ast.Expr) (has contents) {
	for _, value := range values {
		for node := range ast.Preorder(value) {
			if name, ok := node.(*ast.Ident); ok && p.isTopLevel(p.info.Uses[name]) && p.info.Types[name].Value == nil {
				has.ownName = true
			}
		}
		ast.Inspect(value, func(node ast.Node) bool { return p.note(&has, node) })
	}
	return has
}

// note notes one node, and reports whether those below it are evaluated with it.
func (p *part) note(has *contents, node ast.Node) bool {
	expr, _ := node.(ast.Expr)
	if known := p.info.Types[expr]; known.Value != nil || known.IsType() {
		return false
	}
	switch expr := expr.(type) {
	case nil, *ast.FuncLit:
		return false
	case *ast.ParenExpr, *ast.KeyValueExpr: // their parts tell
	case *ast.Ident:
		variable, _ := p.info.Uses[expr].(*types.Var)
		has.read = has.read || variable != nil && !variable.IsField() // inlining puts its argument in place of a parameter
	case *ast.SelectorExpr:
		has.read = has.read || p.info.Selections[expr] != nil // else it is a name of another package
	case *ast.CompositeLit:
		t := p.info.TypeOf(expr).Underlying()
		if pointer, ok := t.(*types.Pointer); ok { // an element that leaves out its &T
			t = pointer.Elem().Underlying()
		}
		_, isMap := t.(*types.Map)
		has.table = has.table || isMap
	case *ast.CallExpr:
		has.call = has.call || !p.isConversion(expr)
		has.read = has.read || p.isConversion(expr)
	case *ast.UnaryExpr:
		has.call = has.call || expr.Op == token.ARROW
		has.read = has.read || expr.Op != token.AND
	default:
		has.read = true
	}
	return true
}

// hasOwnOrder reports whether a value could differ in a function. At the top level the compiler fills a literal element
// by element, and in a function it makes the calls first, so `[]int{n, changeN()}` has two results. The same goes for
// a literal that a function returns, since the call may be inlined.
func (p *part) hasOwnOrder(value ast.Expr) bool {
	mixes := func(value ast.Expr) bool {
		has := p.survey(value)
		return has.call && has.read && p.isLiteral(value)
	}
	reached := []ast.Node{value}
	for i := 0; i < len(reached); i++ {
		for node := range ast.Preorder(reached[i]) {
			if statement, ok := node.(*ast.ReturnStmt); ok && slices.ContainsFunc(statement.Results, mixes) {
				return true
			}
			if f := p.functionNamed(node); f != nil && !slices.Contains(reached, f) {
				reached = append(reached, f)
			}
		}
	}
	return mixes(value)
}

// functionNamed returns a declaration if the node is the name of one of the program's functions, and else nil.
func (p *part) functionNamed(node ast.Node) ast.Node {
	name, _ := node.(*ast.Ident)
	if f, ok := p.info.Uses[name].(*types.Func); ok && p.isTopLevel(f) {
		return p.declAt(f.Pos())
	}
	return nil
}

// isLiteral reports whether a value is a composite literal, its address or a conversion of it.
func (p *part) isLiteral(value ast.Expr) bool {
	switch value := ast.Unparen(value).(type) {
	case *ast.CompositeLit:
		return true
	case *ast.UnaryExpr:
		return p.isLiteral(value.X)
	case *ast.CallExpr:
		return p.isConversion(value) && p.isLiteral(value.Args[0])
	}
	return false
}

func (p *part) isConversion(call *ast.CallExpr) bool { return p.info.Types[call.Fun].IsType() }
