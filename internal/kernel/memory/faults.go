package memory

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ticklab/ticklab/internal/kernel/cell"
	"github.com/ticklab/ticklab/internal/kit/keep"
)

// typeFault explains the errors of the type checker.
func (p *Program) typeFault(errs []types.Error) error {
	c := p.composer
	var messages [][]types.Error // each with the lines that go on from it
	for _, err := range errs {
		if at := err.Fset.Position(err.Pos); at.Filename == keptFile {
			v := c.reach.variables()[at.Line-1]
			return c.refusal(v, &loss{kind: keep.Stale, detail: v.typ})
		}
		if strings.HasPrefix(err.Msg, "\t") && len(messages) > 0 {
			messages[len(messages)-1] = append(messages[len(messages)-1], err)
		} else {
			messages = append(messages, []types.Error{err})
		}
	}
	slices.SortStableFunc(messages, func(a, b []types.Error) int {
		return a[0].Fset.Position(a[0].Pos).Line - b[0].Fset.Position(b[0].Pos).Line
	})
	var output strings.Builder
	for _, err := range slices.Concat(messages...) {
		rest, goesOn := strings.CutPrefix(err.Msg, "\t")
		if goesOn {
			output.WriteString("\t")
		}
		fmt.Fprintf(&output, "%s: %s\n", err.Fset.Position(err.Pos), rest)
	}
	return p.CompileFault(output.String())
}

var (
	cellName = regexp.MustCompile(`(?:[^\s("<>]*/)?(cell#(\d+)|cell\[\d+\])((?::\d+)*)(?:\[[^\]]*\.go:[\d:]+\])?`)
	marked   = regexp.MustCompile(Mark + `\w*`)
	// The calls that the kernel puts around a name or a function literal, as the type checker prints them.
	wrapped = regexp.MustCompile(`\(\*keep` + Mark + `\w+\.Now\([^,]+, "([^"]+)"\)\)|keep` + Mark + `\w+\.Literal\(\d+, (.*? literal\))\)`)
)

// Readable gives the positions and names in a tool's or the program's output as the cells have them.
func (p *Program) Readable(output string) string {
	if strings.Contains(output, Mark) {
		output = Unmarked(wrapped.ReplaceAllString(output, "$1$2"))
	}
	if !strings.Contains(output, "cell#") && !strings.Contains(output, "cell[") {
		return output
	}
	return cellName.ReplaceAllStringFunc(output, func(position string) string {
		parts := cellName.FindStringSubmatch(position)
		if i, err := strconv.Atoi(parts[2]); err == nil && i < len(p.Cells) {
			parts[1] = p.Cells[i].Name()
		}
		return parts[1] + parts[3]
	})
}

// CompileFault explains the compiler's output.
func (p *Program) CompileFault(output string) *cell.Fault {
	return p.Cells.CompileFault(p.Readable(output), p.composer.hint)
}
