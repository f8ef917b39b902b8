package kernel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/ticklab/ticklab/internal/kernel/cell"
	"github.com/ticklab/ticklab/internal/kernel/jupyter"
	"github.com/ticklab/ticklab/internal/kernel/memory"
	"github.com/ticklab/ticklab/internal/text"
)

// commands runs a cell's % and ! lines.
func (r *run) commands(ctx context.Context, c *cell.Cell) error {
	prompt := "" // asked for the next ! line
	for _, command := range c.Commands {
		var err error
		switch name := command.Name(); {
		case name == "%with_inputs" || name == "%with_password":
			prompt = name
		case name[0] == '!':
			err = r.pass(ctx, c, command, r.shellLine(command, prompt))
			prompt = ""
		default:
			err = r.command(ctx, c, command)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) command(ctx context.Context, c *cell.Cell, command cell.Command) error {
	switch name, args := command.Name(), command.Args(); name {
	case "%ls", "%list":
		r.list()
	case "%rm", "%remove":
		r.remove(args)
	case "%reset":
		return r.reset(c, command)
	case "%env":
		return r.env(c, command)
	case "%goflags":
		if len(args) > 0 {
			r.builder.Flags = slices.DeleteFunc(args, func(flag string) bool { return flag == "" })
		}
		r.printf(stdout, "%%goflags=%q\n", r.builder.Flags)
	case "%autoget", "%noautoget":
		r.builder.Offline = name == "%noautoget"
	case "%help":
		r.out.relay("display_data", jupyter.Marshal(jupyter.Display{
			Data: jupyter.Object{"text/markdown": msgKernelHelp.In(r.options.Lang)}, Metadata: jupyter.Object{},
		}))
	case "%cd":
		return r.cd(c, command)
	case "%%writefile":
		return r.writeFile(c, command)
	case "%%bash", "%%sh":
		return r.script(ctx, c, command, slices.Insert(args, 0, name[len("%%"):]))
	case "%%script":
		return r.script(ctx, c, command, args)
	default:
		return r.pass(ctx, c, command, strings.TrimSpace(command.Text+"\n"+command.Input))
	}
	return nil
}

func (r *run) printf(stream int, format string, args ...any) {
	r.out.add(stream, fmt.Appendf(nil, format, args...))
	r.out.flush()
}

func (r *run) list() {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range r.notebook.List(r.options.Lang) {
		fmt.Fprintln(table, strings.Join(row[:], "\t"))
	}
	_ = table.Flush() // a Builder never fails
	r.printf(stdout, "%s", text.String())
}

func (r *run) remove(names []string) {
	for _, name := range names {
		if !r.notebook.Remove(name) {
			r.printf(stderr, "%s\n", msgNotRemembered.In(r.options.Lang, name))
		}
	}
	r.setNotebook(r.notebook)
}

func (r *run) reset(c *cell.Cell, command cell.Command) error {
	switch command.Rest() {
	case "":
		r.setNotebook(memory.New())
	case "go.mod":
	default:
		return c.Failed(command, msgResetWhat.In(r.options.Lang))
	}
	return r.builder.ResetModule()
}

var (
	variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	reference    = regexp.MustCompile(`\$\w+|\$\{\w+\}`)
)

// expand replaces $NAME and ${NAME} where that variable is set.
func (r *run) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(written string) string {
		return cmp.Or(os.Expand(written, r.builder.Getenv), written)
	})
}

func (r *run) env(c *cell.Cell, command cell.Command) error {
	args := command.Args()
	if len(args) == 1 {
		args = strings.SplitN(args[0], "=", 2)
	}
	if len(args) != 2 || !variableName.MatchString(args[0]) {
		return c.Failed(command, msgEnvForm.In(r.options.Lang))
	}
	name, value := args[0], r.expand(args[1])
	if name != text.VariantVariable { // a numbered notebook has that line in every cell
		r.printf(stdout, "Set: %s=%q\n", name, value)
	}
	return r.setenv(name, value)
}

// shellLine returns what GoNB is to run for a ! line.
func (r *run) shellLine(command cell.Command, prompt string) string {
	line, inModule := strings.CutPrefix(strings.TrimLeft(command.Text[1:], " \t"), "*")
	if inModule {
		line = "cd" + shellWords(r.builder.Module) + "; " + ownWorkspaceOnly + line
	}
	if prompt != "" && r.converse != nil {
		return prompt + "\n!" + useSettings + line
	}
	return "!exec </dev/null " + redirect + "; " + useSettings + line
}

// script runs a program with the rest of the cell as its input.
func (r *run) script(ctx context.Context, c *cell.Cell, command cell.Command, program []string) error {
	if len(program) == 0 {
		return c.Failed(command, msgScriptWhat.In(c.Lang))
	}
	input := r.gonb.dir.path("input")
	start := "exec" + shellWords(program...) + " <" + shellWords(input) + "\n"
	if err := errors.Join(os.WriteFile(input, []byte(command.Input), 0o600), r.gonb.dir.writeStart(start)); err != nil {
		return err
	}
	return r.pass(ctx, c, command, "!exec "+redirect+"; "+useSettings+useStart)
}

