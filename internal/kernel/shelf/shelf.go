// Package shelf keeps drawings on disk under the hash of all that they were made from, so that none is drawn twice.
//
// Any number of processes share a shelf without a lock. Each file starts with the checksum of its drawing, so one
// that is half written, or was damaged later, counts as missing. A shelf that cannot be written only saves no time.
package shelf

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

// DefaultSize holds the pictures of the course some dozens of times.
const DefaultSize = 64 << 20

// Shelf is a folder of drawings. It is safe for concurrent use.
type Shelf struct {
	dir  string
	size int64

	making sync.Map // a *sync.Mutex for each key that is being drawn

	mu   sync.Mutex
	room int64 // what this process may add before it measures the folder again
}

// New returns the shelf in dir, which holds about size bytes. What was used longest ago makes room.
func New(dir string, size int64) *Shelf { return &Shelf{dir: dir, size: size} }

// Key returns the name of a drawing that depends on these inputs and on nothing else.
func Key(inputs ...string) string {
	hash := sha256.New()
	for _, input := range inputs {
		fmt.Fprintf(hash, "%d:%s", len(input), input)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Get returns the drawing with that key, and calls draw only if the shelf lacks it.
func (s *Shelf) Get(key string, draw func() ([]byte, error)) ([]byte, error) {
	// Worksheets that run side by side ask for the same drawing at the same time.
	entry, _ := s.making.LoadOrStore(key, new(sync.Mutex))
	turn := entry.(*sync.Mutex)
	turn.Lock()
	defer turn.Unlock()
	defer s.making.CompareAndDelete(key, turn)

	path := filepath.Join(s.dir, key)
	if drawing, ok := read(path); ok {
		return drawing, nil
	}
	drawing, err := draw()
	if err == nil {
		s.put(path, drawing)
	}
	return drawing, err
}

func read(path string) (drawing []byte, whole bool) {
	data, err := os.ReadFile(path)
	if err != nil || len(data) < sha256.Size {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // only the order of removal depends on it
	sum := sha256.Sum256(data[sha256.Size:])
	return data[sha256.Size:], bytes.HasPrefix(data, sum[:])
}

func (s *Shelf) put(path string, drawing []byte) {
	sum := sha256.Sum256(drawing)
	if os.MkdirAll(s.dir, 0o700) != nil || os.WriteFile(path, append(sum[:], drawing...), 0o600) != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.room -= int64(len(sum) + len(drawing))
	if s.room < 0 {
		s.room = s.size / 8
		Trim(s.dir, s.size-s.room, 0)
	}
}

// Trim keeps the newest files of a folder that fit in size, and any that are younger than spared.
func Trim(dir string, size int64, spared time.Duration) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		size -= file.Size() / max(1, int64(file.Sys().(*syscall.Stat_t).Nlink)) // a file with many names counts once
		if size < 0 && time.Since(file.ModTime()) > spared {
			_ = os.Remove(filepath.Join(dir, file.Name())) // another process may have been first
		}
	}
}
