package known

import _ "embed"

//go:embed shipped.yaml
var shipped string

// Shipped returns the bugs of docs/bugs.md. scripts/found-bugs writes their file.
func Shipped() (List, error) { return Parse("the list of shipped bugs", shipped) }
