package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	bodyLimit = 1 << 20
)

// gate lets through only the browser that was given the link, and only on its own account.
func (s *Server) gate(next http.Handler) http.Handler {
	static := http.NewServeMux()
	static.Handle("GET /static/{file}", http.FileServerFS(assets))
	next = http.StripPrefix(s.root, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // no-referrer would blank the Origin of our own forms
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		switch {
		case !ownHost(r.Host):
			http.Error(w, "This page answers only at 127.0.0.1 or localhost. Open the link that `holdfast ui` printed.", http.StatusForbidden)
		case !ownOrigin(r):
			http.Error(w, "This request came from another page, so nothing was done. Open the link that `holdfast ui` printed.", http.StatusForbidden)
		case r.Method == http.MethodGet && s.redeem(r.URL.Query().Get("token")):
			s.admit(w, r)
		case strings.HasPrefix(r.URL.Path, "/static/"):
			static.ServeHTTP(w, r)
		case !s.admitted(r):
			s.write(w, frame{page: page{Template: "locked", Title: "Locked", Status: http.StatusUnauthorized}})
		default:
			r.Body = http.MaxBytesReader(w, r.Body, bodyLimit)
			next.ServeHTTP(w, r)
		}
	})
}

// ownHost stops a foreign name that resolves to loopback. Any port will do, since a tunnel may change it.
func ownHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "127.0.0.1" || host == "localhost"
}

// ownOrigin compares ports too: to a cookie, every port of a host is the same site.
func ownOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin != "" || r.Method != http.MethodGet && r.Method != http.MethodHead {
		return origin == "http://"+r.Host
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "same-site" && site != "cross-site" || r.Header.Get("Sec-Fetch-Dest") == "document"
}

func same(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func (s *Server) redeem(given string) bool {
	return same(given, s.token) || same(given, s.ticket) && !s.spent.Swap(true)
}

// cookieName has the port in it, so that the pages of two projects can be open at once.
func (s *Server) cookieName() string { return "holdfast-" + s.port }

func (s *Server) admitted(r *http.Request) bool {
	for _, cookie := range r.CookiesNamed(s.cookieName()) {
		if same(cookie.Value, s.token) {
			return strings.HasPrefix(r.URL.Path, s.root+"/")
		}
	}
	return false
}

// admit swaps the token for a cookie, and takes it out of the address bar. A browser sends a cookie
// to every port of a host, so this one is only for a path that no other server knows.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: s.cookieName(), Value: s.token, Path: s.root + "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
	query := r.URL.Query()
	query.Del("token")
	next := url.URL{Path: s.root + "/" + strings.TrimLeft(strings.TrimPrefix(r.URL.Path, s.root), `/\`), RawQuery: query.Encode()}
	http.Redirect(w, r, next.String(), http.StatusSeeOther)
}
