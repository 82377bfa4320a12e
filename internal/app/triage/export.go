package triage

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/corpus"
	"github.com/coldcall/coldcall/internal/hotspot/hserr"
	"github.com/coldcall/coldcall/internal/model"
	"github.com/coldcall/coldcall/internal/words"
	"github.com/coldcall/coldcall/oracle"
)

const (
	reportName  = "report.md"
	jtregFolder = "jtreg"
)

// Markdown returns a bug report that names no host and no local path.
func Markdown(d Details) string {
	f := d.Finding
	var out strings.Builder
	block := func(title, language string, lines ...string) {
		if text := strings.TrimRight(strings.Join(lines, "\n"), "\n"); text != "" {
			fence := "```"
			for strings.Contains(text, fence) {
				fence += "`"
			}
			fmt.Fprintf(&out, "\n## %s\n\n%s%s\n%s\n%s\n", title, fence, language, text, fence)
		}
	}
	fmt.Fprintf(&out, "# %s in %s on %s\n", f.Kind, f.Case.Plan.Compiler, targetWords(f.Target))
	block("Summary", "", slices.Concat([]string{
		"signature: " + d.Signature,
		"result: " + oracle.Difference(f.Expected, f.Actual),
		fmt.Sprintf("reproduces: %s (%d of %d)", RateWords(f.Rate()), f.Failures, f.Runs),
		"plan: " + PlanWords(f.Case.Plan),
	}, BlameLines(f.Blame))...)
	block("java -version", "", f.Target.Version)
	block("Main.java", "java", d.Program)
	expected, actual := Excerpts(f)
	block("Expected, from the interpreter", "", expected...)
	block("Actual", "", actual...)
	block("Inline tree (\\* marks a decision that the failure needs)", "", capped(TreeLines(f), maxTreeLines)...)
	for _, file := range f.Files {
		if file.Name == "repro.sh" {
			block("repro.sh (exits 1 if the bug shows)", "sh", string(file.Data))
		}
	}
	return words.Printable(withoutLocalPaths(f, out.String()))
}

// withoutLocalPaths keeps only the last part of each path that the case names.
func withoutLocalPaths(f *model.Finding, text string) string {
	paths := slices.Clone(f.Case.Program.Classpath)
	for _, word := range slices.Concat(f.Case.Plan.Flags, f.Case.Program.Args) {
		for _, part := range strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune("=:,", r) }) {
			if filepath.IsAbs(part) && strings.Count(part, "/") > 1 {
				paths = append(paths, part)
			}
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return len(b) - len(a) })
	for _, path := range paths {
		text = strings.ReplaceAll(text, path, filepath.Base(path))
	}
	if filepath.IsAbs(f.Target.Home) {
		text = strings.ReplaceAll(text, f.Target.Home, "$JAVA_HOME")
	}
	return text
}

// Export writes the report, the reproducer, the scrubbed crash reports and a
// jtreg test's files into dir, and returns their paths.
func Export(d Details, jtreg []corpus.File, dir string) ([]string, error) {
	f := d.Finding
	files := append([]corpus.File{{Name: reportName, Data: []byte(Markdown(d))}, {Name: "Main.java", Data: []byte(d.Program)}}, f.Files...)
	if f.Actual.Crash != nil {
		for _, report := range f.Actual.Crash.Files {
			files = append(files, corpus.File{Name: report.Name, Data: hserr.Scrub(report.Data)})
		}
	}
	for _, file := range jtreg {
		files = append(files, corpus.File{Name: filepath.Join(jtregFolder, file.Name), Data: file.Data})
	}
	var paths []string
	for _, file := range files {
		path, data := filepath.Join(dir, file.Name), file.Data
		if !slices.Contains([]string{".class", ".jar"}, filepath.Ext(path)) {
			data = []byte(withoutLocalPaths(f, string(data)))
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, model.BadInput("cannot write to --out: %w", err)
		}
		if err := os.WriteFile(path, data, file.Mode()); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
