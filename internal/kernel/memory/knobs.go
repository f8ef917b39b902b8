package memory

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/build"
)

const knobPackage = build.Module + "/internal/kit/knob"

// maxKnobBytes keeps the literals well within what an environment variable can hold.
const maxKnobBytes = 32 << 10

var knobLists = map[types.BasicKind]string{
	types.String: "Text", types.Bool: "Bool", types.Int: "Int", types.Int64: "Int64", types.Float64: "Float64",
}

// bindKnobs takes out of the program the literals that can reach it at run time with no change of meaning.
func (p *Program) bindKnobs(result checked) {
	file, source := result.files[1], p.Files[1].Text
	offset := func(pos token.Pos) int { return int(pos - file.FileStart) }
	var candidates []ast.Expr
	for node := range ast.Preorder(file) {
		candidates = append(candidates, result.knobsIn(node)...)
	}
	slices.SortFunc(candidates, func(a, b ast.Expr) int { return int(a.Pos() - b.Pos()) })

	var out strings.Builder
	done, count := offset(file.Name.End()), 0
	for _, e := range candidates {
		tv := result.info.Types[e]
		basic, _ := types.Unalias(tv.Type).(*types.Basic)
		if basic == nil || knobLists[basic.Kind()] == "" || !isLiteral(e, result.info) {
			continue
		}
		value := strconv.Quote(constantText(tv.Value, basic)) + "\n"
		if len(p.Knobs)+len(value) > maxKnobBytes || strings.Contains(source[offset(e.Pos()):offset(e.End())], "\n") {
			continue
		}
		fmt.Fprintf(&out, "%s knob%s.%s[%d]", source[done:offset(e.Pos())], Mark, knobLists[basic.Kind()], count)
		p.Knobs += value
		done, count = offset(e.End()), count+1
	}
	if count > 0 {
		p.Files[1].Text = "package main;" + strings.TrimSpace(importLine("knob"+Mark, knobPackage)) + out.String() + source[done:]
		p.Imports = append(p.Imports, knobPackage)
	}
}

// knobsIn returns what a node gives to the kit, or to a top-level variable.
func (c checked) knobsIn(node ast.Node) (values []ast.Expr) {
	switch node := node.(type) {
	case *ast.CallExpr:
		function := ast.Unparen(node.Fun)
		if selector, ok := function.(*ast.SelectorExpr); ok {
			// errors.New of a constant would be made by the linker, and look like another package's own error.
			if f, ok := c.info.Uses[selector.Sel].(*types.Func); ok && (inKit(f) || f.FullName() == "errors.New") {
				return node.Args
			}
		}
	case *ast.CompositeLit:
		named, _ := types.Unalias(c.info.TypeOf(node)).(*types.Named)
		if named == nil || !inKit(named.Obj()) {
			return nil
		}
		for _, e := range node.Elts {
			if field, ok := e.(*ast.KeyValueExpr); ok {
				e = field.Value
			}
			values = append(values, e)
		}
	case *ast.AssignStmt:
		if name, ok := node.Lhs[0].(*ast.Ident); ok && node.Tok == token.ASSIGN && c.isTopLevelVariable(name) {
			return node.Rhs
		}
	case *ast.ValueSpec: // not a string, which the linker's -X flag could set
		if c.isTopLevelVariable(node.Names[0]) && c.info.TypeOf(node.Names[0]) != types.Typ[types.String] {
			return node.Values
		}
	}
	return values
}

func (c checked) isTopLevelVariable(name *ast.Ident) bool {
	v, ok := c.info.ObjectOf(name).(*types.Var)
	return ok && v.Parent() == c.pkg.Scope()
}

func inKit(object types.Object) bool {
	return object.Pkg() != nil && strings.HasPrefix(object.Pkg().Path(), build.Module+"/") && !build.Hidden(object.Pkg().Path())
}

func isLiteral(e ast.Expr, info *types.Info) bool {
	switch e := e.(type) {
	case *ast.UnaryExpr:
		return e.Op == token.SUB && isLiteral(e.X, info)
	case *ast.Ident:
		_, isConstant := info.Uses[e].(*types.Const)
		return isConstant && info.Uses[e].Parent() == types.Universe
	}
	_, ok := e.(*ast.BasicLit)
	return ok
}
