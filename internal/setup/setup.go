// Package setup gets JupyterLab, GoNB, gopls and ECharts into the user's cache, once.
package setup

import (
	"context"
	"go/version"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/proc"
	"github.com/ticklab/ticklab/internal/text"
)

// Pinned versions. GoNB's is in go.mod.
const (
	goplsPackage = "golang.org/x/tools/gopls@v0.23.0"
	gonbPackage  = "github.com/janpfeifer/gonb"
)

const echartsFile = "echarts.min.js"

// ECharts draws every chart.
var ECharts = NPMFiles{
	Label: "ECharts", Package: "echarts", Version: "6.1.0", Paths: []string{"dist/" + echartsFile},
	SHA256: "b66b25aeb4df84e33199dc21694014d336d222cbd9deb0e5a7c14bd6aa0d0fd0", Variable: "TICKLAB_ECHARTS",
}

// Options say what to set up from.
type Options struct {
	Source   fs.FS     // this program's own module
	Clone    string    // a clone whose library cells use, or empty for Source's
	Go       string    // the go command; if it is empty or gone, the one on PATH
	Progress io.Writer // may be nil
}

// Tools are the paths of everything that a kernel needs.
type Tools struct {
	build.Toolchain
	GoNB, ECharts     string
	Gopls, GoplsCache string // Gopls exists once Finish has run
	Clone             string
	Cache             *Cache

	release string // the cache entry that holds Source and what is built from it
}

// Locate says where the tools are or would be, and installs none of them.
func Locate(ctx context.Context, o Options) (t Tools, err error) {
	if t.Cache, err = OpenCache(o.Progress); err != nil {
		return t, err
	}
	hash, err := hashSource(o.Source)
	if err != nil {
		return t, err
	}
	leastGo, gonbVersion, err := pinnedVersions(o.Source)
	if err != nil {
		return t, err
	}
	if t.Go, t.GoVersion, err = t.Cache.findGo(ctx, o.Go, leastGo); err != nil {
		return t, err
	}
	t.release = filepath.Join(releases, hash)
	t.Library = t.Cache.Path(t.release, "library")
	if IsClone(o.Clone) {
		t.Clone, t.Library = o.Clone, o.Clone
	}
	t.Shim = t.Cache.Path(t.release, t.entryName("shim"), "shim")
	t.Plans, t.Programs = t.Cache.Path("plans"), t.Cache.Path("programs")
	t.GoNB = t.Cache.Path(t.entryName("gonb@"+gonbVersion), "gonb")
	t.Gopls = t.Cache.Path(t.entryName(goplsPackage), "gopls")
	t.GoplsCache = t.Cache.Path("gopls-cache")
	t.ECharts = filepath.Join(t.Cache.Fetched(ECharts), echartsFile)
	return t, nil
}

// Prepare installs what is missing of all that a cell needs. It needs the network only then.
func Prepare(ctx context.Context, o Options) (Tools, error) {
	t, err := Install(ctx, o)
	if err != nil {
		return t, err
	}
	return t, t.CompileLibrary(ctx)
}

// Install is the part of Prepare that JupyterLab must wait for: it gets the programs and ECharts.
func Install(ctx context.Context, o Options) (Tools, error) {
	t, err := Locate(ctx, o)
	if err != nil {
		return t, err
	}
	if err := CheckTempDir(); err != nil {
		return t, err
	}
	if err := t.unpackLibrary(ctx, o); err != nil {
		return t, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		_, err := t.Cache.Fetch(ctx, ECharts)
		return err
	})
	group.Go(func() error { // one after another, so that the standard library is compiled once
		if err := t.goBuild(ctx, t.GoNB, "GoNB", gonbPackage); err != nil {
			return err
		}
		return t.goBuild(ctx, t.Shim, "ticklab-shim", "./internal/kernel/shim")
	})
	return t, group.Wait()
}

