package setup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ticklab/ticklab/internal/text"
)

// NPMFiles pins some files of an npm package.
type NPMFiles struct {
	Label            string // for messages
	Package, Version string
	Paths            []string // in the package; no two with the same base name
	SHA256           string   // of the files, joined in that order
	// Variable may name a folder with copies of the files, or the one file, for a machine that reaches neither
	// npm's registry nor the CDN.
	Variable string
}

const (
	maxDownload  = 32 << 20 // for one file
	fetchTimeout = 5 * time.Minute
)

var cdn = "https://cdn.jsdelivr.net/npm/"

// Fetched returns the folder where Fetch puts the files, each under its base name.
func (c *Cache) Fetched(pin NPMFiles) string {
	return c.Path(fmt.Sprintf("%s-%s-%.8s", path.Base(pin.Package), pin.Version, pin.SHA256))
}

// Fetch gets the files unless the cache has them, and returns their folder. It asks npm first, which knows
// the user's proxy and mirror, and the CDN if there is no npm or it fails.
func (c *Cache) Fetch(ctx context.Context, pin NPMFiles) (string, error) {
	type source struct {
		name string
		read func(context.Context, NPMFiles) ([][]byte, error)
	}
	var sources []source
	if _, err := exec.LookPath("npm"); err == nil {
		sources = append(sources, source{"npm", c.readNPM})
	}
	sources = append(sources, source{cdn, readCDN})
	if os.Getenv(pin.Variable) != "" {
		sources = []source{{pin.Variable, readCopy}}
	}
	return c.Fetched(pin), c.Ensure(ctx, c.Fetched(pin), msgStepInstall.Text(pin.Label), func(dir string) error {
		var failures []error
		for _, s := range sources {
			ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
			files, err := s.read(ctx, pin)
			cancel()
			if sum := fmt.Sprintf("%x", sha256.Sum256(bytes.Join(files, nil))); err == nil && sum != pin.SHA256 {
				err = msgWrongChecksum.Err(pin.Label, s.name, sum, pin.SHA256)
			}
			if err == nil {
				return pin.write(dir, files)
			}
			failures = append(failures, err)
		}
		return errors.Join(failures...)
	})
}

func (pin NPMFiles) write(dir string, files [][]byte) error {
	for i, name := range pin.Paths {
		if err := os.WriteFile(filepath.Join(dir, path.Base(name)), files[i], 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (pin NPMFiles) readEach(read func(name string) ([]byte, error)) (files [][]byte, err error) {
	for _, name := range pin.Paths {
		data, err := read(name)
		if err != nil {
			return nil, err
		}
		files = append(files, data)
	}
	return files, nil
}

// readFrom reads the files from a folder that has each under its base name.
func (pin NPMFiles) readFrom(dir string) ([][]byte, error) {
	return pin.readEach(func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, path.Base(name))) })
}

func readCopy(_ context.Context, pin NPMFiles) ([][]byte, error) {
	local := os.Getenv(pin.Variable)
	if info, err := os.Stat(local); err == nil && info.IsDir() {
		return pin.readFrom(local)
	}
	return pin.readEach(func(string) ([]byte, error) { return os.ReadFile(local) })
}

func readCDN(ctx context.Context, pin NPMFiles) ([][]byte, error) {
	return pin.readEach(func(name string) ([]byte, error) {
		return download(ctx, cdn+pin.Package+"@"+pin.Version+"/"+name)
	})
}

func download(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(url + ": " + response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxDownload))
}

func (c *Cache) readNPM(ctx context.Context, pin NPMFiles) ([][]byte, error) {
	dir, remove, err := c.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	err = c.Run(ctx, dir, nil, "npm", "pack", pin.Package+"@"+pin.Version, "--cache", dir, "--no-update-notifier", "--fetch-retries", "0")
	if err != nil {
		return nil, err
	}
	stem := strings.NewReplacer("@", "", "/", "-").Replace(pin.Package)
	file, err := os.Open(filepath.Join(dir, stem+"-"+pin.Version+".tgz"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	files, archive := make([][]byte, len(pin.Paths)), tar.NewReader(unzipped)
	for found := 0; found < len(files); {
		header, err := archive.Next()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(file.Name()), err)
		}
		if i := slices.Index(pin.Paths, strings.TrimPrefix(header.Name, "package/")); i >= 0 {
			if files[i], err = io.ReadAll(io.LimitReader(archive, maxDownload)); err != nil {
				return nil, err
			}
			found++
		}
	}
	return files, nil
}

var (
	msgStepInstall = text.Message{EN: "Installing %s", TR: "%s kuruluyor"}

	msgWrongChecksum = text.Message{
		EN: "%s from %s has SHA-256 %s, not the pinned %s",
		TR: "%[2]s kaynağından gelen %[1]s dosyasının SHA-256 özeti %[3]s; beklenen %[4]s",
	}
)
