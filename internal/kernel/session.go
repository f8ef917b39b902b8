// Package kernel is the Jupyter kernel. A Session keeps a notebook's memory, builds each cell's program, and has an
// unmodified GoNB run it; Serve puts a Session behind Jupyter's sockets.
package kernel

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/cell"
	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/kernel/memory"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// Options say where and for whom cells run.
type Options struct {
	Lang    text.Lang
	Variant int    // the worksheet number, or 0
	Dir     string // the cells' working folder; empty for our own

	// Confine is a command that each cell's program is given to, for a stranger's cells. Those are then refused
	// whatever would run or read something outside it: commands, tests, C code, downloads and local modules.
	Confine []string

	connectionFile string
}

// Emit receives a cell's iopub messages, one at a time.
type Emit = func(msgType string, content json.RawMessage)

// CellError says why a cell failed.
type CellError struct {
	Name  string   // the kind of error
	Lines []string // the first is a summary
}

func (e *CellError) Error() string { return strings.Join(e.Lines, "\n") }

func (e *CellError) outcome() jupyter.Outcome {
	return jupyter.Outcome{Name: e.Name, Value: e.Lines[0], Traceback: e.Lines}
}

// Session runs the cells of one notebook, one at a time. All that it remembers outlives GoNB.
type Session struct {
	tools   setup.Tools
	options Options
	gonb    atomic.Pointer[gonb]
	count   int

	notebook *memory.Notebook
	values   values
	builder  *build.Builder
	settings []string // from %env, as NAME=value
	folder   string   // that cells run in, as in Options.Dir
}

// Start starts GoNB.
func Start(ctx context.Context, tools setup.Tools, options Options) (*Session, error) {
	s := &Session{
		tools: tools, options: options, folder: options.Dir,
		notebook: memory.New(), values: values{}, builder: &build.Builder{Toolchain: tools.Toolchain},
	}
	s.settings = []string{"PATH=" + filepath.Dir(tools.Go) + ":" + os.Getenv("PATH")}
	if options.Variant != 0 {
		s.settings = append(s.settings, text.VariantVariable+"="+strconv.Itoa(options.Variant))
	}
	s.builder.Sealed = options.Confine != nil
	if !s.builder.Sealed {
		dir, err := filepath.Abs(options.Dir)
		if err != nil {
			return nil, err
		}
		s.builder.Beside = []string{dir}
	}
	if err := s.startGoNB(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// startGoNB starts a GoNB, in place of the one that there was.
func (s *Session) startGoNB(ctx context.Context) error {
	g, err := startGoNB(ctx, s.tools, s.options)
	if err != nil {
		return err
	}
	if old := s.gonb.Swap(g); old != nil {
		old.close()
	}
	s.builder.Module, s.builder.RunTool = g.dir.module(), g.runTool
	err = errors.Join(g.dir.writeLauncher(), s.applySettings(), s.builder.ResetModule(), g.tell(ctx, "%noautoget"))
	if err != nil {
		g.close()
	}
	return err
}

// setenv sets a variable for the tools, the programs and the shell lines of later cells.
func (s *Session) setenv(name, value string) error {
	s.settings = slices.DeleteFunc(s.settings, func(setting string) bool { return strings.HasPrefix(setting, name+"=") })
	s.settings = append(s.settings, name+"="+value)
	return s.applySettings()
}

func (s *Session) applySettings() error {
	dir := s.gonb.Load().dir
	s.builder.Env = slices.Concat(setup.Environ(), []string{"TMPDIR=" + string(dir)}, s.settings)
	script := "unset GOWORK; export" + shellWords(s.settings...) + "\n" // GOWORK is off only for our own module
	if s.folder != s.options.Dir {                                      // else GoNB is there, even if the folder has been renamed
		script += "cd" + shellWords(s.folder) + ` || exit; export GONB_DIR="$PWD"` + "\n"
	}
	return os.WriteFile(dir.path("settings"), []byte(script), 0o600)
}

// SetVariant changes the worksheet number of later cells.
func (s *Session) SetVariant(n int) error { return s.setenv(text.VariantVariable, strconv.Itoa(n)) }

// Close ends GoNB and all that cells have started, and removes their temporary files.
func (s *Session) Close() {
	s.setNotebook(memory.New())
	s.gonb.Load().close()
}

func (s *Session) setNotebook(n *memory.Notebook) {
	s.notebook = n
	s.values.retain(s.gonb.Load().dir.path("values"), n.Files())
}

// Execute runs a cell, and returns a *CellError if it fails. The end of ctx interrupts it.
// Charts come without their still pictures.
func (s *Session) Execute(ctx context.Context, code string, emit Emit) error {
	s.count++
	if failure := s.execute(ctx, request{code: code, number: s.count, emit: emit}); failure != nil {
		return failure
	}
	return nil
}

// request is a cell to run.
type request struct {
	code, cellID string
	number       int
	emit         Emit
	// converse takes GoNB's prompts and widget messages. It is nil where no user could answer.
	converse func(jupyter.Message)
}

func (s *Session) execute(ctx context.Context, r request) *CellError {
	err := s.revive()
	if err == nil {
		g := s.gonb.Load()
		run := &run{Session: s, request: r, gonb: g, out: newOutput(r.emit, g.key, rand.Text(), s.options.Lang)}
		err = run.cell(ctx)
	}
	if err == nil {
		return nil
	}
	failure := &CellError{"Error", []string{err.Error()}}
	fault, isFault := errors.AsType[*cell.Fault](err)
	switch {
	case ctx.Err() != nil:
		failure = &CellError{"Interrupted", []string{msgInterrupted.In(s.options.Lang)}}
	case errors.Is(err, errDied):
		failure.Lines = []string{msgGoNBDied.In(s.options.Lang)}
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		first, _, _ := strings.Cut(err.Error(), "\n") // each file fails in the same way
		failure.Lines = []string{msgDiskFull.In(s.options.Lang), first}
	case isFault:
		failure.Lines = fault.Lines()
	}
	r.emit("error", jupyter.Marshal(failure.outcome()))
	return failure
}

// revive replaces a GoNB that has died, or lost its files.
func (s *Session) revive() error {
	if g := s.gonb.Load(); g.alive.Err() == nil && g.dir.intact() && s.builder.Intact() {
		return nil
	}
	return s.startGoNB(context.Background())
}

var msgDiskFull = text.Message{
	EN: "The disk is full. Make room, and run this cell again: nothing is lost.",
	TR: "Disk dolu. Yer açın ve bu hücreyi yeniden çalıştırın: hiçbir şey kaybolmadı.",
}

var msgGoNBDied = text.Message{
	EN: "GoNB, which runs the cells, stopped. Run this cell again: nothing is lost.",
	TR: "Hücreleri çalıştıran GoNB durdu. Bu hücreyi yeniden çalıştırın: hiçbir şey kaybolmadı.",
}
