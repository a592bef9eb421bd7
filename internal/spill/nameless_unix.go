//go:build !windows

package spill

import "os"

func createNameless() (*os.File, error) {
	file, err := os.CreateTemp("", "wordburst-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
