package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/ticklab/ticklab/internal/proc"
	"github.com/ticklab/ticklab/internal/text"
)

// CacheVariable names the environment variable that moves the cache.
const CacheVariable = "TICKLAB_CACHE"

const (
	ownFolder = "ticklab-files"
	ownMark   = ".made-by-ticklab" // put only into an empty folder, so it proves that all beside it is ours
	releases  = "releases"         // one folder for each version of ticklab
	scratch   = "scratch"
)

// Cache is the folder of everything that set-up makes. Any number of processes may share it.
//
// The folder that the user names may hold the user's own files. So the cache is a marked folder inside it,
// and nothing outside that one is written or removed.
type Cache struct {
	Home     string // the folder that the user named, or the default
	root     string
	progress *log.Logger
}

func cacheHome() (string, error) {
	if home := os.Getenv(CacheVariable); home != "" {
		return filepath.Abs(home)
	}
	parent, err := os.UserCacheDir()
	return filepath.Join(parent, "ticklab"), err
}

// OpenCache returns the user's cache. Progress may be nil.
func OpenCache(progress io.Writer) (*Cache, error) {
	home, err := cacheHome()
	if err != nil {
		return nil, msgBadCache.Err(err)
	}
	if progress == nil {
		progress = io.Discard
	}
	for n, root := 2, filepath.Join(home, ownFolder); ; n++ {
		ours, err := claim(root)
		if err != nil {
			return nil, msgBadCache.Err(err)
		}
		if ours {
			return &Cache{home, root, log.New(progress, "", 0)}, nil
		}
		root = filepath.Join(home, fmt.Sprint(ownFolder, "-", n))
	}
}

// claim marks a folder that is new or empty, and reports whether it has the mark.
func claim(dir string) (bool, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return false, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) > 0 {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ownMark }), err
	}
	return true, os.WriteFile(filepath.Join(dir, ownMark), nil, 0o644)
}

// Path returns a path in the cache.
func (c *Cache) Path(names ...string) string { return filepath.Join(c.root, filepath.Join(names...)) }

// Ensure has fill make the entry at dir, in an empty folder, unless it is there and whole.
func (c *Cache) Ensure(ctx context.Context, dir, label string, fill func(dir string) error) error {
	return c.ensureThat(ctx, func() bool { return c.Has(dir) }, dir, label, fill)
}

func (c *Cache) ensureThat(ctx context.Context, works func() bool, dir, label string, fill func(dir string) error) error {
	if works() {
		return nil
	}
	return c.locked(ctx, dir, label, func() error {
		if works() {
			return nil
		}
		if err := emptyFolder(dir); err != nil {
			return err
		}
		if err := fill(dir); err != nil {
			return errors.Join(err, os.RemoveAll(dir)) // the disk may be full
		}
		return writeManifest(dir)
	})
}

func emptyFolder(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.MkdirAll(dir, 0o755)
}

// locked does work on path, alone among all processes, and reports on it if it takes a noticeable time.
func (c *Cache) locked(ctx context.Context, path, label string, work func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	defer lock.Close()
	done := c.report(msgStepWait.Text(label), label != "")
	_, err := lock.TryLockContext(ctx, 20*time.Millisecond)
	done(false)
	if err == nil {
		done = c.report(label, label != "")
		err = work()
		done(err == nil)
	}
	if err != nil && ctx.Err() == nil && label != "" {
		return msgStepFailed.Err(label, err)
	}
	return err
}

// Scratch makes a private folder in the cache. It is safe from the system's cleaning of temporary files, and
// from ours until remove is called or this process ends.
func (c *Cache) Scratch() (dir string, remove func(), err error) {
	if err := os.MkdirAll(c.Path(scratch), 0o755); err != nil {
		return "", nil, msgBadCache.Err(err)
	}
	if dir, err = os.MkdirTemp(c.Path(scratch), ""); err != nil {
		return "", nil, msgBadCache.Err(err)
	}
	inUse := folderLock(dir)
	_, _ = inUse.TryLock() // where a folder cannot be locked, its age protects it
	return dir, func() {
		_ = os.RemoveAll(dir)
		_ = inUse.Close()
	}, nil
}

func folderLock(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }

// Run runs an installer in dir. Its temporary files stay in the cache, and its last words go into the error.
func (c *Cache) Run(ctx context.Context, dir string, env []string, name string, args ...string) error {
	temporary, remove, err := c.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	cmd := proc.Command(ctx, name, args...)
	cmd.Dir, cmd.Env = dir, append(append(Environ(), "TMPDIR="+temporary), env...)
	if err := proc.Tie(cmd); err != nil {
		return err
	}
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	if name == "nice" {
		name = args[0] // the program that nice ran
	}
	return fmt.Errorf("%s: %w\n%s", filepath.Base(name), err, lastLines(string(output)))
}

func lastLines(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(0, len(lines)-12):], "\n")
}

var (
	msgStepWait   = text.Message{EN: "Waiting for another ticklab: %s", TR: "Başka bir ticklab bekleniyor: %s"}
	msgStepFailed = text.Message{EN: "%s failed: %w", TR: "%s: başarısız oldu: %w"}

	msgBadCache = text.Message{
		EN: "the cache cannot be used: %w; for another folder: export TICKLAB_CACHE=DIR",
		TR: "önbellek kullanılamıyor: %w; başka bir klasör için: export TICKLAB_CACHE=DIZIN",
	}
)
