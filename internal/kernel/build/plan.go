package build

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// A plan is what the go command has told us under one set of settings.
type plan struct {
	Compile, Link invocation
	Runtime       []string // the packages that every program links
	BuildInfo     string   // the rest of the linker's import configuration
	Standard      []string // the paths of the standard library

	Packages map[string]compiled
	Sources  []source // the folders, outside Go's read-only ones, that Packages came from

	key      string
	private  bool // it has a package of this kernel's own module, so other kernels must not read it
	importer types.Importer
}

// compiled is a package in Go's build cache, where a file is named after its content.
type compiled struct {
	Name, Archive string
	Imports       []string
}

// planKey names a plan after everything but source code that could change a build.
func (j *Job) planKey() string {
	h := sha256.New()
	settings := map[string]string{}
	for _, setting := range j.env() {
		name, value, _ := strings.Cut(setting, "=")
		if (strings.HasPrefix(name, "GO") || strings.HasPrefix(name, "CGO_") || name == "CC") && !slices.Contains(runTimeSettings, name) {
			settings[name] = value
		}
	}
	config, _ := os.UserConfigDir()
	for _, path := range []string{
		filepath.Join(j.Module, "go.mod"), filepath.Join(config, "go", "env"), settings["GOENV"], filepath.Join(j.Go, "..", "..", "VERSION"),
	} {
		data, _ := os.ReadFile(path)
		fmt.Fprintln(h, len(data), string(data))
	}
	fmt.Fprintln(h, settings, j.Go, j.Library, j.packageFlags(), stripped, planFormat)
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

const planFormat = 2

var runTimeSettings = []string{"GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GORACE", "GOTRACEBACK"}

func (j *Job) planPath(key string) string { return filepath.Join(j.Plans, key+".json") }

// choosePlan takes the plan for the settings as they are now, less whatever has become stale.
func (j *Job) choosePlan() error {
	if j.cgo && j.Sealed {
		return Refusal("cgo is not available here")
	}
	key := j.planKey()
	p := j.plans[key]
	if p == nil {
		p = &plan{key: key}
		data, _ := os.ReadFile(j.planPath(key))
		if json.Unmarshal(data, p) != nil {
			if err := j.record(p); err != nil {
				return err
			}
		}
		if j.plans == nil {
			j.plans = map[string]*plan{}
		}
		j.plans[key] = p
	}
	if !j.checked[p] && !p.current() {
		p.Packages, p.Sources, p.importer = map[string]compiled{}, nil, nil
	}
	j.plan, j.checked[p] = p, true
	return nil
}

func (j *Job) savePlan() {
	if data, err := json.Marshal(j.plan); err == nil && !j.plan.private && os.MkdirAll(j.Plans, 0o755) == nil {
		_ = renameio.WriteFile(j.planPath(j.plan.key), data, 0o644) // a cache that is read-only only costs time
	}
}

// current reports whether the sources are as they were, and Go has not trimmed an archive from its cache.
func (p *plan) current() bool {
	for _, pkg := range p.Packages {
		if !touch(pkg.Archive, time.Hour) { // Go trims by this time, and renews it so on each use
			return false
		}
	}
	for i := range p.Sources {
		if !p.Sources[i].current() {
			return false
		}
	}
	return p.Packages != nil
}
