package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"os"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/setup/lab"
	"github.com/ticklab/ticklab/internal/text"
)

func (a *app) labCommand() *cobra.Command {
	var options lab.Options
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "lab [DIR] [-- JUPYTERLAB OPTIONS]",
		Short: "Set up what is missing, copy the course into DIR (default ./lessons) and open it in JupyterLab",
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				args, options.Extra = args[:dash], args[dash:]
			}
			options.Dir = firstOr(args, defaultLessons)
			return cobra.MaximumNArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkRange("--port", options.Port, 0, math.MaxUint16); err != nil {
				return err
			}
			return a.runLab(cmd, options, !noBrowser)
		},
	}
	cmd.Flags().StringVar(&options.IP, "ip", "127.0.0.1", "address to listen on")
	cmd.Flags().IntVar(&options.Port, "port", 0, "port to listen on (default 8888, or the next that is free)")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return cmd
}

func (a *app) runLab(cmd *cobra.Command, options lab.Options, openBrowser bool) error {
	if err := a.copyCourse(cmd, options.Dir); err != nil {
		return err
	}
	if lessons, _ := fs.Glob(a.course(), a.lang+"/*.ipynb"); len(lessons) > 0 {
		options.Open = lessons[0]
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	var background sync.WaitGroup
	defer background.Wait()
	defer cancel()
	warn := func(err error) {
		if err != nil && ctx.Err() == nil {
			cmd.PrintErrln(err)
		}
	}
	// JupyterLab does not wait for the library, so a first reader has the lesson while it is compiled.
	compiled := make(chan struct{})
	tools, err := a.prepareLab(cmd, &options, func(tools setup.Tools) {
		background.Go(func() {
			defer close(compiled)
			warn(tools.CompileLibrary(ctx))
		})
	})
	if err != nil {
		return err
	}
	server, err := lab.Start(ctx, tools, options)
	if err != nil {
		return err
	}
	if options.IP != "localhost" && !net.ParseIP(options.IP).IsLoopback() {
		cmd.PrintErrln(msgLabIsPublic.Text(options.IP))
	}
	fmt.Fprintln(cmd.OutOrStdout(), msgLabIsUp.Text(server.URL))
	if openBrowser {
		go func() { _ = server.OpenInBrowser() }() // the address is printed for where there is none
	}
	background.Go(func() {
		<-compiled
		warn(errors.Join(tools.InstallExplorer(ctx, options.Kernels), tools.Finish(ctx)))
		// So that --lang tr and a handout of the course, which has formulas, need no network later. They report a failure.
		_, _ = tools.Cache.Fetch(ctx, setup.MathJax)
		_, _ = tools.Cache.TurkishMenus(ctx, options.JupyterLab)
	})
	return server.Wait(ctx)
}

// prepareLab sets up the kernel and JupyterLab side by side: one compiles while the other downloads.
// It calls installed as soon as the kernel's tools are there.
func (a *app) prepareLab(cmd *cobra.Command, options *lab.Options, installed func(setup.Tools)) (tools setup.Tools, err error) {
	self, err := os.Executable()
	if err != nil {
		return tools, err
	}
	cache, err := setup.OpenCache(cmd.ErrOrStderr())
	if err != nil {
		return tools, err
	}
	group, ctx := errgroup.WithContext(cmd.Context())
	group.Go(func() (err error) {
		if options.JupyterLab, err = cache.JupyterLab(ctx); err != nil || text.Current() != text.Turkish {
			return err
		}
		if options.Menus, err = cache.TurkishMenus(ctx, options.JupyterLab); err != nil && ctx.Err() == nil {
			cmd.PrintErrln(msgMenusStayEnglish.Text(err))
		}
		return nil
	})
	group.Go(func() (err error) {
		if tools, err = setup.Install(ctx, a.setupOptions(cmd)); err != nil {
			return err
		}
		installed(tools)
		options.Kernels, err = tools.CachedKernels(ctx, self)
		return err
	})
	err = group.Wait()
	return tools, err
}

var (
	msgLabIsUp = text.Message{
		EN: "JupyterLab is up. Ctrl-C stops it.\n\n    %s\n",
		TR: "JupyterLab hazır. Durdurmak için Ctrl-C.\n\n    %s\n",
	}
	msgMenusStayEnglish = text.Message{
		EN: "%v\nJupyterLab's own menus stay English for now.",
		TR: "%v\nJupyterLab'in kendi menüleri şimdilik İngilizce kalacak.",
	}
	msgLabIsPublic = text.Message{
		EN: "Listening on %s: whoever has the address below can run programs as you, and the connection is not encrypted.",
		TR: "%s dinleniyor: aşağıdaki adresi bilen herkes sizin adınıza program çalıştırabilir; bağlantı şifreli değildir.",
	}
)
