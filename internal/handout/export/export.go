// Package export turns notebooks into handouts: it finds and names them, runs them side by side and writes their files.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ticklab/ticklab/internal/handout"
	"github.com/ticklab/ticklab/internal/handout/chrome"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/roster"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// Format is a kind of file to write.
type Format string

// The formats.
const (
	HTML     Format = "html"
	PDF      Format = "pdf"
	Slides   Format = "slides"
	Notebook Format = "ipynb"
)

var endings = map[Format]string{
	HTML: handout.PageExt, PDF: handout.PDFExt, Slides: handout.SlidesExt, Notebook: handout.NotebookExt,
}

// Job says what to export, and how.
type Job struct {
	// Paths are notebooks, and folders that are searched for notebooks.
	Paths []string
	// Base, if set, is the folder that relative Paths start from.
	Base    string
	Out     string
	Formats []Format
	Paper   handout.Paper
	Edition notebook.Edition
	// Variants, if above zero, asks for that many numbered worksheets and their key, in place of Edition.
	// With the homework edition it asks for that many numbered copies.
	Variants int
	// Class, if set, gets a copy of the homework each.
	Class []roster.Student
	// Lang, if set, overrules the language of each notebook's kernel.
	Lang text.Lang
	// Book, if set, is the title of an index page and of a booklet of all the notebooks.
	Book string

	// Course holds the built-in lessons, in a folder for each language. They have the blank forms of their exercises.
	Course fs.FS

	// NoExecute takes the outputs that the notebooks were saved with.
	NoExecute bool
	Timeout   time.Duration // for each cell
	Parallel  int

	// Setup says where the kernel and the libraries that draw come from. Each is set up only if it is needed.
	Setup setup.Options
	// Written receives the path of each file, and Progress all else that a user is told.
	Written, Progress io.Writer
}

// exporter is a Job under way.
type exporter struct {
	Job
	*studio
	inputs   []*input
	progress *progress
	// planned holds the names of the files that the job means to write.
	planned map[string]bool

	tools setup.Tools // if the job runs cells
}

// Run exports all the notebooks that it can, and returns the errors of the others.
func (j Job) Run(ctx context.Context) error {
	if slices.Contains(j.Formats, PDF) {
		if _, err := chrome.Find(); err != nil {
			return err
		}
	}
	studio, err := newStudio(ctx, j.Setup)
	if err != nil {
		return err
	}
	defer studio.close()
	e := &exporter{Job: j, studio: studio, inputs: j.readInputs(), planned: map[string]bool{}}
	runs := e.plan()
	if len(runs) == 0 {
		return e.failures()
	}
	if err := e.prepare(ctx, runs); err != nil {
		return errors.Join(e.failures(), err)
	}
	e.progress = newProgress(j.Written, j.Progress, runs)
	defer e.progress.end()

	e.checkFiles(e.asWritten(runs))
	e.export(ctx, runs)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Join(e.failures(), e.writeBook(ctx, runs))
}

// prepare does what would otherwise fail for every notebook in turn.
func (e *exporter) prepare(ctx context.Context, runs []*run) error {
	if err := os.MkdirAll(e.Out, 0o755); err != nil {
		return err
	}
	if e.NoExecute || !slices.ContainsFunc(runs, func(r *run) bool { return r.cells() > 0 }) {
		return nil
	}
	tools, err := setup.Prepare(ctx, e.Setup)
	e.tools = tools
	return err
}

// export runs notebooks side by side, except that one which measures the machine has it to itself.
func (e *exporter) export(ctx context.Context, runs []*run) {
	alone := slices.DeleteFunc(slices.Clone(runs), func(r *run) bool { return !e.runsAlone(r) })
	// The longest start first, so that none is left to run by itself at the end.
	longestFirst := slices.SortedStableFunc(slices.Values(runs), func(a, b *run) int { return cmp.Compare(b.cells(), a.cells()) })
	each(ctx, longestFirst, e.Parallel, e.doSideBySide)
	each(ctx, alone, 1, e.execute)
	each(ctx, alone, e.Parallel, e.publish)
	if ctx.Err() == nil && e.Edition != notebook.Homework {
		each(ctx, e.keys(runs), e.Parallel, e.write)
	}
}

// doSideBySide does all that can be done of a run while others are at work.
func (e *exporter) doSideBySide(ctx context.Context, r *run) error {
	if e.runsAlone(r) {
		return e.buildAhead(ctx, r)
	}
	if err := e.execute(ctx, r); err != nil {
		return err
	}
	return e.publish(ctx, r)
}

func (e *exporter) runsAlone(r *run) bool { return !e.NoExecute && r.notebook.Alone() }

// each does the work for every run, at most limit at once. A failure ends the work on that input only.
func each(ctx context.Context, runs []*run, limit int, work func(context.Context, *run) error) {
	var group errgroup.Group
	group.SetLimit(limit)
	for _, r := range runs {
		group.Go(func() error {
			if ctx.Err() == nil && r.input.failure() == nil {
				r.input.fail(work(ctx, r))
			}
			return nil
		})
	}
	_ = group.Wait() // the inputs hold the errors
}

func (e *exporter) failures() error {
	var errs []error
	for _, in := range e.inputs {
		if err := in.failure(); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", in.shown, err))
		}
	}
	return errors.Join(errs...)
}
