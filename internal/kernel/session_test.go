package kernel

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/testkit"
)

// HelpTimeout is for the tests outside this package.
const HelpTimeout = helpTimeout

// watched is a session whose builds a test can see.
type watched struct {
	*testing.T
	*Session
}

func watch(t *testing.T, tools setup.Tools, dir string) watched {
	s, err := Start(t.Context(), tools, Options{Dir: dir})
	testkit.Must(t, err)
	t.Cleanup(s.Close)
	return watched{t, s}
}

// run returns what a cell shows, and the tools that it took.
func (w watched) run(code string) (shown, tools string) {
	w.Helper()
	testkit.Must(w, w.Execute(w.Context(), code, func(_ string, content json.RawMessage) {
		m := jupyter.Message{Content: content}
		plain, _ := jupyter.Read[jupyter.Display](m).Data["text/plain"].(string)
		shown += jupyter.Read[jupyter.Stream](m).Text + plain
	}))
	return shown, strings.Join(w.builder.Ran, ", ")
}

func (w watched) want(code, shown, tools string) {
	w.Helper()
	if gotShown, gotTools := w.run(code); gotShown != shown || gotTools != tools && tools != "any" {
		w.Errorf("%s\ngot %q by [%s], want %q by [%s]", code, gotShown, gotTools, shown, tools)
	}
}

func TestTheQuickPathIsTaken(t *testing.T) {
	t.Parallel()
	tools := testkit.Tools(t)
	tools.Programs = t.TempDir()
	w := watch(t, tools, t.TempDir())
	w.run("1")
	const ticks = `lessonkit.Run(lessonkit.Parse("CCI CIC"), engine.Regime{Workers: 2, Slots: 1}).Ticks`
	w.want(ticks, "5", "compile, link")
	w.want(ticks, "5", "")
	w.want("func unrelated() {}", "", "")
	w.want(strings.NewReplacer("Slots: 1", "Slots: 20", "CCI", "CCCI").Replace(ticks), "4", "")
	w.want(ticks+" + 1", "6", "compile, link")
	w.want("n := 1", "", "compile, link")
	w.want("n * 2", "2", "compile, link")
	w.want("n := 21", "", "")
	w.want("n * 2", "42", "")
	w.want("var n, unit = 4, time.Second", "", "")
	w.want("n * 2", "8", "any")
	w.want("var n = 5", "", "")
	w.want("n * 2", "10", "")
	w.run("%race\n1")
	w.want("%race\n2", "2", "compile, link")

	other := watch(t, tools, t.TempDir())
	other.want(ticks, "5", "")
	first, _ := w.run("rand.Uint64()")
	if again, tools := w.run("rand.Uint64()"); again == first || tools != "" {
		t.Error("a program that was reused did not run afresh")
	}
}

func write(t *testing.T, dir string, files map[string]string) {
	for name, content := range files {
		testkit.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		testkit.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

func TestModulesBesideTheNotebook(t *testing.T) {
	const greet = "package greet\nimport \"example.test/words\"\nfunc Hi() string { return words.Hi }"
	for name, files := range map[string]map[string]string{
		"go.work": {
			"go.work":          "go 1.26\nuse (\n./lib/greet\n./lib/words\n)",
			"lib/greet/go.mod": "module example.test/greet\ngo 1.26", "lib/greet/greet.go": greet,
			"lib/words/go.mod": "module example.test/words\ngo 1.26",
		},
		"go.mod": {"go.mod": "module example.test\ngo 1.22", "greet/greet.go": greet},
		"a folder": {
			"hello/go.mod":   "module example.test/greet\ngo 1.26\nrequire example.test/words v0.0.0\nreplace example.test/words => ../lib/words",
			"hello/greet.go": greet, "lib/words/go.mod": "module example.test/words\ngo 1.26",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, words := filepath.Join(t.TempDir(), "my notes"), "lib/words/words.go"
			if name == "go.mod" {
				words = "words/words.go"
			}
			write(t, dir, files)
			w := watch(t, testkit.Tools(t), dir)
			for _, word := range []string{rand.Text(), rand.Text()} {
				write(t, dir, map[string]string{words: "package words\nconst Hi = `" + word + "`"})
				w.want("import \"example.test/greet\"\ngreet.Hi()", word, "any")
			}
		})
	}
}

func TestModulesAreFoundWhereCdLeadsAndBesideTheNotebook(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, map[string]string{
		"notes/near/go.mod": "module example.test/near\ngo 1.26", "notes/near/near.go": "package near\nconst N = 1",
		"far/my work/go.mod": "module example.test/far\ngo 1.26", "far/my work/far.go": "package far\nconst N = 2",
	})
	w := watch(t, testkit.Tools(t), filepath.Join(dir, "notes"))
	w.run(`%cd "../far/my work"`)
	w.want("import (\"example.test/far\"; \"example.test/near\")\nnear.N + far.N", "3", "any")
}

