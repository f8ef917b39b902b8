// Package build turns a cell's program into an executable, in a fraction of the go command's time.
//
// It asks the go command once where the compiled packages are and how it would run the compiler and the linker. That
// is a plan. Later cells run those two tools directly, or neither if the same program was built before. Anything
// unusual, such as tests, build flags or C code, goes to the go command.
package build

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/proc"
)

// Toolchain says where the tools are.
type Toolchain struct {
	Go        string
	GoVersion string // such as go1.26.8
	Shim      string // the program whose record command calls [Record]
	Library   string // the source of our module
	// Folders that all kernels share.
	Plans, Programs string
}

// Builder builds the cells of one notebook.
type Builder struct {
	Toolchain
	Module string   // the folder of the go.mod that cells are built with
	Beside []string // the folders in and around which the user's own modules are looked for, in order
	Env    []string // of the tools
	Flags  []string // from %goflags
	// Offline forbids downloads.
	Offline bool
	// Sealed forbids them too, and C code, whose build runs programs and reads files.
	Sealed bool

	// RunTool, if set, runs each tool in place of its Run method.
	RunTool func(*exec.Cmd) error

	// Ran lists the tools that the last job has run, such as "go list" and "link".
	Ran []string

	plans map[string]*plan
}

// Options are what one cell asks for.
type Options struct {
	Race, Test bool
	// Direct says that displays go through GoNB's own pipe.
	Direct bool
	// Familiar refuses the imports that could need a download or change go.mod.
	Familiar bool
	// Downloading is called before a wait for the network.
	Downloading func()
}

// Job is the work for one cell. It sees each source file as it is when first needed.
type Job struct {
	*Builder
	Options
	ctx     context.Context
	cgo     bool
	plan    *plan
	checked map[*plan]bool
}

// Begin starts a job, which ends early if ctx does.
func (b *Builder) Begin(ctx context.Context, options Options) *Job {
	b.Ran = nil
	options.Race = options.Race || slices.Contains(b.Flags, "-race")
	return &Job{Builder: b, Options: options, ctx: ctx, checked: map[*plan]bool{}}
}

// Refusal is what a tool said of a program that it could not build.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Getenv returns a variable of the tools' environment.
func (b *Builder) Getenv(name string) string {
	for _, setting := range slices.Backward(b.Env) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return ""
}

// env turns cgo off unless it is needed or the user has chosen. It slows linking, and a program that has it never
// reports a deadlock.
func (j *Job) env() []string {
	switch {
	case j.Race || j.cgo || slices.Contains(j.Flags, "-asan") || slices.Contains(j.Flags, "-msan"):
		return append(slices.Clip(j.Env), "CGO_ENABLED=1")
	case j.Getenv("CGO_ENABLED") == "":
		return append(slices.Clip(j.Env), "CGO_ENABLED=0")
	}
	return slices.Clip(j.Env)
}

// packageFlags are the flags that decide how the imported packages are compiled.
func (j *Job) packageFlags() []string {
	var tags []string
	given := append(strings.Fields(j.Getenv("GOFLAGS")), j.Flags...)
	for i, flag := range given {
		if list, ok := strings.CutPrefix(flag, "-tags="); ok {
			tags = append(tags, list)
		} else if i > 0 && given[i-1] == "-tags" {
			tags = append(tags, flag)
		}
	}
	if !j.Direct {
		tags = append(tags, "ticklab")
	}
	// The linker loads a package's debugging symbols even when it will write none.
	flags := []string{"-mod=mod", "-gcflags=all=-dwarf=false", "-tags=" + strings.ReplaceAll(strings.Join(tags, ","), " ", ",")}
	if j.Race {
		flags = append(flags, "-race")
	}
	return flags
}

const stripped = "-ldflags=-s -w"

// run runs a tool in the module, and returns its standard output. If the tool fails, the error is a Refusal.
func (j *Job) run(env []string, name string, args ...string) ([]byte, error) {
	cmd, tool := proc.Command(j.ctx, name, args...), filepath.Base(name)
	if name == j.Go { // it can take minutes; the other tools end by themselves in a moment
		tool += " " + args[0]
		if err := proc.Tie(cmd); err != nil {
			return nil, err
		}
	}
	j.Ran = append(j.Ran, tool)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = j.Module, slices.Concat(j.env(), env, []string{"PWD=" + j.Module}), &stdout, &stderr
	run := j.RunTool
	if run == nil {
		run = (*exec.Cmd).Run
	}
	err := run(cmd)
	if _, exited := errors.AsType[*exec.ExitError](err); exited && stdout.Len()+stderr.Len() > 0 {
		if name != j.Go { // the compiler writes its messages to standard output
			stderr.Write(stdout.Bytes())
		}
		err = Refusal(stderr.String())
	}
	return stdout.Bytes(), err
}

// Warm plans for what most cells import, so that the first cell is quick.
func (b *Builder) Warm(ctx context.Context, options Options) error {
	if err := b.ResetModule(); err != nil {
		return err
	}
	return b.Begin(ctx, options).Load(slices.Concat(declared, support))
}
