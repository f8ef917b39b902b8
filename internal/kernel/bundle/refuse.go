package bundle

import (
	"go/ast"
	"go/types"
	"runtime"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/memory"
)

// blind are the packages, and single names of others, that neither show a program the names of its functions or its
// executable, nor change another program by being linked with it. One that ends in a slash stands for all below it.
var blind = []string{
	"bufio", "bytes", "cmp", "container/", "context", "encoding/csv", "encoding/json", "errors", "fmt", "io", "iter", "maps",
	"math", "math/", "reflect", "regexp", "slices", "sort", "strconv", "strings", "sync", "sync/", "text/tabwriter", "time",
	"unicode", "unicode/", "github.com/go-echarts/go-echarts/v2/", build.Module + "/",

	"os.Exit", "os.Getenv", "os.Stderr", "os.Stdout",
	"runtime.GOMAXPROCS", "runtime.Goexit", "runtime.Gosched", "runtime.NumCPU", "runtime.NumGoroutine", "runtime.Version",
}

func isBlind(path string) bool {
	return slices.ContainsFunc(blind, func(name string) bool {
		return path == name || strings.HasSuffix(name, "/") && strings.HasPrefix(path, name)
	})
}

// linksOnlyBlind reports whether each import is a blind package, or is linked by one.
func linksOnlyBlind(job *build.Job, imports []string) bool {
	linked := job.Reached(slices.DeleteFunc(slices.Clone(imports), func(path string) bool { return !isBlind(path) }))
	return !slices.ContainsFunc(imports, func(path string) bool { return !slices.Contains(linked, path) })
}

// fits reports whether all that the program names and declares may be in a bundle.
func (p *part) fits() bool {
	return p.namesOnlyBlind() && !p.declaresType() && !p.hasLargeData() && !p.hidesDependency()
}

// namesOnlyBlind allows the errors of any package, since a program that keeps an interface lists all that it links.
func (p *part) namesOnlyBlind() bool {
	anyError := types.Universe.Lookup("error").Type()
	for _, object := range p.info.Uses {
		pkg := object.Pkg()
		if pkg == nil || pkg == p.pkg || object.Parent() != pkg.Scope() {
			continue
		}
		_, isVariable := object.(*types.Var)
		isError := isVariable && types.AssignableTo(object.Type(), anyError)
		if !isError && !isBlind(pkg.Path()) && !isBlind(pkg.Path()+"."+object.Name()) {
			return false
		}
	}
	return true
}

// maxStatic bounds the bytes of a top-level variable or literal. Those of all parts count toward each part's limit of
// memory, and put off its collections of garbage.
const maxStatic = 64 << 10

func isLarge(t types.Type) bool { return types.SizesFor("gc", runtime.GOARCH).Sizeof(t) > maxStatic }

// declaresType reports whether a cell does. A program can print the name of a type, so that must not change.
func (p *part) declaresType() bool {
	for _, object := range p.info.Defs {
		if _, isType := object.(*types.TypeName); isType && !strings.HasSuffix(object.Name(), memory.Mark) {
			if _, isParameter := object.Type().(*types.TypeParam); !isParameter {
				return true
			}
		}
	}
	return false
}

func (p *part) hasLargeData() bool {
	for _, object := range p.info.Defs {
		if _, isVariable := object.(*types.Var); isVariable && p.isTopLevel(object) && isLarge(object.Type()) {
			return true
		}
	}
	for _, initialiser := range p.info.InitOrder {
		for node := range ast.Preorder(initialiser.Rhs) {
			if literal, ok := node.(*ast.CompositeLit); ok && isLarge(p.info.TypeOf(literal)) {
				return true
			}
		}
	}
	return false
}

// hidesDependency reports whether one initialiser could read another's variable through a kept function. Go sees no
// order between those two, so what the first reads depends on what the compiler has worked out beforehand.
func (p *part) hidesDependency() bool {
	if len(p.info.InitOrder) <= 2 { // the first loads the kept values
		return false
	}
	for _, decl := range p.decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil { // the only method lists what a kept value can hold
			for node := range ast.Preorder(f) {
				if p.functionNamed(node) != nil {
					return true
				}
			}
		}
	}
	return false
}
