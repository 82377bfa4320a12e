package check

import (
	"os"

	"github.com/coldcall/coldcall/internal/source"
	"github.com/coldcall/coldcall/oracle"
)

// ReadProgram returns a user's file as a program that runs as it does under java -ea in this folder.
func ReadProgram(path string) (oracle.Program, error) {
	program, err := source.Read(path)
	if err != nil {
		return program, err
	}
	program.Assertions = true
	program.Dir, err = os.Getwd()
	return program, err
}
