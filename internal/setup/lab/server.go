package lab

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ticklab/ticklab/internal/proc"
	"github.com/ticklab/ticklab/internal/setup"
	"github.com/ticklab/ticklab/internal/text"
)

// Options say what to serve, and where.
type Options struct {
	JupyterLab setup.Jupyter
	Menus      string // what Cache.TurkishMenus returned, if it was asked
	Kernels    string // a Jupyter data folder with our kernelspecs
	Dir        string
	Open       string // the first notebook, relative to Dir; may be empty
	IP         string
	Port       int      // 0 for 8888, or the next that is free
	Extra      []string // more options for JupyterLab
}

// Server is a running JupyterLab.
type Server struct {
	URL string // of the first notebook, with the token

	scratch string
	kept    *proc.Kept
	log     *tail
}

// Start starts JupyterLab, and returns once it listens. It keeps its state in the cache, so that it neither
// reads nor changes the user's own Jupyter settings.
func Start(ctx context.Context, tools setup.Tools, o Options) (*Server, error) {
	dir, err := filepath.Abs(o.Dir)
	if err != nil {
		return nil, err
	}
	// Not in the temporary folder, which the system may clean during a lab that runs for days.
	scratch, remove, err := tools.Cache.Scratch()
	if err != nil {
		return nil, err
	}
	config, runtime := filepath.Join(scratch, "config"), filepath.Join(scratch, "runtime")
	if err := WriteSettings(config); err != nil {
		remove()
		return nil, err
	}
	page := "/lab"
	if o.Open != "" {
		page += "/tree/" + filepath.ToSlash(o.Open)
	}
	args := append(slices.Clone(o.JupyterLab),
		"--ip="+o.IP, "--ServerApp.root_dir="+dir, "--LabApp.default_url="+page, "--allow-root",
		"--ServerApp.log_level=WARN", DefaultKernel(),
		"--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
		"--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False",
		"--no-browser", // one that JupyterLab opened would be ended with it
	)
	if o.Port != 0 {
		args = append(args, "--port="+strconv.Itoa(o.Port), "--ServerApp.port_retries=0")
	}
	token := cmp.Or(os.Getenv("JUPYTER_TOKEN"), strings.ToLower(rand.Text()))
	state := stateFolder(tools.Cache)
	cmd := tools.Keeper(5*time.Second, scratch, append(args, o.Extra...)...)
	s := &Server{scratch: scratch, log: &tail{}}
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, s.log, s.log
	cmd.Env = append(os.Environ(), "JUPYTER_TOKEN="+token, "JUPYTER_PATH="+InFront(o.Kernels, "JUPYTER_PATH"),
		"JUPYTER_CONFIG_DIR="+config, "JUPYTER_RUNTIME_DIR="+runtime, "JUPYTER_DATA_DIR="+state,
		"IPYTHONDIR="+filepath.Join(state, "ipython"), "JUPYTERLAB_SETTINGS_DIR="+filepath.Join(state, "settings"),
		"JUPYTERLAB_WORKSPACES_DIR="+filepath.Join(state, "workspaces", sum([]byte(dir))[:12]))
	if o.Menus != "" {
		cmd.Env = append(cmd.Env, "PYTHONPATH="+InFront(o.Menus, "PYTHONPATH"))
	}
	if s.kept, err = proc.StartKept(cmd); err != nil {
		remove()
		return nil, err
	}
	go func() {
		<-s.kept.Done
		remove()
	}()
	for {
		if address := listening(runtime); address != nil {
			address.Path += page[1:]
			address.RawQuery = "token=" + url.QueryEscape(token)
			s.URL = address.String()
			return s, nil
		}
		select {
		case <-ctx.Done():
			s.Stop()
			return nil, ctx.Err()
		case <-s.kept.Done:
			return nil, msgLabEnded.Err(s.log)
		case <-time.After(30 * time.Millisecond):
		}
	}
}

// Try starts JupyterLab on an empty folder, asks it for its page, and stops it.
func Try(ctx context.Context, tools setup.Tools, jupyter setup.Jupyter) error {
	dir, remove, err := tools.Cache.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	s, err := Start(ctx, tools, Options{JupyterLab: jupyter, Kernels: dir, Dir: dir, IP: "127.0.0.1"})
	if err != nil {
		return err
	}
	defer s.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "jupyter-config-data") {
		return msgLabHasNoPage.Err(response.Status)
	}
	return nil
}

// listening returns the server's address once it takes connections there, and until then nil.
func listening(runtime string) *url.URL {
	files, _ := fs.Glob(os.DirFS(runtime), "jpserver-*.json")
	if len(files) == 0 {
		return nil
	}
	var info struct {
		Hostname string // "localhost" for --ip='*'
		Port     int
		Secure   bool
		Base     string `json:"base_url"`
	}
	data, _ := os.ReadFile(filepath.Join(runtime, files[0]))
	if json.Unmarshal(data, &info) != nil {
		return nil
	}
	loopback := map[string]string{"0.0.0.0": "127.0.0.1", "::": "::1"}
	host := net.JoinHostPort(cmp.Or(loopback[info.Hostname], info.Hostname), strconv.Itoa(info.Port))
	connection, err := net.DialTimeout("tcp", host, time.Second)
	if err != nil {
		return nil
	}
	_ = connection.Close()
	if info.Secure {
		return &url.URL{Scheme: "https", Host: host, Path: info.Base}
	}
	return &url.URL{Scheme: "http", Host: host, Path: info.Base}
}

// Wait serves until ctx ends or JupyterLab does, as after File → Shut Down.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		s.Stop()
	case <-s.kept.Done:
	}
	if s.kept.Err != nil {
		return msgLabEnded.Err(s.log)
	}
	return nil
}

// Stop ends JupyterLab and its kernels.
func (s *Server) Stop() { s.kept.Stop() }

// tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-2000):]
	return len(p), nil
}

func (t *tail) String() string { return string(t.data) }

var (
	msgLabEnded = text.Message{EN: "JupyterLab ended:\n%s", TR: "JupyterLab sonlandı:\n%s"}

	msgLabHasNoPage = text.Message{
		EN: "JupyterLab starts but does not serve its page (%s); install it again",
		TR: "JupyterLab başlıyor ama sayfasını sunmuyor (%s); yeniden kurun",
	}
)
