package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/text"
)

// Verify returns all that is wrong with a lesson, in the order of its cells. The kernel must be new. The solutions
// must also pass on the worksheets from 1 to variants.
func (r Runner) Verify(ctx context.Context, l *Lesson, variants int) []Fault {
	faults := slices.Concat(l.Faults, r.runBlank(ctx, l), r.checkFigures(ctx, l))
	for _, c := range l.Unchecked {
		faults = append(faults, Fault{c, msgNoCheck.Text()})
	}
	var solved []Exercise
	for _, e := range l.Exercises {
		if _, kept := e.Cell.KeptBlank(); !kept && e.blank != e.Cell.Source {
			faults = append(faults, Fault{e.Cell, msgNotBlank.Text(e.blank)})
		}
		for _, answer := range e.Wrong {
			faults = append(faults, r.expect(ctx, l, e, e.Cell, answer, Wrong, msgWrongPasses.Text(answer))...)
		}
		for _, answer := range e.Right {
			faults = append(faults, r.expect(ctx, l, e, e.Cell, answer, Right, msgRightFails.Text(answer))...)
		}
		if e.Solution.Source == "" && l.Notebook.Edition() == "" {
			faults = append(faults, Fault{e.Cell, msgNoSolution.Text()})
		}
		failing := r.Solve(ctx, l, e)
		faults = append(faults, failing...)
		if len(failing) == 0 && e.Solution.Source != "" {
			solved = append(solved, e)
		}
	}
	for variant := 1; variant <= variants && len(solved) > 0; variant++ {
		if _, err := r.run(ctx, fmt.Sprintf("%%env %s %d", text.VariantVariable, variant)); err != nil {
			return append(faults, Fault{solved[0].Cell, err.Error()})
		}
		solved = slices.DeleteFunc(solved, func(e Exercise) bool {
			failing := r.expect(ctx, l, e, e.Solution, e.Solution.Source, Right, msgSolutionNumbered.Text(e.Cell.ID, variant))
			faults = append(faults, failing...)
			return len(failing) > 0
		})
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.Cell.Number, b.Cell.Number) })
	return faults
}

// runBlank does what Run All does for a reader who has just opened the lesson, but goes on after an error.
func (r Runner) runBlank(ctx context.Context, l *Lesson) []Fault {
	var faults []Fault
	for _, c := range l.Notebook.Cells {
		if !c.Runs() {
			continue
		}
		ran, err := r.run(ctx, c.Source)
		checked := slices.IndexFunc(l.Exercises, func(e Exercise) bool { return e.Checks[0].ID == c.ID })
		switch result := worst(verdicts(ran)); {
		case c.Has(notebook.TagRaisesException) && err == nil:
			faults = append(faults, Fault{c, msgDoesNotFail.Text()})
		case err != nil && (!c.Has(notebook.TagRaisesException) || !showsError(ran)):
			faults = append(faults, Fault{c, msgFails.Text(err)})
		case checked >= 0 && !l.Exercises[checked].mayStartAs(result.Verdict):
			faults = append(faults, Fault{c, msgBlankJudged.Text() + "\n" + result.Message})
		}
	}
	return faults
}

// mayStartAs allows an exercise to start out wrong if it is a whole function to repair, and so has no blank.
func (e Exercise) mayStartAs(verdict Verdict) bool {
	start := outline(e.Cell.Source)
	toRepair := start.has(func(i item) bool { return strings.HasPrefix(i.text, "func") }) && !strings.Contains(start.String(), "Todo")
	return verdict == Pending || verdict == Wrong && toRepair
}

func showsError(c notebook.Cell) bool {
	return slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool { return o.Type == notebook.Error && o.ErrorName != "Interrupted" })
}

// Solve returns a fault if the exercise has a solution that does not pass.
func (r Runner) Solve(ctx context.Context, l *Lesson, e Exercise) []Fault {
	if e.Solution.Source == "" {
		return nil
	}
	return r.expect(ctx, l, e, e.Solution, e.Solution.Source, Right, msgSolutionFails.Text(e.Cell.ID))
}

func (r Runner) expect(ctx context.Context, l *Lesson, e Exercise, blamed notebook.Cell, answer string, want Verdict, problem string) []Fault {
	if result := r.Try(ctx, l, e, answer); result.Verdict != want {
		return []Fault{{blamed, problem + "\n" + result.explain()}}
	}
	return nil
}

