package cli_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/ticklab/ticklab/internal/proc"
	"github.com/ticklab/ticklab/internal/testkit"
)

// outside returns a command that runs in a folder that is no clone.
func outside(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(testkit.Binary(t), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+testkit.Python(t)+":"+os.Getenv("PATH"), "JUPYTER_TOKEN=")
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd, wantCode int) string {
	t.Helper()
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != wantCode {
		t.Fatalf("%v: %v\n%s", cmd.Args, cmd.ProcessState, out)
	}
	return string(out)
}

func status(t *testing.T, method, url, body string) int {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	testkit.Must(t, err)
	response, err := http.DefaultClient.Do(request)
	testkit.Must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestLabServesWithATokenAndLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		dir, port := t.TempDir(), testkit.FreePort(t)
		cmd := outside(t, dir, "lab", "--no-browser", "--lang", "tr", "--port", fmt.Sprint(port))
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		stdout, err := cmd.StdoutPipe()
		testkit.Must(t, err)
		testkit.Must(t, cmd.Start())
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		var address, token string
		for lines := bufio.NewScanner(stdout); token == "" && lines.Scan(); {
			address, token, _ = strings.Cut(strings.TrimSpace(lines.Text()), "?token=")
		}
		base := fmt.Sprintf("http://127.0.0.1:%d", port)
		if address != base+"/lab/tree/tr/00-start-here.ipynb" || len(token) < 20 {
			t.Fatalf("lab printed %q and %q", address, token)
		}
		if got := status(t, "GET", base+"/api/contents", ""); got != http.StatusForbidden {
			t.Errorf("with no token: %d", got)
		}
		if got := status(t, "GET", base+"/api/contents/tr/00-start-here.ipynb?token="+token, ""); got != http.StatusOK {
			t.Errorf("with the token: %d", got)
		}
		if got := status(t, "POST", base+"/api/kernels?token="+token, `{"name": "ticklab-tr"}`); got != http.StatusCreated {
			t.Errorf("starting a kernel: %d", got)
		}
		if signal == syscall.SIGINT {
			testkit.Contains(t, output(t, outside(t, dir, "lab", "--no-browser", "--port", fmt.Sprint(port)), 1), "port")
		}
		var family []int
		testkit.Eventually(t, "GoNB runs", func() bool {
			family = proc.Family(cmd.Process.Pid)
			return slices.ContainsFunc(family, func(pid int) bool {
				name, _ := (&process.Process{Pid: int32(pid)}).Name()
				return name == "gonb"
			})
		})
		proc.Signal(cmd.Process.Pid, signal)
		if err := cmd.Wait(); signal == syscall.SIGINT && err != nil {
			t.Errorf("after Ctrl-C: %v", err)
		}
		testkit.Eventually(t, "all is gone", func() bool { return !slices.ContainsFunc(family, proc.Alive) })
	}
}

func TestAnInstalledKernelRunsWithNoGoOnPathAndCanBeRemoved(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	prefix := filepath.Join(dir, "my prefix")
	output(t, outside(t, dir, "install", "--prefix", prefix), 0)
	testkit.Contains(t, output(t, outside(t, dir, "doctor"), 0), "a cell", "ran in")

	cell := "%%\nfmt.Println(lessonkit.Run(lessonkit.CPUHeavy(), lessonkit.Baseline()).Ticks, os.Getenv(\"TICKLAB_LANG\"))"
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "n.ipynb"), testkit.Notebook("ticklab-tr", cell), 0o644))
	nbconvert := exec.Command(filepath.Join(testkit.Python(t), "jupyter-nbconvert"), "--execute", "--to", "markdown", "--stdout", "n.ipynb")
	nbconvert.Dir = dir
	nbconvert.Env = append(os.Environ(), "PATH=/nowhere", "JUPYTER_PATH="+filepath.Join(prefix, "share", "jupyter"), "JUPYTER_DATA_DIR="+t.TempDir())
	testkit.Contains(t, output(t, nbconvert, 0), "73 tr")

	output(t, outside(t, dir, "uninstall", "--prefix", prefix), 0)
	if left, err := os.ReadDir(filepath.Join(prefix, "share", "jupyter", "kernels")); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestDoctorNamesWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	cmd := outside(t, dir, "doctor")
	cmd.Env = append(cmd.Env, "TICKLAB_CACHE="+dir, "PATH="+filepath.Dir(testkit.Tools(t).Go))
	testkit.Contains(t, output(t, cmd, 1), "MISSING  GoNB", "run: ticklab lab", "python3-venv", "apt install gcc")
	cmd = outside(t, dir, "doctor")
	cmd.Env = append(cmd.Env, "PATH=")
	testkit.Contains(t, output(t, cmd, 1), "https://go.dev/dl")
}

func TestHelpVersionCompletionAndBadOptions(t *testing.T) {
	dir := t.TempDir()
	testkit.Contains(t, output(t, outside(t, dir, "--help"), 0), "lab", "export", "doctor", "install")
	testkit.Contains(t, output(t, outside(t, dir, "--version"), 0), "ticklab version ")
	testkit.Contains(t, output(t, outside(t, dir, "completion", "bash"), 0), "__start_ticklab")
	testkit.Contains(t, output(t, outside(t, dir, "lab", "--lang", "de"), 1), `en or tr, not "de"`)
}

func TestABadArgumentIsNamedOnceAndNothingIsWritten(t *testing.T) {
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "n.ipynb"), nil, 0o644))
	for line, want := range map[string]string{
		"lab --port 99999":           "--port must be from 0 to 65535",
		"lab n.ipynb":                "n.ipynb is a file",
		"new week3/":                 `"week3/" would give a hidden file`,
		"progress gone":              "gone: no such file",
		"grade n.ipynb --master old": "old: no such file",
	} {
		if got := output(t, outside(t, dir, strings.Fields(line)...), 1); !strings.HasPrefix(got, "ticklab: "+want) {
			t.Errorf("%s: got %q", line, got)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("got %v", files)
	}
}
