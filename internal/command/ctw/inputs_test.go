package ctw

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/classfile/classpath"
	"github.com/coldcall/coldcall/internal/hotspot/repro"
	"github.com/coldcall/coldcall/internal/plan"
)

func TestEveryKindOfArchiveIsCompiled(t *testing.T) {
	config := configure(t, on(t, "21.0.0", plan.C1))
	var classes map[string][]byte
	config.Inputs = []string{jarOf(t, config, "testdata/Calls.java", func(entries map[string][]byte) { classes = entries })}
	want := compile(t, config).Compiled
	under := func(folder string, padding int) []byte {
		entries := map[string][]byte{}
		for name, data := range classes {
			entries[folder+name] = data
		}
		for i := range padding {
			entries[fmt.Sprint(i, "/")] = nil
		}
		return zipped(t, entries)
	}
	for name, data := range map[string][]byte{
		"app.jmod":    append([]byte("JM\x01\x00"), under("classes/", 0)...),
		"classes.ear": zipped(t, map[string][]byte{"web.war": under("WEB-INF/classes/", 0)}),
		"jars.ear":    zipped(t, map[string][]byte{"web.war": zipped(t, map[string][]byte{"WEB-INF/lib/in.jar": under("", 0)})}),
		"zip64.jar":   append([]byte("#!/bin/sh\nexec java -jar \"$0\"\n"), under("BOOT-INF/classes/", 1<<16)...),
	} {
		config.Inputs = []string{filepath.Join(t.TempDir(), name)}
		if err := os.WriteFile(config.Inputs[0], data, 0o644); err != nil {
			t.Fatal(err)
		}
		if status := compile(t, config); status.Compiled != want || status.Skipped > 0 || status.Untested() != nil {
			t.Errorf("%s: want %d compiled, got %+v", name, want, status)
		}
	}
}

func TestANestedClassPathIsHeldAndOpensAgain(t *testing.T) {
	config := configure(t, on(t, "21.0.0", plan.C1))
	jar, err := os.ReadFile(jarOf(t, config, "testdata/Calls.java", func(map[string][]byte) {}))
	ear := filepath.Join(t.TempDir(), "app.ear")
	if err == nil {
		err = os.WriteFile(ear, zipped(t, map[string][]byte{"web.war": zipped(t, map[string][]byte{"in.jar": jar})}), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	entries := []string{ear + "!/web.war!/in.jar"}
	if held, _, err := classpath.Hold(entries); err != nil || held[0] != "classpath-1.jar!/web.war!/in.jar" {
		t.Errorf("got %q, %v", held, err)
	}
	path, err := config.Target.Backend().(repro.Target).OpenPath(entries)
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()
	if _, err := path.Class("Calls"); err != nil {
		t.Error(err)
	}
}

func TestARunThatCompiledNothingSaysWhy(t *testing.T) {
	config := configure(t, on(t, "21.0.0", plan.C1))
	config.Inputs = []string{jarOf(t, config, "testdata/Calls.java", func(entries map[string][]byte) {
		for _, class := range entries {
			class[7] = 99
		}
	})}
	if err := compile(t, config).Untested(); !badinput.Is(err) || !strings.Contains(err.Error(), "it needs Java 55") {
		t.Errorf("got %v", err)
	}
	run, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := run.Compile(stopped); err != nil {
		t.Fatal(err)
	}
	if status, _ := run.Status(); !strings.HasPrefix(status.Next, "Calls") || status.Untested() == nil {
		t.Errorf("an interrupted run has %+v", status)
	}
}
