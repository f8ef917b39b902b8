package setup

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Rebuilt returns a ticklab program built by the Go that compiles cells, or "" if this program will do.
// The kernel reads cells with the go/parser and go/types that it was built with, and an older Go's know neither
// a newer language nor its compiled packages.
func (t Tools) Rebuilt(ctx context.Context, source fs.FS) (string, error) {
	if version.Compare(version.Lang(t.GoVersion), version.Lang(releaseOf(runtime.Version()))) <= 0 {
		return "", nil
	}
	// The program carries the course too, which the release's hash leaves out.
	lessons, _ := fs.Glob(source, "notebooks/*/*.ipynb")
	files, course := map[string][]byte{}, sha256.New()
	for _, name := range append(lessons, "main.go") {
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return "", err
		}
		files[name] = data
		fmt.Fprintln(course, name, sha256.Sum256(data))
	}
	program := t.Cache.Path(t.release, t.entryName(fmt.Sprintf("ticklab@%.4x", course.Sum(nil))), "ticklab")
	return program, t.Cache.Ensure(ctx, filepath.Dir(program), msgStepBuild.Text("ticklab ("+t.GoVersion+")"), func(dir string) error {
		module := filepath.Join(dir, "source")
		defer os.RemoveAll(module)
		if err := unpack(source, module); err != nil {
			return err
		}
		for name, data := range files {
			if err := writeBelow(module, name, data); err != nil {
				return err
			}
		}
		return t.RunGo(ctx, module, []string{"CGO_ENABLED=0"}, "build", "-ldflags=-s -w", "-o", program, ".")
	})
}
