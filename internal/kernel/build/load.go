package build

import (
	"bytes"
	"cmp"
	"encoding/json"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Load compiles the packages that a program imports. It downloads only what is missing, so that other cells never
// wait for the network. Each call must name all the imports that are still wanted.
func (j *Job) Load(paths []string) error {
	j.cgo = j.cgo || slices.Contains(paths, "C") || slices.Contains(paths, "plugin")
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "C" || path == "unsafe" })
	if err := j.choosePlan(); err != nil {
		return err
	}
	foreign := slices.DeleteFunc(slices.Clone(paths), j.familiar)
	if len(foreign) == 0 {
		return j.list(paths)
	}
	if j.Familiar {
		return Refusal(foreign[0] + " is from another module")
	}
	for _, path := range foreign {
		if err := j.attach(path); err != nil {
			return err
		}
	}
	if err := j.choosePlan(); err != nil {
		return err
	}
	if len(j.plan.missing(foreign)) > 0 {
		if err := j.fetch(foreign); err != nil {
			return err
		}
	}
	return j.list(paths)
}

// familiar reports whether an import needs neither a download nor cgo.
func (j *Job) familiar(path string) bool {
	return within(path, Module) || slices.Contains(declared, path) || slices.Contains(j.plan.Standard, path)
}

// fetch makes sure that the sources are there, and turns on cgo if they have C code. The standard library can do
// without its own.
func (j *Job) fetch(paths []string) error {
	find := slices.Concat([]string{"list", "-deps", "-mod=mod", "-f", "{{if and .CgoFiles (not .Standard)}}cgo{{end}}"}, paths)
	out, err := j.run([]string{"GOPROXY=off", "CGO_ENABLED=1"}, j.Go, find...)
	if err != nil && !j.Offline && !j.Sealed && strings.Contains(err.Error(), "GOPROXY=off") {
		if j.Downloading != nil {
			j.Downloading()
		}
		out, err = j.run([]string{"CGO_ENABLED=1"}, j.Go, find...)
	}
	if err != nil {
		return err
	}
	j.cgo = j.cgo || len(out) > 0
	return j.choosePlan()
}

func (p *plan) missing(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return p.Packages[path].Archive != "" })
}

// listed is what go list says of a package.
type listed struct {
	ImportPath, Name, Dir, Export string
	Imports, EmbedFiles           []string
	Error                         *struct{ Err string }
	Module                        *struct {
		Main    bool
		Dir     string
		Replace *struct{ Version string }
	}
}

// list adds to the plan the packages that it lacks.
func (j *Job) list(paths []string) error {
	p := j.plan
	missing := p.missing(slices.Concat(paths, p.Runtime))
	if len(missing) == 0 {
		return nil
	}
	if len(p.Packages) == 0 && !j.Race && !j.cgo && !j.Direct { // in one go, rather than a few for each cell
		missing = slices.Concat(missing, declared, support)
	}
	began := time.Now()
	command := []string{"list", "-e", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,Imports,EmbedFiles,Error,Module"}
	out, err := j.run([]string{"GOPROXY=off"}, j.Go, slices.Concat(command, j.packageFlags(), missing)...)
	if err != nil {
		return err
	}
	faults := map[string]string{} // of a package, or of one that it imports
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var pkg listed
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		for _, path := range pkg.Imports {
			faults[pkg.ImportPath] = cmp.Or(faults[pkg.ImportPath], faults[path])
		}
		if pkg.Error != nil {
			faults[pkg.ImportPath] = cmp.Or(faults[pkg.ImportPath], pkg.Error.Err)
		}
		if pkg.Export != "" && p.Packages[pkg.ImportPath].Archive == "" {
			p.add(pkg, began)
		}
	}
	j.savePlan()
	if failed := p.missing(slices.Concat(paths, p.Runtime)); len(failed) > 0 {
		return Refusal(cmp.Or(faults[failed[0]], failed[0]))
	}
	return nil
}

func (p *plan) add(pkg listed, began time.Time) {
	p.Packages[pkg.ImportPath] = compiled{Name: pkg.Name, Archive: pkg.Export, Imports: pkg.Imports}
	m := pkg.Module
	if m == nil || !m.Main && (m.Replace == nil || m.Replace.Version != "") {
		return
	}
	p.private = p.private || m.Main
	folders := map[string][]string{pkg.Dir: nil, m.Dir: nil}
	for _, name := range pkg.EmbedFiles {
		dir := filepath.Dir(filepath.Join(pkg.Dir, name))
		folders[dir] = append(folders[dir], filepath.Ext(name))
	}
	if m.Main && pkg.Dir != m.Dir {
		delete(folders, m.Dir) // GoNB writes there for each cell
	}
	for dir, embedded := range folders {
		s := source{Dir: dir, Embedded: embedded}
		if slices.ContainsFunc(p.Sources, func(known source) bool { return known.Dir == dir && slices.Equal(known.Embedded, embedded) }) {
			continue
		}
		const clockTick = 20 * time.Millisecond
		paths := s.files()
		sum := digest(paths)
		_, changed := stamp(paths)
		if changed.Before(began.Add(-clockTick)) || changed.After(time.Now()) { // else the build may have missed an edit
			s.Digest = sum
		}
		p.Sources = append(p.Sources, s)
	}
}

// Import returns the types of a package that has been loaded.
func (j *Job) Import(path string) (*types.Package, error) {
	p := j.plan
	if p.importer == nil {
		p.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
			return os.Open(p.Packages[path].Archive)
		})
	}
	return p.importer.Import(path)
}

// Reached returns the loaded packages that a program with these imports links, in order of path.
func (j *Job) Reached(imports []string) []string {
	reached := map[string]bool{}
	for pending := slices.Concat(imports, j.plan.Runtime); len(pending) > 0; pending = pending[1:] {
		if pkg, known := j.plan.Packages[pending[0]]; known && !reached[pending[0]] {
			reached[pending[0]] = true
			pending = append(pending, pkg.Imports...)
		}
	}
	return slices.Sorted(maps.Keys(reached))
}
