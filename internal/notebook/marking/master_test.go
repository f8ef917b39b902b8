package marking_test

import (
	"strings"
	"testing"

	"github.com/ticklab/ticklab/internal/notebook"
	. "github.com/ticklab/ticklab/internal/notebook/notebooktest"
	"github.com/ticklab/ticklab/internal/testkit"
)

func judge(got, want string) string {
	return "lessonkit.Check(func() lessonkit.Feedback { return lessonkit.Judge(" + got + ", " + want + `, "") })`
}

func solution(code string) notebook.Cell { return Markdown("```go\n"+code+"\n```", "solution") }

// Each student here gets the points that the checks in their own notebook gave them.
func TestAMasterMayBeWrittenInManyWays(t *testing.T) {
	t.Parallel()
	d := desk{t, t.TempDir()}
	Write(t, d.path("hw.ipynb"),
		Code("type box struct{ best int }\nvar size = box{best: 2}"),
		Code("func best(n int) int { return 2 * n }", "remove-cell"),
		Code("size.best = 3\nfmt.Println(size)", "reveal"),

		Markdown("## A"),
		Code(`var answer = ""`, "exercise"), // c5
		Code("func letter(n int) string { return string(rune('A' + n)) }\n%%\n"+judge("answer", "letter(1)"), "check"),
		solution(`var answer = "B"`),

		Markdown("## Same name"),
		Code(`var answer = ""`, "exercise"), // c9
		Code("func main() {\n"+judge("answer", "letter(2)")+"\n}", "check"),
		solution(`var answer = "C"`),

		Markdown("## Used by a given cell"),
		Code("func twice(n int) int {\n\tpanic(lessonkit.Todo)\n}", "exercise"), // c13
		Code("var result = func() (n int) {\n\tdefer func() { recover() }()\n\treturn twice(4)\n}()"),
		Code("%%\n"+judge("result", "8"), "check"),
		Code("%%\n"+judge("twice(5)", "best(5)"), "check", "hidden"),
		solution("func twice(n int) int { return n + n }"),

		Markdown("## Tried out"),
		Code("var area = lessonkit.Unanswered", "exercise"), // c19
		Code("area = 4"),
		Code("%%\nresult := size.best * size.best\n"+judge("area", "result"), "check"),
		solution("var area = size.best * size.best"),

		Markdown("## Method"),
		Code("func (b box) half() int {\n\tpanic(lessonkit.Todo)\n}", "exercise"), // c24
		Code("%%\n"+judge("size.half()", "1"), "check"),
		solution("func (b box) half() int { return b.best / 2 }"),
	)
	d.run(0, "export", "hw.ipynb", "--edition", "homework", "--no-execute")
	cases := map[string]struct {
		edits
		want string
	}{
		"right": {edits{
			"c5": `var answer = "B"`, "c9": `var answer = "C"`, "c19": "var area = 4",
			"c13": "func best(b box) int { return b.best }\nfunc twice(n int) int { return best(box{best: n}) * 2 }",
			"c24": "type box struct{ best int }\nfunc (b box) half() int { return b.best >> 1 }",
		}, "1 1 1 1 1"},
		"wrong": {edits{
			"c5": `var answer = "C"`, "c9": `var answer = "B"`, "c19": "var area = 9",
			"c13": "func best(int) int { return 8 }\nfunc twice(n int) int { return best(n) }",
		}, "0 0 0 0 0"},
		"typo": {edits{"c13": "func twice(n int) int { return n + }", "c19": "var area = size.best * int(2)"}, "0 0 0 1 0"},
	}
	for name, c := range cases {
		d.write("in/"+name+".ipynb", d.edited("handouts/hw.ipynb", c.edits))
	}
	// Some editors drop the cells' ids.
	cases["no-ids"] = cases["right"]
	d.write("in/no-ids.ipynb", strings.ReplaceAll(d.read("in/right.ipynb"), `"id":`, `"was":`))
	d.run(0, "grade", "in", "--master", "hw.ipynb")
	rows := d.marks()
	for _, row := range rows {
		name := strings.TrimSuffix(strings.TrimPrefix(row["file"], "in/"), ".ipynb")
		got := strings.Join([]string{row["A"], row["Same name"], row["Used by a given cell"], row["Tried out"], row["Method"]}, " ")
		if got != cases[name].want || row["notes"] != "" {
			t.Errorf("%s: got %s, want %s; %s\n%s", name, got, cases[name].want, row["notes"], d.read("marks/"+row["feedback"]))
		}
	}
	if len(rows) != len(cases) {
		t.Errorf("got %d rows", len(rows))
	}
}

