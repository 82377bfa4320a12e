// Package cluster runs one campaign on many machines through NATS JetStream.
//
// The coordinator's work folder is the only record that counts. All that the
// server holds can be made again from it: the queue of seed ranges, and the
// state that tells workers the campaign's settings and what it has learned.
// Results are delivered at least once, and acknowledged once they are on disk.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"
	"golang.org/x/mod/semver"

	"github.com/coldcall/coldcall/internal/badinput"
)

// DefaultURL is where nats-server listens unless it is told otherwise.
const DefaultURL = nats.DefaultURL

// oldestServer is the oldest that the tests run.
const oldestServer = "2.9.10"

const (
	retryPause = 500 * time.Millisecond
	// requestLimit bounds a small request, and transferLimit the passage of a file.
	requestLimit  = 5 * time.Second
	transferLimit = 2 * time.Minute
	// partingLimit bounds the last words of a process that has been told to stop.
	partingLimit = 3 * time.Second
	// warningPause keeps a long outage from filling the log.
	warningPause = time.Minute
)

// Server says how to reach a NATS server. All but URL and Name are optional paths.
type Server struct {
	URL         string
	Credentials string
	Authority   string
	Certificate string
	Key         string
	// Name tells this cluster from others on the server.
	Name string
}

// Link is a connection that is made again whenever it breaks.
type Link struct {
	conn *nats.Conn
	js   jetstream.JetStream
	name string
	log  zerolog.Logger
	// outages gets the errors that are tried again.
	outages zerolog.Logger
}

// Connect fails if the server cannot be reached now, is too old or has no JetStream.
func Connect(ctx context.Context, server Server, log zerolog.Logger) (*Link, error) {
	if !regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`).MatchString(server.Name) {
		return nil, badinput.Errorf("bad cluster name %q: use up to 40 letters, digits, - and _", server.Name)
	}
	l := &Link{name: server.Name, log: log, outages: log.Sample(&zerolog.BurstSampler{Burst: 1, Period: warningPause})}
	options, err := l.options(server)
	if err != nil {
		return nil, badinput.Errorf("cannot use the credentials or certificates: %w", err)
	}
	if l.conn, err = options.Connect(); err != nil {
		return nil, connectError(server.URL, err)
	}
	if version := l.conn.ConnectedServerVersion(); semver.Compare("v"+version, "v"+oldestServer) < 0 {
		l.conn.Close()
		return nil, badinput.Errorf("the NATS server at %s has version %q, and a cluster needs %s or later", withoutSecrets(server.URL), version, oldestServer)
	}
	if l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestLimit)); err == nil {
		ctx, cancel := context.WithTimeout(ctx, requestLimit)
		defer cancel()
		_, err = l.js.AccountInfo(ctx)
	}
	if err != nil {
		l.conn.Close()
		return nil, fmt.Errorf("cannot use JetStream on %s, which nats-server -js turns on: %w", withoutSecrets(server.URL), err)
	}
	return l, nil
}

func (l *Link) options(server Server) (nats.Options, error) {
	options := nats.GetDefaultOptions()
	for address := range strings.SplitSeq(server.URL, ",") {
		options.Servers = append(options.Servers, strings.TrimSpace(address))
	}
	options.Name, options.MaxReconnect, options.ReconnectWait = "coldcall", -1, retryPause
	// What is sent during an outage fails at once and is sent again, so that nothing stale waits in a buffer.
	options.ReconnectBufSize = -1
	options.PingInterval = 20 * time.Second
	options.ReconnectedCB = func(*nats.Conn) { l.log.Info().Msg("connected to the NATS server again") }
	options.AsyncErrorCB = func(_ *nats.Conn, _ *nats.Subscription, err error) {
		l.outages.Warn().Err(err).Msg("the NATS server reports an error")
	}
	var err error
	if server.Credentials != "" {
		err = nats.UserCredentials(server.Credentials)(&options)
	}
	if server.Authority != "" {
		err = errors.Join(err, nats.RootCAs(server.Authority)(&options))
	}
	if server.Certificate != "" {
		err = errors.Join(err, nats.ClientCert(server.Certificate, server.Key)(&options))
	}
	return options, err
}

func connectError(urls string, err error) error {
	shown := withoutSecrets(urls)
	if _, malformed := errors.AsType[*url.Error](err); malformed {
		return badinput.Errorf("%s is not a NATS URL, such as %s", shown, DefaultURL) // The cause would quote the password.
	}
	if errors.Is(err, nats.ErrAuthorization) {
		return badinput.Errorf("the NATS server at %s refuses these credentials: give --creds, or USER:PASSWORD@ in the URL", shown)
	}
	return fmt.Errorf("cannot connect to a NATS server at %s (nats-server -js starts one): %w", shown, err)
}

// withoutSecrets drops all from the first scheme to the last @, so that it works on a malformed URL too.
func withoutSecrets(urls string) string {
	at := strings.LastIndex(urls, "@")
	if at < 0 {
		return urls
	}
	if scheme, _, ok := strings.Cut(urls[:at], "://"); ok {
		return scheme + "://" + urls[at+1:]
	}
	return urls[at+1:]
}

// Close ends the connection.
func (l *Link) Close() { l.conn.Close() }

// pauseAfter waits before an operation is tried again. It returns an error if that is of no use.
func (l *Link) pauseAfter(ctx context.Context, doing string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if l.conn.IsClosed() {
		return fmt.Errorf("the NATS server has closed the connection for good: %w", errors.Join(l.conn.LastError(), err))
	}
	l.outages.Warn().Err(err).Msgf("cannot %s now, and will try again", doing)
	return sleep(ctx, retryPause)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}

// parting returns a context for what should still be sent after ctx has ended.
func parting(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), partingLimit)
}
