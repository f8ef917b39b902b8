package export

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/lesson"
	"github.com/ticklab/ticklab/internal/text"
)

func (e *exporter) execute(ctx context.Context, r *run) error {
	if r.edition.Blanks() {
		e.warnOfBlanks(r.input)
	}
	if r.cells() == 0 {
		return nil
	}
	if e.NoExecute {
		if !slices.ContainsFunc(r.input.notebook.Cells, func(c notebook.Cell) bool { return len(c.Outputs) > 0 }) {
			e.progress.warn(r.input, 0, msgExportNoOutputs.Text())
		}
		return nil
	}
	e.progress.started(r, e.runsAlone(r))
	session, err := e.start(ctx, r, filepath.Dir(r.input.path))
	if err != nil {
		return err
	}
	defer session.Close()
	if !e.runsAlone(r) {
		r.rehearsal.Do(func() { e.rehearse(ctx, r, session) })
	}
	err = r.notebook.Execute(ctx, session, notebook.Options{Timeout: e.Timeout, Ran: e.progress.ran})
	if err != nil || !r.audited() {
		return err
	}
	return lesson.Runner{Kernel: session, Timeout: e.Timeout}.Audit(ctx, lesson.Read(r.input.notebook))
}

func (e *exporter) start(ctx context.Context, r *run, dir string) (*kernel.Session, error) {
	return kernel.Start(ctx, e.tools, kernel.Options{Lang: r.lang, Variant: r.variant, Dir: dir})
}

// buildAhead builds the programs of a run that must have the machine to itself, while all cores can still share that work.
func (e *exporter) buildAhead(ctx context.Context, r *run) error {
	if r.variant > 1 || r.cells() == 0 { // the worksheets have the same programs
		return nil
	}
	session, err := e.start(ctx, r, filepath.Dir(r.input.path))
	if err != nil {
		return err
	}
	defer session.Close()
	r.rehearsal.Do(func() { e.rehearse(ctx, r, session) })
	return nil
}

// rehearse builds a run's programs together, and so in a fraction of the time.
func (e *exporter) rehearse(ctx context.Context, r *run, session *kernel.Session) {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	rehearsal := session.Rehearse()
	rehearsal.Thorough = e.runsAlone(r)
	err := r.notebook.Execute(ctx, rehearsal, notebook.Options{}) // the real run reports it
	if err == nil && r.audited() {
		lesson.Runner{Kernel: rehearsal}.BuildAudit(ctx, lesson.Read(r.input.notebook))
	}
	rehearsal.Build(ctx)
}

// warnOfBlanks names the exercises whose blank form is a guess, or is not what their author now seems to want.
func (e *exporter) warnOfBlanks(in *input) {
	for i, c := range in.notebook.Cells {
		if !c.Has(notebook.TagExercise) || in.notebook.BlankForm(i) == c.Source {
			continue
		}
		_, kept := c.KeptBlank()
		if !kept || strings.Contains(c.Source, "lessonkit.Unanswered") || strings.Contains(c.Source, "lessonkit.Todo") {
			e.progress.warn(in, c.Number, msgExportBlanked.Text())
		}
	}
}

var (
	msgExportBlanked = text.Message{
		EN: `what was typed into this exercise is left out; to choose its blank form, give the cell the metadata {"ticklab": {"blank": "…"}}`,
		TR: `bu alıştırmaya yazılanlar dışarıda bırakıldı; boş hâlini seçmek için hücreye {"ticklab": {"blank": "…"}} üst verisini ekleyin`,
	}
	msgExportNoOutputs = text.Message{
		EN: "it was saved without outputs, so --no-execute shows only its code",
		TR: "çıktıları olmadan kaydedilmiş, bu yüzden --no-execute yalnızca kodunu gösterir",
	}
)
