package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/holdfast/holdfast/internal/testkit"
)

func TestAnotherLocalServerIsNotSentTheCookie(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, "cookie: %q, referrer: %q", r.Header.Get("Cookie"), r.Referer())
	}))
	defer other.Close()
	b := open(t, testkit.New(t), other.URL)
	b.load(chromedp.Navigate(other.URL + "/review"))
	testkit.Contains(t, b.text("body"), `cookie: "", referrer: ""`)
	b.visit("/review")
}
