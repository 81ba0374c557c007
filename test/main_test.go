// Package test checks holdfast from outside, through the built binary.
package test

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main(m)) }
