package kernel

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/ticklab/ticklab/internal/kernel/build"
	"github.com/ticklab/ticklab/internal/kernel/cell"
	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/kernel/memory"
	"github.com/ticklab/ticklab/internal/kit/display"
	"github.com/ticklab/ticklab/internal/kit/keep"
	"github.com/ticklab/ticklab/internal/kit/knob"
	"github.com/ticklab/ticklab/internal/text"
)

// run is the execution of one cell.
type run struct {
	*Session
	request
	gonb *gonb
	out  *output
}

func (r *run) cell(ctx context.Context) error {
	c, err := cell.Read(r.code, r.number, r.cellID, r.options.Lang)
	if err != nil {
		return err
	}
	if r.options.Confine != nil {
		runsOutside := slices.ContainsFunc(c.Commands, func(command cell.Command) bool { return !isReset(command) })
		if runsOutside || c.Race || c.Test || c.Capture.Line > 0 {
			return errors.New(msgConfined.In(c.Lang))
		}
	}
	if c.Prompts && r.converse == nil {
		return errors.New(msgNobodyToAsk.In(c.Lang))
	}
	if err := r.commands(ctx, c); err != nil {
		return err
	}
	if c.Declarations == nil {
		r.notebook.Forget(c.ID)
		return nil
	}
	return r.program(ctx, c)
}

func isReset(command cell.Command) bool { return command.Text == "%reset" }

func buildOptions(c *cell.Cell) build.Options {
	return build.Options{Race: c.Race, Test: c.Test || c.Whole && memory.HasTests(c), Direct: c.Prompts || c.Capture.Line > 0}
}

func (r *run) program(ctx context.Context, c *cell.Cell) error {
	options := buildOptions(c)
	options.Downloading = func() { r.printf(stderr, "%s\n", msgDownloading.In(c.Lang)) }
	job := r.builder.Begin(ctx, options)
	p, err := r.notebook.Compose(c, job)
	if refusal, ok := errors.AsType[build.Refusal](err); ok {
		return cell.Cells{c}.CompileFault(string(refusal), nil)
	}
	if err != nil {
		return err
	}
	for _, notice := range p.Notices {
		r.printf(stderr, "%s\n", notice)
	}
	if p.Files == nil {
		r.setNotebook(p.Commit(nil, true))
		return nil
	}
	capture, err := r.capture(c)
	if err != nil {
		return err
	}
	// GoNB gets ready while the program is built.
	release, built := r.gonb.pipes.hold(), make(chan error)
	go func() {
		err := r.prepareStart(p, job)
		release(err == nil)
		built <- err
	}()
	r.out.readable = p.Readable
	result, err := r.send(ctx, capture+"\n%%\nreturn")
	if err := <-built; err != nil {
		return err
	}
	report := readReport(r.gonb.dir.path("values"))
	r.setNotebook(p.Commit(report, err == nil && result.Status == "ok" && !r.out.endedByAnswer("")))
	if err != nil {
		return err
	}
	return cmp.Or(p.Refusal(report), r.explain(p, result))
}

// prepareStart builds the program, and writes what the launcher and the program read.
func (r *run) prepareStart(p *memory.Program, job *build.Job) error {
	executable, err := job.Executable(p.Files, p.Imports)
	if refusal, ok := errors.AsType[build.Refusal](err); ok {
		return p.CompileFault(string(refusal))
	}
	if err != nil {
		return err
	}
	dir := r.gonb.dir.path("values")
	settings := []string{keep.DirVariable + "=" + dir, knob.Variable + "=" + p.Knobs}
	if job.Race { // the race runtime would sleep a second at exit
		settings = append(settings, "GORACE=atexit_sleep_ms=0 "+r.builder.Getenv("GORACE"))
	}
	start := "exec" + shellWords(slices.Concat(r.options.Confine, []string{executable}, p.Args)...)
	if job.Direct {
		start = "unset " + display.KeyVariable + "; " + start
	} else {
		start += " </dev/null " + redirect
	}
	err = r.gonb.dir.writeStart("export" + shellWords(settings...) + "\n" + start + "\n")
	if p.Job != nil {
		err = errors.Join(err, r.values.brief(dir, p.Job))
	}
	if p.Folder != "" {
		err = errors.Join(err, os.MkdirAll(p.Folder, 0o700))
		for _, c := range slices.Backward(p.Cells) {
			err = errors.Join(err, os.WriteFile(filepath.Join(p.Folder, c.Name()), []byte(c.Source), 0o600))
		}
	}
	return err
}

