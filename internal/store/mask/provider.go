package mask

import "strings"

// A provider is a token format known by its prefix.
type provider struct {
	prefix string
	min    int    // least length after the prefix; below the real one, as formats change
	extra  string // bytes allowed besides letters and digits
	kind   string
}

// The first match wins, so a longer prefix comes before a shorter one.
var providers = [...]provider{
	{"sk-ant-", 12, "_-", "Anthropic key"},
	{"sk-or-", 16, "_-", "OpenRouter key"},
	{"sk-proj-", 12, "_-", "OpenAI key"},
	{"sk-", 16, "_-", "OpenAI key"},
	{"ghp_", 16, "", "GitHub token"},
	{"gho_", 16, "", "GitHub token"},
	{"ghu_", 16, "", "GitHub token"},
	{"ghs_", 16, "_-.", "GitHub token"},
	{"ghr_", 16, "", "GitHub token"},
	{"github_pat_", 16, "_", "GitHub token"},
	{"glpat-", 12, "_-.", "GitLab token"},
	{"glptt-", 16, "_-.", "GitLab token"},
	{"gldt-", 16, "_-.", "GitLab token"},
	{"glrt-", 16, "_-.", "GitLab token"},
	{"glcbt-", 16, "_-.", "GitLab token"},
	{"gloas-", 16, "_-.", "GitLab token"},
	{"AKIA", 16, "", kindAWSID},
	{"ASIA", 16, "", kindAWSID},
	{"ABSK", 40, "+/=", "AWS Bedrock key"},
	{"AIza", 24, "_-", "Google API key"},
	{"GOCSPX-", 16, "_-", "Google client secret"},
	{"ya29.", 16, "_-.", "Google access token"},
	{"xoxa-", 10, "-", "Slack token"},
	{"xoxb-", 10, "-", "Slack token"},
	{"xoxc-", 10, "-", "Slack token"},
	{"xoxd-", 10, "-%+/=", "Slack token"},
	{"xoxe-", 10, "-", "Slack token"},
	{"xoxp-", 10, "-", "Slack token"},
	{"xoxr-", 10, "-", "Slack token"},
	{"xoxs-", 10, "-", "Slack token"},
	{"xapp-", 16, "-", "Slack token"},
	{"sk_live_", 10, "", "Stripe key"},
	{"sk_test_", 10, "", "Stripe key"},
	{"rk_live_", 10, "", "Stripe key"},
	{"rk_test_", 10, "", "Stripe key"},
	{"whsec_", 16, "+/=", "webhook secret"},
	{"sk_", 32, "", "API key"},
	{"npm_", 24, "", "npm token"},
	{"pypi-", 32, "_-", "PyPI token"},
	{"rubygems_", 32, "", "RubyGems key"},
	{"hf_", 24, "", "Hugging Face token"},
	{"SG.", 32, "_-.", "SendGrid key"},
	{"SK", 32, "", kindTwilio},
	{"dop_v1_", 24, "", "DigitalOcean token"},
	{"doo_v1_", 24, "", "DigitalOcean token"},
	{"dor_v1_", 24, "", "DigitalOcean token"},
	{"hvs.", 20, "_-", "Vault token"},
	{"hvb.", 20, "_-", "Vault token"},
	{"hvr.", 20, "_-", "Vault token"},
	{"shpat_", 20, "", "Shopify token"},
	{"shpca_", 20, "", "Shopify token"},
	{"shppa_", 20, "", "Shopify token"},
	{"shpss_", 20, "", "Shopify token"},
	{"AGE-SECRET-KEY-", 20, "-", "age key"},
	{"gsk_", 24, "", "Groq key"},
	{"xai-", 32, "", "xAI key"},
	{"pplx-", 32, "", "Perplexity key"},
	{"r8_", 24, "", "Replicate token"},
	{"nvapi-", 32, "_-", "NVIDIA key"},
	{"lsv2_", 24, "_", "LangSmith key"},
	{"dapi", 32, "", "Databricks token"},
	{"dckr_pat_", 16, "_-", "Docker token"},
	{"dp.pt.", 24, "", "Doppler token"},
	{"dp.st.", 24, "_-.", "Doppler token"},
	{"lin_api_", 24, "", "Linear key"},
	{"ntn_", 32, "", "Notion token"},
	{"figd_", 24, "_-", "Figma token"},
	{"ATATT", 32, "_-=", "Atlassian token"},
	{"PMAK-", 24, "-", "Postman key"},
	{"NRAK-", 20, "", "New Relic key"},
	{"glsa_", 24, "_", "Grafana token"},
	{"glc_", 32, "+/=", "Grafana token"},
	{"sntrys_", 24, "_+/=", "Sentry token"},
	{"sntryu_", 24, "", "Sentry token"},
	{"sbp_", 32, "", "Supabase token"},
	{"sb_secret_", 16, "_-", "Supabase key"},
	{"nfp_", 32, "", "Netlify token"},
	{"pul-", 32, "", "Pulumi token"},
	{"pscale_", 32, "_-", "PlanetScale token"},
	{"tskey-", 20, "-", "Tailscale key"},
	{"sq0atp-", 20, "_-", "Square token"},
	{"sq0csp-", 20, "_-", "Square token"},
	{"xkeysib-", 32, "-", "Brevo key"},
	{"ops_eyJ", 32, "_-+/=", "1Password token"},
}

