package setup

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/ticklab/ticklab/internal/kit/widget"
	"github.com/ticklab/ticklab/internal/text"
)

// KernelName returns the name of a language's kernelspec.
func KernelName(lang text.Lang) string {
	if lang == text.English {
		return "ticklab"
	}
	return "ticklab-" + string(lang)
}

// KernelspecDirs returns the folders that InstallKernels makes in a Jupyter data folder. The first holds the
// program and the browser's scripts, which Jupyter serves from there.
func KernelspecDirs(dataDir string) []string {
	return []string{filepath.Join(dataDir, "kernels", KernelName(text.English)), filepath.Join(dataDir, "kernels", KernelName(text.Turkish))}
}

// InstallKernels writes both kernelspecs, with their own copy of the ticklab program at binary.
func (t Tools) InstallKernels(dataDir, binary string) error {
	dirs := KernelspecDirs(dataDir)
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, "kernel.json")); err == nil && !isOurKernel(dir) {
			return msgForeignKernel.Err(dir)
		}
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	library, err := os.ReadFile(t.ECharts)
	if err != nil {
		return err
	}
	stable := filepath.Join(dirs[0], "ticklab")
	if err := errors.Join(
		os.MkdirAll(dirs[0], 0o755), os.MkdirAll(dirs[1], 0o755),
		renameio.WriteFile(stable, program, 0o755),
		renameio.WriteFile(filepath.Join(dirs[0], echartsFile), library, 0o644),
		renameio.WriteFile(filepath.Join(dirs[0], "ticklab.js"), widget.Bundle(), 0o644),
	); err != nil {
		return err
	}
	env := map[string]string{}
	if os.Getenv(CacheVariable) != "" {
		env[CacheVariable] = t.Cache.Home
	}
	for i, lang := range []text.Lang{text.English, text.Turkish} {
		spec, _ := json.MarshalIndent(map[string]any{
			"argv":         []string{stable, "kernel", "--lang", string(lang), "--go", t.Go, "--clone", t.Clone, "{connection_file}"},
			"display_name": msgKernelTitle.In(lang),
			"language":     "go",
			"env":          env,
		}, "", "  ")
		if err := renameio.WriteFile(filepath.Join(dirs[i], "kernel.json"), spec, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// isOurKernel reports whether the kernelspec in dir starts a ticklab program as InstallKernels has it do.
// One that was damaged past reading counts as ours if the program's scripts are beside it.
func isOurKernel(dir string) bool {
	var spec struct{ Argv []string }
	data, _ := os.ReadFile(filepath.Join(dir, "kernel.json"))
	if json.Unmarshal(data, &spec) != nil {
		_, err := os.Stat(filepath.Join(dir, "..", KernelName(text.English), "ticklab.js"))
		return err == nil
	}
	return len(spec.Argv) > 2 && filepath.Base(spec.Argv[0]) == "ticklab" && spec.Argv[1] == "kernel"
}

// RemoveKernels removes the files that InstallKernels wrote, and returns the folders that they were in.
func RemoveKernels(dataDir string) (removed []string, err error) {
	for _, dir := range slices.Backward(KernelspecDirs(dataDir)) {
		if _, err := os.Stat(dir); err != nil || !isOurKernel(dir) {
			continue
		}
		for _, name := range []string{"ticklab", echartsFile, widget.ExplorerFile, "ticklab.js", "kernel.json"} {
			if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return removed, err
			}
		}
		_ = os.Remove(dir) // it stays if the user has added a file
		removed = append(removed, dir)
	}
	return removed, nil
}

// CachedKernels returns a Jupyter data folder in the cache that has the kernelspecs.
func (t Tools) CachedKernels(ctx context.Context, binary string) (string, error) {
	inSpecs := fmt.Appendln(nil, t.Go, t.GoVersion, t.Clone, t.Cache.root)
	dir := t.Cache.Path(t.release, fmt.Sprintf("jupyter-%.4x", sha256.Sum256(inSpecs)))
	return dir, t.Cache.Ensure(ctx, dir, "", func(dir string) error { return t.InstallKernels(dir, binary) })
}

// JupyterLab offers kernels in the order of their titles, and preselects the first.
var msgKernelTitle = text.Message{EN: "Go (ticklab)", TR: "Go (ticklab) Türkçe"}

var msgForeignKernel = text.Message{
	EN: "%s holds a kernel that ticklab did not install; move it away first",
	TR: "%s içinde ticklab'in kurmadığı bir kernel var; önce onu başka bir yere taşıyın",
}
