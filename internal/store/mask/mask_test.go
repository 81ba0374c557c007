package mask

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// Fake keys are joined from parts so that secret scanners pass over this file.
const (
	random = "aB3dE5gH7jK9" + "mN1pQ2sT4vW6" + "yZ8bC0eF1hJ2"
	hex    = "0a1b2c3d4e5f6a7b" + "8c9d0e1f2a3b4c5d"
	begin  = "-----BEGIN RSA " + "PRIVATE KEY-----"
	end    = "-----END RSA " + "PRIVATE KEY-----"
)

// masked marks each secret with « and ».
var masked = []string{
	"use «sk-" + random + "».",
	`a\n«ghp_` + random + `»\nb`,
	"q%3D«ghp_" + random + "»",
	"密钥是«sk-ant-api03-" + random + "»。",
	"«AKIA" + "ABCDEFGH23456789», «" + random + "/+Ab» ok",
	"«SK" + hex + "»",
	"«SG." + random + "." + random + "».",
	"«eyJ" + random + ".eyJ" + random + "." + random + "».",
	"https://api.telegram.org/bot«123456789:AA" + random + "»/getMe",
	"https://hooks.slack.com/" + "services/«T01/B02/" + random + "» posts",
	"https://discord.com/api/" + "webhooks/«1234/" + random + "»",

	"postgres://app:«PASSWORD»@db.example/shop",
	"postgres://app:«p@ss/w#rd?»@db.example/shop?user=a@b",
	"redis://:«hunter2»@localhost:6379",
	"smtp://me@example.com:«1234»@mail.example",
	"https://«" + hex + "»@example.com/r.git",
	"https://«" + hex + "»:x-oauth-basic@example.com",
	"https://u:«pw»@registry.example/@scope/pkg",
	"https://example.com/?a=1&access_token=«abc»&b=2",
	"https://example.com/?sv=1&sig=«" + random + "%3D»&se=2",
	`sql.Open("mysql", "root:«p@ss»@tcp(localhost:3306)/db")`,
	"Server=x;User Id=sa;Password=«two words»;Encrypt=true",
	"AccountName=x;AccountKey=«" + random + "==»;EndpointSuffix=y",

	"Authorization: Bearer «abc»",
	`curl -H "Authorization: Basic «dXNlcjpwYXNz»" https://example.com`,
	`{"Authorization": "Token «abc123»", "Accept": "*/*"}`,
	`headers["Authorization"] = "Bearer «abc123»"`,
	`Authorization: Digest «username="a", response="b"»`,
	"curl -H 'X-Api-Key: «abc123»' -H 'Cookie: «a=b; sid=c»' example.com",
	"send Bearer «" + random + "» along",

	"a\n«" + begin + "\n" + random + "\n" + end + "»\nb",
	`{"private_key": "«` + begin + `\n` + random + `\n` + end + `\n»"}`,
	"«" + begin + "\nProc-Type: 4,ENCRYPTED\n\n" + random + "\nAb==»\nwhy does it fail?",
	"«" + begin + `\n` + random + `\n` + random + "»",

	"the password is «swordfish».", "DB_PASSWORD=«hunter2»", "DB_PASSWORD=«p(ss)W0rd9»",
	"export OPENAI_API_KEY=«abc» && make",
	"PGPASSWORD=«postgres» psql",
	"POSTGRES_PASSWORD: «password»\nPORT: 5432",
	"db:\n  password: «swordfish» # temporary\n",
	"password = «letmein»",
	"DB_PASS=«a&b;c!»",
	"API_KEY_PROD=«abc»",
	"MAILGUN_KEY=«" + hex + "»",
	"AWS_SECRET_ACCESS_KEY=«/" + random + "abc»",
	"aws configure set aws_secret_access_key «" + random + "»",
	"TOKEN=«" + strings.Repeat(random, 20) + "» run",
	`{"clientSecret":"«a \" b»","id":1}`,
	`{\"password\":\"«a b»\"}`,
	`password := "«correct horse»"`,
	`const apiKey: string = '«abc»';`,
	`'password' => '«abc»',`,
	`connect(password="«x»", host=h)`,
	`PASSWORD="«unclosed»`,
	"(with DB_PASSWORD=«hunter2»).",
	"${DB_PASSWORD:-«hunter2»}",
	"<password>«abc»</password>",
	"JWT_SECRET=«/9jK2+QxT0v/Lm8ZpW4aRb==»", "SECRET_KEY=«/x8Kq2+abcDEF/1234ghiJKL»", "SECRET_KEY=«/x8Kq2abcDEF1234ghiJ»",
	"//registry.npmjs.org/:_authToken=«abc123»",

	"- **Password:** «S3cretPw99»", "- **API key**: «Ab3dEf6hIj9kLm2n»", "API key: «Ab3dEf6hIj9k»", "**Password:** «swordfish»\n",
	"*Token:* «Ab3dEf6hIj9k», then", "__Secret Access Key:__ `«" + random + "»`", "_API key_: «" + hex + "»",
	"`DB_PASSWORD:` «S3cretPw99»", "**`DB_PASSWORD`**: «S3cretPw99»", "**DB password:** `«my_pw_1»` (staging)",
	"**Authorization:** Basic «dXNlcjpwYXNz»",
	"| Password | «S3cretPw99» |", "a\n  | prod | **API key** | `«" + hex + "»` | ours |\r\n|DB_PASS|«p@ssw0rd»|",
	"| User | Password |\n|:--|--:|\n| admin1 | «S3cretPw99» |\n| ann | none |\n\n| x | build42 |",
	"define('DB_PASSWORD', '«Wp5cretPw11»');", "define( 'DB_PASSWORD', '«swordfish»' );", `setenv("API_KEY", "«abc»", 1)`,
	`props.put("password","«my_pw_1»")`, `req.header("X-Api-Key", "«abc123»")`, `h.Set("Authorization", "Basic «dXNlcjpwYXNz»")`,
	`store(ctx, "token", "«Ab3dEf6hIj9k»")`, "f(\n  'password',\n  '«MySecret123»',\n)", `put(\"password\", \"«S3cretPw99»\")`,

	"app --password «x» --token=«y» --user z",
	`curl -H "A: b; c" -u admin:«pass» example.com`,
	"curl example.com/login \\\n  --user 'a:«b c»' && docker run -u 1:1 x",
	"mysql -u root -p«SECRET» shop",
	"sshpass -p '«a b»' ssh -p 22 host",
	"redis-cli -a «abc» ping",
	"docker login -u me -p «abc»",

	"the password is «hunter2», try it",
	"The password for the admin user is «Tr0ub4dor&3».",
	`set the password to "«open sesame»"`,
	"my API key is «" + hex + "»",
	"CREATE USER a WITH PASSWORD '«abc»'; CREATE USER b IDENTIFIED BY '«abc»';",
}

