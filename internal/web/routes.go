package web

import "net/http"

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, h handler) { mux.Handle(pattern, s.serve(h)) }
	mux.Handle("GET /static/{file}", http.FileServerFS(assets))
	route("/", noSuchPage)

	route("GET /{$}", overview)

	route("GET /sessions", listSessions)
	route("GET /sessions/{id}", showSession)
	route("GET /work", listPackets)
	route("GET /work/{id}", showPacket)
	route("GET /wiki", listKnowledge)
	route("GET /wiki/{name}", showArticle)
	route("GET /sources/{id}", showSource)
	route("GET /search", find)
	route("GET /open/{id}", follow)
	route("GET /record/{id}", showEvents)

	return mux
}
