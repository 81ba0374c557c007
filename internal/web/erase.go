package web

import (
	"net/http"
	"strings"

	"github.com/holdfast/holdfast/internal/admin"
	"github.com/holdfast/holdfast/internal/admin/purge"
	"github.com/holdfast/holdfast/internal/store"
)

// erase is `purge --matching`. Even its preview is a POST, so that the words are in no address.
func erase(r *http.Request, p *store.Project) (page, error) {
	words := strings.TrimSpace(r.PostFormValue("words"))
	op := admin.Purge(p, purge.Request{Matching: words, Plain: true})
	shown := operate(r, p, op, previewData{Heading: "Erase for good"}, func() string { return "/search" })
	if preview, waits := shown.Data.(previewData); waits {
		shown.Template, shown.Data = "erase", struct {
			previewData
			Words string
		}{preview, words}
	} else {
		shown.Notice.Warnings = append(shown.Notice.Warnings, "Your browser’s history may still have what you searched for.")
	}
	return shown, nil
}
