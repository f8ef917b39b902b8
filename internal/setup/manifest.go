package setup

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/ticklab/ticklab/internal/kernel/build"
)

// manifestName is the file that lists an entry's files. It is written last, so an entry without it is the
// remains of an interrupted run.
const manifestName = ".manifest.json"

// stamp tells whether a file is as it was made.
type stamp struct {
	Size, Modified int64
	Program        bool
	CRC            uint32
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Program: info.Mode()&0o100 != 0}
}

func writeManifest(dir string) error {
	stamps := map[string]stamp{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "__pycache__" { // Python rewrites these as it likes
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		s := stampOf(info)
		s.CRC, err = build.Checksum(filepath.Join(dir, name))
		stamps[name] = s
		return err
	})
	if err != nil {
		return err
	}
	data, _ := json.Marshal(stamps)
	return renameio.WriteFile(filepath.Join(dir, manifestName), data, 0o644)
}

// Has reports whether the entry at dir is whole: finished, and with every file as it was made. It reads only the files
// whose time has changed, as it does when a cache is copied.
func (c *Cache) Has(dir string) bool {
	var stamps map[string]stamp
	data, _ := os.ReadFile(filepath.Join(dir, manifestName))
	if json.Unmarshal(data, &stamps) != nil {
		return false
	}
	for name, made := range stamps {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err != nil {
			return false
		}
		now := stampOf(info)
		if now.Size != made.Size || made.Program && !now.Program {
			return false
		}
		if now.Modified == made.Modified {
			continue
		}
		if sum, err := build.Checksum(path); err != nil || sum != made.CRC {
			return false
		}
	}
	return true
}