// explain says why a program failed, if it did.
func (r *run) explain(p *memory.Program, result result) error {
	crash := p.Cells.CrashFault(p.Readable(result.crash))
	switch {
	case r.out.endedByAnswer(result.crash):
		r.out.showFallback(crash.Lines())
		return nil
	case result.Status == "ok":
		return nil
	case r.out.failure != "":
		return errors.New(r.out.failure)
	case result.crash != "":
		return crash
	case r.out.raced:
		return errors.New(msgRaceFound.In(r.options.Lang))
	}
	return errors.New(msgProgramEnded.In(r.options.Lang, result.Value))
}

type result struct {
	jupyter.Outcome
	exit  string // how a program ended, if not well
	crash string
}

var exitNotice = regexp.MustCompile(`^(?:\^C\n)?(exit status \d+|signal: .*)\n$`)

// send has GoNB execute code, and passes on its output.
func (r *run) send(ctx context.Context, code string) (res result, err error) {
	if err := errors.Join(context.Cause(r.gonb.alive), ctx.Err()); err != nil {
		return res, err
	}
	stop := r.gonb.pipes.pump(r.out)
	execute := jupyter.Execute{Code: code, Silent: true, AllowStdin: r.converse != nil}
	res.Outcome, err = r.gonb.execute(ctx, execute, func(m jupyter.Message) {
		r.out.Lock()
		defer r.out.Unlock()
		r.gonb.pipes.drain(r.out)
		switch m.Type {
		case "stream":
			stream := jupyter.Read[jupyter.Stream](m)
			notice := exitNotice.FindStringSubmatch(stream.Text)
			switch {
			case stream.Name == "stdout":
				r.out.write(stdout, []byte(stream.Text))
			case notice != nil:
				res.exit = notice[1]
			default:
				r.out.write(stderr, []byte(stream.Text))
			}
		case "display_data", "update_display_data", "execute_result", "clear_output":
			r.out.relay(m.Type, m.Content)
		case "input_request", "comm_open", "comm_msg", "comm_close":
			r.out.flush()
			if r.converse != nil {
				r.converse(m)
			}
		}
	})
	stop()
	res.crash = r.out.finish(res.exit != "")
	if err == nil {
		err = ctx.Err()
	}
	return res, err
}

var (
	msgProgramEnded = text.Message{EN: "the program ended with %s", TR: "program şöyle sonlandı: %s"}
	msgRaceFound    = text.Message{
		EN: "the race detector found a data race; its report is above",
		TR: "yarış algılayıcısı bir veri yarışı buldu; raporu yukarıda",
	}
	msgDownloading = text.Message{
		EN: "Downloading the modules that this cell imports…",
		TR: "Bu hücrenin içe aktardığı modüller indiriliyor…",
	}
	msgConfined = text.Message{
		EN: "a cell that is being marked cannot have %% or ! commands",
		TR: "notlandırılan bir hücrede %% ya da ! komutu olamaz",
	}
	msgNobodyToAsk = text.Message{
		EN: "this cell asks for input, and an export cannot answer a prompt: put the value in a variable",
		TR: "bu hücre girdi istiyor, oysa dışa aktarma soruları yanıtlayamaz: değeri bir değişkene yazın",
	}
)
