package external

import (
	"cmp"
	"encoding/xml"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/coldcall/coldcall/internal/target"
)

const messageSize = 200

// starved matches the failures that compiled code may rightly cause, as JUnit, TestNG and jtreg word them.
var starved = regexp.MustCompile(`(?i)StackOverflowError|OutOfMemoryError|time-?d? ?out`)

// stamp tells whether a file has been written.
type stamp struct {
	changed time.Time
	size    int64
}

func stampXML(folders []string) map[string]stamp {
	stamps := map[string]stamp{}
	for _, folder := range folders {
		// What cannot be read holds no results.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && entry.Name() == ".git" {
				return fs.SkipDir
			}
			if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".xml" {
				if info, err := entry.Info(); err == nil {
					stamps[filepath.Clean(path)] = stamp{info.ModTime(), info.Size()}
				}
			}
			return nil
		})
	}
	return stamps
}

// readWrittenTests gives a test that has several results the worst of them.
func readWrittenTests(before, after map[string]stamp) []target.TestResult {
	byName := map[string]target.TestResult{}
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if before[path] == after[path] {
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		for _, test := range parseJUnit(file) {
			if earlier, seen := byName[test.Name]; !seen || earlier.State == target.NotRun || earlier.State == target.Passed && test.State != target.NotRun {
				byName[test.Name] = test
			}
		}
		file.Close()
	}
	return slices.Collect(maps.Values(byName))
}

type testCase struct {
	Class    string     `xml:"classname,attr"`
	Name     string     `xml:"name,attr"`
	Failures []problem  `xml:"failure"`
	Errors   []problem  `xml:"error"`
	Skipped  []struct{} `xml:"skipped"`
}

type problem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// parseJUnit returns the tests up to the first fault, since a JVM that crashes leaves its file unfinished.
func parseJUnit(file io.Reader) (tests []target.TestResult) {
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader, decoder.Strict = decoded, false
	for inSuite := false; ; {
		token, err := decoder.Token()
		if err != nil {
			return tests
		}
		element, isStart := token.(xml.StartElement)
		switch {
		case !isStart:
		case !inSuite && !strings.HasPrefix(element.Name.Local, "testsuite"):
			return nil
		case element.Name.Local != "testcase":
			inSuite = true
		default:
			var c testCase
			if decoder.DecodeElement(&c, &element) == nil {
				tests = append(tests, c.result())
			}
		}
	}
}

func (c testCase) result() target.TestResult {
	test := target.TestResult{Name: strings.TrimPrefix(c.Class+"#"+c.Name, "#"), State: target.Passed}
	if problems := slices.Concat(c.Failures, c.Errors); len(problems) > 0 {
		p := problems[0]
		test.State, test.Message = target.Failed, firstLine(cmp.Or(strings.Trim(p.Type+": "+p.Message, ": "), p.Text))
		// Of a stack trace only the causes count, since a test with a time limit has its harness among the frames.
		causes := slices.DeleteFunc(strings.Split(p.Text, "\n"), func(line string) bool { return !strings.HasPrefix(line, "Caused by: ") })
		if starved.MatchString(test.Message + strings.Join(causes, " ")) {
			test.State = target.Starved
		}
	} else if len(c.Skipped) > 0 {
		test.State = target.NotRun
	}
	return test
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.ToValidUTF8(line[:min(len(line), messageSize)], "")
}

func decoded(charset string, input io.Reader) (io.Reader, error) {
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(input), nil
}
