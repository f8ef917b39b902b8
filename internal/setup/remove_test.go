package setup

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ticklab/ticklab/internal/kernel/build"
)

// usersFiles have the names that ticklab's own have or had.
var usersFiles = map[string]string{
	"plans/week1.md": "mine", "plans/0123456789abcdef01234567.json": `{"Digest": "mine"}`, "plans.lock": "mine",
	"releases/v1/notes.txt": "mine", "releases/0123456789abcdef/library/go.mod": "module " + build.Module,
	"scratch-notes/a.txt": "mine", "scratch-123/a.txt": "mine", "scratch/a.txt": "mine",
	"gopls-v0.23.0-go1.25/gopls": "mine", "gopls-cache/a": "mine", "jupyter-state/a": "mine", "echarts-6.1.0.zip": "mine",
	"ticklab-files/answers.ipynb": "mine", "ticklab-files/releases/old/a": "mine",
}

var firstReleasesFiles = map[string]string{
	"gonb-v0.11.4/gonb": "program", "gonb-v0.11.4/.complete": "", "gonb-v0.11.4.lock": "",
	"releases/4aa8be81bd13f6e5/library/go.mod":    "module " + build.Module,
	"releases/4aa8be81bd13f6e5/library/.complete": "", "releases/4aa8be81bd13f6e5/library.lock": "",
	"releases/4aa8be81bd13f6e5/shim/.complete": "", "releases/4aa8be81bd13f6e5/shim.lock": "",
	"plans/551a79bec7c484d751fb8796.json": `{"Imports": ["` + build.Module + `/lessonkit"], "Digest": "1"}`,
}

func writeAll(t *testing.T, dir string, files map[string]string) {
	for name, content := range files {
		must(t, writeBelow(dir, name, []byte(content)))
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return slices.Sorted(slices.Values(names))
}

func TestOnlyWhatTicklabMadeIsRemoved(t *testing.T) {
	for _, longUnused := range []bool{false, true} {
		home := filepath.Join(t.TempDir(), "my [things]")
		t.Setenv(CacheVariable, home)
		writeAll(t, home, usersFiles)
		writeAll(t, home, firstReleasesFiles)
		cache, err := OpenCache(nil)
		must(t, err)
		writeAll(t, cache.Path(), map[string]string{"releases/old/a": "", "releases/this/a": "", "scratch/left/a": "", "pictures/a": ""})
		running, remove, err := cache.Scratch()
		must(t, err)
		if longUnused {
			must(t, filepath.WalkDir(home, func(path string, _ fs.DirEntry, _ error) error {
				return os.Chtimes(path, time.Time{}, time.Now().Add(-2*unusedAfter))
			}))
		}
		cache.keep("releases/this")
		for path, want := range map[string]bool{
			cache.Path("releases/this"): true, running: true,
			cache.Path("releases/old"): !longUnused, cache.Path("scratch/left"): !longUnused, filepath.Join(home, "gonb-v0.11.4"): !longUnused,
		} {
			if _, err := os.Stat(path); (err == nil) != want {
				t.Errorf("long unused: %t; %s: %v", longUnused, path, err)
			}
		}
		remove()
		_, err = RemoveCache()
		if got, want := filesIn(t, home), slices.Sorted(maps.Keys(usersFiles)); err != nil || !slices.Equal(got, want) {
			t.Errorf("left %q, %v; want %q", got, err, want)
		}
	}
}

func TestAnotherKernelOfOurNameIsNeitherReplacedNorRemoved(t *testing.T) {
	dir := t.TempDir()
	writeAll(t, dir, map[string]string{"program": "", "kernels/ticklab/kernel.json": `{"argv": ["python", "-m", "ipykernel"]}`})
	tools := Tools{Cache: emptyCache(t), ECharts: filepath.Join(dir, "program")}
	err := tools.InstallKernels(dir, tools.ECharts)
	if removed, _ := RemoveKernels(dir); err == nil || len(removed) > 0 || len(filesIn(t, dir)) != 2 {
		t.Errorf("install gave %v, and uninstall removed %v", err, removed)
	}

	must(t, os.Remove(filepath.Join(dir, "kernels/ticklab/kernel.json")))
	must(t, tools.InstallKernels(dir, tools.ECharts))
	writeAll(t, dir, map[string]string{"kernels/ticklab/logo-64x64.png": "mine"})
	_, err = RemoveKernels(dir)
	if got := filesIn(t, dir); err != nil || !slices.Equal(got, []string{"kernels/ticklab/logo-64x64.png", "program"}) {
		t.Errorf("left %q, %v", got, err)
	}
}
