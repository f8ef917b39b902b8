package setup

import (
	"bytes"
	"context"

	"github.com/ticklab/ticklab/internal/kernel/shelf"
)

// The libraries that draw a handout's formulas and diagrams, in JupyterLab's versions. Each is fetched only when
// a notebook needs it.
var (
	MathJax = NPMFiles{
		Label: "MathJax", Package: "mathjax", Version: "3.2.2", Variable: "TICKLAB_MATHJAX",
		Paths: []string{
			"es5/core.js", "es5/adaptors/liteDOM.js", "es5/input/tex-full.js", "es5/output/svg.js", "es5/output/svg/fonts/tex.js",
		},
		SHA256: "9046755b86eb11de34a6fe2b306e66e8777cbcb7fcbafeb2f69fef57d194ae0a",
	}
	Mermaid = NPMFiles{
		Label: "Mermaid", Package: "mermaid", Version: "11.15.0", Variable: "TICKLAB_MERMAID",
		Paths:  []string{"dist/mermaid.min.js"},
		SHA256: "70137e77bb273bb2ef972b86e8b0400cca8be53cb25bfc45911a186dc98665de",
	}
)

// Script returns the files of a library as one script, and fetches them if the cache lacks them.
func (c *Cache) Script(ctx context.Context, pin NPMFiles) ([]byte, error) {
	dir, err := c.Fetch(ctx, pin)
	if err != nil {
		return nil, err
	}
	files, err := pin.readFrom(dir)
	return bytes.Join(files, []byte(";\n")), err
}

// Drawings returns the shelf of charts, formulas and diagrams that kernels and exports share.
func (c *Cache) Drawings() *shelf.Shelf { return shelf.New(c.Path("drawings"), shelf.DefaultSize) }
