package bundle

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"sort"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/memory"
)

// part is one program on its way into a bundle. Text is only inserted, so each line keeps its number.
type part struct {
	job    *build.Job
	suffix string

	files  []build.File
	fset   token.FileSet
	syntax []*ast.File
	decls  []ast.Decl
	pkg    *types.Package
	info   types.Info

	inserts []insert
	// What the part's own file holds: the variables that had initialisers, and the calls that start the program.
	imports, variables, calls string
}

type insert struct {
	at   token.Pos
	text string
}

func (p *part) insert(at token.Pos, text string) { p.inserts = append(p.inserts, insert{at, text}) }

// read type-checks the files, in the order in which Go would initialise them.
func (p *part) read(files []build.File) bool {
	p.files = slices.SortedFunc(slices.Values(files), func(a, b build.File) int { return cmp.Compare(a.Name, b.Name) })
	p.info = types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	var err error
	p.syntax, p.pkg, err = p.check(&p.info, p.files...)
	for _, file := range p.syntax {
		p.decls = append(p.decls, file.Decls...)
	}
	return err == nil && p.pkg.Scope().Lookup("main") != nil
}

func (p *part) check(info *types.Info, files ...build.File) (syntax []*ast.File, pkg *types.Package, err error) {
	for _, file := range files {
		parsed, err := parser.ParseFile(&p.fset, file.Name, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return nil, nil, err
		}
		syntax = append(syntax, parsed)
	}
	config := types.Config{Importer: p.job, GoVersion: version.Lang(p.job.GoVersion)}
	pkg, err = config.Check("main", &p.fset, syntax, info)
	return syntax, pkg, err
}

// rewrite replaces the files with the part's, and reports whether it could.
func (p *part) rewrite() bool {
	if !p.putOffInitialisers() {
		return false
	}
	p.putOffInits()
	own := build.File{Name: "start.go", Text: "package main\n" + p.imports + p.variables}
	if _, _, err := p.check(nil, own); err != nil { // another package hides the type of a variable
		return false
	}
	own.Text += fmt.Sprintf("func init%s() {\n%s}\n", p.suffix, p.calls)

	p.inserts = append(p.suffixes(), p.inserts...) // where a name ends a line, its suffix comes first
	slices.SortStableFunc(p.inserts, func(a, b insert) int { return cmp.Compare(a.at, b.at) })
	for i, file := range p.syntax {
		p.files[i].Text = p.edited(file, p.files[i].Text)
	}
	p.files = append(p.files, own)
	for i := range p.files {
		p.files[i].Name = strings.TrimPrefix(p.suffix, memory.Mark) + "_" + p.files[i].Name
	}
	return true
}

// suffixes returns one for each mention of a top-level name.
func (p *part) suffixes() (inserts []insert) {
	for _, names := range []map[*ast.Ident]types.Object{p.info.Defs, p.info.Uses} {
		for name, object := range names {
			if p.isTopLevel(object) && name.Name != "init" {
				inserts = append(inserts, insert{name.End(), p.suffix})
			}
		}
	}
	return inserts
}

func (p *part) isTopLevel(object types.Object) bool {
	return object != nil && object.Parent() == p.pkg.Scope()
}

func (p *part) declAt(at token.Pos) ast.Decl {
	return p.decls[sort.Search(len(p.decls), func(i int) bool { return at < p.decls[i].End() })]
}

func (p *part) edited(file *ast.File, source string) string {
	var text strings.Builder
	done := 0
	for _, in := range p.inserts {
		if file.FileStart <= in.at && in.at <= file.FileEnd {
			at := int(in.at - file.FileStart)
			text.WriteString(source[done:at] + in.text)
			done = at
		}
	}
	return text.String() + source[done:]
}
