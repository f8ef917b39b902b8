package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ticklab/ticklab/internal/handout/chrome"
	"github.com/ticklab/ticklab/internal/kernel"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/setup/lab"
	"github.com/ticklab/ticklab/internal/text"
)

// finding is one line of doctor's report.
type finding struct {
	what     string
	found    string // where it is
	err      error  // else how to fix it
	optional bool
}

func (f finding) missing() bool { return f.err != nil && !f.optional }

func (f finding) String() string {
	state, detail := msgDoctorOK, f.found
	if f.err != nil {
		state, detail = msgDoctorOptional, f.err.Error()
	}
	if f.missing() {
		state = msgDoctorMissing
	}
	return fmt.Sprintf("%-8s %-14s %s", state.Text(), f.what, strings.ReplaceAll(detail, "\n", "\n"+strings.Repeat(" ", 24)))
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Try all that the course needs, and say how to fix what fails",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			findings := examine(cmd.Context(), a.setupOptions(cmd))
			for _, f := range findings {
				fmt.Fprintln(cmd.OutOrStdout(), f)
			}
			if slices.ContainsFunc(findings, finding.missing) {
				return msgDoctorFailed.Err()
			}
			return nil
		},
	}
}

// examine tries each thing that it reports on, and downloads nothing.
func examine(ctx context.Context, options setup.Options) []finding {
	cache, err := setup.OpenCache(nil)
	if err == nil {
		err = tryCache(cache)
	}
	if err != nil {
		return []finding{{what: msgDoctorCache.Text(), err: err}}
	}
	tools, err := setup.Locate(ctx, options)
	if err != nil {
		return []finding{{what: "Go", err: err}}
	}
	cached := func(what, path string, advice text.Message) finding {
		if !cache.Has(filepath.Dir(path)) {
			return finding{what: what, err: advice.Err()}
		}
		return finding{what: what, found: path}
	}
	findings := []finding{
		{what: "Go", found: tools.Go + " (" + tools.GoVersion + ")"},
		{what: msgDoctorCache.Text(), found: cache.Path()},
		{what: "TMPDIR", found: os.TempDir(), err: setup.CheckTempDir()},
		cached("GoNB", tools.GoNB, msgRunLab),
		cached("ECharts", tools.ECharts, msgRunLab),
	}
	cellRuns := !slices.ContainsFunc(findings, finding.missing)
	if cellRuns {
		cell := examineCell(ctx, options)
		findings, cellRuns = append(findings, cell), cell.err == nil
	}
	gopls := cached("gopls", tools.Gopls, msgWaitForGopls)
	gopls.optional = true
	if gopls.err == nil {
		gopls.err = cache.Run(ctx, "", nil, tools.Gopls, "version")
	}
	return append(findings, examineJupyterLab(ctx, tools, cellRuns), gopls, examineBrowser(ctx), examineCompiler(ctx, tools))
}

func tryCache(cache *setup.Cache) error {
	dir, remove, err := cache.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	return os.WriteFile(filepath.Join(dir, "trial"), make([]byte, 1<<20), 0o600)
}

// examineJupyterLab starts it as lab does, if the tools for that are there.
func examineJupyterLab(ctx context.Context, tools setup.Tools, prepared bool) finding {
	f := finding{what: "JupyterLab"}
	jupyter := tools.Cache.FindJupyterLab(ctx)
	switch {
	case jupyter == nil && !setup.CanVenv(ctx) && setup.CondaTool() == "":
		f.err = text.NoPython.Err()
	case jupyter == nil || !prepared:
		f.err = msgRunLab.Err()
	default:
		f.found, f.err = jupyter.Script(), lab.Try(ctx, tools, jupyter)
	}
	return f
}

func examineBrowser(ctx context.Context) finding {
	f := finding{what: msgDoctorBrowser.Text(), optional: true}
	f.found, f.err = chrome.Find()
	if f.err != nil {
		return f
	}
	_, stop, err := chrome.Start(ctx)
	if err == nil {
		stop()
	}
	f.err = err
	return f
}

// examineCompiler builds a C program, since a compiler can be there without the C library's headers.
func examineCompiler(ctx context.Context, tools setup.Tools) finding {
	f := finding{what: msgDoctorCompiler.Text(), optional: true}
	ask := exec.CommandContext(ctx, tools.Go, "env", "CC")
	ask.Env = setup.Environ()
	name, _ := ask.Output()
	compiler := strings.Fields(cmp.Or(strings.TrimSpace(string(name)), "cc"))
	build := exec.CommandContext(ctx, compiler[0], append(compiler[1:], "-x", "c", "-o", os.DevNull, "-")...)
	build.Stdin = strings.NewReader("#include <stdlib.h>\nint main(void) { return 0; }\n")
	f.found = build.Path
	if build.Run() != nil {
		f.err = msgGetCompiler.Err()
	}
	return f
}

func examineCell(ctx context.Context, options setup.Options) finding {
	f := finding{what: msgDoctorCell.Text()}
	tools, err := setup.Prepare(ctx, options)
	var session *kernel.Session
	if err == nil {
		session, err = kernel.Start(ctx, tools, kernel.Options{Lang: text.Current()})
	}
	if err == nil {
		defer session.Close()
		start := time.Now()
		err = session.Execute(ctx, "%%\nlessonkit.Show(lessonkit.Compare(lessonkit.CPUHeavy(), lessonkit.Baseline()).Bars())", func(string, json.RawMessage) {})
		f.found = msgDoctorRan.Text(time.Since(start).Milliseconds())
	}
	if err != nil {
		f.err = msgCellFails.Err(err)
	}
	return f
}

var (
	msgDoctorOK       = text.Message{EN: "ok", TR: "tamam"}
	msgDoctorMissing  = text.Message{EN: "MISSING", TR: "EKSİK"}
	msgDoctorOptional = text.Message{EN: "absent", TR: "yok"}
	msgDoctorCache    = text.Message{EN: "cache", TR: "önbellek"}
	msgDoctorCell     = text.Message{EN: "a cell", TR: "bir hücre"}
	msgDoctorBrowser  = text.Message{EN: "browser", TR: "tarayıcı"}
	msgDoctorCompiler = text.Message{EN: "C compiler", TR: "C derleyicisi"}
	msgDoctorRan      = text.Message{EN: "ran in %d ms", TR: "%d ms'de çalıştı"}
	msgRunLab         = text.Message{EN: "not set up, or damaged; run: ticklab lab", TR: "kurulmamış ya da bozulmuş; şunu çalıştırın: ticklab lab"}

	msgDoctorFailed = text.Message{
		EN: "something that the course needs is missing; see above",
		TR: "kursun gerektirdiği bir şey eksik; yukarıya bakın",
	}
	msgWaitForGopls = text.Message{
		EN: "only Tab and Shift-Tab need it; leave this running for two minutes: ticklab lab",
		TR: "yalnızca Tab ve Shift-Tab için gerekir; şunu iki dakika açık bırakın: ticklab lab",
	}
	msgCellFails = text.Message{
		EN: "%v\nto set up afresh: ticklab uninstall --cache && ticklab lab",
		TR: "%v\nbaştan kurmak için: ticklab uninstall --cache && ticklab lab",
	}
	msgGetCompiler = text.Message{
		EN: "only %%race and cgo need it; run: sudo apt install gcc libc6-dev (macOS: xcode-select --install)",
		TR: "yalnızca %%race ve cgo için gerekir; şunu çalıştırın: sudo apt install gcc libc6-dev (macOS: xcode-select --install)",
	}
)