func TestAModuleOfOnesOwnMayHaveCCode(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, map[string]string{
		"go.mod":   "module fast\ngo 1.26",
		"twice.go": "package fast\n// int twice(int n) { return 2 * n; }\nimport \"C\"\nfunc Twice(n int) int { return int(C.twice(C.int(n))) }",
	})
	w := watch(t, testkit.Tools(t), dir)
	w.want("import \"fast\"\nn := fast.Twice(4)\nn", "8", "any")
	w.want("// int half(int n) { return n / 2; }\nimport \"C\"\nfunc half(n int) int { return int(C.half(C.int(n))) }", "", "any")
	w.want("half(n)", "4", "any")
}

func TestBuildSettingsAreSeen(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, map[string]string{
		"go.mod": "module example.test/mode\ngo 1.26",
		"on.go":  "//go:build loud\npackage mode\nconst Loud = true", "off.go": "//go:build !loud\npackage mode\nconst Loud = false",
	})
	w := watch(t, testkit.Tools(t), dir)
	const loud = "import \"example.test/mode\"\nmode.Loud"
	w.want(loud, "false", "any")
	w.run("%goflags -tags=loud -ldflags=-X=main.version=2")
	w.want(loud, "true", "any")
	w.want("var version = \"1\"\nversion", "2", "any")
	w.run(`%goflags ""`)
	w.want(loud, "false", "any")
	w.run("%env GOFLAGS -tags=loud")
	w.want(loud, "true", "any")
}

// Another Go is stood in for by a script that starts this one, below a VERSION file of its own.
func TestANewGoIsSeen(t *testing.T) {
	t.Parallel()
	tools, root := testkit.Tools(t), t.TempDir()
	write(t, root, map[string]string{"bin/go": "#!/bin/sh\nexec " + shellWords(tools.Go) + ` "$@"`, "VERSION": "old"})
	tools.Go, tools.Plans, tools.Programs = filepath.Join(root, "bin", "go"), t.TempDir(), t.TempDir()
	testkit.Must(t, os.Chmod(tools.Go, 0o755))
	w := watch(t, tools, t.TempDir())
	w.run("1")
	w.want("1", "1", "")
	write(t, root, map[string]string{"VERSION": "new"})
	w.want("1", "1", "go build, go list, go list, compile, link")
}

func TestARehearsalBuildsNothingForACacheThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	tools := testkit.Tools(t)
	tools.Programs = filepath.Join(t.TempDir(), "file")
	testkit.Must(t, os.WriteFile(tools.Programs, nil, 0o600)) // which stops even root
	w := watch(t, tools, t.TempDir())
	rehearsal := w.Rehearse()
	testkit.Must(t, rehearsal.Execute(t.Context(), "6 * 7", nil))
	rehearsal.Build(t.Context())
	if slices.Contains(w.builder.Ran, "link") {
		t.Errorf("it ran %q", w.builder.Ran)
	}
	w.want("6 * 7", "42", "any")
}

func TestTemporaryFilesMayBeCleanedAway(t *testing.T) {
	t.Parallel()
	w := watch(t, testkit.Tools(t), t.TempDir())
	w.run("!mkdir sub\n%cd sub\n%env KEPT ğ\ns := []int{1}")
	for i, pattern := range []string{"values/*", "gonb_*/go.*", "bin", ""} {
		paths, _ := filepath.Glob(w.gonb.Load().dir.path(pattern))
		for _, path := range paths {
			testkit.Must(t, os.RemoveAll(path))
		}
		w.want("s[0]++\ndir, _ := os.Getwd()\nfmt.Print(s, filepath.Base(dir), os.Getenv(\"KEPT\"))", "["+string(rune('2'+i))+"]subğ", "any")
	}
}

func TestAFullDiskIsNamedAndNothingIsLost(t *testing.T) {
	t.Parallel()
	w := watch(t, testkit.Tools(t), t.TempDir())
	w.run("n := 1")
	for _, name := range []string{"start", "values/job", "values/report"} {
		path := w.gonb.Load().dir.path(name)
		_ = os.Remove(path)
		testkit.Must(t, os.Symlink("/dev/full", path))
		var said string
		err := w.Execute(t.Context(), "n++", func(_ string, content json.RawMessage) { said += string(content) })
		if err == nil || !strings.Contains(said, "no space left on device") {
			t.Errorf("%s: got %v, and %s", name, err, said)
		}
		_ = os.Remove(path)
	}
	w.want("n", "1", "any")
}

func TestAProfileShowsTheCellsLines(t *testing.T) {
	t.Parallel()
	w := watch(t, testkit.Tools(t), t.TempDir())
	w.run("func f() (sum int) {\n\tfor i := range 1 << 20 {\n\t\tsum += i * i // the hot line\n\t}\n\treturn sum\n}")
	w.run("%test -test.bench=. -test.benchtime=1000x -test.cpuprofile=cpu.prof\nfunc BenchmarkF(b *testing.B) { for b.Loop() { f() } }")
	listing, _ := w.run("!go tool pprof -list f cpu.prof")
	testkit.Contains(t, listing, "the hot line")
}
