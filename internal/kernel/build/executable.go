package build

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/ticklab/ticklab/internal/kernel/shelf"
)

// File is a source file of a program. Go initialises a package's files in order of name.
type File struct{ Name, Text string }

// Executable builds a program whose imports have been loaded, and returns its path.
func (j *Job) Executable(files []File, imports []string) (string, error) {
	private := filepath.Join(j.Module, programFolder, "cell")
	if j.needsGo() {
		return private, j.buildWithGo(files, private)
	}
	name, archives := j.identify(files, imports)
	shared := filepath.Join(j.Programs, name)
	if isWhole(shared) {
		return shared, nil
	}
	done := j.awaitTurn(shared)
	if isWhole(shared) {
		done()
		return shared, nil
	}
	built, err := j.buildShared(files, archives, shared, private)
	go func() { // while the program runs
		if built == shared {
			noteChecksum(shared, shared)
		}
		done()
		shelf.Trim(j.Programs, maxCacheBytes, justUsed)
	}()
	return built, err
}

// needsGo reports whether the go command must build the program, which is then not kept.
func (j *Job) needsGo() bool { return j.Test || j.cgo || len(j.Flags) > 0 }

// buildShared builds a program into the cache, or at private if that is read-only, and returns where it is.
func (j *Job) buildShared(files []File, archives, shared, private string) (string, error) {
	// Another kernel may still be building the same program, so each links under a name of its own.
	draft := shared + "-" + rand.Text()
	if errors.Join(os.MkdirAll(j.Programs, 0o700), os.WriteFile(draft, nil, 0o700)) != nil {
		return private, j.buildByPlan(files, archives, private)
	}
	defer os.Remove(draft)
	if err := j.buildByPlan(files, archives, draft); err != nil {
		return "", err
	}
	if err := os.Rename(draft, shared); err != nil {
		return "", err
	}
	return shared, nil
}

// writeProgram replaces the last program's source.
func (j *Job) writeProgram(files []File) (dir string, err error) {
	dir = filepath.Join(j.Module, programFolder)
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != "go.mod" {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	for _, file := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, file.Name), []byte(file.Text), 0o600))
	}
	return dir, err
}

func (j *Job) buildByPlan(files []File, archives, executable string) error {
	dir, err := j.writeProgram(files)
	object, compiling, linking := filepath.Join(dir, "cell.a"), filepath.Join(dir, "compile.cfg"), filepath.Join(dir, "link.cfg")
	err = errors.Join(err, os.WriteFile(compiling, []byte(archives), 0o600), os.WriteFile(linking, []byte(archives+j.plan.BuildInfo), 0o600))
	if err != nil {
		return err
	}
	var sources []string
	for _, file := range files {
		sources = append(sources, filepath.Join(dir, file.Name))
	}
	slices.Sort(sources)
	if err := j.replay(j.plan.Compile, map[string]string{"-o": object, "-importcfg": compiling, "-trimpath": dir + "=>"}, sources...); err != nil {
		return err
	}
	return j.replay(j.plan.Link, map[string]string{"-o": executable, "-importcfg": linking}, object)
}

func (j *Job) buildWithGo(files []File, executable string) error {
	if _, err := j.writeProgram(files); err != nil {
		return err
	}
	verb := []string{"build"}
	if j.Test {
		verb = []string{"test", "-c", "-vet=off"}
	}
	_, err := j.run([]string{"GOPROXY=off"}, j.Go, slices.Concat(verb, []string{"-o", executable, stripped}, j.packageFlags(), j.Flags, []string{programModule})...)
	return err
}
