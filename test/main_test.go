// Package test checks holdfast from outside, through the built binary.
package test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

func TestMain(m *testing.M) { os.Exit(trial.Main(m)) }
