package export

import (
	"context"
	"fmt"
	"os"

	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/lesson"
	"github.com/ticklab/ticklab/internal/notebook/roster"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// recipients returns whom the homework is for: the class, or so many numbers, or else anybody.
func (j Job) recipients() []roster.Student {
	if j.Class != nil {
		return j.Class
	}
	numbered := make([]roster.Student, max(j.Variants, 1))
	for i := range j.Variants {
		numbered[i].Number = i + 1
	}
	return numbered
}

// copyFor returns the run that writes one student's file, as yet without its notebook.
func (r *run) copyFor(s roster.Student) *run {
	own := &run{input: r.input, lang: r.lang, edition: r.edition}
	if s.Key() != "" {
		own.suffix = "." + s.Key()
	} else if s.Number > 0 {
		own.suffix = fmt.Sprint(".homework-", s.Number)
	}
	return own
}

// asWritten returns the runs under the names of their files. One run of homework has a file for each recipient.
func (j Job) asWritten(runs []*run) []*run {
	if j.Edition != notebook.Homework {
		return runs
	}
	var copies []*run
	for _, r := range runs {
		for _, s := range j.recipients() {
			copies = append(copies, r.copyFor(s))
		}
	}
	return copies
}

// handOut writes the homework of one input, which has been run and audited once for all its recipients.
func (e *exporter) handOut(ctx context.Context, r *run) error {
	master := lesson.Read(r.input.notebook)
	if err := lesson.Join(master.Faults); err != nil {
		return err
	}
	if len(master.Exercises) == 0 {
		e.progress.warn(r.input, 0, msgNothingToMark.Text())
	}
	work, err := r.input.notebook.Assignment(r.lang)
	if err != nil {
		return err
	}
	if err := e.tryAsHandedOut(ctx, r, work.Clone()); err != nil {
		return err
	}
	for _, s := range e.recipients() {
		own := r.copyFor(s)
		own.notebook = work.Address(s.Label(), s.Key(), s.Number, r.lang)
		if err := e.write(ctx, own); err != nil {
			return err
		}
	}
	return nil
}

// tryAsHandedOut runs the homework as a student gets it: without the cells that were left out, or the master's folder.
func (e *exporter) tryAsHandedOut(ctx context.Context, r *run, work *notebook.Notebook) error {
	if e.NoExecute || r.cells() == 0 {
		return nil
	}
	dir, err := setup.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	session, err := e.start(ctx, r, dir)
	if err != nil {
		return err
	}
	defer session.Close()
	if err := work.Execute(ctx, session, notebook.Options{Timeout: e.Timeout}); err != nil {
		return msgNeedsOtherCells.Err(err)
	}
	return nil
}

var (
	msgNothingToMark = text.Message{
		EN: "it has no exercise with a check, so there will be nothing to mark",
		TR: "kontrolü olan bir alıştırma içermiyor, bu yüzden notlandırılacak bir şey olmayacak",
	}
	msgNeedsOtherCells = text.Message{
		EN: "students get one file, with no reveal or remove-cell cells, and it does not run by itself: %w",
		TR: "öğrenciler reveal ve remove-cell hücreleri olmayan tek bir dosya alır, bu dosya ise tek başına çalışmıyor: %w",
	}
)
