package team

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// address is where a database is. Only url may be stored or shown.
type address struct {
	url string // without any password

	password, keyPassword string
}

// errAddress quotes nothing, since a URL that does not parse may have its password anywhere.
var errAddress = errors.New("the address is not a PostgreSQL URL such as postgres://USER@HOST:5432/DATABASE; " +
	"in a password, write characters such as / ? # @ % percent-encoded, or better, put it in PGPASSWORD or ~/.pgpass")

// splitAddress takes the passwords out of a URL, and leaves the meaning of the rest to pgx.
func splitAddress(raw string) (a address, err error) {
	decode := func(s string) string {
		plain, bad := url.PathUnescape(s)
		err = cmp.Or(err, bad)
		return plain
	}
	scheme, rest, _ := strings.Cut(strings.TrimSpace(raw), "://")
	rest, parameters, _ := strings.Cut(rest, "?")
	hosts, database, _ := strings.Cut(rest, "/")
	path, login := rest[len(hosts):], ""
	if at := strings.LastIndexByte(hosts, '@'); at >= 0 {
		user, password, _ := strings.Cut(hosts[:at], ":")
		login, a.password, hosts = url.User(decode(user)).String()+"@", decode(password), hosts[at+1:]
	}
	// What follows a bare / ? or # in a password ends up further on, with the @ that closes it.
	unclear := strings.Contains(database, "@") || strings.Contains(raw, "#") || strings.Contains(hosts, " ")
	query := url.Values{}
	for pair := range strings.FieldsFuncSeq(parameters, func(r rune) bool { return r == '&' }) {
		name, value, found := strings.Cut(pair, "=")
		switch name = strings.TrimSpace(decode(name)); name {
		case "password":
			a.password = decode(value)
		case "sslpassword":
			a.keyPassword = decode(value)
		default:
			unclear = unclear || !found || name != "user" && strings.Contains(pair, "@")
			query.Add(name, decode(value))
		}
	}
	if decode(hosts) == "" && query.Has("hostaddr") && !query.Has("host") {
		query["host"] = query["hostaddr"]
	}
	if scheme = strings.ToLower(scheme); err != nil || unclear || scheme != "postgres" && scheme != "postgresql" {
		return address{}, errAddress
	}
	a.url = scheme + "://" + login + cmp.Or(hosts+strings.ReplaceAll(path, " ", "%20"), "/")
	if len(query) > 0 {
		a.url += "?" + strings.ReplaceAll(query.Encode(), "+", "%20")
	}
	return a, nil
}

// config takes what the address leaves open from the usual PG variables, ~/.pgpass and the service file.
func (a address) config() (*pgx.ConnConfig, error) {
	var options pgx.ParseConfigOptions
	options.GetSSLPassword = func(context.Context) string { return a.keyPassword }
	config, err := pgx.ParseConfigWithOptions(a.url, options)
	if err != nil {
		if bad, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
			bad.ConnString = "URL" // where the host was left out, the password stands in the port's place
		}
		return nil, fmt.Errorf("%w; correct the URL or the PG variables of the environment", err)
	}
	config.Password, config.ConnectTimeout = cmp.Or(a.password, config.Password), cmp.Or(config.ConnectTimeout, 10*time.Second)
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // it prepares nothing, which suits a pooler

	// pgx sends the server each parameter that it does not know, and the server refuses libpq's own.
	// Those that only tune a connection are dropped. One that asks for protection stays, to be refused.
	params := config.RuntimeParams
	params["application_name"] = cmp.Or(params["application_name"], params["fallback_application_name"], "holdfast")
	if addresses := params["hostaddr"]; addresses != "" {
		config.LookupFunc = func(context.Context, string) ([]string, error) { return strings.Split(addresses, ","), nil }
	}
	if params["gssencmode"] != "require" {
		delete(params, "gssencmode")
	}
	if params["ssl_min_protocol_version"] <= "TLSv1.2" { // Go's own least
		delete(params, "ssl_min_protocol_version")
	}
	for _, name := range []string{
		"keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout", "hostaddr",
		"fallback_application_name", "load_balance_hosts", "sslcompression", "gsslib", "gssdelegation",
	} {
		delete(params, name)
	}
	return config, nil
}
