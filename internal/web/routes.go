package web

import (
	"net/http"

	"github.com/holdfast/holdfast/internal/knowledge/candidate"
	"github.com/holdfast/holdfast/internal/session/memory"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, h handler) { mux.Handle(pattern, s.serve(h)) }
	step := func(pattern string, h handler) { route(pattern, decisive(h)) }
	route("/", noSuchPage)

	route("GET /{$}", s.overview)
	route("GET /verify", s.verifyPage)
	route("GET /entries/new", newEntryForm)
	step("POST /entries/new", addEntry)
	route("GET /entries/{id}", orPersonal(entryForm))
	step("POST /entries/{id}", orPersonal(editEntry))
	step("POST /entries/{id}/keep", changeEntry("Kept", memory.Keep))
	step("POST /entries/{id}/everywhere", changeEntry("Kept", memory.KeepEverywhere))
	route("POST /entries/{id}/here", keepHere)
	route("GET /entries/{id}/forget", orPersonal(forgetForm))
	step("POST /entries/{id}/forget", orPersonal(changeEntry("Forgot", memory.Forget)))
	route("/entries/{id}/guard", guardRule)
	step("/entries/{ref}/promote", promote)
	route("/undo", undo)
	route("GET /guards/{id}/remove", removeGuardForm)
	route("POST /guards/{id}/remove", removeGuard)
	step("/facts/{id}/remove", removeFact)

	route("GET /review", reviewPage)
	route("GET /review/many", manyPage)
	step("POST /review/many", decideMany)
	route("GET /review/{ref}", reviewPage)
	step("POST /review/{ref}/accept", decide(candidate.Accepted))
	step("POST /review/{ref}/reject", decide(candidate.Rejected))
	step("POST /review/{ref}/defer", decide(candidate.Deferred))
	route("GET /review/{ref}/reword", rewordForm)
	step("POST /review/{ref}/reword", reword)
	route("POST /review/{ref}/guard", setOfferedGuard)
	step("/review/{ref}/promote", promote)
	step("POST /conflicts/{event}/choose", chooseValue)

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
