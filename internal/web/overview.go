package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/engine"
	"github.com/holdfast/holdfast/internal/project"
)

func overview(_ *http.Request, p *project.Project) (page, error) {
	status, err := engine.StatusOf(p)
	return page{Template: "overview", Title: "Overview", Data: status}, err
}