var untouched = []string{
	"",
	"revert " + hex + "01234567 and sha256:" + hex + hex,
	"id 123e4567-e89b-12d3-a456-426614174000",
	"SECRET=/var/run/k8s/Key1", "PRIVATE_KEY=/opt/c++/Keys/server",
	"PWD=/home/x", "TOKEN_FILE=/run/secrets/x", "SSH_KEY_PATH=~/.ssh/id", "PRIVATE_KEY=certs/a.pem",
	"git@github.com:org/repo.git", "ssh://git@example.com:22/repo", "ssh://git@example.com:org/repo@v1",
	"http://localhost:8080/@me?mail=a@b.c", "http://[::1]:80/a@b", "docker://alpine:3@sha256:" + hex,
	"postgres://app:${DB_PASSWORD}@db/shop", "https://x-access-token:$TOKEN@example.com", "%s:%s@tcp(%s)/db",
	"TOKEN=$TOKEN", `TOKEN="$(cat f)"`, "token: ${{ secrets.X }}", `token = os.environ["T"]`,
	"API_KEY=process.env.X", "password = getpass()", "API_KEY=<your-key>", "PASSWORD=***", "API_KEY=your_key_here",
	"TOKEN= make test", "PASSWORD=\nHOST=db", `PASSWORD=""`, `input("Password: ") + "x"`,
	"password: string", "token: Optional[str] = None", "token: Token", "Password: cfg.Password,",
	"self.password = password", "password = new_password", "connect(password=pw, token=token)",
	"if token == other {", "Token::new()",
	"max_tokens=4096", "token_count = 12", "primary_key=id", "sort_key=name", "key: value", "CACHE_KEY=" + hex,
	"USE_TOKEN=true", `eos_token="</s>"`, "id-token: write", "--- PASS: TestParse2 (0.00s)", "token.go:12:3",
	"task-list", "sk-learn", "sk-learn-pipeline-for-text-v2", "npm_config_registry", "hf_hub_download",
	"the token is expired", "password: must be 12 characters", "the password is 12-character",
	"the password is hashed with bcrypt", "change the password to argon2id", "the cache key is " + hex,
	"never log the Authorization header", "use Bearer authentication", "Authorization: Bearer $TOKEN",
	"Authorization: Bearer <token>", "authorization: admins only", "cookie: we need a banner",
	"add a --password flag", "docker login --password-stdin", "mysql -u root -p shop", "mkdir -p a/b",
	"docker run --name mysql -p3306:3306 mysql", "ssh -p 22 host", `curl -u "$USER:$PASS" example.com`,
	"**Password:** must be 12 characters", "**Token:** `src/auth/v2/token.go`", "**Secret:** `AWS_S3_KEY`", "**Token:** opaque",
	"fill in `password:` first", "**Password:** `bcrypt` with a salt", "**Password:** docs/login2.md", "API key: pending",
	"**SSH key:** id_ed25519", "**Cache key:** " + hex, "**Commit:** " + hex + "01234567", "password:*** done",
	"| password | VARCHAR(255) |", "| Password | Notes |\n|---|---|\n| required | Build42x |", "| Reset password | 3f2a9c1 |",
	"| Fix token | " + hex + "01234567 |", "| Expired token | 123e4567-e89b-12d3-a456-426614174000 |",
	"| Reset password | 2026-01-02 |", "| Reset password | PROJ-123 |", "| token | v1.22.333 |", "| API_KEY | S3_BUCKET |",
	"| password | the user's, 8 or more |", "| token | internal/k8s/v1beta1/s3.go |", "cat f | grep token | sha256sum | head",
	"| a | password |\n| b | build42 |",
	"['DB_PASSWORD', 'API_KEY']", "need('DB_PASSWORD', 'S3_BUCKET')", `pick("password", "email")`, `same("password", "password2")`,
	`["user", "password", "address1"]`, `in ("Authorization", "X-B3-TraceId")`, `os.getenv("TOKEN", "")`, `put("password", pw)`,
	`put("password", "Enter a password")`, `setenv("PRIVATE_KEY", "certs/a.key")`, `define('DB_PASSWORD', '${PW}')`,
	"it starts with " + begin + " and goes on", "a stray </private> tag", "the `<private>` element is optional. Never use lodash.", "a <private> tag hides text",
	"write `<private>` and `</private>` around it", "[redacted] and [private]",
}

