package picture_test

import (
	"context"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/ticklab/ticklab/charts"
	"github.com/ticklab/ticklab/engine"
	"github.com/ticklab/ticklab/internal/kernel/picture"
	"github.com/ticklab/ticklab/internal/kernel/shelf"
	"github.com/ticklab/ticklab/internal/testkit"
	"github.com/ticklab/ticklab/lessonkit"
)

func echartsJS(t testing.TB) []byte {
	js, err := os.ReadFile(testkit.Tools(t).ECharts)
	testkit.Must(t, err)
	return js
}

func painter(t testing.TB) *picture.Painter {
	return picture.New(echartsJS(t), shelf.New(t.TempDir(), shelf.DefaultSize))
}

func lesson() lessonkit.Comparison {
	return lessonkit.Compare(lessonkit.CPUHeavy(), lessonkit.NativeRegimes()...)
}

func fill(t testing.TB, p *picture.Painter, page string) string {
	t.Helper()
	filled, err := p.Fill(t.Context(), page)
	if err != nil || picture.Missing(filled) {
		t.Errorf("a picture is missing: %v", err)
	}
	return filled
}

func pictures(t *testing.T, page string) (all []string) {
	for _, match := range regexp.MustCompile(`src="data:image/svg\+xml;base64,([^"]*)"`).FindAllStringSubmatch(page, -1) {
		svg, err := base64.StdEncoding.DecodeString(match[1])
		testkit.Must(t, err)
		all = append(all, string(svg))
	}
	return all
}

// texts returns the texts of all pictures in a page, which must be well-formed to show at all.
func texts(t *testing.T, page string) (all []string) {
	t.Helper()
	for _, picture := range pictures(t, page) {
		svg := xml.NewDecoder(strings.NewReader(picture))
		for token, err := svg.Token(); !errors.Is(err, io.EOF); token, err = svg.Token() {
			if err != nil {
				t.Fatal(err)
			}
			if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
				all = append(all, string(text))
			}
		}
	}
	return all
}

func TestEveryChartOfAPageGetsItsPictureOnce(t *testing.T) {
	p, c := painter(t), lesson()
	c.Regimes[1].Name = "<b>&\"ğ\x01\" class=\"x\" id=\"zr1-c0"
	page := c.HTML() + lessonkit.HTML(c.Bars()) + lessonkit.HTML(lessonkit.Explore(lessonkit.IOHeavyMix(), lessonkit.Baseline()))
	if !picture.Missing(page) || picture.Missing(c.HTML()) {
		t.Error("Missing does not tell charts from a table")
	}
	filled := fill(t, p, page)
	got := texts(t, filled)
	for _, want := range []string{"73", "25", `<b>&"ğ " class="x" id="zr1-c0`, "31 ticks · baseline", "task 7"} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
	if strings.Count(filled, "<img alt=") != 3 || !strings.HasPrefix(filled, c.HTML()) || fill(t, p, filled) != filled {
		t.Error("want three pictures, and the rest of the page as it was")
	}
}

// Chrome prints a <pattern> as one bitmap for each shape.
func TestAPictureIsHatchedWithLines(t *testing.T) {
	svg := pictures(t, fill(t, painter(t), lessonkit.HTML(lesson().Bars())))[0]
	if !strings.Contains(svg, `<use href="#s0"/>`) || strings.Contains(svg, "<pattern") {
		t.Error(svg)
	}
}

func TestAPictureDoesNotDependOnWhatWasDrawnBefore(t *testing.T) {
	pages := []string{lessonkit.HTML(lesson().Bars()), lessonkit.HTML(lesson().Timeline()), lessonkit.HTML(lesson().Profile())}
	inTurn, atOnce := painter(t), painter(t)
	got := make([]string, len(pages))
	var wg sync.WaitGroup
	for i, page := range pages {
		wg.Go(func() { got[i] = fill(t, atOnce, page) })
	}
	wg.Wait()
	for i, page := range pages {
		if fill(t, inTurn, page) != got[i] {
			t.Errorf("two pictures of chart %d differ", i)
		}
	}
}

func TestAChartThatCannotBeDrawnSparesTheOthers(t *testing.T) {
	withFormatter := func(body string) string {
		bars := lesson().Bars()
		bars.XAxisList[0].AxisLabel = &opts.AxisLabel{Formatter: opts.FuncOpts("() => {" + body + "}")}
		return lessonkit.HTML(bars)
	}
	p := painter(t)
	p.Warm()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := p.Fill(ctx, withFormatter("for (;;);")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an endless formatter gave %v", err)
	}
	broken := withFormatter("throw new Error('broken')")
	filled, err := p.Fill(t.Context(), broken+lessonkit.HTML(lesson().Bars()))
	if err == nil || !strings.HasPrefix(filled, broken) || !slices.Contains(texts(t, filled), "73") {
		t.Errorf("want an error and the second picture, got %v", err)
	}
}

func TestAPictureIsReusedUntilItsChartOrItsCodeChanges(t *testing.T) {
	dir, page := t.TempDir(), lessonkit.HTML(lesson().Bars())
	first := fill(t, picture.New(echartsJS(t), shelf.New(dir, shelf.DefaultSize)), page)
	over, cancel := context.WithCancel(t.Context())
	cancel() // so that nothing can be drawn
	another := picture.New(echartsJS(t), shelf.New(dir, shelf.DefaultSize))
	if again, err := another.Fill(over, page); err != nil || again != first {
		t.Errorf("another process did not reuse the picture: %v", err)
	}
	if _, err := another.Fill(over, strings.ReplaceAll(page, "73", "74")); err == nil {
		t.Error("another chart got the same picture")
	}
	if _, err := picture.New(append(echartsJS(t), ' '), shelf.New(dir, shelf.DefaultSize)).Fill(over, page); err == nil {
		t.Error("another ECharts gave the same picture")
	}
}

func BenchmarkWarm(b *testing.B) {
	js := echartsJS(b)
	for b.Loop() {
		picture.New(js, shelf.New(b.TempDir(), shelf.DefaultSize)).Warm()
	}
}

func BenchmarkPicture(b *testing.B) {
	values := make([]opts.BarData, charts.MaxPoints)
	for i := range values {
		values[i].Value = []int{i, i * i % 97}
	}
	most := echarts.NewBar().AddSeries("most", values)
	most.XAxisList[0].Type = "value"
	huge := lessonkit.Generate(engine.Mix{Tasks: 64, Steps: 1000, IOShare: 5})
	for _, c := range []struct {
		name  string
		chart charts.Chart
	}{
		{"bars", lesson().Bars()},
		{"timeline", lesson().Timeline()},
		{"largest-timeline", lessonkit.Compare(huge, engine.Regime{Workers: 64, Slots: 16}).Timeline()},
		{"most-points", most},
	} {
		b.Run(c.name, func(b *testing.B) {
			p, page := painter(b), lessonkit.HTML(c.chart)
			p.Warm()
			for b.Loop() {
				page = strings.Replace(page, `"option"`, ` "option"`, 1) // past the cache
				fill(b, p, page)
			}
		})
	}
}
