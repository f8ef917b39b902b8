package lesson

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/text"
)

// Verdict is what came of an answer.
type Verdict string

// The verdicts: the three that a check gives, and two for code that did not get so far.
const (
	Right   Verdict = "right"
	Pending Verdict = "pending"
	Wrong   Verdict = "wrong"
	Failed  Verdict = "failed" // an error stopped the code
	Silent  Verdict = "silent" // the check cell ran, and gave no verdict
)

// Result is the mark of one exercise.
type Result struct {
	Verdict Verdict
	Message string // what the deciding check said, or the error, as plain text
	Hint    string // the part of that which names the mistake
	Hidden  bool   // a hidden check decided, after the first had passed
	Code    string // the reader's code that was tried
	// Doubt is the error of one of the master's own cells, if the answer was not right. It may be the cause.
	Doubt error
}

// explain returns all that a lesson's author needs to know of a result.
func (r Result) explain() string {
	if r.Doubt == nil {
		return r.Message
	}
	return r.Message + "\n" + msgDoubt.Text(r.Doubt)
}

// Runner tries answers in a kernel.
type Runner struct {
	Kernel  notebook.Kernel
	Timeout time.Duration // for each cell
	// Distrust has a check count only if it is seen to reach its end, so that an answer cannot show a verdict and exit.
	Distrust bool
}

// seal is what a distrusted check says at its end.
var seal = "end of check " + rand.Text()

// run runs one cell and returns it with its outputs.
func (r Runner) run(ctx context.Context, source string) (notebook.Cell, error) {
	nb := notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: source}}}
	err := nb.Execute(ctx, r.Kernel, notebook.Options{Timeout: r.Timeout})
	return nb.Cells[0], errors.Unwrap(err) // without the number of a cell that has none
}

// Mark runs the exercise's checks on a reader's answer. It empties the kernel first.
func (r Runner) Mark(ctx context.Context, l *Lesson, e Exercise, a Answers) Result {
	if a.Untouched(l, e) {
		return Result{Verdict: Pending}
	}
	p := a.plan(l, e)
	result := r.try(ctx, e, p)
	if result.Verdict != Right && p.isBlank(e) { // a function to repair starts out wrong
		return Result{Verdict: Pending}
	}
	return result
}

// Try runs the exercise's checks on one cell, such as its solution.
func (r Runner) Try(ctx context.Context, l *Lesson, e Exercise, answer string) Result {
	return r.try(ctx, e, l.plan(e, []code{outline(answer)}, nil))
}

func (r Runner) try(ctx context.Context, e Exercise, p plan) Result {
	if p.answer < 0 {
		return Result{Verdict: Pending, Message: msgNoAnswer.Text(strings.Join(slices.Sorted(maps.Keys(e.names)), ", "))}
	}
	var tried []string
	for _, c := range p.own {
		tried = append(tried, strings.TrimSpace(c.String()))
	}
	result := r.follow(ctx, e, p)
	result.Code = strings.Join(tried, "\n\n")
	return result
}

func (r Runner) follow(ctx context.Context, e Exercise, p plan) Result {
	if _, err := r.run(ctx, "%reset"); err != nil {
		return Result{Verdict: Failed, Message: err.Error(), Doubt: err}
	}
	// A cell that fails changes nothing, and perhaps nothing needs it.
	doubt := firstError(r.runAll(ctx, p.before))
	result := r.answer(ctx, e, p, doubt == nil)
	if result.Verdict != Right && doubt != nil {
		result.Doubt = doubt
	}
	return result
}

// answer runs the reader's cells and the checks.
func (r Runner) answer(ctx context.Context, e Exercise, p plan, masterRan bool) Result {
	// Most answers can share their check's cell, which saves a build.
	shared := ""
	if len(p.own) == 1 && len(p.after) == 0 && canShare(p.own[0], e.Checks[0]) {
		shared, p.own = p.own[0].String()+"\n", nil
	}
	errs := r.runAll(ctx, p.own)
	var lastTry error
	if shared == "" && errs[p.answer] != nil {
		lastTry = errors.Join(firstError(errs[:p.answer]), errs[p.answer])
	}
	// A cell that fails changes nothing, so an earlier answer still stands.
	if lastTry != nil && !setBy(p.own, errs).meets(e.names) {
		return failed(lastTry)
	}
	if err := firstError(r.runAll(ctx, p.after)); err != nil && masterRan {
		return failed(cmp.Or(lastTry, err)) // the problem may still be the reader's
	}
	result := r.checkAll(ctx, e, shared)
	if result.Verdict != Right && lastTry != nil {
		return failed(lastTry)
	}
	if helper := firstError(errs); result.Verdict == Failed && helper != nil {
		result.Message = helper.Error() + "\n" + result.Message
	}
	return result
}

