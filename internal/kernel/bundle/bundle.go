// Package bundle makes one program of many, since linking takes about as long for all of them as for one.
//
// The programs become parts of one package main. Each part's top-level names get a suffix, and its initialisers become
// functions. The executable is kept under the name of each part, and starts only the part whose name it was run by.
//
// A part must behave as the program does by itself. So a program that could see the difference is refused, and so is
// one that the other parts could notice.
package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/memory"
)

// Bundle is some programs that one job could build. The zero value is empty.
type Bundle struct {
	// Names are those that the parts are run by.
	Names []string

	files   []build.File
	imports []string
}

// Add takes a program whose imports the job has loaded, or reports that it must be built by itself.
func (b *Bundle) Add(job *build.Job, name string, files []build.File, imports []string) bool {
	p := &part{job: job, suffix: suffix(len(b.Names))}
	if !linksOnlyBlind(job, imports) || !p.read(files) || !p.fits() || !p.rewrite() {
		return false
	}
	b.Names = append(b.Names, name)
	b.files = append(b.files, p.files...)
	b.imports = append(b.imports, imports...)
	return true
}

func suffix(number int) string { return fmt.Sprint(memory.Mark, "b", number) }

// Program returns the source of the whole, and what that imports.
func (b *Bundle) Program() (files []build.File, imports []string) {
	var table strings.Builder
	for i, name := range b.Names {
		fmt.Fprintf(&table, "%q: {init%[2]s, main%[2]s},\n", name, suffix(i))
	}
	own := build.File{Name: "bundle.go", Text: fmt.Sprintf(chooser, table.String())}
	return append(slices.Clip(b.files), own), append(slices.Clip(b.imports), "os", "path")
}

const chooser = `package main

import ("os"; "path")

var chosen = map[string]struct{ init, main func() }{
%s}[path.Base(os.Args[0])]

func init() { chosen.init() }
func main() { chosen.main() }
`
