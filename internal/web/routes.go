package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/session/memory"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, h handler) { mux.Handle(pattern, s.serve(h)) }
	route("/", noSuchPage)

	route("GET /{$}", s.overview)
	route("GET /verify", s.verifyPage)
	route("GET /entries/new", newEntryForm)
	route("POST /entries/new", addEntry)
	route("GET /entries/{id}", orPersonal(entryForm))
	route("POST /entries/{id}", orPersonal(editEntry))
	route("POST /entries/{id}/keep", changeEntry("Kept", memory.Keep))
	route("POST /entries/{id}/everywhere", changeEntry("Kept", memory.KeepEverywhere))
	route("POST /entries/{id}/here", keepHere)
	route("GET /entries/{id}/forget", orPersonal(forgetForm))
	route("POST /entries/{id}/forget", orPersonal(changeEntry("Forgot", memory.Forget)))
	route("GET /guards/{id}/remove", removeGuardForm)
	route("POST /guards/{id}/remove", removeGuard)
	route("/facts/{id}/remove", removeFact)

	route("GET /review", reviewPage)
	route("GET /review/{ref}", reviewPage)
	route("POST /review/{ref}/accept", decide(candidate.Accepted))
	route("POST /review/{ref}/reject", decide(candidate.Rejected))
	route("POST /review/{ref}/defer", decide(candidate.Deferred))
	route("GET /review/{ref}/reword", rewordForm)
	route("POST /review/{ref}/reword", reword)
	route("POST /review/{ref}/guard", setOfferedGuard)
	route("/review/{ref}/promote", promote)
	route("POST /conflicts/{event}/choose", chooseValue)

	route("GET /sessions", listSessions)
	route("GET /sessions/{id}", showSession)
	route("GET /work", listPackets)
	route("GET /work/{id}", showPacket)
	route("GET /wiki", listKnowledge)
	route("GET /wiki/{name}", s.showArticle)
	route("GET /file", followFile)
	route("GET /sources/{id}", showSource)
	route("GET /search", find)
	route("POST /search/erase", erase)
	route("GET /open/{id}", orPersonal(follow))
	route("GET /record/{id}", orPersonal(showEvents))

	return mux
}