// checkAll returns the result of the first check that does not pass, or else of the first. That one runs in one cell
// with the shared code.
func (r Runner) checkAll(ctx context.Context, e Exercise, shared string) Result {
	first := r.check(ctx, shared+e.Checks[0].Source)
	if first.Verdict != Right {
		return first
	}
	for _, check := range e.Checks[1:] {
		if next := r.check(ctx, check.Source); next.Verdict != Right {
			next.Hidden = check.Hidden()
			return next
		}
	}
	return first
}

// canShare reports whether the answer does nothing until the check calls it, and the check declares nothing.
func canShare(answer code, check notebook.Cell) bool {
	mayAct := func(i item) bool {
		return i.broken || i.kind != definition && i.kind != typed && (i.kind != variable || strings.Contains(i.text, "("))
	}
	return !answer.has(mayAct) && len(outline(check.Source).without(func(i item) bool { return i.kind == printing })) == 0
}

// runAll returns the error of each cell. One that uses a name from a later cell gets a second try, unless
// a later cell has replaced it.
func (r Runner) runAll(ctx context.Context, cells []code) []error {
	errs := make([]error, len(cells))
	for n, c := range cells {
		_, errs[n] = r.run(ctx, c.String())
	}
	for n, c := range cells {
		if errs[n] == nil {
			continue
		}
		if c.mentions().meets(slices.Concat(cells[n+1:]...).sets()) && !c.sets().meets(setBy(cells[n+1:], errs[n+1:])) {
			_, errs[n] = r.run(ctx, c.String())
		}
	}
	return errs
}

// setBy returns the names that the cells without an error have set.
func setBy(cells []code, errs []error) names {
	set := names{}
	for n, c := range cells {
		if errs[n] == nil {
			set.join(c.sets())
		}
	}
	return set
}

func firstError(errs []error) error { return cmp.Or(errs...) }

func failed(err error) Result { return Result{Verdict: Failed, Message: err.Error()} }

var mainStart = regexp.MustCompile(`(?m)^func main\(`)

// sealed returns a check that ends by showing the seal. That is a verdict, since those are shown even after an answer
// has printed too much.
func sealed(check string) string {
	if mainStart.MatchString(check) {
		check = mainStart.ReplaceAllString(check, "func main_(") + "\n%%\nmain_()"
	}
	return check + fmt.Sprintf("\nlessonkit.Check(func() lessonkit.Feedback { return lessonkit.Feedback{Verdict: lessonkit.Right, Hint: %q} })", seal)
}

func (r Runner) check(ctx context.Context, source string) Result {
	if r.Distrust {
		source = sealed(source)
	}
	c, err := r.run(ctx, source)
	if err != nil {
		return failed(err)
	}
	all := verdicts(c)
	said := slices.DeleteFunc(slices.Clone(all), func(r Result) bool { return r.Hint == seal })
	result := worst(said)
	if r.Distrust && result.Verdict == Right && len(said) == len(all) {
		return failed(msgCutShort.Err())
	}
	return result
}

// verdicts returns what each check in a cell said. Only a check can set this metadata; printing cannot.
func verdicts(c notebook.Cell) []Result {
	var all []Result
	for _, o := range c.Outputs {
		if verdict := o.Metadata.Text("ticklab", "verdict"); verdict != "" {
			all = append(all, Result{Verdict: Verdict(verdict), Message: o.Data.Text("text/plain"), Hint: o.Metadata.Text("ticklab", "hint")})
		}
	}
	return all
}

func worst(all []Result) Result {
	for _, verdict := range []Verdict{Wrong, Pending, Right} {
		if i := slices.IndexFunc(all, func(r Result) bool { return r.Verdict == verdict }); i >= 0 {
			return all[i]
		}
	}
	return Result{Verdict: Silent, Message: msgNoVerdict.Text()}
}

func printed(c notebook.Cell) string {
	var all strings.Builder
	for _, o := range c.Outputs {
		all.WriteString(string(o.Text))
	}
	return all.String()
}

var (
	msgNoAnswer = text.Message{
		EN: "No cell above the check gives %s a meaning. What stands below a %%%% line does not count.",
		TR: "Kontrolün üstündeki hiçbir hücre şunu tanımlamıyor: %s. %%%% satırının altında kalanlar sayılmaz.",
	}
	msgDoubt = text.Message{
		EN: "Before that, a cell that the exercise needs failed when it ran without the lesson's other cells:\n%v",
		TR: "Bundan önce, alıştırmanın gerek duyduğu bir hücre dersin diğer hücreleri olmadan çalışınca başarısız oldu:\n%v",
	}
	msgCutShort = text.Message{
		EN: "the program ended before the check did",
		TR: "program, kontrol bitmeden sona erdi",
	}
	msgNoVerdict = text.Message{
		EN: "the check showed no verdict; it must call lessonkit.Check or another checker, and reach its end",
		TR: "kontrol bir sonuç göstermedi; lessonkit.Check ya da başka bir kontrol işlevi çağırmalı ve sonuna dek çalışmalı",
	}
)