// CompileLibrary is the rest of Prepare. A kernel that starts meanwhile waits for it.
func (t Tools) CompileLibrary(ctx context.Context) error {
	err := t.Cache.locked(ctx, t.Plans, msgStepWarm.Text(), func() error { return t.warm(ctx, build.Options{}) })
	if t.Clone != "" && ctx.Err() == nil {
		return nil // a clone may be halfway through an edit, which the cell will report
	}
	return err
}

func (t Tools) goBuild(ctx context.Context, program, label, pkg string) error {
	return t.Cache.Ensure(ctx, filepath.Dir(program), msgStepBuild.Text(label), func(string) error {
		embedded, args := t.Cache.Path(t.release, "library"), []string{"build", "-ldflags=-s -w", "-o", program, pkg}
		// With the user's cgo setting, GoNB reuses the net/http that was compiled for this program.
		if pkg == gonbPackage && t.RunGo(ctx, embedded, nil, args...) == nil {
			return nil
		}
		return t.RunGo(ctx, embedded, []string{"CGO_ENABLED=0"}, args...)
	})
}

func (t Tools) unpackLibrary(ctx context.Context, o Options) error {
	err := t.Cache.Ensure(ctx, t.Cache.Path(t.release, "library"), "", func(dir string) error { return unpack(o.Source, dir) })
	if err == nil {
		t.Cache.keep(t.release)
	}
	return err
}

// Finish does what the first cell need not wait for: it builds gopls, and compiles the library for %race.
func (t Tools) Finish(ctx context.Context) error {
	err := t.Cache.Ensure(ctx, filepath.Dir(t.Gopls), msgStepBuild.Text("gopls"), func(dir string) error {
		return t.RunGo(ctx, dir, []string{"CGO_ENABLED=0", "GOBIN=" + dir}, "install", "-ldflags=-s -w", goplsPackage)
	})
	if err != nil {
		return err
	}
	// Without a C compiler this fails, and so will a %race cell, with Go's own explanation.
	_ = t.warm(ctx, build.Options{Race: true})
	return nil
}

// entryName names the entry of a program. Each reads Go with the parser of the Go that built it, so a new
// version of the language needs a new build.
func (t Tools) entryName(pkg string) string {
	return strings.Replace(filepath.Base(pkg), "@", "-", 1) + "-" + version.Lang(t.GoVersion)
}

// RunGo runs the go command in dir, at low priority so that a cell comes first. The user's GOFLAGS are for the
// user's programs.
func (t Tools) RunGo(ctx context.Context, dir string, env []string, args ...string) error {
	return t.Cache.Run(ctx, dir, append([]string{"GOFLAGS=" + noVCS}, env...), "nice", append([]string{t.Go}, args...)...)
}

// warm compiles what cells import.
func (t Tools) warm(ctx context.Context, options build.Options) error {
	dir, err := TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// The module is as deep as GoNB's, since go.mod has a relative path.
	builder := build.Builder{Toolchain: t.Toolchain, Module: filepath.Join(dir, "module"), Env: append(Environ(), "TMPDIR="+dir)}
	err = builder.Warm(ctx, options)
	if err == nil || !strings.Contains(err.Error(), "GOPROXY=off") {
		return err
	}
	// Cells never download the library's requirements, and Go's module cache is new or has been cleaned.
	if err := t.RunGo(ctx, t.Library, nil, "mod", "download"); err != nil {
		return err
	}
	return builder.Warm(ctx, options)
}

// Keeper returns the command for proc.StartKept. The keeper removes folder, if one is named, at the end.
func (t Tools) Keeper(grace time.Duration, folder string, program ...string) *exec.Cmd {
	return proc.Command(context.Background(), t.Shim, append([]string{"keep", grace.String(), folder}, program...)...)
}

var (
	msgStepBuild = text.Message{EN: "Building %s", TR: "%s derleniyor"}
	msgStepWarm  = text.Message{EN: "Compiling the lesson library", TR: "Ders kitaplığı derleniyor"}
)
