package web

import "net/http"

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, h handler) { mux.Handle(pattern, s.serve(h)) }
	mux.Handle("GET /static/{file}", http.FileServerFS(assets))
	route("/", noSuchPage)

	route("GET /{$}", overview)

	return mux
}
