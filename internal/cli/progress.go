package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/ticklab/ticklab/internal/notebook/lesson"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

func (a *app) progressCommand() *cobra.Command {
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "progress [DIR]",
		Short: "Show which exercises of your saved lessons (by default in ./lessons) are right, wrong and untried",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkTimeout(timeout); err != nil {
				return err
			}
			dir := "."
			if _, err := os.Stat(defaultLessons); err == nil {
				dir = defaultLessons
			}
			return a.progress(cmd, firstOr(args, dir), timeout)
		},
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 30*time.Second, "time limit of each cell")
	return cmd
}

// standing is how far a student is with one lesson.
type standing struct {
	lessonFile
	lesson   *lesson.Lesson
	verdicts []lesson.Verdict
}

func (a *app) progress(cmd *cobra.Command, dir string, timeout time.Duration) error {
	tools := sync.OnceValues(func() (setup.Tools, error) { return a.prepare(cmd) })
	group, ctx := errgroup.WithContext(cmd.Context())
	group.SetLimit(runtime.GOMAXPROCS(0))
	var all []*standing
	var unreadable error
	for _, f := range a.readLessons(dir) {
		if f.err != nil {
			unreadable = errors.Join(unreadable, fmt.Errorf("%s: %w", f.path, f.err))
			continue
		}
		s := &standing{lessonFile: f, lesson: lesson.ReadOwn(f.notebook)}
		all = append(all, s)
		group.Go(func() error { return s.work(ctx, tools, timeout) })
	}
	if err := group.Wait(); err != nil || len(all) == 0 {
		return cmp.Or(err, unreadable)
	}
	// The course comes in two languages, and a student works in one.
	lang := text.Current()
	if i := slices.IndexFunc(all, (*standing).begun); i >= 0 && !cmd.Flags().Changed("lang") {
		lang = all[i].notebook.Lang()
	}
	hasLang := slices.ContainsFunc(all, func(s *standing) bool { return s.notebook.Lang() == lang })
	all = slices.DeleteFunc(all, func(s *standing) bool {
		return len(s.verdicts) == 0 || hasLang && s.notebook.Lang() != lang && !s.begun()
	})
	showProgress(cmd.OutOrStdout(), dir, all)
	return unreadable
}

// work checks the answers as they are saved. It starts a kernel only if there are any.
func (s *standing) work(ctx context.Context, tools func() (setup.Tools, error), timeout time.Duration) error {
	answers := lesson.ReadAnswers(s.notebook)
	runner := lesson.Runner{Timeout: timeout}
	if slices.ContainsFunc(s.lesson.Exercises, func(e lesson.Exercise) bool { return !answers.Untouched(s.lesson, e) }) {
		ready, err := tools()
		if err != nil {
			return err
		}
		session, err := s.start(ctx, ready, s.notebook.Lang())
		if err != nil {
			return err
		}
		defer session.Close()
		runner.Kernel = session
	}
	for _, e := range s.lesson.Exercises {
		s.verdicts = append(s.verdicts, runner.Mark(ctx, s.lesson, e, answers).Verdict)
	}
	return ctx.Err()
}

func (s *standing) begun() bool {
	return slices.ContainsFunc(s.verdicts, func(v lesson.Verdict) bool { return v != lesson.Pending })
}

// score counts exercises.
type score struct{ right, wrong, untried int }

func (s score) String() string { return msgScore.Text(s.right, s.wrong, s.untried) }

func (s *score) add(v lesson.Verdict) (label string) {
	switch v {
	case lesson.Right:
		s.right++
		return "✓ " + msgProgressRight.Text()
	case lesson.Pending:
		s.untried++
		return "○ " + msgProgressUntried.Text()
	}
	s.wrong++
	return "✗ " + msgProgressWrong.Text()
}

func showProgress(out io.Writer, dir string, all []*standing) {
	var total score
	for _, s := range all {
		var own score
		lines := ""
		for i, verdict := range s.verdicts {
			total.add(verdict)
			lines += fmt.Sprintf("  %-13s %s\n", own.add(verdict), s.lesson.Name(i))
		}
		fmt.Fprintf(out, "%s: %v\n", strings.TrimPrefix(s.path, filepath.Clean(dir)+string(filepath.Separator)), own)
		if s.begun() {
			fmt.Fprint(out, lines)
		}
	}
	fmt.Fprintf(out, "\n%s: %v\n", msgProgressTotal.Text(), total)
}

var (
	msgScore           = text.Message{EN: "%d right, %d wrong, %d untried", TR: "%d doğru, %d yanlış, %d denenmemiş"}
	msgProgressRight   = text.Message{EN: "right", TR: "doğru"}
	msgProgressWrong   = text.Message{EN: "wrong", TR: "yanlış"}
	msgProgressUntried = text.Message{EN: "untried", TR: "denenmemiş"}
	msgProgressTotal   = text.Message{EN: "In all", TR: "Toplam"}
)
