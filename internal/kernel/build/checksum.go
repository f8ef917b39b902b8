package build

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"time"
)

// A kept executable has its checksum in a file beside it. One that a power cut has left empty would otherwise run,
// as a script that does nothing and succeeds.
const checksumEnding = ".crc"

// Checksum returns a file's CRC-32, which tells whether it has been damaged.
func Checksum(path string) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	return sum.Sum32(), err
}

// noteChecksum notes the checksum of an executable that has just been linked, for each of its paths in the cache.
func noteChecksum(executable string, paths ...string) {
	sum, err := Checksum(executable)
	if err != nil {
		return // without it, the program is only built again
	}
	for _, path := range paths {
		_ = os.WriteFile(path+checksumEnding, fmt.Append(nil, sum), 0o600)
	}
}

// isWhole reports whether a kept executable is there and as it was linked, and marks it as used.
func isWhole(shared string) bool {
	if !touch(shared, time.Second) || !touch(shared+checksumEnding, time.Second) {
		return false
	}
	noted, _ := os.ReadFile(shared + checksumEnding)
	sum, err := Checksum(shared)
	return err == nil && fmt.Sprint(sum) == string(noted)
}
