package build

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// File is a source file of a program. Go initialises a package's files in order of name.
type File struct{ Name, Text string }

// maxCacheBytes bounds the executables that are kept: about 400, which is more than the course has. An export
// of more cells than fit would find none of them the next time.
const maxCacheBytes = 1 << 30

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
			noteChecksum(shared)
		}
		done()
		trim(j.Programs, maxCacheBytes)
	}()
	return built, err
}

// needsGo reports whether the go command must build the program, which is then not kept.
func (j *Job) needsGo() bool { return j.Test || j.cgo || len(j.Flags) > 0 }

// identify returns a program's name in the cache, and the lines that tell a tool where its packages are.
func (j *Job) identify(files []File, imports []string) (name, archives string) {
	var lines strings.Builder
	for _, path := range j.Reached(imports) {
		fmt.Fprintf(&lines, "packagefile %s=%s\n", path, j.plan.Packages[path].Archive)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s%q", j.plan.key, lines.String(), files))
	return fmt.Sprintf("%.16x", sum), lines.String()
}

// Missing returns a program's name, and whether the cache could hold it and does not.
func (j *Job) Missing(files []File, imports []string) (name string, missing bool) {
	name, _ = j.identify(files, imports)
	return name, !j.needsGo() && !touch(filepath.Join(j.Programs, name), time.Second)
}

// StandIn builds a program, and keeps it under the names of others, whose work it does when it is run by those.
func (j *Job) StandIn(files []File, imports, names []string) error {
	built, err := j.Executable(files, imports)
	if err != nil || filepath.Dir(built) != filepath.Clean(j.Programs) {
		return err
	}
	for _, name := range names {
		if path := filepath.Join(j.Programs, name); os.Link(built, path) == nil { // else another kernel was first
			noteChecksum(path)
		}
	}
	return nil
}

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

// awaitTurn waits a little for any kernel that is building the same program, as numbered worksheets do. The lock
// only saves work, so a failure to get it is of no interest.
func (j *Job) awaitTurn(program string) (done func()) {
	ctx, cancel := context.WithTimeout(j.ctx, 5*time.Second)
	defer cancel()
	_ = os.MkdirAll(j.Programs, 0o700)
	lock := flock.New(program + ".lock")
	_, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
	return func() {
		_ = os.Remove(lock.Path())
		_ = lock.Close()
	}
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

// trim removes the executables that were used longest ago. One that a kernel is about to run has just been touched.
func trim(dir string, most int64) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		most -= file.Size() / max(1, int64(file.Sys().(*syscall.Stat_t).Nlink)) // a file with many names counts once
		if most < 0 && time.Since(file.ModTime()) > 10*time.Second {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
