// Package browser uses the page of the built binary in a real Chromium.
package browser

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/trial"
)

func TestMain(m *testing.M) { os.Exit(trial.Main(m)) }
