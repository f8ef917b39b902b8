package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

// maxCacheBytes bounds the executables that are kept: about 400, which is more than the course has. An export
// of more cells than fit would find none of them the next time.
const maxCacheBytes = 1 << 30

// justUsed spares an executable that a kernel is about to run, which has just been touched.
const justUsed = 10 * time.Second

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
	if j.needsGo() || touch(filepath.Join(j.Programs, name), time.Second) {
		return name, false
	}
	return name, os.MkdirAll(j.Programs, 0o700) == nil && unix.Access(j.Programs, unix.W_OK) == nil
}

// StandIn builds a program, and keeps it under the names of others, whose work it does when it is run by those.
func (j *Job) StandIn(files []File, imports, names []string) error {
	built, err := j.Executable(files, imports)
	if err != nil || filepath.Dir(built) != filepath.Clean(j.Programs) {
		return err
	}
	var linked []string
	for _, name := range names {
		if path := filepath.Join(j.Programs, name); os.Link(built, path) == nil { // else another kernel was first
			linked = append(linked, path)
		}
	}
	noteChecksum(built, linked...)
	return nil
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

// touch reports whether a file exists, and renews its time if that is older than age.
func touch(path string, age time.Duration) bool {
	info, err := os.Stat(path)
	if err == nil && time.Since(info.ModTime()) > age {
		_ = os.Chtimes(path, time.Now(), time.Now())
	}
	return err == nil
}
