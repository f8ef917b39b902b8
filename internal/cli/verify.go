package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/ticklab/ticklab/internal/kernel"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/notebook/lesson"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// lessonFile is a notebook that a command was given, or why it cannot be read.
type lessonFile struct {
	path     string
	notebook *notebook.Notebook
	err      error
}

// readLessons reads the notebooks that the paths name or hold.
func (a *app) readLessons(paths ...string) []lessonFile {
	var files []lessonFile
	for _, path := range paths {
		found, err := notebook.Find(path, "")
		if err != nil {
			files = append(files, lessonFile{path: path, err: err})
		}
		for _, path := range found {
			nb, err := notebook.Read(path)
			if err == nil {
				err = nb.KeepBlanks(a.course())
			}
			files = append(files, lessonFile{path, nb, err})
		}
	}
	return files
}

// start starts a kernel in the notebook's folder.
func (f lessonFile) start(ctx context.Context, tools setup.Tools, lang text.Lang) (*kernel.Session, error) {
	return kernel.Start(ctx, tools, kernel.Options{Lang: lang, Variant: f.notebook.Variant(), Dir: filepath.Dir(f.path)})
}

func (a *app) verifyCommand() *cobra.Command {
	var v verifier
	cmd := &cobra.Command{
		Use:     "verify [NOTEBOOK|DIR ...]",
		Short:   "Test lessons (by default those in this folder): cells, figures, solutions and wrong answers",
		Example: "  ticklab verify queues.ipynb",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := cmp.Or(checkTimeout(v.timeout), checkRange("--variants", v.variants, 0, maxVariants)); err != nil {
				return err
			}
			if len(paths) == 0 {
				paths = []string{"."}
			}
			v.tools = sync.OnceValues(func() (setup.Tools, error) { return a.prepare(cmd) })
			return v.run(cmd, a.readLessons(paths...))
		},
	}
	cmd.Flags().IntVar(&v.variants, "variants", 2, "also try the solutions on this many numbered worksheets")
	cmd.Flags().DurationVar(&v.timeout, "timeout", 2*time.Minute, "time limit of each cell")
	return cmd
}

type verifier struct {
	variants int
	timeout  time.Duration
	tools    func() (setup.Tools, error)
	machine  sync.RWMutex // a lesson that measures the machine has it to itself
}

func (v *verifier) run(cmd *cobra.Command, files []lessonFile) error {
	var reporting sync.Mutex
	failed := 0
	group, ctx := errgroup.WithContext(cmd.Context())
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range files {
		group.Go(func() error {
			report, ok, err := v.verify(ctx, f)
			if err != nil || ctx.Err() != nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			fmt.Fprint(cmd.OutOrStdout(), report)
			if !ok {
				failed++
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil || failed == 0 {
		return cmp.Or(err, cmd.Context().Err())
	}
	return msgVerifyFailed.Err(failed, len(files))
}

// prepare starts a lesson's kernel and builds its programs, which even one that measures the machine can do beside others.
func (v *verifier) prepare(ctx context.Context, tools setup.Tools, f lessonFile, l *lesson.Lesson) (*kernel.Session, error) {
	v.machine.RLock()
	defer v.machine.RUnlock()
	session, err := f.start(ctx, tools, f.notebook.Lang())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, v.timeout)
	defer cancel()
	rehearsal := session.Rehearse()
	lesson.Runner{Kernel: rehearsal}.Verify(ctx, l, 0) // nothing runs, so its faults mean nothing
	rehearsal.Build(ctx)
	return session, nil
}

// verify returns an error only if no lesson could be run.
func (v *verifier) verify(ctx context.Context, f lessonFile) (report string, ok bool, err error) {
	if f.err != nil {
		return fmt.Sprintf("✗ %s: %v\n", f.path, f.err), false, nil
	}
	tools, err := v.tools()
	if err != nil {
		return "", false, err
	}
	l := lesson.Read(f.notebook)
	session, err := v.prepare(ctx, tools, f, l)
	if err != nil {
		return "", false, err
	}
	defer session.Close()
	turn := v.machine.RLocker()
	if f.notebook.Alone() {
		turn = &v.machine
	}
	turn.Lock()
	defer turn.Unlock()

	for _, fault := range (lesson.Runner{Kernel: session, Timeout: v.timeout}).Verify(ctx, l, v.variants) {
		report += fmt.Sprintf("✗ %s: %s\n", f.path, strings.ReplaceAll(strings.TrimSpace(fault.Error()), "\n", "\n    "))
	}
	if report != "" {
		return report, false, nil
	}
	answers := 0
	for _, e := range l.Exercises {
		answers += len(e.Right) + len(e.Wrong)
	}
	return "✓ " + msgVerified.Text(f.path, len(l.Exercises), answers, len(lesson.Figures(f.notebook))) + "\n", true, nil
}

var (
	msgVerified = text.Message{
		EN: "%s (exercises: %d, sample answers: %d, figures: %d)",
		TR: "%s (alıştırma: %d, örnek yanıt: %d, metindeki değer: %d)",
	}
	msgVerifyFailed = text.Message{EN: "notebooks with faults: %d of %d", TR: "hatalı defter: %d (toplam %d)"}
)
