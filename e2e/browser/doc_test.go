// Package browser uses the page of the built binary in a real Chromium.
package browser
