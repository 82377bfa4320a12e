package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/plan"
	"github.com/coldcall/coldcall/internal/store"
	"github.com/coldcall/coldcall/mutate"
)

const (
	stateName = "board.json"
	// protocol rises whenever a message would come to mean something else.
	protocol = 2
)

// state is what the coordinator tells all workers.
type state struct {
	Protocol  int      `json:"protocol"`
	Generator int      `json:"generator"`
	Settings  settings `json:"brief"`
	// Finished means that the coordinator's run has reached its bound.
	Finished bool            `json:"finished"`
	Advice   campaign.Advice `json:"advice"`
}

// settings are all that a worker needs to run the campaign's programs. They hold no
// path: each worker finds its own JDK, which must be this Build.
type settings struct {
	Campaign   string          `json:"campaign"`
	Seed       uint64          `json:"seed,string"`
	Release    string          `json:"release"`
	Build      string          `json:"build"`
	Compilers  []plan.Compiler `json:"compilers"`
	Policy     plan.Policy     `json:"policy"`
	Flags      []string        `json:"flags"`
	Faults     []string        `json:"faults"`
	Plans      int             `json:"plans"`
	NoFeedback bool            `json:"no_feedback"`
	Lease      time.Duration   `json:"lease_ns"`
}

func encodeState(b state) ([]byte, error) {
	b.Protocol, b.Generator = protocol, mutate.Version
	text, err := json.Marshal(b)
	if err != nil {
		return nil, err
	}
	return zipped([]store.File{{Name: stateName, Data: text}})
}

func decodeState(data []byte) (*state, error) {
	b, _, err := unzip[state](data, stateName)
	switch {
	case b.Protocol != 0 && (b.Protocol != protocol || b.Generator != mutate.Version):
		return nil, badinput.Errorf("the coordinator has protocol %d and generator %d, and this worker has %d and %d: run one version of coldcall on all machines",
			b.Protocol, b.Generator, protocol, mutate.Version)
	case err != nil:
		return nil, err
	case b.Protocol == 0 || b.Settings.Lease < minLease:
		return nil, malformed("it is not a coordinator's state")
	}
	return &b, nil
}

// stateReader fetches the state only when it has changed.
type stateReader struct {
	link    *Link
	version string
}

// read returns nil if there is no state, or none but the last one read.
func (r *stateReader) read(ctx context.Context) (*state, error) {
	version, err := r.currentVersion(ctx)
	if errors.Is(err, jetstream.ErrBucketNotFound) || errors.Is(err, jetstream.ErrObjectNotFound) {
		return nil, nil
	}
	if err != nil || version == r.version {
		return nil, err
	}
	// The coordinator may replace the state under a reader, who then waits in vain for its end.
	ctx, cancel := context.WithTimeout(ctx, 2*requestLimit)
	defer cancel()
	data, err := r.link.getFile(ctx, stateName)
	if err != nil {
		return nil, err
	}
	b, err := decodeState(data)
	if err == nil {
		r.version = version
	}
	return b, err
}

func (r *stateReader) currentVersion(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	files, err := r.link.files(ctx)
	if err != nil {
		return "", err
	}
	info, err := files.GetInfo(ctx, stateName)
	if err != nil {
		return "", err
	}
	return info.NUID, nil
}
