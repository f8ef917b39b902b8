package setup

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/ticklab/ticklab/internal/kernel/build"
)

const unusedAfter = 30 * 24 * time.Hour

// glob matches a pattern below dir, whose own name may hold any character.
func glob(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

func usedLately(path string) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < unusedAfter
}

// keep marks a release as in use, and removes what has long been unused. A kernel that needs a removed
// release sets it up again.
func (c *Cache) keep(release string) {
	_ = os.Chtimes(c.Path(release), time.Now(), time.Now())
	for _, folder := range []string{releases, scratch, "plans"} {
		for _, path := range slices.DeleteFunc(glob(c.root, folder+"/*"), usedLately) {
			lock := folderLock(path)
			if free, err := lock.TryLock(); free || err != nil {
				_ = os.RemoveAll(path)
			}
			_ = lock.Close()
		}
	}
	if !slices.ContainsFunc(glob(c.Home, releases+"/*"), usedLately) {
		_, _ = removeFirstLayout(c.Home)
	}
}

// RemoveCache removes all that ticklab can prove it made in the cache's folder, and returns the paths.
func RemoveCache() (removed []string, err error) {
	home, err := cacheHome()
	if err != nil {
		return nil, err
	}
	for _, mark := range glob(home, ownFolder+"*/"+ownMark) {
		root := filepath.Dir(mark)
		for _, path := range glob(root, "*") {
			if path == mark { // last, so that an interrupted removal can go on
				continue
			}
			if err := os.RemoveAll(path); err != nil {
				return removed, err
			}
		}
		if err := os.RemoveAll(root); err != nil {
			return removed, err
		}
		removed = append(removed, root)
	}
	older, err := removeFirstLayout(home)
	return append(removed, older...), err
}

// removeFirstLayout removes what the first release made. That wrote straight into the user's folder, so each
// piece needs its own proof: an entry has an empty .complete inside and an empty lock file beside it, and a plan
// lists our library.
func removeFirstLayout(home string) (removed []string, err error) {
	isEmptyFile := func(path string) bool {
		info, err := os.Lstat(path)
		return err == nil && info.Mode().IsRegular() && info.Size() == 0
	}
	isEntry := func(dir string) bool {
		return isEmptyFile(filepath.Join(dir, ".complete")) && isEmptyFile(dir+".lock")
	}
	var candidates []string
	for _, pattern := range []string{"gonb-v0.11.4", "goimports-v0.50.0-go1.*", "gopls-v0.23.0-go1.*", "echarts-6.1.0", "jupyterlab-4.6.4"} {
		candidates = append(candidates, glob(home, pattern)...)
	}
	for _, library := range glob(home, releases+"/*/library") {
		if isEntry(library) && IsClone(library) {
			candidates = append(candidates, glob(filepath.Dir(library), "*")...)
		}
	}
	ours := slices.DeleteFunc(candidates, func(dir string) bool { return !isEntry(dir) })
	for _, file := range glob(home, "plans/"+strings.Repeat("[0-9a-f]", 24)+".json") {
		if isPlan(file) {
			ours = append(ours, file)
		}
	}
	for _, path := range ours {
		if err := os.RemoveAll(path); err != nil {
			return removed, err
		}
		_ = os.Remove(path + ".lock")
		removed = append(removed, path)
		for dir := filepath.Dir(path); dir != home && syscall.Rmdir(dir) == nil; { // only if empty
			dir = filepath.Dir(dir)
		}
	}
	return removed, nil
}

func isPlan(file string) bool {
	var plan struct {
		Imports []string
		Digest  string
	}
	data, _ := os.ReadFile(file)
	return json.Unmarshal(data, &plan) == nil && plan.Digest != "" && slices.Contains(plan.Imports, path.Join(build.Module, "lessonkit"))
}
