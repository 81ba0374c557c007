package postgres

import (
	"errors"
	"net/url"
	"strings"
)

// Address is where a database is. Only URL may be stored or shown.
type Address struct {
	URL string // without any password

	password, keyPassword string
}

// HasPassword reports whether a password was taken out of the URL.
func (a Address) HasPassword() bool { return a.password+a.keyPassword != "" }

// errAddress quotes nothing, since a URL that does not parse may have its password anywhere.
var errAddress = errors.New("the address is not a PostgreSQL URL such as postgres://USER@HOST:5432/DATABASE; " +
	"in a password, write characters such as / ? # @ % percent-encoded, or better, put it in PGPASSWORD or ~/.pgpass")

// ParseAddress takes the passwords out of a URL.
func ParseAddress(raw string) (a Address, err error) {
	raw = strings.TrimSpace(raw)
	u, err := url.Parse(raw)
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" || u.Opaque != "" || strings.Contains(u.Path, "@") || strings.Contains(raw, "#") {
		return a, errAddress
	}
	query, err := url.ParseQuery(u.RawQuery)
	for name, values := range query {
		// What follows a bare ? in a password ends up here, with the @ that closes it.
		if strings.Contains(name, "@") || name != "user" && !strings.HasSuffix(name, "password") && strings.Contains(values[0], "@") {
			err = errAddress
		}
	}
	if err != nil {
		return a, errAddress
	}
	if u.User != nil {
		a.password, _ = u.User.Password()
		u.User = url.User(u.User.Username())
	}
	if query.Has("password") {
		a.password = query.Get("password")
	}
	a.keyPassword = query.Get("sslpassword")
	query.Del("password")
	query.Del("sslpassword")
	u.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20") // as libpq reads it
	if u.Path == "" && u.Host == "" {
		u.Path = "/"
	}
	a.URL = u.String()
	return a, nil
}
