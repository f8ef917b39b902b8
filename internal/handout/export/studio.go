package export

import (
	"context"
	"strings"
	"sync"

	"github.com/ticklab/ticklab/internal/handout"
	"github.com/ticklab/ticklab/internal/handout/chrome"
	"github.com/ticklab/ticklab/internal/handout/maths"
	"github.com/ticklab/ticklab/internal/kernel/picture"
	"github.com/ticklab/ticklab/internal/kernel/shelf"
	"github.com/ticklab/ticklab/internal/kit/widget"
	"github.com/ticklab/ticklab/internal/notebook"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// studio has what draws and prints. Each part is fetched and started when a notebook first needs it, and none
// needs a kernel.
type studio struct {
	scripts     []handout.Script
	drawings    *shelf.Shelf
	typesetter  *maths.Typesetter
	painter     func() (*picture.Painter, error)
	mermaid     func() ([]byte, error)
	browser     func() (context.Context, error)
	stopBrowser func()
}

func newStudio(ctx context.Context, options setup.Options) (*studio, error) {
	cache, err := setup.OpenCache(options.Progress)
	if err != nil {
		return nil, err
	}
	library := func(pin setup.NPMFiles) func() ([]byte, error) {
		return sync.OnceValues(func() ([]byte, error) { return cache.Script(ctx, pin) })
	}
	echarts := library(setup.ECharts)
	explorer := sync.OnceValues(func() ([]byte, error) { return setup.ExplorerAlone(ctx, options) })
	hasWidget := func(html string) bool { return strings.Contains(html, `data-ticklab="`) }

	s := &studio{drawings: cache.Drawings(), mermaid: library(setup.Mermaid), stopBrowser: func() {}}
	s.scripts = []handout.Script{
		{NeededBy: hasWidget, Source: echarts},
		{NeededBy: widget.NeedsExplorer, Source: explorer},
		{NeededBy: hasWidget, Source: func() ([]byte, error) { return widget.Bundle(), nil }},
	}
	s.typesetter = maths.New(setup.MathJax.SHA256, library(setup.MathJax), s.drawings)
	s.painter = sync.OnceValues(func() (*picture.Painter, error) {
		script, err := echarts()
		return picture.New(script, s.drawings), err
	})
	s.browser = sync.OnceValues(func() (context.Context, error) {
		tab, stop, err := chrome.Start(ctx)
		if err == nil {
			s.stopBrowser = stop
		}
		return tab, err
	})
	return s, nil
}

func (s *studio) close() { s.stopBrowser() }

func (s *studio) diagram(source string) ([]byte, error) {
	return s.drawings.Get(shelf.Key(setup.Mermaid.SHA256, handout.DiagramScript(), source), func() ([]byte, error) {
		browser, err := s.browser()
		if err != nil {
			return nil, err
		}
		mermaid, err := s.mermaid()
		if err != nil {
			return nil, err
		}
		return handout.DrawDiagram(browser, mermaid, source)
	})
}

// paint gives a still picture to each chart that has none, on all cores: the last notebook has them to itself.
// A chart that cannot be drawn keeps its description in words, and is still live on a screen.
func (s *studio) paint(ctx context.Context, n *notebook.Notebook, warn func(cell int, warning string)) error {
	var charts sync.WaitGroup
	defer charts.Wait()
	for _, c := range n.Cells {
		for _, o := range c.Outputs {
			if !picture.Missing(o.Data.Text("text/html")) {
				continue
			}
			painter, err := s.painter()
			if err != nil {
				return err
			}
			charts.Go(func() {
				html, err := painter.Fill(ctx, o.Data.Text("text/html"))
				o.Data["text/html"] = html
				if err != nil && ctx.Err() == nil {
					warn(c.Number, msgExportNoPicture.Text(err))
				}
			})
		}
	}
	return nil
}

var msgExportNoPicture = text.Message{
	EN: "a chart has no picture, so words describe it in print: %v",
	TR: "bir grafiğin görseli çizilemedi, bu yüzden baskıda sözle anlatılıyor: %v",
}
