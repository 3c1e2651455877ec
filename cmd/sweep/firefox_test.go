package main_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sweep/sweep/internal/testkit"
)

// A firefox is a tab in real Firefox, in its dark theme, driven over WebDriver BiDi.
type firefox struct {
	*testing.T
	socket *websocket.Conn
	tab    string
}

// It may look up no name, so it reaches nothing but the test's files.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("layout.css.prefers-color-scheme.content-override", 0);
`

func newFirefox(t *testing.T) *firefox {
	testkit.OnlyInCI(t)
	program, profile := testkit.Need(t, "firefox-esr"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { command.Process.Signal(os.Interrupt); command.Wait() })
	var server struct {
		Port int `json:"ws_port"`
	}
	eventually(t, "Firefox to listen", func() bool {
		text, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return json.Unmarshal(text, &server) == nil
	})
	socket, _, err := websocket.Dial(t.Context(), fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.CloseNow() })
	f := &firefox{T: t, socket: socket}
	f.must("session.new", `{"capabilities": {}}`)
	f.tab = f.must("browsingContext.create", `{"type": "tab"}`).Result.Context
	return f
}

type reply struct {
	Error, Message string
	Result         struct {
		Context string
		Result  struct{ Value string }
	}
}

func (f *firefox) call(method, parameters string) (r reply) {
	f.Helper()
	err := f.socket.Write(f.Context(), websocket.MessageText, fmt.Appendf(nil, `{"id": 1, "method": %q, "params": %s}`, method, parameters))
	if err == nil {
		err = wsjson.Read(f.Context(), f.socket, &r)
	}
	if err != nil {
		f.Fatal(err)
	}
	return r
}

func (f *firefox) must(method, parameters string) reply {
	f.Helper()
	r := f.call(method, parameters)
	if r.Error != "" {
		f.Fatalf("%s: %s: %s", method, r.Error, r.Message)
	}
	return r
}

func (f *firefox) open(path string) {
	f.must("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, f.tab, fileAddress(path)))
}

func (f *firefox) evaluate(expression string) string {
	quoted := testkit.Must(json.Marshal("String(" + expression + ")"))
	return f.call("script.evaluate", fmt.Sprintf(`{"target": {"context": %q}, "expression": %s, "awaitPromise": false}`, f.tab, quoted)).Result.Result.Value
}

func (f *firefox) resize(width int) {
	f.must("browsingContext.setViewport", fmt.Sprintf(`{"context": %q, "viewport": {"width": %d, "height": 800}}`, f.tab, width))
}

var webDriverKeys = strings.NewReplacer(kb.Tab, "\uE004", kb.Enter, "\uE006", kb.Escape, "\uE00C", kb.Home, "\uE011", kb.ArrowRight, "\uE014")

// press ignores errors, since a key that leaves the page gives one. What the keys did is checked next.
func (f *firefox) press(keys string) {
	for _, key := range webDriverKeys.Replace(keys) {
		f.call("input.performActions", fmt.Sprintf(`{"context": %q, "actions": [{"type": "key", "id": "keys", "actions": `+
			`[{"type": "keyDown", "value": "%c"}, {"type": "keyUp", "value": "%[2]c"}]}]}`, f.tab, key))
	}
}
