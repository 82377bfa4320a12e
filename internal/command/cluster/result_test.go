package cluster

import (
	"archive/zip"
	"bytes"
	"errors"
	"testing"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/internal/testjdk"
	"github.com/coldcall/coldcall/oracle"
)

func TestWhatNoWorkerSendsIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*campaign.Batch, *store.Finding){
		"":                 func(*campaign.Batch, *store.Finding) {},
		"backward range":   func(b *campaign.Batch, _ *store.Finding) { b.Range.From = 9 },
		"huge range":       func(b *campaign.Batch, _ *store.Finding) { b.Range.To, b.Stats.Programs = 1<<30, 1<<30 },
		"negative counter": func(b *campaign.Batch, _ *store.Finding) { b.Stats.Failures = -1 },
		"endless repeats":  func(b *campaign.Batch, _ *store.Finding) { b.Repeats = map[string]int{"bug": 1 << 50} },
		"bad token":        func(b *campaign.Batch, _ *store.Finding) { b.Corpus = []string{"../x"} },
		"id as a path":     func(_ *campaign.Batch, f *store.Finding) { f.ID = "../aa" },
		"file name":        func(_ *campaign.Batch, f *store.Finding) { f.Case.Program.Name = "../Main.java" },
		"class path":       func(_ *campaign.Batch, f *store.Finding) { f.Case.Program.Classpath = []string{"/lib"} },
		"own flag":         func(_ *campaign.Batch, f *store.Finding) { f.Case.Plan.Flags = []string{"-agentpath:x"} },
		"path as a setting": func(_ *campaign.Batch, f *store.Finding) {
			f.Case.Plan.Settings = []plan.Setting{{Name: "LogFile", Value: "/x"}}
		},
	} {
		f := sampleFinding("aa01")
		b := batchOf(campaign.Range{To: 2}, f)
		spoil(&b, f)
		if _, err := decodeResult(must(encodeResult("c", b))(t), nil); errors.Is(err, errMalformed) != (name != "") {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestAManifestCannotNameAFileOutsideItsFolder(t *testing.T) {
	files := []store.File{{Name: resultName, Data: []byte(`{"findings": 1}`)}}
	for _, file := range must(store.Pack(sampleFinding("aa01")))(t) {
		files = append(files, store.File{Name: "0/" + file.Name, Data: bytes.Replace(file.Data, []byte(`"id"`), []byte(`"files": ["../result.json"], "id"`), 1)})
	}
	if _, err := decodeResult(must(zipped(files))(t), nil); !errors.Is(err, errMalformed) {
		t.Errorf("got %v", err)
	}
}

func TestAnArchiveCannotUnpackWithoutBound(t *testing.T) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	must(must(archive.Create(resultName))(t).Write([]byte("{}")))(t)
	must(archive.CreateRaw(&zip.FileHeader{Name: "0/Main.java", UncompressedSize64: maxFileBytes}))(t)
	must(0, archive.Close())(t)
	if _, err := decodeResult(data.Bytes(), nil); !errors.Is(err, errMalformed) {
		t.Errorf("got %v", err)
	}
}

func TestAnotherVersionsStateIsRefused(t *testing.T) {
	for _, text := range []string{`{"protocol": 99, "generator": 1, "brief": []}`, `{"protocol": 1, "generator": 99}`} {
		if _, err := decodeState(must(zipped([]store.File{{Name: stateName, Data: []byte(text)}}))(t)); !badinput.Is(err) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func FuzzDecodeResult(f *testing.F) {
	packed := must(store.Pack(sampleFinding("aa01")))(f)
	f.Add([]byte(`{"findings": 1, "batch": {"range": {"to": 1}, "stats": {"programs": 1}}}`), packed[len(packed)-1].Data)
	f.Fuzz(func(t *testing.T, summary, manifest []byte) {
		files := []store.File{{Name: resultName, Data: summary}, {Name: "0/finding.json", Data: manifest}}
		for _, file := range packed[:len(packed)-1] {
			files = append(files, store.File{Name: "0/" + file.Name, Data: file.Data})
		}
		r, err := decodeResult(must(zipped(files))(t), nil)
		if err != nil {
			if !errors.Is(err, errMalformed) {
				t.Errorf("%v would be tried again for ever", err)
			}
			return
		}
		must(encodeResult(r.Campaign, r.Batch))(t)
	})
}

func FuzzParseRangeSubject(f *testing.F) {
	link := &Link{name: "test"}
	f.Add(link.rangeSubject("c", campaign.Range{From: 3, To: 8}))
	f.Add("coldcall.test.ranges.c.8-3")
	f.Fuzz(func(t *testing.T, subject string) {
		if _, r, ok := link.parseRangeSubject(subject); ok && (r.To <= r.From || r.To > r.From+maxRangeSize && r.From < 1<<63) {
			t.Errorf("%q gave %v", subject, r)
		}
	})
}

func TestEverySettingOfAJDKPasses(t *testing.T) {
	f := sampleFinding("aa01")
	for _, knob := range open(t, oracle.Config{Target: testjdk.Home(t, "graal")}).Space().Knobs {
		for _, value := range knob.Values {
			f.Case.Plan.Settings = append(f.Case.Plan.Settings, plan.Setting{Name: knob.Name, Value: value})
		}
	}
	if err := vetFinding(f, nil); err != nil || len(f.Case.Plan.Settings) == 0 {
		t.Errorf("%d settings: %v", len(f.Case.Plan.Settings), err)
	}
}
