package finding

// Placed reports whether the failure is in the compiler itself, and so is
// told from others by where it is. Its cheap signature is then final.
func (f *Finding) Placed() bool { return f.Kind == SlowCompile || f.Actual.Crash.InCompiler() }
