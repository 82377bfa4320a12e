package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"io"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
	"github.com/rs/zerolog"
)

// wantConnect wants an error that holds cause, or none if cause is empty.
func wantConnect(t *testing.T, server Server, cause string) {
	t.Helper()
	if server.Name == "" {
		server.Name = "test"
	}
	link, err := Connect(t.Context(), server, zerolog.Nop())
	if err == nil {
		link.Close()
	}
	if (err == nil) != (cause == "") || err != nil && (!strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret")) {
		t.Errorf("%+v: got %v, want %q and no password", server, err, cause)
	}
}

func fileWith(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	must(0, os.WriteFile(path, data, 0o600))(t)
	return path
}

func TestPasswordsWorkAndAreNeverShown(t *testing.T) {
	server := startServer(t, natsserver.Options{Username: "farm", Password: "secret"})
	address := server.Addr().String()
	right := "nats://farm:secret@" + address
	wantConnect(t, Server{URL: right}, "")
	wantConnect(t, Server{URL: "nats://farm:secret2@" + address}, "refuses these credentials")
	wantConnect(t, Server{URL: "nats://farm:secret%@" + address}, "not a NATS URL")
	wantConnect(t, Server{URL: right, Name: "a.>"}, "bad cluster name")
	wantConnect(t, Server{URL: right, Credentials: filepath.Join(t.TempDir(), "none")}, "no such file")
	must(0, server.DisableJetStream())(t)
	wantConnect(t, Server{URL: right}, "nats-server -js")
	server.Shutdown()
	wantConnect(t, Server{URL: right}, "cannot connect")
}

func TestMutualTLS(t *testing.T) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	must(0, err)(t)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	certificate := fileWith(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, public, private))(t)}))
	key := fileWith(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))(t)}))
	config := must(natsserver.GenTLSConfig(&natsserver.TLSConfigOpts{CertFile: certificate, KeyFile: key, CaFile: certificate, Verify: true}))(t)
	url := startServer(t, natsserver.Options{TLSConfig: config, TLSVerify: true, TLSTimeout: patience.Seconds()}).ClientURL()

	wantConnect(t, Server{URL: url, Authority: certificate, Certificate: certificate, Key: key}, "")
	wantConnect(t, Server{URL: url, Authority: certificate}, "cannot connect")
	wantConnect(t, Server{URL: url, Certificate: certificate, Key: key}, "certificate")
	wantConnect(t, Server{URL: startServer(t, natsserver.Options{}).ClientURL(), Authority: certificate}, "secure connection not available")
}

func TestACredentialsFile(t *testing.T) {
	operator, system, account, user := must(nkeys.CreateOperator())(t), must(nkeys.CreateAccount())(t), must(nkeys.CreateAccount())(t), must(nkeys.CreateUser())(t)
	public := func(pair nkeys.KeyPair) string { return must(pair.PublicKey())(t) }
	accounts := &natsserver.MemAccResolver{}
	for _, pair := range []nkeys.KeyPair{system, account} {
		claims := jwt.NewAccountClaims(public(pair))
		if pair == account {
			claims.Limits.DiskStorage = jwt.NoLimit
		}
		must(0, accounts.Store(public(pair), must(claims.Encode(operator))(t)))(t)
	}
	url := startServer(t, natsserver.Options{TrustedKeys: []string{public(operator)}, AccountResolver: accounts, SystemAccount: public(system)}).ClientURL()
	credentials := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(public(user)).Encode(account))(t), must(user.Seed())(t)))(t)

	wantConnect(t, Server{URL: url, Credentials: fileWith(t, credentials)}, "")
	wantConnect(t, Server{URL: url}, "refuses these credentials")
}

func TestAnOlderServerIsRefused(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	go func() {
		if client, err := listener.Accept(); err == nil {
			defer client.Close()
			io.WriteString(client, "INFO {\"version\":\"2.9.9\",\"max_payload\":1024}\r\nPONG\r\n")
			io.Copy(io.Discard, client)
		}
	}()
	wantConnect(t, Server{URL: listener.Addr().String()}, "needs 2.9.10 or later")
}
