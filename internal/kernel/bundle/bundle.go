// Package bundle makes one program of many, since linking takes about as long for all of them as for one.
//
// The programs become parts of one package main. Each part's top-level names get a suffix, and its initialisers become
// functions. The executable is kept under the name of each part, and starts only the part whose name it was run by.
//
// A part must behave exactly as the program does by itself. So a program that could see the difference is refused.
package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/build"
)

// Bundle is some programs that one job could build. The zero value is empty.
type Bundle struct {
	// Names are those that the parts are run by.
	Names []string

	files   []build.File
	imports []string
}

// blind are the packages that neither show a program the names of its functions or its executable, nor change
// another program by being linked with it. A name that ends in a slash stands for all that are below it.
var blind = []string{
	"bufio", "bytes", "cmp", "container/", "context", "encoding/csv", "encoding/json", "errors", "fmt", "io", "iter", "maps",
	"math", "math/", "reflect", "regexp", "slices", "sort", "strconv", "strings", "sync", "sync/", "text/tabwriter", "time",
	"unicode", "unicode/", "github.com/go-echarts/go-echarts/v2/", build.Module + "/",
}

func isBlind(path string) bool {
	return slices.ContainsFunc(blind, func(name string) bool {
		return path == name || strings.HasSuffix(name, "/") && strings.HasPrefix(path, name)
	})
}

// Add takes a program whose imports the job has loaded, or reports that it must be built by itself.
func (b *Bundle) Add(job *build.Job, name string, files []build.File, imports []string) bool {
	if slices.ContainsFunc(imports, func(path string) bool { return !isBlind(path) }) {
		return false
	}
	p := &part{job: job, suffix: suffix(len(b.Names))}
	if !p.read(files) || !p.rewrite() {
		return false
	}
	b.Names, b.files, b.imports = append(b.Names, name), append(b.files, p.files...), append(b.imports, imports...)
	return true
}

// suffix starts as the kernel's own do, which it takes out of messages.
func suffix(number int) string { return fmt.Sprint(mark, "b", number) }

const mark = "ǂǂ"

// Program returns the source of the whole, and what that imports.
func (b *Bundle) Program() (files []build.File, imports []string) {
	var table strings.Builder
	for i, name := range b.Names {
		fmt.Fprintf(&table, "%q: {init%[2]s, main%[2]s},\n", name, suffix(i))
	}
	return append(slices.Clone(b.files), build.File{Name: "bundle.go", Text: fmt.Sprintf(chooser, table.String())}), append(b.imports, "os", "path")
}

const chooser = `package main

import ("os"; "path")

var chosen = map[string]struct{ init, main func() }{
%s}[path.Base(os.Args[0])]

func init() { chosen.init() }
func main() { chosen.main() }
`
