package triage

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/finding"
	"github.com/coldcall/coldcall/internal/format"
	"github.com/coldcall/coldcall/internal/hotspot/repro"
	"github.com/coldcall/coldcall/internal/output"
	"github.com/coldcall/coldcall/internal/target"
)

const (
	inputsFolder = "inputs"
	// ownFolder is the script's, as a shell word.
	ownFolder = `"$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)"`
)

// share says how far a reproducer goes beyond what is public. With neither, it lacks
// each flag that has a private value, and has only the last part of each path.
type share struct {
	// inputs copies the program's input files, and keeps an argument that only looks like a path.
	inputs bool
	// values takes all else from the reader's environment.
	values bool
}

// draft is a finding's reproducer in a form that can be published.
type draft struct {
	share
	// Case is the one that runs without values and copies.
	Case target.Case
	// files are the finding's Files, and the copies.
	files []target.File
	notes []string
	// edits are to the script, checks open it, and env holds the values that they ask for.
	edits       [][2]string
	checks, env string
}

func newDraft(f *finding.Finding, public target.Case, s share) *draft {
	d, program := &draft{share: s, Case: public}, f.Case.Program
	d.Case.Plan.Flags = nil
	for i, flag := range f.Case.Plan.Flags {
		if _, private := split(flag); private == "" {
			d.Case.Plan.Flags = append(d.Case.Plan.Flags, flag)
		} else {
			d.edit(flag, d.ask(fmt.Sprint("FLAG_", i+1), flag, ""))
		}
	}
	for i, arg := range program.Args {
		public, private := split(arg)
		name := path.Join(inputsFolder, fmt.Sprint(i+1), filepath.Base(private))
		switch _, err := os.Stat(private); {
		case private == "":
		case s.inputs && !privateValue.MatchString(arg) && (err != nil || f.Target.Build == ""):
			d.Case.Program.Args = slices.Clone(d.Case.Program.Args)
			d.Case.Program.Args[i] = arg
			d.notes = append(d.notes, fmt.Sprintf("Argument %d is given in full, since the bug does not show without it.", i+1))
		case s.inputs && !privateValue.MatchString(arg) && d.copy(private, name):
			d.edit(arg, format.ShellWord(public)+`"$here"/`+format.ShellWord(name))
		default:
			d.edit(arg, d.ask(fmt.Sprint("ARGUMENT_", i+1), arg, format.ShellWord(publicWord(arg))))
		}
	}
	for _, file := range f.Files {
		if old := "inputs=" + format.ShellWord(program.Dir); file.Name == finding.ScriptFile && strings.Contains(string(file.Data), old) {
			d.replaceFolder(program, old)
		}
	}
	// A class path that was too large to copy is named by the script and by a library's driver.
	var paths [][2]string
	if len(f.HeldClasspath) == 0 && len(program.Classpath) > 0 {
		entries := program.Classpath
		if !s.inputs {
			for _, entry := range entries {
				paths = append(paths, [2]string{entry, filepath.Base(entry)})
			}
			entries = mapped(entries, filepath.Base)
		}
		d.notes = append(d.notes, "The class path was too large to copy. Supply it, and mend its entries in the reproducer: "+strings.Join(entries, " "))
	}
	for _, file := range f.Files {
		if text := withoutResults(f, string(file.Data)); file.Name == finding.ScriptFile {
			text = strings.Replace(replacer(d.edits).Replace(text), "\n\n", "\n"+d.checks+"\n", 1)
			file.Data = []byte(replacer(paths).Replace(text))
		} else if path.Ext(file.Name) == ".java" {
			file.Data = []byte(replacer(paths).Replace(text))
		}
		d.files = append(d.files, file)
	}
	return d
}

func (d *draft) edit(word, text string) {
	d.edits = append(d.edits, [2]string{format.ShellWord(word), text})
}

// ask returns the shell text of a word whose private part the reader supplies, or else without.
func (d *draft) ask(variable, word, without string) string {
	public, private := split(word)
	if !d.values {
		return without
	}
	d.require(variable, private, "what is cut from "+publicWord(word))
	return format.ShellWord(public) + `"$` + variable + `"`
}

func (d *draft) require(variable, value, what string) {
	d.notes = append(d.notes, fmt.Sprintf("Set the environment variable %s to %s.", variable, what))
	d.checks += fmt.Sprintf("[ -n \"${%s+set}\" ] || { printf '%%s\\n' %s; exit %d; }\n", variable, format.ShellWord("cannot tell: set "+variable+" to "+what), repro.Unsure)
	d.env += variable + "=" + format.ShellWord(value) + " "
}

// replaceFolder finds a stand-in for the folder in which the program was run.
func (d *draft) replaceFolder(program target.Program, old string) {
	d.edits = append(d.edits, [2]string{old, "inputs=" + ownFolder + "/" + inputsFolder})
	copied := false
	if d.inputs {
		names := slices.Concat(program.Args, regexp.MustCompile(`"[^"\n]+"`).FindAllString(program.Source, -1))
		for _, name := range names {
			if name = path.Clean(strings.Trim(name[strings.Index(name, "=")+1:], `"`)); fs.ValidPath(name) {
				copied = d.copy(filepath.Join(program.Dir, name), path.Join(inputsFolder, name)) || copied
			}
		}
	}
	if d.values && !copied {
		d.require("INPUTS", program.Dir, "the folder of the program's input files")
	}
}

// copy adds a plain file that is small enough.
func (d *draft) copy(from, name string) bool {
	if info, err := os.Stat(from); err != nil || !info.Mode().IsRegular() || info.Size() > classpath.MaxHeldSize {
		return false
	}
	data, err := os.ReadFile(from)
	if err == nil && !slices.ContainsFunc(d.files, func(file target.File) bool { return file.Name == name }) {
		d.files = append(d.files, target.File{Name: name, Data: data})
		d.notes = append(d.notes, name+" is a copy of an input file, without which the bug does not show.")
	}
	return err == nil
}

// shows runs an export's script as its reader would, with the values that it asks for.
func (d *draft) shows(ctx context.Context, files []target.File, jdkHome string) (bool, error) {
	self, err := os.Executable()
	if err != nil {
		return false, err
	}
	dir, err := os.MkdirTemp("", "coldcall-export-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(dir)
	if err := output.WriteFolder(dir, files); err != nil {
		return false, err
	}
	command := "INPUTS= " + d.env + "COLDCALL=" + format.ShellWord(self) + " exec sh " + format.ShellWord(filepath.Join(dir, finding.ScriptFile))
	status, _, err := repro.Try(ctx, []target.File{{Name: finding.ScriptFile, Data: []byte(command)}}, jdkHome)
	return status == repro.Failed, err
}
