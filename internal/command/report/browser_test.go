package report

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/testjdk"
)

const markup = `</pre></style></script><script>document.title = "ran"</script><img class="planted" src=x onerror="document.title = 'ran'"> &lt; "{{.}}"`

func openBrowser(t *testing.T) context.Context {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath(testjdk.Tool(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1280, 900))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func wantTrue(ctx context.Context, t *testing.T, expressions ...string) {
	t.Helper()
	for _, expression := range expressions {
		if !must(chromedp.Run(ctx, chromedp.Evaluate[bool](expression)))(t) {
			t.Errorf("false: %s", expression)
		}
	}
}

func TestInABrowser(t *testing.T) {
	ctx := openBrowser(t)
	record := steady("a", 0)
	record.Events["refused:"+markup] = 1
	folder := storeWith(t, record, withText("aa01", markup))
	must(0, folder.Mark("aa01", store.Ignored, markup, at(0)))(t)
	const inert = `document.title != "ran" && !document.querySelector(".planted")`

	t.Run("the file shows all, and text stays text", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "report.html")
		must(0, os.WriteFile(path, must(must(Gather(folder, at(0)))(t).HTML())(t), 0o644))(t)
		must(0, chromedp.Do(ctx, chromedp.Navigate("file://"+path)))(t)
		wantTrue(ctx, t, inert, `document.scripts.length == 0`, `performance.getEntriesByType("resource").length == 0`,
			`[...document.querySelectorAll("figure svg")].filter(svg => svg.getBoundingClientRect().height > 100).length == 5`,
			`document.getElementById("findings").offsetTop < document.getElementById("charts").offsetTop`,
			`!document.querySelector(".program").checkVisibility()`)
		must(0, chromedp.Do(ctx, chromedp.Click(chromedp.CSS("summary"))))(t)
		for _, part := range []string{".signature", ".program", ".tree", ".expected", ".actual", ".report", "dl", ".shares"} {
			if text := must(chromedp.Run(ctx, chromedp.Text(chromedp.CSS(part))))(t); !strings.Contains(text, markup) {
				t.Errorf("%s shows %q", part, text)
			}
		}
	})

	t.Run("the live page follows the store", func(t *testing.T) {
		waitFor := func(expression string) {
			t.Helper()
			must(chromedp.Run(ctx, chromedp.Poll[bool](expression, chromedp.WithPollingInterval(100*time.Millisecond), chromedp.WithPollingTimeout(0))))(t)
		}
		server := serve(t, folder)
		must(0, chromedp.Do(ctx, chromedp.Navigate(server.URL())))(t)
		must(0, folder.Add(withText("bb02", markup)))(t)
		waitFor(`document.getElementById("bug-bb02") != null`)
		wantTrue(ctx, t, inert, `document.querySelector(".tiles b").textContent == "2"`)
		server.Close()
		waitFor(`document.getElementById("state").textContent == "not running"`)
	})
}
