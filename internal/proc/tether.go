package proc

import (
	"os"
	"os/exec"
)

// tetherScript leaves a shell in the command's group, which kills the group when descriptor 3 closes.
const tetherScript = `(read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-`

// tether makes cmd's descendants end with this process, even if it is killed. The signal for a parent's death reaches only the child.
func tether(cmd *exec.Cmd) (release func(), err error) {
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	cmd.Args = append([]string{"sh", "-c", tetherScript, "sh", cmd.Path}, cmd.Args[1:]...)
	cmd.Path, cmd.ExtraFiles = "/bin/sh", []*os.File{theirs}
	return func() {
		theirs.Close()
		ours.Close()
	}, nil
}