// Run All shows these students the same verdicts.
func TestEveryCellThatChangesAnAnswerCounts(t *testing.T) {
	t.Parallel()
	d := desk{t, t.TempDir()}
	Write(t, d.path("hw.ipynb"),
		Code("var tickets int\nfunc take() int { tickets++; return tickets }"),
		Code("fmt.Println(take())"),
		Code("var taken = lessonkit.Unanswered", "exercise"), // c3
		Code("%%\n"+judge("taken", "tickets"), "check"),
		solution("var taken = 1"),
		Code("var order = []int{}", "exercise"), // c6
		Code("slices.Sort(order)"),
		Code("%%\n"+judge("order", "[]int{1, 2}"), "check"),
		solution("var order = []int{2, 1}"),
	)
	d.run(0, "export", "hw.ipynb", "--edition", "homework", "--no-execute")
	for name, changes := range map[string]edits{
		"prints": {
			"+c2": "func more(n *int) int { *n++; return *n }",
			"c3":  "var taken = 0", "+c3": "fmt.Println(more(&taken))",
			"c6": "var order = []int{2, 1}",
		},
		"steps": {
			"c4": "var taken = 1\n%%\n" + judge("taken", "tickets"),
			"c6": "var order = []int{2, 1, 0}", "+c6": "slices.Reverse(order)", "c7": "order = order[1:]",
		},
	} {
		d.write("in/"+name+".ipynb", d.edited("handouts/hw.ipynb", changes))
	}
	testkit.Contains(t, d.run(0, "grade", "in", "--master", "hw.ipynb"), "The mean is 2.0 of 2.")
	testkit.Contains(t, d.run(0, "progress", "in"), "In all: 4 right")
}

func TestASecretWithoutItsTagStopsTheHomework(t *testing.T) {
	t.Parallel()
	d := desk{t, t.TempDir()}
	exercise, check := Code("var a = lessonkit.Unanswered", "exercise"), Code("%%\n"+judge("a", "1"), "check")
	Write(t, d.path("bad.ipynb"), exercise, check, Code("%%\n"+judge("a", "2"), "hidden"), Markdown("```go\nvar a = 1\n```", "answer"))
	testkit.Contains(t, d.run(1, "export", "bad.ipynb", "--edition", "homework", "--no-execute"),
		"(id c3): it is tagged hidden but not check", "(id c4): it looks like the solution of c1")

	Write(t, d.path("hw.ipynb"), exercise, check, Markdown("SECRET\n```go\nvar a = 1\n```", "Solution "), Markdown("[//]: # (SECRET)\n\n[kept]: #top"))
	d.run(0, "export", "hw.ipynb", "--edition", "homework", "--no-execute")
	if got := d.read("handouts/hw.ipynb"); strings.Contains(got, "SECRET") || !strings.Contains(got, "[kept]: #top") {
		t.Errorf("got %s", got)
	}
}

// A cell that fails changes nothing in the student's own notebook, so it changes nothing in marking.
func TestAnAnswerOutlivesALaterCellThatFails(t *testing.T) {
	t.Parallel()
	d := desk{t, t.TempDir()}
	Write(t, d.path("hw.ipynb"),
		Code("var n = lessonkit.Unanswered", "exercise"), // c1
		Code("%%\n"+judge("n", "4"), "check"),
		solution("var n = 4"))
	d.run(0, "export", "hw.ipynb", "--edition", "homework", "--no-execute")
	cases := map[string]struct {
		edits
		want string
	}{
		"as-solution":  {edits{"c1": "var n = 4", "+c1": "var n = nope"}, "1"},
		"syntax":       {edits{"c1": "var n = 2 + 2", "+c1": "var n = 5 +"}, "1"},
		"panic":        {edits{"c1": "var n = 2 + 2", "+c1": "n = 5\npanic(n)"}, "1"},
		"later-helper": {edits{"c1": "var n = four()", "+c1": "var n = nope", "+c2": "func four() int { return 4 }"}, "1"},
		"replaced":     {edits{"c1": "var n = 4", "+c1": "var n = 5"}, "0"},
		"blank":        {edits{"+c1": "var n = 4 + nope"}, "0"},
	}
	for name, c := range cases {
		d.write("in/"+name+".ipynb", d.edited("handouts/hw.ipynb", c.edits))
	}
	testkit.Contains(t, d.run(0, "grade", "in", "--master", "hw.ipynb"), "6/6")
	for _, row := range d.marks() {
		name := strings.TrimSuffix(strings.TrimPrefix(row["file"], "in/"), ".ipynb")
		if row["total"] != cases[name].want {
			t.Errorf("%s: got %s, want %s", name, row["total"], cases[name].want)
		}
	}
	testkit.Contains(t, d.read("marks/feedback/blank.html"), "undefined: nope")
}
