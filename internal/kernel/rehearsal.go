package kernel

import (
	"context"
	"slices"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/bundle"
	"github.com/ticklab/ticklab/internal/kernel/cell"
	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/kernel/memory"
)

// maxBundle bounds the compiler's memory, and the work that is lost if one part does not compile.
const maxBundle = 64

// A Rehearsal is given the cells that a session is going to run. It runs nothing, but works out what their programs
// will be, and builds those together. A session finds a program in the cache by its text, so a wrong guess costs only
// time, and no error here is for the user.
type Rehearsal struct {
	// Thorough has it also build the programs that cannot be bundled. That saves no work, but does it earlier.
	Thorough bool

	session  *Session
	notebook *memory.Notebook
	count    int
	bundle   bundle.Bundle
}

// Rehearse starts a rehearsal for a session that has run no cell.
func (s *Session) Rehearse() *Rehearsal { return &Rehearsal{session: s, notebook: memory.New()} }

// Execute notes a cell, and takes it to end well. It fails if it cannot work out the program, so that the rehearsal of
// a notebook stops where its run would.
func (r *Rehearsal) Execute(ctx context.Context, code string, emit Emit) error {
	if len(r.bundle.Names) == maxBundle {
		r.Build(ctx)
	}
	err := r.note(ctx, code)
	if err != nil {
		emit("error", jupyter.Marshal(jupyter.Outcome{Name: "Error", Value: err.Error()}))
	}
	return err
}

// note passes over the cell's commands, apart from %reset.
func (r *Rehearsal) note(ctx context.Context, code string) error {
	r.count++
	c, err := cell.Read(code, r.count, "", r.session.options.Lang)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(c.Commands, isReset) {
		r.notebook = memory.New()
	}
	if c.Declarations == nil {
		return nil
	}
	options := buildOptions(c)
	options.Familiar = true // a command that was passed over may say where other modules come from
	job := r.session.builder.Begin(ctx, options)
	p, err := r.notebook.Compose(c, job)
	if err != nil {
		return err
	}
	r.notebook = p.Commit(p.UsualReport(), true)
	if p.Files != nil {
		r.add(job, p)
	}
	return nil
}

func (r *Rehearsal) add(job *build.Job, p *memory.Program) {
	name, missing := job.Missing(p.Files, p.Imports)
	if !missing || slices.Contains(r.bundle.Names, name) {
		return
	}
	bundled := !job.Race && !job.Direct && r.bundle.Add(job, name, p.Files, p.Imports)
	if !bundled && r.Thorough {
		_, _ = job.Executable(p.Files, p.Imports)
	}
}

// Build builds the programs that are waiting.
func (r *Rehearsal) Build(ctx context.Context) {
	if len(r.bundle.Names) == 0 {
		return
	}
	files, imports := r.bundle.Program()
	if job := r.session.builder.Begin(ctx, build.Options{}); job.Load(imports) == nil {
		_ = job.StandIn(files, imports, r.bundle.Names)
	}
	r.bundle = bundle.Bundle{}
}
