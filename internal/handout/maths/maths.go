// Package maths finds and typesets TeX with MathJax itself, in the version and with the settings of JupyterLab.
// It needs no browser.
package maths

import (
	"context"
	_ "embed"
	"encoding/json"
	"regexp"
	"sync"

	"github.com/dop251/goja"

	"github.com/ticklab/ticklab/internal/kernel/shelf"
)

var (
	//go:embed host.js
	host string
	//go:embed typeset.js
	glue string
)

// Piece is a stretch of plain text, or a formula.
type Piece struct {
	// Source is the text, or the formula with its delimiters.
	Source string
	// SVG draws a formula with the Glyphs of its Result, and MathML says it to a screen reader.
	SVG, MathML string
	Display     bool
	// Problem is MathJax's complaint. A formula that has one may still have an SVG, with the fault in red.
	Problem string
}

// Result is a document's text with its formulas typeset.
type Result struct {
	Pieces [][]Piece // for each text
	Glyphs string    // an SVG <defs> element
}

// Typesetter loads MathJax when it first meets a document that its shelf lacks. It is safe for concurrent use.
type Typesetter struct {
	version string
	shelf   *shelf.Shelf
	load    func() (*engine, error)
	mu      sync.Mutex // an engine does one thing at a time
}

// engine is a JavaScript runtime with MathJax loaded.
type engine struct {
	vm      *goja.Runtime
	typeset func(texts string) (string, error)
}

// New returns a Typesetter. Library returns MathJax's components as one script, and version names that script.
func New(version string, library func() ([]byte, error), drawings *shelf.Shelf) *Typesetter {
	load := func() (*engine, error) {
		script, err := library()
		if err != nil {
			return nil, err
		}
		e := &engine{vm: goja.New()}
		e.vm.SetMaxCallStackSize(5000)
		if _, err := e.vm.RunString(host + string(script) + ";\n" + glue); err != nil {
			return nil, err
		}
		return e, e.vm.ExportTo(e.vm.Get("typeset"), &e.typeset)
	}
	return &Typesetter{version: version, shelf: drawings, load: sync.OnceValues(load)}
}

var (
	escape    = regexp.MustCompile(`\\([\\$])`)
	delimited = regexp.MustCompile(`(?s)\$.+\$|\\\(.*\\\)|\\\[.*\\\]|\\(begin|ref|eqref)\s*\{`)
)

// MayHold reports whether a text may hold a formula. For any other, Plain says what Typeset would.
func MayHold(text string) bool { return delimited.MatchString(escape.ReplaceAllString(text, " ")) }

// Plain returns a text without formulas as MathJax leaves it: \$ is a dollar, and \\ a backslash.
func Plain(text string) string { return escape.ReplaceAllString(text, "$1") }

// Typeset takes the texts of one document in order. A macro or a label lasts to the end of the document.
func (t *Typesetter) Typeset(ctx context.Context, texts []string) (Result, error) {
	var result Result
	request, err := json.Marshal(texts)
	if err != nil {
		return result, err
	}
	answer, err := t.shelf.Get(shelf.Key(t.version, host, glue, string(request)), func() ([]byte, error) {
		return t.run(ctx, string(request))
	})
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal(answer, &result)
}

func (t *Typesetter) run(ctx context.Context, request string) ([]byte, error) {
	e, err := t.load()
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	e.vm.ClearInterrupt()
	defer context.AfterFunc(ctx, func() { e.vm.Interrupt(ctx.Err()) })()
	answer, err := e.typeset(request)
	return []byte(answer), err
}