const (
	kindAWSID  = "AWS access key id"
	kindTwilio = "Twilio key"
)

func (sc *scanner) providerToken(start int) int {
	rest := sc.s[start:]
	if len(rest) < 15 || !isName(rest[5]) || !isName(rest[9]) {
		return 0 // shorter than any token
	}
	if strings.HasPrefix(rest, "eyJ") {
		return sc.jwt(start)
	}
	for i := range providers {
		p := &providers[i]
		if p.prefix[0] != rest[0] || !strings.HasPrefix(rest, p.prefix) {
			continue
		}
		body := rest[len(p.prefix):]
		if !p.accepts(p.run(head(body, window))) {
			continue
		}
		end := sc.add(start, start+len(p.prefix)+len(p.run(body)), p.kind)
		if p.kind == kindAWSID {
			sc.awsSecretAfter(end)
		}
		return end
	}
	return 0
}

// run returns the leading part of s that could be a token's body.
func (p *provider) run(s string) string {
	n := skip(s, 0, func(c byte) bool { return isAlnum(c) || among(c, p.extra) })
	return strings.TrimRight(s[:n], ".")
}

func (p *provider) accepts(body string) bool {
	switch {
	case len(body) < p.min || strings.Trim(body, "xX_-.") == "":
		return false
	case p.kind == kindAWSID:
		return len(body) <= 20 && !some(body, isLower)
	case p.kind == kindTwilio:
		return all(body, func(c byte) bool { return isDigit(c) || c-'a' < 6 })
	case len(p.prefix) >= 5 && some(body, isDigit):
		return true
	}
	// A slug such as sk-learn-pipeline-v2 has only short, lower-case parts.
	return longestRun(body) >= 16 || some(body, isUpper) && some(body, isDigit)
}

func longestRun(s string) int {
	longest := 0
	for i := 0; i < len(s); {
		end := skip(s, i, isAlnum)
		longest, i = max(longest, end-i), end+1
	}
	return longest
}

// awsSecretAfter masks a secret key pasted after its id. It has no prefix.
func (sc *scanner) awsSecretAfter(i int) {
	s := head(sc.s, i+window)
	for i < len(s) {
		end := skip(s, i, func(c byte) bool { return isBase64(c) && c != '=' })
		if v := s[i:end]; len(v) == 40 && some(v, isUpper) && some(v, isLower) && !isPath(v) {
			sc.add(i, end, "AWS secret key")
			return
		}
		i = end + 1
	}
}

func (sc *scanner) jwt(start int) int {
	if start < sc.jwtFrom {
		return 0
	}
	s := sc.s
	header := skip(s, start, isToken)
	sc.jwtFrom = header
	if header-start < 10 {
		return 0
	}
	end := skipBack(s, skip(s, header, isName), func(c byte) bool { return c == '.' })
	if end-header < 10 {
		return 0
	}
	return sc.add(start, end, "JSON Web Token")
}

// telegramToken masks a bot's number, the colon at i and the key after it.
func (sc *scanner) telegramToken(i int) int {
	if !strings.HasPrefix(sc.s[i:], ":AA") {
		return 0
	}
	start, end := skipBack(sc.s, i, isDigit), skip(sc.s, i+1, isToken)
	if i-start < 6 || end-i < 30 {
		return 0
	}
	return sc.add(start, end, "Telegram bot token")
}
