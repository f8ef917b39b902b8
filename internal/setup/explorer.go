package setup

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/ticklab/ticklab/internal/kit/widget"
)

// Explorer returns the script with the WebAssembly module of lessonkit.Explore. It builds it once for each
// state of the library.
func (t Tools) Explorer(ctx context.Context) ([]byte, error) {
	dir := t.Cache.Path(t.release, "explorer")
	if t.Clone != "" { // it may have changed since this program was built
		hash, err := hashSource(os.DirFS(t.Clone))
		if err != nil {
			return nil, err
		}
		dir += "-" + hash
	}
	script := filepath.Join(dir, widget.ExplorerFile)
	err := t.Cache.Ensure(ctx, dir, msgStepBuild.Text(widget.ExplorerFile), func(dir string) error {
		module := filepath.Join(dir, "explorer.wasm")
		defer os.Remove(module)
		err := t.RunGo(ctx, t.Library, []string{"GOOS=js", "GOARCH=wasm"},
			"build", "-trimpath", "-tags=ticklab", "-ldflags=-s -w", "-o", module, "./internal/kit/explorer")
		if err != nil {
			return err
		}
		return packExplorer(script, filepath.Join(t.Go, "..", "..", "lib", "wasm", "wasm_exec.js"), module)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(script)
}

// ExplorerAlone returns what Tools.Explorer does, and sets up nothing that only a kernel needs.
func ExplorerAlone(ctx context.Context, o Options) ([]byte, error) {
	t, err := Locate(ctx, o)
	if err != nil {
		return nil, err
	}
	if err := t.unpackLibrary(ctx, o); err != nil {
		return nil, err
	}
	return t.Explorer(ctx)
}

// packExplorer joins Go's loader and the module in one script, since a page on file:// can fetch nothing.
func packExplorer(script, loaderPath, modulePath string) error {
	loader, err := os.ReadFile(loaderPath)
	if err != nil {
		return err
	}
	module, err := os.ReadFile(modulePath)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err = zip.Write(module)
	if err := errors.Join(err, zip.Close()); err != nil {
		return err
	}
	return os.WriteFile(script, fmt.Appendf(loader, "\nglobalThis.ticklabModule = %q;\n", base64.StdEncoding.EncodeToString(packed.Bytes())), 0o644)
}

// InstallExplorer puts the explorer's script where Jupyter serves it, beside the kernelspec in dataDir.
func (t Tools) InstallExplorer(ctx context.Context, dataDir string) error {
	script, err := t.Explorer(ctx)
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(KernelspecDirs(dataDir)[0], widget.ExplorerFile), script, 0o644)
}
