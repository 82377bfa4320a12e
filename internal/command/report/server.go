package report

import (
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coldcall/coldcall/internal/badinput"
	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/store"
)

const (
	loopback = "127.0.0.1"
	// A page is kept for restFactor times as long as it took to make, so that readers cannot slow a campaign much.
	restFactor = 20
	// clientPatience bounds a request's reading and writing.
	clientPatience = time.Minute
)

// Server serves a running campaign's page at / and its metrics at /metrics.
type Server struct {
	listener net.Listener
	server   http.Server
	store    *store.Store

	mu    sync.Mutex
	page  []byte
	stale time.Time
}

// Serve starts a server on HOST:PORT, or on loopback for ":PORT" and "PORT".
func Serve(address string, store *store.Store, status func() (campaign.Status, error)) (*Server, error) {
	listener, err := net.Listen("tcp", withHost(address))
	if err != nil {
		return nil, badinput.Errorf("cannot serve on %q, which should be PORT or HOST:PORT: %w", address, err)
	}
	s := &Server{listener: listener, store: store}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.servePage)
	routes.Handle("GET /metrics", metricsHandler(store, status))
	s.server = http.Server{Handler: s.guard(routes), ReadTimeout: clientPatience, WriteTimeout: clientPatience}
	go s.server.Serve(listener) // It ends with Close.
	return s, nil
}

func withHost(address string) string {
	if port := strings.TrimPrefix(address, ":"); !strings.Contains(port, ":") && (port != address || strings.Trim(port, "0123456789") == "") {
		return net.JoinHostPort(loopback, port)
	}
	return address
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// IsPrivate reports whether only this machine can reach the server.
func (s *Server) IsPrivate() bool { return isLoopback(s.listener.Addr().String()) }

// Close stops the server, and drops its readers.
func (s *Server) Close() { _ = s.server.Close() }

func isLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.Trim(address, "[]")
	}
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// guard keeps a web site from reading findings by pointing a name of its own at loopback.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.IsPrivate() && !isLoopback(r.Host) {
			http.Error(w, "this server answers only to localhost: give --http a host to change that", http.StatusForbidden)
			return
		}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) servePage(w http.ResponseWriter, _ *http.Request) {
	page, err := s.currentPage()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(page) // A reader that has gone needs no more.
}

func (s *Server) currentPage() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	began := time.Now()
	if began.Before(s.stale) {
		return s.page, nil
	}
	page, err := Gather(s.store, began)
	if err != nil {
		return nil, err
	}
	page.Live = true
	if s.page, err = page.HTML(); err != nil {
		return nil, err
	}
	s.stale = began.Add(restFactor * time.Since(began))
	return s.page, nil
}
