package llm

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"

	openai "github.com/sashabaranov/go-openai"

	"twentyq/internal/text"
)

// maxQuoted is the most bytes of a server's message that are read.
const maxQuoted = 2000

// A failureKind decides what to do about a failed request.
type failureKind int

const (
	temporary   failureKind = iota // try again
	timedOut                       // try again, but less often: it is slow and may be paid for
	throttled                      // try again, and slow down all calls
	unreachable                    // try again briefly, then stop
	rejected                       // this call fails
	tooLong                        // this call fails, which says nothing about the others
	filtered                       // record a refusal
	renameLimit                    // send max_completion_tokens
	refused                        // send it again without one of our defaults
	fatal                          // stop
)

// What servers say, in lower case.
var (
	saysQuota    = lazyregexp.New(`insufficient_(quota|credits)|billing_(hard_limit|not_active)|credit balance|insufficient (credits|balance)`)
	saysSpent    = lazyregexp.New(`exceeded your current quota|quota (is )?exhausted`)
	saysBadKey   = lazyregexp.New(`invalid_api_key|(invalid|incorrect) api key|api key not valid|valid api key`)
	saysNoModel  = lazyregexp.New(`model_not_found|deploymentnotfound|not a valid model|(invalid|unknown) model|model.{0,100}(not found|not exist)`)
	saysFiltered = lazyregexp.New(`content_filter|content_policy_violation|invalid_prompt|requires moderation|was flagged|content exists risk|data_?inspection_?failed|prohibited_content|(unsafe|sensitive|inappropriate) content`)
	saysTooLong  = lazyregexp.New(`context[_ ](length|size|window)|(prompt|input) is too (long|large)|request too large`)
	saysOtherUse = lazyregexp.New(`not support (chat|embedding)|not a chat model`)
	saysRefused  = lazyregexp.New(`unsupported|not support|not enabled|not permitted|not allowed|cannot both|deprecated|roles must alternate`)
	saysSetting  = lazyregexp.New(`unsupported|unrecognized|unknown (parameter|name|field)|not support|not permitted|reasoning|max_tokens`)
)

// diagnose returns what to do about a failure, and the error for the user, which
// contains no secret and wraps nothing that does.
func diagnose(err error, call *call, e *entry, s *server, timeout time.Duration) (failureKind, error) {
	role := call.key.Role
	who := fmt.Sprintf("the %s's model %s at %s", role, call.model.Name, s.name)
	if failure, ok := errors.AsType[*serverError](err); ok {
		v, remedy := failure.classify(call, e, s)
		said := fmt.Sprintf("status %d: %s", failure.status, s.quote(failure.message))
		switch {
		case v == tooLong:
			return v, fmt.Errorf("%s: %w (%s); %s", who, errTooLong, said, remedy)
		case call.kind == kindEcho && (v == rejected || failure.status == http.StatusNotFound):
			return fatal, fmt.Errorf("%s: %s; if the name and address are right, %w", who, said, errNoEcho)
		}
		return v, fmt.Errorf("%s: %s; %s", who, said, remedy)
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper repeats the whole address
	}
	network, _ := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, unfinished := errors.AsType[finishError](err)
	switch {
	case unfinished:
		return temporary, fmt.Errorf("%s: %s; run the same command again or, if that means success on this server, add it to %s",
			who, s.quote(err.Error()), fault.Setting("finish-reasons"))
	case errors.Is(err, errNoLogProbs):
		return fatal, fmt.Errorf("%s: %w", who, err)
	case errors.Is(err, errTooLarge):
		return rejected, fmt.Errorf("%s: %w", who, err)
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		return fatal, fmt.Errorf("%s is not a chat model; name one with %s", who, roleSetting(role, "model"))
	case untrusted:
		return fatal, fmt.Errorf("%s: %s; check the address, or add your institution's certificate to the system's", who, s.quote(err.Error()))
	case errors.Is(err, http.ErrSchemeMismatch):
		return fatal, fmt.Errorf("%s: the server doesn't speak https; begin its address with http://", who)
	case network != nil && (network.Op == "dial" || network.Op == "proxyconnect"):
		return unreachable, fmt.Errorf("%s: no server answers (%s); start it, or correct %s", who, s.quote(network.Err.Error()), fault.Setting("base-url"))
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut, fmt.Errorf("%s: no reply within %v; raise %s, or lower %s", who, timeout, fault.Setting("timeout"), fault.Setting("concurrency"))
	}
	return temporary, fmt.Errorf("%s: %s; %s", who, s.quote(err.Error()), tryLater)
}

const tryLater = "run the same command again once the server responds"

// avoidableQuirk returns what to leave out of a failed request so that it might succeed, or "".
func avoidableQuirk(err error, call *call, sent *entry, s *server) quirk {
	failure, ok := errors.AsType[*serverError](err)
	if !ok {
		return ""
	}
	if v, _ := failure.classify(call, sent, s); v != refused {
		return ""
	}
	q, _ := call.refusedIn(failure.said(), sent)
	return cmp.Or(q, noSchema)
}

func (e *serverError) said() string {
	return strings.ToLower(e.code[:min(len(e.code), maxQuoted)] + " " + e.message[:min(len(e.message), maxQuoted)])
}

