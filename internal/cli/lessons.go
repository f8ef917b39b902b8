package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ticklab/ticklab/internal/setup/lab"
	"github.com/ticklab/ticklab/internal/text"
)

const defaultLessons = "lessons"

func (a *app) copyCourse(cmd *cobra.Command, dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return msgNotAFolder.Err(dir)
	}
	kept, err := lab.CopyCourse(a.course(), dir)
	for _, notebook := range kept {
		cmd.PrintErrln(msgLessonKept.Text(notebook))
	}
	return err
}

func (a *app) lessonsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lessons [DIR]",
		Short: "Only copy the course into DIR (default ./lessons), keeping notebooks that you have changed",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.copyCourse(cmd, firstOr(args, defaultLessons))
		},
	}
}

func (a *app) freshCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "fresh NOTEBOOK...",
		Short:   "Put a fresh copy of a lesson beside your own",
		Example: "  ticklab fresh lessons/en/03-native-extensions.ipynb",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, notebooks []string) error {
			for _, notebook := range notebooks {
				path, err := lab.Fresh(a.course(), notebook, text.Current())
				if err != nil {
					return err
				}
				fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return nil
		},
	}
}

var (
	msgLessonKept = text.Message{
		EN: "Kept your %s. The course has another version of it: `ticklab fresh %[1]s` puts that beside it.",
		TR: "%s dosyanız korundu. Kursta başka bir sürümü var: `ticklab fresh %[1]s` onu yanına koyar.",
	}
	msgNotAFolder = text.Message{
		EN: "%s is a file; name a folder, which gets a copy of the course beside the notebooks that it holds",
		TR: "%s bir dosya; bir klasör adı verin: kurs, o klasördeki defterlerin yanına kopyalanır",
	}
)
