package shelf

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// fetch returns whether the shelf had to draw, and fails the test if it gives another drawing.
func fetch(t *testing.T, s *Shelf, name string) (drew bool) {
	want := bytes.Repeat([]byte(name), 1000/len(name))
	got, err := s.Get(Key(name), func() ([]byte, error) {
		drew = true
		return want, nil
	})
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s: got %.20q, %v", name, got, err)
	}
	return drew
}

func TestADrawingIsMadeOnceUnlessItsFileIsDamaged(t *testing.T) {
	dir := t.TempDir()
	if !fetch(t, New(dir, DefaultSize), "a") || fetch(t, New(dir, DefaultSize), "a") {
		t.Error("a second process drew again")
	}
	for _, size := range []int64{500, 0} {
		if err := os.Truncate(filepath.Join(dir, Key("a")), size); err != nil {
			t.Fatal(err)
		}
		if !fetch(t, New(dir, DefaultSize), "a") {
			t.Error("half a file was taken")
		}
	}
	fetch(t, New(filepath.Join(dir, Key("a"), "not a folder"), DefaultSize), "b")
}

func TestWhatWasUsedLongestAgoMakesRoom(t *testing.T) {
	s := New(t.TempDir(), 16_000)
	for i := range 100 {
		name := fmt.Sprint(i)
		fetch(t, s, name)
		_ = os.Chtimes(filepath.Join(s.dir, Key(name)), time.Time{}, time.Unix(int64(i), 0))
		if fetch(t, s, "favourite") && i > 0 {
			t.Fatal("the drawing in use was removed")
		}
	}
	if files, _ := os.ReadDir(s.dir); len(files) > 16 || len(files) < 10 {
		t.Errorf("%d files of 1,000 bytes are left", len(files))
	}
}

func TestProcessesShareAShelfThatOverflows(t *testing.T) {
	dir := t.TempDir()
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			s := New(dir, 8_000)
			for i := range 100 {
				fetch(t, s, fmt.Sprint(i%12))
			}
		})
	}
	all.Wait()
}

func TestTrimCountsAFileWithManyNamesOnce(t *testing.T) {
	dir := t.TempDir()
	first := filepath.Join(dir, "a")
	if err := errors.Join(os.WriteFile(first, make([]byte, 100), 0o600), os.Link(first, filepath.Join(dir, "b"))); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		size   int64
		spared time.Duration
		want   int
	}{{100, 0, 2}, {1, time.Hour, 2}, {1, -time.Hour, 0}} {
		Trim(dir, c.size, c.spared)
		if left, _ := os.ReadDir(dir); len(left) != c.want {
			t.Errorf("%+v left %d names", c, len(left))
		}
	}
}
