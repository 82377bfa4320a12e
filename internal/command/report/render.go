package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"time"

	"github.com/coldcall/coldcall/internal/campaign"
	"github.com/coldcall/coldcall/internal/format"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed live.js
	liveScript string
)

// HTML returns the page. All that comes from the store is escaped, and the
// page's policy lets a browser load nothing and run no script but its own.
func (p Page) HTML() ([]byte, error) {
	page, err := template.New("page").Funcs(template.FuncMap{
		"policy":  p.policy,
		"style":   func() template.CSS { return template.CSS(pageStyle) },
		"script":  func() template.JS { return template.JS(liveScript) },
		"grouped": format.Grouped,
		"span":    format.Seconds,
		"when":    when,
		"count":   format.Count,
		"percent": func(share float64) string { return format.Percent(share, 1) },
		"share":   format.Percent[int],
		"counter": func(c campaign.Counter) string { return format.Grouped(int(c.Value)) },
		"spaced":  func(name string) string { return strings.ReplaceAll(name, "_", " ") },
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, p)
	return bytes.ToValidUTF8(out.Bytes(), []byte("\uFFFD")), err
}

func (p Page) policy() string {
	policy := "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
	if p.Live {
		hash := sha256.Sum256([]byte(liveScript))
		policy += "; connect-src 'self'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	}
	return policy
}

func when(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }
