package jvmlog

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

const sample = `<task compile_id='7' method='Main f (I)I' bytes='30'>
<uncommon_trap bci='4' reason='null_check' action='maybe_recompile' debug_id='0'/>
<dependency type='unique_concrete_method_4' ctxk='1' x='2'/>
<loop idx='120' inner_loop='1' main_loop='120' >
<loop idx='77' >
<eliminate_allocation type='1301'>
<eliminate_lock compile_id='7' lock_id='9' class='unlock' kind='NonEscObj' box_id='3'>
<replace_string_concat arguments='2' multiple='1'>
   @ 3   Main::g (5 bytes)   inline (hot)
<uncommon_trap thread='31' reason='unstable_if' action='reinterpret' compile_id='7'>
<uncommon_trap thread='31' reason='cut sho`

func TestEvents(t *testing.T) {
	want := []string{
		"guard:null-check", "assumed:unique-concrete-method-4", "loop:main", "loop:outer",
		"eliminated:allocation", "eliminated:lock-nonescobj", "concat:stacked-1", "trap:unstable-if",
	}
	if got := slices.Collect(Events(sample)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzEvents(f *testing.F) {
	f.Add(sample)
	wellFormed := regexp.MustCompile(`^[a-z]+:[a-z0-9-]{1,64}$`)
	f.Fuzz(func(t *testing.T, text string) {
		for name := range Events(text) {
			if !wellFormed.MatchString(name) {
				t.Errorf("event %q", name)
			}
		}
	})
}

func TestFollowerReadsEachStretchOnceAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	log, err := os.Create(filepath.Join(dir, mainLog))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	follower := Follow(dir, -1)
	defer follower.Close()
	for _, stretch := range []string{"first", "second"} {
		log.WriteString(stretch)
		if got, again := follower.Take(), follower.Take(); got != stretch+"\n" || again != "" {
			t.Errorf("took %q and then %q after %q", got, again, stretch)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
