package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coldcall/coldcall/internal/testjdk"
)

const maxGuideWords = 7000

var (
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	exitsRemark = regexp.MustCompile(`# exits (\d+)$`)
	findingID   = regexp.MustCompile(`\b[0-9a-f]{10}\b`)
)

// shortenings make the manual's commands quick and repeatable. They apply in order.
var shortenings = []struct {
	from *regexp.Regexp
	to   string
}{
	// On a JDK, a campaign needs minutes to find a bug. A planted fault gives the later commands one at once.
	{regexp.MustCompile(`^(coldcall fuzz) --target jdk --duration \S+(.*# exits 1)`), "$1 --fault deopt-repeats-call --programs 50$2"},
	{regexp.MustCompile(`--(plans|callers) \d+`), "--$1 2"},
	{regexp.MustCompile(`^(coldcall fuzz .*)--duration \S+`), "$1--programs 1 --plans 1 --no-minimize"},
	{regexp.MustCompile(`^(coldcall fuzz .*--corpus .*)--programs \d+`), "$1--programs 2"},
	{regexp.MustCompile(`^(coldcall minimize .*)--duration \S+`), "$1--duration 1s"},
	{regexp.MustCompile(`^(coldcall exec .*)--plans \d+`), "$1--plans 1"},
	{regexp.MustCompile(`^coldcall ctw`), "$0 --stop 2"},
	// These have tests of their own on a JDK. Only the explain with a short warm-up stays on one.
	{regexp.MustCompile(`^(coldcall (?:doctor|sweep .*|explain .*\D)) --target jdk`), "$1"},
	{regexp.MustCompile(`^coldcall`), "$0 --jobs 1 --seed 1"},
}

func inRepository(elements ...string) string {
	return filepath.Join(append([]string{filepath.Dir(testjdk.Sample())}, elements...)...)
}

func readPage(t *testing.T, path string) string { return string(must(os.ReadFile(path))(t)) }

// guidePages returns the pages in the README's order, in which later ones use the findings of earlier ones.
func guidePages(t *testing.T) (pages []string) {
	for _, link := range linkTarget.FindAllStringSubmatch(readPage(t, inRepository("README.md")), -1) {
		if matched, _ := filepath.Match("docs/guide/*.md", link[1]); matched && !slices.Contains(pages, inRepository(link[1])) {
			pages = append(pages, inRepository(link[1]))
		}
	}
	if all := must(filepath.Glob(inRepository("docs", "guide", "*.md")))(t); len(all) == 0 || len(pages) != len(all) {
		t.Fatalf("the README links to %v, and the guide has %v", pages, all)
	}
	return pages
}

// example is a command of the manual, with the output that the page shows for it.
type example struct{ command, output string }

func examplesOf(page string) (examples []example) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[2]) {
			if command, prompted := strings.CutPrefix(line, "$ "); prompted || block[1] != "console" {
				examples = append(examples, example{command: strings.TrimSpace(command)})
			} else {
				examples[len(examples)-1].output += line
			}
		}
	}
	return examples
}

// reader follows the manual in one folder.
type reader struct {
	dir string
	env []string
	// ids maps the ids that the manual shows to those of this run.
	ids map[string]string
}

func newReader(t *testing.T) *reader {
	jdk := testjdk.Home(t, "21.0.0")
	r := &reader{dir: t.TempDir(), ids: map[string]string{}}
	r.env = append(os.Environ(), "JAVA_HOME="+jdk, "PATCHED="+jdk, "BASE="+jdk)
	for _, name := range []string{"docs", "testdata"} {
		must(0, os.Symlink(inRepository(name), filepath.Join(r.dir, name)))(t)
	}
	return r
}

func (r *reader) follow(t *testing.T, path string) {
	examples := examplesOf(readPage(t, path))
	if len(examples) == 0 {
		t.Fatalf("%s has no command", path)
	}
	for _, e := range examples {
		// The test binary stands for the installed one.
		if !strings.HasPrefix(e.command, "go install ") && !strings.HasPrefix(e.command, "go test ") {
			r.run(t, e)
		}
	}
}

func (r *reader) run(t *testing.T, e example) {
	line := strings.Replace(e.command, "go run ./cmd/coldcall", "coldcall", 1)
	for _, s := range shortenings {
		line = s.from.ReplaceAllString(line, s.to)
	}
	line = findingID.ReplaceAllStringFunc(line, func(id string) string { return r.ids[id] })
	want := "0"
	if remark := exitsRemark.FindStringSubmatch(line); remark != nil {
		want = remark[1]
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Env, cmd.Stderr = r.dir, r.env, &stderr
	stdout, err := cmd.Output()
	if strconv.Itoa(cmd.ProcessState.ExitCode()) != want {
		t.Fatalf("%s\nran as %s\nwant exit status %s, got %v\n%s%s", e.command, line, want, err, stdout, &stderr)
	}
	t.Logf("%v of CPU: %s", (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Round(time.Millisecond), line)
	if shown := findingID.FindString(e.output); shown != "" && r.ids[shown] == "" {
		r.ids[shown] = string(findingID.Find(stdout))
	}
}

func TestManualCommands(t *testing.T) {
	t.Parallel()
	for name, pages := range map[string][]string{"README": {inRepository("README.md")}, "guide": guidePages(t)} {
		t.Run(name, func(t *testing.T) {
			r := newReader(t)
			for _, page := range pages {
				r.follow(t, page)
			}
		})
	}
}

func TestManualHasAShortGuide(t *testing.T) {
	count := 0
	for _, page := range guidePages(t) {
		count += len(strings.Fields(readPage(t, page)))
	}
	if count >= maxGuideWords {
		t.Errorf("the guide has %d words, and must stay under %d", count, maxGuideWords)
	}
}

func TestManualLinks(t *testing.T) {
	pages := must(filepath.Glob(inRepository("*.md")))(t)
	must(0, filepath.WalkDir(inRepository("docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	}))(t)
	prose := func(path string) string { return codeBlock.ReplaceAllString(readPage(t, path), "") }
	for _, page := range pages {
		for _, link := range linkTarget.FindAllStringSubmatch(prose(page), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			path := page
			if file != "" {
				path = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			} else if anchor != "" && !slices.Contains(anchorsOf(prose(path)), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, link[1])
			}
		}
	}
}

func anchorsOf(prose string) (anchors []string) {
	for _, heading := range headingLine.FindAllStringSubmatch(prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