func (e *serverError) classify(call *call, sent *entry, s *server) (v failureKind, remedy string) {
	role, said := call.key.Role, e.said()
	avoidable, own := call.refusedIn(said, sent)
	byCaller := e.status < 500 && e.status != http.StatusTooManyRequests
	mayBeTemporary := e.status >= 500 || e.status < 300 || e.status == http.StatusRequestTimeout || e.status == http.StatusConflict || e.status == http.StatusTooEarly
	switch {
	case e.status >= 300 && e.status < 400:
		return fatal, "a redirect is not followed, since the key would go with it; give the final address as " + fault.Setting("base-url")
	// Google says the same of a limit per minute, but adds when to retry.
	case e.status == http.StatusPaymentRequired, saysQuota.MatchString(said), saysSpent.MatchString(said) && !strings.Contains(said, "retry"):
		return fatal, "the account's quota or credit is used up; add to it, and run the same command again"
	case byCaller && call.kind == kindChat && saysFiltered.MatchString(said):
		return filtered, "it is recorded as a refusal"
	case e.status == http.StatusUnauthorized, e.status == http.StatusForbidden, byCaller && saysBadKey.MatchString(said):
		return fatal, s.keyRemedy(role)
	// "Invalid model parameter: temperature" is about the setting.
	case byCaller && saysNoModel.MatchString(said) && (avoidable == "" || e.status == http.StatusNotFound):
		return fatal, fmt.Sprintf("the server has no such model; correct %s or %s (Ollama lists its own with `ollama list`; Azure wants the deployment's name)",
			fault.Setting("model"), roleSetting(role, "model"))
	// A gateway says this if none of its providers takes the schema.
	case e.status == http.StatusNotFound && call.sentSchema(sent) && (avoidable == noSchema || strings.Contains(said, "requested parameters")):
		return refused, ""
	case e.status == http.StatusNotFound, e.status == http.StatusMethodNotAllowed:
		return fatal, "check the model's name and " + fault.Setting("base-url") + ", which on most servers ends in /v1"
	case e.status == http.StatusRequestEntityTooLarge, saysTooLong.MatchString(said):
		return tooLong, "give the server a larger context, or lower " + fault.Setting("max-tokens")
	case e.status == http.StatusTooManyRequests:
		return throttled, "lower " + fault.Setting("concurrency") + ", or run the same command again later"
	// Some servers report what a chat template or a provider refuses as their own failure.
	case avoidable == noSchema, avoidable != "" && (!mayBeTemporary || saysRefused.MatchString(said)):
		return refused, ""
	case own != "" && (!mayBeTemporary || saysRefused.MatchString(said)):
		return fatal, fmt.Sprintf("the %s's %s is a setting that you gave, so it is not dropped; change it or leave it out (%s)", role, own, sourcesOf(quirk(own), role))
	case e.status == http.StatusNotImplemented && call.sentSchema(sent):
		return refused, ""
	case e.status == http.StatusNotImplemented, byCaller && saysOtherUse.MatchString(said):
		return fatal, fmt.Sprintf("choose a model and server that can be the %s", role)
	case mayBeTemporary:
		return temporary, tryLater
	case strings.Contains(said, "max_completion_tokens") && strings.Contains(said, "max_tokens"):
		return renameLimit, "change " + roleSetting(role, "max-tokens")
	case strings.Contains(said, "not support thinking"):
		return fatal, fmt.Sprintf("give the %s no reasoning effort", role)
	// Many servers refuse a schema without naming it. Only a reply without it proves that it was the cause.
	case call.sentSchema(sent):
		return refused, ""
	case saysSetting.MatchString(said):
		return fatal, fmt.Sprintf("change that setting of the %s", role)
	}
	return rejected, fmt.Sprintf("check the %s's settings and prompt", role)
}

// sourcesOf names the settings that can have put a key in the request.
func sourcesOf(setting quirk, role string) string {
	switch setting {
	case noPenalty:
		return fault.Setting("presence-penalty") + " or " + roleSetting(role, "extra-body")
	case noSchema:
		return roleSetting(role, "extra-body")
	}
	return roleSetting(role, strings.ReplaceAll(string(setting), "_", "-")) + ", or a shared setting or study key that stands for it"
}

func (s *server) keyRemedy(role string) string {
	switch {
	case s.variable != "":
		return fmt.Sprintf("the key in %s was refused; check that it is valid, and for this server and model", s.variable)
	case s.main:
		return fmt.Sprintf("no key was sent; set %s, or name another variable with %s", mainKeyVariable, fault.Setting("key-variable"))
	}
	return fmt.Sprintf("no key was sent, since this is not the main server; name the variable that contains its key with %s (key-variable in a study file)",
		roleSetting(role, "key-variable"))
}

// quote shortens a server's message to one line without secrets.
func (s *server) quote(message string) string {
	message = s.secrets.fromError(message[:min(len(message), maxQuoted)])
	message = strings.TrimRight(strings.Join(strings.Fields(message), " "), ".")
	return text.Printable(fmt.Sprintf("%.300s", message))
}

// retryAfter returns how long a response asks to wait, or 0.
func retryAfter(header http.Header, now time.Time) time.Duration {
	const year = 365 * 24 * 3600 // keeps the product from overflowing
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return time.Duration(min(ms/1000, year) * float64(time.Second))
	}
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, year) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(date.Sub(now), 0)
	}
	return 0
}
