package cluster

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
)

const (
	resultName = "result.json"
	// Bounds on what one result may add to the work folder.
	maxEvents    = 4096
	maxNameBytes = 64 << 10
	maxCounter   = 1 << 40
)

// result is a zip archive on the wire: result.json, and the folders of its
// findings under their numbers. It is read in memory, and never extracted.
type result struct {
	Campaign string         `json:"campaign"`
	Batch    campaign.Batch `json:"batch"`
	Findings int            `json:"findings"`
	// Failed means that the range was given up.
	Failed bool `json:"failed,omitempty"`
}

func (r result) encode() ([]byte, error) {
	r.Findings = len(r.Batch.Findings)
	summary, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	files := []store.File{{Name: resultName, Data: summary}}
	for i, f := range r.Batch.Findings {
		packed, err := store.Pack(f)
		if err != nil {
			return nil, err
		}
		for _, file := range packed {
			files = append(files, store.File{Name: path.Join(strconv.Itoa(i), file.Name), Data: file.Data})
		}
	}
	return zipped(files)
}

func zipped(files []store.File) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		w, err := archive.Create(file.Name)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// unzip opens an archive, and reads the JSON file with this name from it.
func unzip[T any](data []byte, name string) (value T, files fs.FS, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return value, nil, malformed("%w", err)
	}
	// The reader holds each file to the size that it declares.
	room := uint64(maxFileBytes)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return value, nil, malformed("it unpacks to more than %d MiB", maxFileBytes>>20)
		}
		room -= file.UncompressedSize64
	}
	text, err := fs.ReadFile(archive, name)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		return value, nil, malformed("%w", err)
	}
	return value, archive, nil
}

// decodeResult refuses whatever a worker of a campaign with these JVM flags cannot have sent.
func decodeResult(data []byte, flags []string) (result, error) {
	r, files, err := unzip[result](data, resultName)
	if err != nil {
		return r, err
	}
	if err := vetBatch(r.Batch); err != nil {
		return r, err
	}
	for i := range r.Findings {
		folder, err := fs.Sub(files, strconv.Itoa(i))
		if err != nil {
			return r, malformed("%w", err)
		}
		f, err := store.Unpack(folder)
		if err == nil {
			_, err = store.Pack(f)
		}
		if err != nil {
			return r, malformed("finding %d: %w", i, err)
		}
		if err := vetFinding(f, flags); err != nil {
			return r, err
		}
		r.Batch.Findings = append(r.Batch.Findings, f)
	}
	return r, nil
}

func vetBatch(b campaign.Batch) error {
	programs := b.Range.To - b.Range.From
	if b.Range.To < b.Range.From || programs > maxRangeSize || uint64(b.Stats.Programs) != programs {
		return malformed("%d programs in the range %d to %d", b.Stats.Programs, b.Range.From, b.Range.To)
	}
	for _, counter := range b.Stats.Counters() {
		if counter.Value < 0 || counter.Value > maxCounter {
			return malformed("%s is %g", counter.Name, counter.Value)
		}
	}
	if !areCounts(b.Events, b.Stats.Checks) || !areCounts(b.Repeats, min(b.Stats.Checks, maxRangeSize)) {
		return malformed("its events or repeats do not fit its checks")
	}
	for _, token := range b.Corpus {
		if _, err := mutate.ParseToken(token); err != nil {
			return malformed("%v", err)
		}
	}
	return nil
}

func areCounts(counts map[string]int, most int) bool {
	for name, count := range counts {
		if len(name) > maxNameBytes || count < 0 || count > most {
			return false
		}
	}
	return len(counts) <= maxEvents
}

// vetFinding refuses a case that would point the coordinator's minimizer at a file of the sender's choice.
func vetFinding(f *store.Finding, flags []string) error {
	program, p := f.Case.Program, f.Case.Plan
	if program.Name != "" || len(program.Classpath)+len(f.HeldClasspath)+len(program.Args) > 0 || !slices.Equal(p.Flags, flags) {
		return malformed("finding %s has a file name, class path, arguments or flags of its own", f.ID)
	}
	for _, setting := range p.Settings {
		if strings.ContainsAny(setting.Name+setting.Value, "/\\ \n") {
			return malformed("finding %s has the setting %q", f.ID, setting.Name)
		}
	}
	if f.Signature == "" || len(f.Signature) > maxNameBytes || f.Failures < 0 || f.Failures > f.Runs || f.Minimized != nil || f.Reduction != nil {
		return malformed("finding %s is not as a worker makes them", f.ID)
	}
	return nil
}
