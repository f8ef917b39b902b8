package cli

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ticklab/ticklab/internal/handout"
	"github.com/ticklab/ticklab/internal/handout/export"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// exportChoices are the values that the flags with a fixed set of them take.
var exportChoices = map[string][]string{
	"to":      {string(export.HTML), string(export.PDF), string(export.Slides), string(export.Notebook)},
	"edition": {string(notebook.Student), string(notebook.Worksheet), string(notebook.Homework), string(notebook.Solutions)},
	"paper":   {string(handout.A4), string(handout.Letter)},
}

// exportFlags are the command line of export. Those that need no checking go straight into the job.
type exportFlags struct {
	job            export.Job
	formats        []string
	edition, paper string
	roster         string
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export [NOTEBOOK|DIR ...]",
		Short: "Run notebooks (by default the whole course) and write them as handouts that work offline",
		Example: "  ticklab export --to html,pdf\n" +
			"  ticklab export lessons/en/03-native-extensions.ipynb --to slides --no-execute\n" +
			"  ticklab export quiz.ipynb --to pdf --variants 30\n" +
			"  ticklab export week3.ipynb --edition homework --roster class.csv",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.check(cmd); err != nil {
				return err
			}
			f.job.Paths = paths
			return a.runExport(cmd, f.job)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.formats, "to", []string{string(export.HTML)}, "formats: html, pdf, slides, ipynb")
	flags.StringVar(&f.job.Out, "out", "handouts", "folder to write to")
	flags.StringVar(&f.edition, "edition", string(notebook.Student), "student, worksheet, homework or solutions")
	flags.StringVar(&f.roster, "roster", "", "write homework for each student of this class list")
	flags.IntVar(&f.job.Variants, "variants", 0, "write this many numbered worksheets, and their answer key; or numbered homework")
	flags.BoolVar(&f.job.NoExecute, "no-execute", false, "use the outputs that the notebooks were saved with")
	flags.StringVar(&f.paper, "paper", string(handout.A4), "paper of a PDF: a4 or letter")
	flags.StringVar(&f.job.Book, "book", "", "also write an index page and a PDF booklet with this `title`")
	flags.DurationVar(&f.job.Timeout, "timeout", 2*time.Minute, "time limit of each cell")
	flags.IntVar(&f.job.Parallel, "jobs", min(2*runtime.GOMAXPROCS(0)+1, 9), "notebooks to run at once")
	for name, choices := range exportChoices {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	return cmd
}

// check completes the job, or says which flag is wrong.
func (f *exportFlags) check(cmd *cobra.Command) error {
	if len(f.formats) == 0 {
		f.formats = []string{""} // --to "", which is refused below
	}
	for _, given := range f.formats {
		format, err := choose[export.Format]("to", given)
		if err != nil {
			return err
		}
		if !slices.Contains(f.job.Formats, format) {
			f.job.Formats = append(f.job.Formats, format)
		}
	}
	var err error
	if f.job.Edition, err = choose[notebook.Edition]("edition", f.edition); err != nil {
		return err
	}
	if f.job.Paper, err = choose[handout.Paper]("paper", f.paper); err != nil {
		return err
	}
	return cmp.Or(f.checkHomework(cmd), checkTimeout(f.job.Timeout), checkRange("--jobs", f.job.Parallel, 1, maxParallel), f.checkVariants(cmd))
}

func (f *exportFlags) checkVariants(cmd *cobra.Command) error {
	job, changed := f.job, cmd.Flags().Changed
	if !changed("variants") {
		return nil
	}
	if err := checkRange("--variants", job.Variants, 1, maxVariants); err != nil {
		return err
	}
	switch {
	case job.Edition == notebook.Homework:
		return nil
	case job.NoExecute:
		return msgExportClash.Err("--no-execute")
	case job.Book != "":
		return msgExportClash.Err("--book")
	case changed("edition") && job.Edition != notebook.Worksheet:
		return msgExportClash.Err(fmt.Sprint("--edition ", job.Edition))
	}
	return nil
}

func choose[T ~string](flag, given string) (T, error) {
	value := strings.ToLower(strings.TrimSpace(given))
	if !slices.Contains(exportChoices[flag], value) {
		return "", msgExportChoice.Err("--"+flag, strings.Join(exportChoices[flag], ", "), given)
	}
	return T(value), nil
}

func (a *app) runExport(cmd *cobra.Command, job export.Job) error {
	job.Written, job.Progress = cmd.OutOrStdout(), cmd.ErrOrStderr()
	debug.SetGCPercent(300) // drawing charts makes much garbage, and the command is soon over
	job.Course = a.course()
	job.Setup = a.setupOptions(cmd)
	if cmd.Flags().Changed("lang") {
		job.Lang = text.Lang(a.lang)
	}
	if len(job.Paths) > 0 {
		return job.Run(cmd.Context())
	}
	// The course is inside the program, and its cells need a folder to run in.
	dir, err := setup.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, a.course()); err != nil {
		return err
	}
	job.Base, job.Paths = dir, []string{a.lang}
	if job.Book == "" && job.Variants == 0 && job.Edition != notebook.Homework {
		job.Book = msgHandoutCourse.Text()
	}
	return job.Run(cmd.Context())
}

var (
	msgExportChoice  = text.Message{EN: "%s must be one of %s, not %q", TR: "%s şunlardan biri olmalı: %s; verilen: %q"}
	msgHandoutCourse = text.Message{EN: "Scheduling, counted in ticks", TR: "Tiklerle sayılan zamanlama"}

	msgExportClash = text.Message{
		EN: "--variants runs each worksheet and writes their key, so it cannot go with %s",
		TR: "--variants her çalışma kâğıdını çalıştırır ve anahtarını yazar, bu yüzden %s ile birlikte kullanılamaz",
	}
)