// pass has GoNB run some code in place of a command.
func (r *run) pass(ctx context.Context, c *cell.Cell, command cell.Command, code string) error {
	result, err := r.send(ctx, code)
	switch {
	case err != nil:
		return err
	case result.Status != "ok":
		return c.Failed(command, strings.TrimPrefix(result.Value, "executing special commands in cell: "))
	case result.exit != "":
		return c.Failed(command, msgCommandEnded.In(r.options.Lang, result.exit))
	}
	return nil
}

var (
	msgCommandEnded  = text.Message{EN: "the command ended with %s", TR: "komut şöyle sonlandı: %s"}
	msgNotRemembered = text.Message{EN: "%s is not among the names that %%ls lists.", TR: "%s, %%ls komutunun listelediği adlar arasında yok."}
	msgResetWhat     = text.Message{EN: "write %%reset, or %%reset go.mod", TR: "%%reset ya da %%reset go.mod yazın"}
	msgScriptWhat    = text.Message{EN: "%%%%script needs the name of a program", TR: "%%%%script bir program adı ister"}
	msgEnvForm       = text.Message{
		EN: "write %%env NAME value, with double quotes around a value that has spaces",
		TR: "%%env AD değer biçiminde yazın; boşluk içeren değeri çift tırnak içine alın",
	}
	msgKernelHelp = text.Message{
		EN: "Write Go as in a function or at the top level of a file. Declarations and variables last, and a last expression is shown. " +
			"`lessonkit`, `engine`, `gmp`, `probe`, `charts`, `opts` and the standard library need no import.\n\n| line | does |\n|---|---|\n" +
			"| `%%%%` | what happens below it is thrown away |\n" +
			"| `%%play`, `%%schedules` | steps through the cell on the model; tries every schedule that it has |\n" +
			"| `%%race`, `%%test` | runs the cell under the race detector; runs its tests and benchmarks |\n" +
			"| `%%ls`, `%%rm NAME`, `%%reset` | lists what is remembered; forgets a name; forgets all |\n" +
			"| `%%env NAME value`, `%%cd DIR`, `%%goflags FLAGS` | set the environment, folder and build flags of later cells |\n" +
			"| `%%args ARGS`, `%%exec FUNC ARGS` | give the program arguments; call a function as its main |\n" +
			"| `!command`, `!*command`, `%%%%bash` | run a shell; `!*` does so beside the cells' go.mod |\n" +
			"| `%%with_inputs`, `%%with_password` | give the next `!` line a prompt |\n" +
			"| `%%%%writefile FILE`, `%%capture FILE` | write the cell, or its output, to a file |\n" +
			"| `%%noautoget`, `%%autoget` | forbid or allow downloads of modules |",
		TR: "Go kodunu bir işlevin içindeymiş ya da bir dosyanın en üst düzeyindeymiş gibi yazın. Tanımlar ve değişkenler kalır, son ifade gösterilir. " +
			"`lessonkit`, `engine`, `gmp`, `probe`, `charts`, `opts` ve standart kitaplık için import gerekmez.\n\n| satır | ne yapar |\n|---|---|\n" +
			"| `%%%%` | altında olan bitenler saklanmaz |\n" +
			"| `%%play`, `%%schedules` | hücreyi modelde adım adım oynatır; bütün çizelgelerini dener |\n" +
			"| `%%race`, `%%test` | hücreyi yarış algılayıcısıyla çalıştırır; testlerini ve ölçümlerini çalıştırır |\n" +
			"| `%%ls`, `%%rm AD`, `%%reset` | hatırlananları listeler; bir adı unutur; hepsini unutur |\n" +
			"| `%%env AD değer`, `%%cd KLASÖR`, `%%goflags BAYRAKLAR` | sonraki hücrelerin ortamını, klasörünü ve derleme bayraklarını ayarlar |\n" +
			"| `%%args ARGÜMANLAR`, `%%exec İŞLEV ARGÜMANLAR` | programa argüman verir; bir işlevi main olarak çağırır |\n" +
			"| `!komut`, `!*komut`, `%%%%bash` | kabuk çalıştırır; `!*` bunu hücrelerin go.mod dosyasının yanında yapar |\n" +
			"| `%%with_inputs`, `%%with_password` | sonraki `!` satırı için girdi ister |\n" +
			"| `%%%%writefile DOSYA`, `%%capture DOSYA` | hücreyi ya da çıktısını bir dosyaya yazar |\n" +
			"| `%%noautoget`, `%%autoget` | modül indirmeyi yasaklar ya da serbest bırakır |",
	}
)
