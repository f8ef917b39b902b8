package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ticklab/ticklab/internal/notebook/lesson"
	"github.com/ticklab/ticklab/internal/setup/lab"
	"github.com/ticklab/ticklab/internal/text"
)

func (a *app) newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME.ipynb",
		Short:   "Write a small lesson to start your own from",
		Example: "  ticklab new queues.ipynb",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := args[0]
			if !strings.EqualFold(filepath.Ext(path), ".ipynb") {
				path += ".ipynb"
			}
			if strings.HasPrefix(filepath.Base(path), ".") { // JupyterLab would not show it
				return msgNewName.Err(args[0])
			}
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				return err
			}
			err := lab.WriteNew(path, lesson.Starter(text.Current()))
			if errors.Is(err, fs.ErrExist) {
				return msgNewExists.Err(path)
			}
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), path)
			return nil
		},
	}
}

var (
	msgNewExists = text.Message{
		EN: "%s exists, and is left as it is; choose another name",
		TR: "%s zaten var ve olduğu gibi bırakıldı; başka bir ad seçin",
	}
	msgNewName = text.Message{
		EN: "%q would give a hidden file; name the lesson, such as queues.ipynb",
		TR: "%q gizli bir dosya oluştururdu; derse kuyruklar.ipynb gibi bir ad verin",
	}
)
