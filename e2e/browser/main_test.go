// Package browser uses the page of the built binary in a real Chromium.
package browser

import (
	"os"
	"testing"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main(m)) }
