package external

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coldcall/coldcall/internal/hotspot/jdk"
	"github.com/coldcall/coldcall/internal/target"
)

// plain is any command. Its JVMs get their flags from the environment, and its tests are in the JUnit XML that it writes.
type plain struct {
	jdk     *jdk.JDK
	command target.Command
	before  map[string]stamp
}

func (p *plain) folders() []string { return append([]string{p.command.Dir}, p.command.Results...) }

func (p *plain) prepare(options []string, dir string) (*exec.Cmd, error) {
	p.before = stampXML(p.folders())
	options = append(options, "-XX:ErrorFile="+filepath.Join(escaped(dir), "hs_err_pid%p.log"), "-XX:ReplayDataFile="+filepath.Join(escaped(dir), "replay_pid%p.log"))
	for i, option := range options {
		if strings.ContainsAny(option, " \t\n'\"") {
			options[i] = `"` + strings.ReplaceAll(option, `"`, `"'"'"`) + `"`
		}
	}
	argv, bin := slices.Clone(p.command.Argv), filepath.Dir(p.jdk.Java)
	if tool := filepath.Join(bin, argv[0]); filepath.Base(argv[0]) == argv[0] {
		if _, err := os.Stat(tool); err == nil {
			argv[0] = tool
		}
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), "JAVA_HOME="+p.jdk.Info.Home, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"JAVA_TOOL_OPTIONS="+strings.TrimSpace(os.Getenv("JAVA_TOOL_OPTIONS")+" "+strings.Join(options, " ")))
	return cmd, nil
}

func (p *plain) collect(run *target.CommandRun, dir string) (err error) {
	run.Tests = readWrittenTests(p.before, stampXML(p.folders()))
	run.Crashes, err = crashesIn(dir)
	return err
}
