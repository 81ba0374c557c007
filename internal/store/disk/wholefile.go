package disk

import (
	"errors"
	"os"
)

// WriteWhole puts data on disk in temp, which it closes, and renames that to path. On a failure it removes temp.
func WriteWhole(temp *os.File, path string, data []byte) error {
	_, err := temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first failure is the one to report
	}
	return err
}