// Audit returns an error that names each wrong figure and each solution that fails. The kernel must have just run
// an edition of the lesson. Where all is well, that takes one more cell.
func (r Runner) Audit(ctx context.Context, l *Lesson) error {
	if r.passesAtOnce(ctx, l) {
		return nil
	}
	faults := r.checkFigures(ctx, l)
	for _, e := range l.Exercises {
		if e.Solution.Source == "" {
			continue
		}
		// A check that only prints leaves the verdict to its reader.
		if result := r.Try(ctx, l, e, e.Solution.Source); result.Verdict != Right && result.Verdict != Silent {
			faults = append(faults, Fault{e.Solution, msgSolutionFails.Text(e.Cell.ID) + "\n" + result.explain()})
		}
	}
	return cmp.Or(ctx.Err(), Join(faults))
}

// BuildAudit gives a rehearsal the cell that Audit runs first.
func (r Runner) BuildAudit(ctx context.Context, l *Lesson) { r.passesAtOnce(ctx, l) }

// passesAtOnce puts all solutions, checks and figures into one program. That can fail where nothing is wrong,
// as when two solutions declare one name.
func (r Runner) passesAtOnce(ctx context.Context, l *Lesson) bool {
	figures := Figures(l.Notebook)
	top, body, checks := l.helpers()+"\n", printFigures(figures), 0
	for _, e := range l.Exercises {
		if e.Solution.Source == "" {
			continue
		}
		top += l.given[e.solution].without(func(i item) bool { return i.kind == printing }).String() + "\n"
		for _, c := range e.Checks {
			above, below, found := notebook.CutMain(c.Source)
			if !found {
				above, below = "", c.Source
			}
			top += above + "\n"
			body += "{\n" + below + "\n}\n"
			checks++
		}
	}
	if body == "" {
		return true
	}
	c, err := r.run(ctx, top+"%%\n"+body)
	return err == nil && len(wrongFigures(figures, c)) == 0 &&
		len(verdicts(c)) >= checks && (checks == 0 || worst(verdicts(c)).Verdict == Right)
}

// Join returns the faults as one error, or nil.
func Join(faults []Fault) error {
	var errs []error
	for _, f := range faults {
		errs = append(errs, f)
	}
	return errors.Join(errs...)
}

var (
	msgFails         = text.Message{EN: "it fails:\n%v", TR: "başarısız oluyor:\n%v"}
	msgSolutionFails = text.Message{EN: "the solution of %s does not pass:", TR: "%s alıştırmasının çözümü kontrolden geçmiyor:"}

	msgNoCheck = text.Message{
		EN: "this exercise has no code cell tagged check after it",
		TR: "bu alıştırmadan sonra check etiketli bir kod hücresi yok",
	}
	msgDoesNotFail = text.Message{
		EN: "it is tagged raises-exception, and does not fail",
		TR: "raises-exception etiketi taşıyor, ama başarısız olmuyor",
	}
	msgBlankJudged = text.Message{
		EN: "before the exercise is filled in, its check must say that it is not answered. It says:",
		TR: "alıştırma doldurulmadan önce kontrol, yanıtlanmadığını söylemeli. Şunu söylüyor:",
	}
	msgNotBlank = text.Message{
		EN: "this exercise seems to hold an answer. Clear it, or keep it as \"blank\" in the cell's \"ticklab\" metadata if it is code to repair. " +
			"As it is, worksheets and homework will have:\n%s",
		TR: "bu alıştırmada bir yanıt var gibi görünüyor. Onu silin; onarılacak kodsa hücrenin \"ticklab\" üst verisinde \"blank\" olarak saklayın. " +
			"Bu hâliyle çalışma kâğıtlarında ve ödevde şu yer alır:\n%s",
	}
	msgNoSolution = text.Message{
		EN: "this exercise has no solution: a Markdown cell after it, tagged solution, with a fenced Go block",
		TR: "bu alıştırmanın çözümü yok: ardından solution etiketli, Go kod bloğu içeren bir Markdown hücresi gelmeli",
	}
	msgWrongPasses = text.Message{
		EN: "a check must judge this answer wrong:\n%s\nThe result is:",
		TR: "bir kontrol şu yanıtı yanlış bulmalı:\n%s\nSonuç şu:",
	}
	msgRightFails = text.Message{
		EN: "the checks must pass this answer:\n%s\nThe result is:",
		TR: "kontroller şu yanıtı geçirmeli:\n%s\nSonuç şu:",
	}
	msgSolutionNumbered = text.Message{
		EN: "the solution of %s does not pass on worksheet %d; compute the answer from the problem:",
		TR: "%s alıştırmasının çözümü %d numaralı çalışma kâğıdında geçmiyor; yanıtı problemden hesaplayın:",
	}
)
