package memory

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// statement is a piece that runs in main: a statement, or one line of a var statement.
type statement struct {
	*decl
	outer   ast.Stmt
	targets []*ast.Ident // the names that it declares for later cells

	after []func(w *writer) string // statements to add after it
}

func (c *composer) cutStatements(list []ast.Stmt, kept bool) (all []*statement) {
	for _, node := range list {
		pieces := []*statement{{decl: c.piece(node, token.ILLEGAL, nil), outer: node}}
		if assign, ok := node.(*ast.AssignStmt); ok && kept && assign.Tok == token.DEFINE {
			for _, left := range assign.Lhs {
				if name, ok := left.(*ast.Ident); ok {
					pieces[0].targets = append(pieces[0].targets, name)
				}
			}
		}
		if group, ok := node.(*ast.DeclStmt); ok && kept && group.Decl.(*ast.GenDecl).Tok == token.VAR {
			delete(c.nodes, pieces[0].decl)
			pieces = nil
			for _, spec := range group.Decl.(*ast.GenDecl).Specs {
				pieces = append(pieces, &statement{decl: c.piece(spec, token.VAR, nil), outer: node, targets: spec.(*ast.ValueSpec).Names})
			}
		}
		all = append(all, pieces...)
	}
	for _, s := range all {
		c.direct[s.decl] = true
		for _, name := range s.targets {
			c.declared[name.Name], c.targets[name.Pos()] = true, true
		}
	}
	return all
}

// step follows one kept statement. The variables that it declares become top-level ones, which it assigns.
func (c *composer) step(s *statement) {
	assigned := c.assigned(s)
	fresh := map[*ast.Ident]*variable{}
	simple := s.keyword != token.VAR
	for _, name := range s.targets {
		i, isRef := slices.BinarySearchFunc(s.refs, c.cell.Offset(name.Pos()), func(r ref, at int) int { return r.from - at })
		if !isRef || !s.refs[i].declares {
			continue
		}
		v := c.newVariable(name)
		if old := assigned[v.name]; old != nil && old.typ == v.typ {
			s.refs[i].declares = false
			continue
		}
		fresh[name], simple = v, simple && v.typ != ""
	}
	c.bind(s.decl)
	c.reach.refs(s.decl)
	c.changes.refs(s.decl)
	for i, name := range s.targets {
		at := c.cell.Offset(name.Pos())
		if v := fresh[name]; v != nil {
			c.bound[at] = symbol{variable: v}
		}
		if v := c.bound[at].variable; v != nil && !simple {
			c.assignLater(s, name, v, fmt.Sprint("v", Mark, at, "_", i))
		}
	}
	if assign, ok := s.outer.(*ast.AssignStmt); ok && simple && len(s.targets) > 0 {
		c.edit(s.decl, assign.TokPos, assign.TokPos+1, func(*writer) string { return "" })
	}
	for _, name := range s.targets {
		if v := fresh[name]; v != nil {
			c.define(s, v)
		}
	}
	if c.jumps && len(fresh) > 0 {
		c.notePassing(s, fresh)
	}
	c.jumps = c.jumps || jumps(s.outer)
}

// jumps reports whether a statement can make main pass over those that follow.
func jumps(s ast.Stmt) (found bool) {
	ast.Inspect(s, func(node ast.Node) bool {
		_, returns := node.(*ast.ReturnStmt)
		branch, _ := node.(*ast.BranchStmt)
		found = found || returns || branch != nil && branch.Tok == token.GOTO
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return found
}

// notePassing has the program say that a statement ran. If it did not, its variables have no values.
func (c *composer) notePassing(s *statement, declared map[*ast.Ident]*variable) {
	number := strconv.Itoa(slices.Index(c.statements, s))
	for _, v := range declared {
		c.awaits[v.id] = number
	}
	s.after = append(s.after, func(w *writer) string { return fmt.Sprintf("%s.Pass(%q)", w.keep(), number) })
}

// assigned returns the variables that a short declaration would only assign in one main, as a, err := f() does the
// err that is there. What an earlier run of this cell declared counts as new.
func (c *composer) assigned(s *statement) map[string]*variable {
	old, anyNew := map[string]*variable{}, false
	for _, name := range s.targets {
		v := c.lookup(name.Name).variable
		switch {
		case v == nil || v.cell != c.cell && v.cell.ID == c.cell.ID:
			anyNew = anyNew || name.Name != "_"
		case v.typ != "" && v.lost == nil && !v.afresh:
			old[v.name] = v
		}
	}
	if !anyNew || s.keyword == token.VAR {
		return nil
	}
	return old
}

// assignLater has a statement declare a temporary in place of a variable. A variable whose type cannot be written
// stays local to main.
func (c *composer) assignLater(s *statement, name *ast.Ident, v *variable, temporary string) {
	if v.local() {
		s.after = append(s.after, func(w *writer) string { return "_ = " + w.variable(v) })
		return
	}
	at := c.cell.Offset(name.Pos())
	s.refs = slices.DeleteFunc(s.refs, func(r ref) bool { return r.from == at })
	c.edit(s.decl, name.Pos(), name.End(), func(*writer) string { return temporary })
	s.after = append(s.after, func(w *writer) string { return w.variable(v) + " = " + temporary })
}

// define makes a variable the one that its name means from here on.
//
// Functions that have been reached by now may run both before and after that. For them the name is moving: they find
// the variable through a pointer, which starts at the one in c.moving.
func (c *composer) define(s *statement, v *variable) {
	if _, moves := c.moving[v.name]; !moves && c.reach.byFunc[v.name] {
		c.moving[v.name] = c.lookup(v.name).variable
	}
	if _, moves := c.moving[v.name]; moves {
		s.after = append(s.after, func(w *writer) string { return w.pointer(v.name) + " = " + w.addressIfLast(v) })
	}
	c.next.undeclare(v.name, "")
	c.next.vars[v.name] = v
	c.reach.variable(v)
}
