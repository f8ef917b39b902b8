// Package picture draws charts as SVG pictures, with ECharts itself and no browser. A picture shows where a
// live chart cannot: in an untrusted notebook, in print and in exports that run no scripts.
package picture

import (
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/sync/semaphore"

	"github.com/ticklab/ticklab/internal/kernel/shelf"
	"github.com/ticklab/ticklab/internal/kit/widget"
)

const (
	// workLimit ends a chart whose own JavaScript never ends. It counts processor time, so a busy machine
	// does not use it up.
	workLimit = 2 * time.Minute
	maxEasels = 4
)

var (
	//go:embed host.js
	host string
	//go:embed paint.js
	paint string
)

// Painter draws pictures. It is safe for concurrent use.
type Painter struct {
	program func() (*goja.Program, error)
	turns   *semaphore.Weighted
	idle    chan *easel
	shelf   *shelf.Shelf
	// version names all the code that a picture depends on.
	version string
}

// New returns a Painter that draws with the given echarts.min.js what the shelf lacks. It loads nothing yet.
func New(echartsJS []byte, pictures *shelf.Shelf) *Painter {
	easels := min(runtime.GOMAXPROCS(0), maxEasels)
	script := host + string(echartsJS) + ";\n" + widget.Drawing() + paint
	return &Painter{
		program: sync.OnceValues(func() (*goja.Program, error) { return goja.Compile("echarts", script, false) }),
		turns:   semaphore.NewWeighted(int64(easels)),
		idle:    make(chan *easel, easels),
		shelf:   pictures,
		version: shelf.Key(script, tidyVersion),
	}
}

// Warm loads ECharts now, so that the first picture need not wait for it.
func (p *Painter) Warm() {
	_, _ = p.draw(context.Background(), `{"option":{"title":{},"legend":{}},"height":1}`) // Fill reports what is wrong
}

// Missing reports whether a page has a chart without a picture.
func Missing(html string) bool { return len(widget.Blanks(html)) > 0 }

// Fill puts a picture into every chart of a page that lacks one. A chart that cannot be drawn keeps its alt
// text, and the page comes back with the error.
func (p *Painter) Fill(ctx context.Context, html string) (string, error) {
	var page strings.Builder
	var errs []error
	done := 0
	for _, blank := range widget.Blanks(html) {
		picture, err := p.picture(ctx, blank.Description)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		page.WriteString(html[done:blank.Start])
		page.WriteString(`<img alt="` + blank.Alt + `" style="max-width:100%;height:auto" src="` + picture + `">`)
		done = blank.End
	}
	return page.String() + html[done:], errors.Join(errs...)
}

// picture returns a chart as a data URL.
func (p *Painter) picture(ctx context.Context, description string) (string, error) {
	svg, err := p.shelf.Get(shelf.Key(p.version, description), func() ([]byte, error) {
		svg, err := p.draw(ctx, description)
		return []byte(tidy(svg)), err
	})
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg), err
}

func (p *Painter) draw(ctx context.Context, description string) (string, error) {
	if err := p.turns.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer p.turns.Release(1)
	e, err := p.takeEasel()
	if err != nil {
		return "", err
	}
	ctx, cancel := withWorkLimit(ctx, workLimit)
	defer cancel()
	svg, err := e.draw(ctx, description)
	if err == nil {
		p.idle <- e
	}
	return svg, err
}

// takeEasel loads another easel only when all are busy.
func (p *Painter) takeEasel() (*easel, error) {
	select {
	case e := <-p.idle:
		return e, nil
	default:
	}
	program, err := p.program()
	if err != nil {
		return nil, err
	}
	return newEasel(program)
}
