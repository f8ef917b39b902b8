package lab

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
)

func TestTheAddressIsOneThatABrowserCanOpen(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	port := listener.Addr().(*net.TCPAddr).Port
	for info, want := range map[string]string{
		`"hostname": "0.0.0.0"`:                   "http://127.0.0.1:%d/a/",
		`"hostname": "localhost"`:                 "http://localhost:%d/a/", // what Jupyter writes for --ip='*'
		`"hostname": "127.0.0.1", "secure": true`: "https://127.0.0.1:%d/a/",
	} {
		dir := t.TempDir()
		content := fmt.Appendf(nil, `{%s, "port": %d, "base_url": "/a/"}`, info, port)
		if err := os.WriteFile(filepath.Join(dir, "jpserver-1.json"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := listening(dir); fmt.Sprint(got) != fmt.Sprintf(want, port) {
			t.Errorf("%s: got %v", info, got)
		}
	}
}