func unmark(marked string) (in, want string) {
	for {
		before, rest, ok := strings.Cut(marked, "«")
		if !ok {
			return in + before, want + before
		}
		secret, after, _ := strings.Cut(rest, "»")
		in, want, marked = in+before+secret, want+before+"[redacted]", after
	}
}

func TestMasked(t *testing.T) {
	for _, marked := range masked {
		in, want := unmark(marked)
		if got := Text(in); got != want {
			t.Errorf("Text(%q)\n got %q\nwant %q", in, got, want)
		}
	}
}

func TestUntouched(t *testing.T) {
	for _, in := range untouched {
		if got := Text(in); got != in {
			t.Errorf("Text(%q) = %q", in, got)
		}
	}
}

func TestEveryProvider(t *testing.T) {
	for _, p := range providers {
		token := p.prefix + random + random
		switch p.kind {
		case kindAWSID:
			token = p.prefix + strings.ToUpper(random[:16])
		case kindTwilio:
			token = p.prefix + hex
		}
		want := []Finding{{1, 1 + len(token), p.kind}}
		if got := Find("(" + token + ")"); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", p.prefix, got, want)
		}
	}
}

func TestPrivate(t *testing.T) {
	for in, want := range map[string]string{
		"a <private>b</private> c":                     "a [private] c",
		"a <PRIVATE>b\nc</Private> d":                  "a [private] d",
		"<private>a<private>b</private>c</private>d":   "[private]d",
		"<private>a</private><private>b</private>":     "[private][private]",
		"a <private>b\nc":                              "a [private]",
		"TOKEN=<private>a b</private> PASSWORD=c done": "TOKEN=[private] PASSWORD=[redacted] done",
	} {
		if got := Text(in); got != want {
			t.Errorf("Text(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestFindGivesOffsetsInTheInput(t *testing.T) {
	got := Find("<private>é</private> TOKEN=ghp_" + random + " PW=x")
	want := []Finding{{0, 21, "private text"}, {28, 68, "GitHub token"}, {72, 73, "password"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzText(f *testing.F) {
	for _, s := range slices.Concat(masked, untouched, []string{"a<private>b</private>c"}) {
		in, _ := unmark(s)
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		out, found := Text(in), Find(in)
		if again := Text(out); again != out {
			t.Errorf("not idempotent: %q, then %q", out, again)
		}
		if utf8.ValidString(in) && !utf8.ValidString(out) {
			t.Errorf("invalid UTF-8: %q", out)
		}
		last := 0
		for _, f := range found {
			if f.Start < last || f.End <= f.Start || f.End > len(in) || f.Kind == "" {
				t.Fatalf("bad findings: %v", found)
			}
			last = f.End
		}
		if apply(in, found) != out {
			t.Errorf("findings %v do not give %q", found, out)
		}
	})
}

func BenchmarkText(b *testing.B) {
	for _, c := range []struct{ name, unit string }{
		{"prose", "We keep uploads in the customer's bucket, so the thumbnail job needs its own token. See docs/jobs.md: it has the plan.\n"},
		{"secrets", "DB_PASSWORD=hunter2 postgres://app:pw@db/shop\n"},
		{"tables and calls", "| token | f('token', 'a') | **API key:** b "},
		{"near misses", "sk-token=$(a://eyJ-"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := strings.Repeat(c.unit, 1<<20/len(c.unit))
			b.SetBytes(int64(len(s)))
			for b.Loop() {
				Text(s)
			}
		})
	}
}

func FuzzNoSurroundingsHideASecret(f *testing.F) {
	f.Add("export A=", "# [redacted]")
	f.Add("</private> `\"", "<private>")
	f.Add("https://a:b@c -----BEGIN", "\xff")
	f.Fuzz(func(t *testing.T, before, after string) {
		const core = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
		for _, secret := range []string{"ghp_" + core, "OPENAI_API_KEY=" + core, "postgres://app:" + core + "@db.example/shop", "<private>" + core + "</private>"} {
			if out := Text(before + " " + secret + " " + after); strings.Contains(out, core) && !strings.Contains(before+after, core) {
				t.Errorf("it is in %q", out)
			}
		}
	})
}

func TestARandomWordNearAWordForASecretIsMasked(t *testing.T) {
	forms := []string{
		"STRIPE_KEY=§", "setx API_KEY §", "║ DB_PASSWORD │ § ║", "SENTRY_DSN=https://§@o1.ingest.example.com/1", "sqlplus scott/§@orcl",
		"env:\n- name: DB_PASSWORD\n  value: §", "password: |\n  §", "sqlcmd -S db -U sa -P §", "gh secret set API_KEY --body §", "vault login §",
		`requests.get(u, auth=("bob", "§"))`, `new Stripe("§")`, "credentials are admin/§", "API key:\n\n§", "§ is the password",
		"Kennwort: §", "le mot de passe est §", "пароль от базы §", "数据库密码是§。", "パスワードは§です", "비밀번호 §", "hasło to §",
		"db.example.com:5432:app:bob:§", `ConvertTo-SecureString "§" -AsPlainText`,
	}
	for _, secret := range []string{"k3Jx9QpT2mVb", "Zq8-rT3xLw0_pN5vKd7YbHs2", "x7k2m9q4w1z8r5t3", "x7K&m9@Qw4?zR8t5", "9f8e7d6c5b4a39281706f5e4d3c2b1a0", "hSciu0Ccm/mxDPwaFq2lBr+TjwMhqw=="} {
		for _, form := range forms {
			if got := Text(strings.Replace(form, "§", secret, 1)); strings.Contains(got, secret[4:]) {
				t.Errorf("%q", got)
			}
		}
	}
	for _, in := range []string{
		"the token check is in handleOAuth2Callback and parseV2Token", "fixed the token refresh in " + hex + "01234567",
		"the key is in 739e8efecab9cade-p145", "the login spec: https://docs.example.com/d/" + random + "/edit", "see " + random,
		"the keys of Zanzibar7731", "a password must match ^[a-zA-Z0-9_]{8,32}$", "auth failed ts=2024-03-01T10:17:23Z", "token expiry is %Y-%m-%dT%H:%M:%SZ",
		"revert the login change " + hex + "01234567", hex + "01234567 Reset the password\n" + hex + "89abcdef Next", "key := m[k1].Get(x2,y3)",
		"the auth container is 7674489fb0a9", "login needs @types/node@20.11.5 and k8s.io/api@v0.29.0-rc.1", "auth user_id=550e8400-e29b-41d4-a716-446655440000",
		"the password is optional.", "if the password is wrong, say so", "the password is stored in the vault", "the password is mandatory", "the token is opaque.",
	} {
		if got := Text(in); got != in {
			t.Errorf("Text(%q) = %q", in, got)
		}
	}
}

func TestWhatWasMaskedIsKnownAgainOnlyByItsFingerprint(t *testing.T) {
	file := filepath.Join(t.TempDir(), "masked")
	UseFile(file)
	defer func() { UseFile(""); known.fresh = nil }()
	const secret, private = "k3Jx9QpT2mVb", "Zq8rT3xLw0pN5v"
	if got := Text("I tried " + secret + " and it failed. " + strings.Repeat("Then I waited. ", 9) + "PGPASSWORD=" + secret + " POSTGRES_PASSWORD=postgres <private>" + private + "</private>"); strings.Contains(got, secret) {
		t.Errorf("in the same text: %q", got)
	}
	if err := Save(); err != nil {
		t.Fatal(err)
	}
	UseFile("")
	UseFile(file)
	if got := Text("The user gave **" + secret + "** and /tmp/" + private + " for postgres."); got != "The user gave **[redacted]** and /tmp/[redacted] for postgres." {
		t.Errorf("got %q", got)
	}
	for form, value := range map[string]string{"creds are admin/": "5e-SFFIlLRv_DL-x7Kq2mZp9w", "API_KEY=": "wufUxbvJDCTb"} {
		if Text(form + value); Text("use "+value) != "use [redacted]" {
			t.Errorf("%q is not known again", value)
		}
	}
	if data, _ := os.ReadFile(file); len(known.Prints) != 2*printSize || strings.Contains(string(data), secret) {
		t.Errorf("the file has %s", data)
	}
}
