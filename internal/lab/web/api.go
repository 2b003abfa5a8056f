package web

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"twentyq/internal/lab/experiment"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/words"
)

const (
	// keyHeader carries the secret that the page created for its participant.
	// Unlike a cookie, a browser never adds it to another site's request.
	keyHeader = "X-Participant-Key"
	// maxBody is the maximum size of a request, in bytes.
	maxBody = 32 << 10
)

var validKey = lazyregexp.New(`^[0-9a-f]{32}$`)

// A request is the body of a POST.
type request struct {
	experiment.Move
	// ID is the recruitment id, which comes with the consent, and with a request for the state.
	ID string `json:"id,omitempty"`
	// Linked is set if the key came from a link, and so should be one that has joined.
	Linked bool `json:"linked,omitempty"`
	// Columns are the answers to the questionnaire.
	Columns map[string]string `json:"columns,omitempty"`
	// Seat is that of the last response.
	Seat string `json:"seat,omitempty"`
}

// The stages before someone is a participant.
const (
	consentStage  experiment.Stage = "consent"
	declinedStage experiment.Stage = "declined"
	// idleStage is a participant's screen at which nobody has been seated.
	idleStage experiment.Stage = "idle"
)

// A response has everything that the page should show.
type response struct {
	experiment.View
	Page []block `json:"page,omitempty"`
	// NextPage has the instructions for the next game, if they differ.
	NextPage []block `json:"nextPage,omitempty"`
	// Seat is the participant's pseudonym, if there is an experimenter.
	Seat string `json:"seat,omitempty"`
	// Images has an address, or "", for each card.
	Images        []string `json:"images,omitempty"`
	CompletionURL string   `json:"completionURL,omitempty"`
	// Problem says why the request had no effect.
	Problem string `json:"problem,omitempty"`
	// Barred says why the visitor can't go on to the consent page: "id", "full", "taken" or "key".
	Barred string `json:"barred,omitempty"`
}

var reasonsToBar = map[experiment.Refusal]string{
	experiment.ErrBadID: "id", experiment.ErrFull: "full", experiment.ErrTaken: "taken", experiment.ErrWrongKey: "key", experiment.ErrNotEnrolled: "key",
}

// readRequest decodes a request's body. If it can't, it answers the request and returns false.
func readRequest[T request | deskRequest](w http.ResponseWriter, r *http.Request, req *T) bool {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		http.Error(w, "The request is too large.", http.StatusRequestEntityTooLarge)
		return false
	}
	if err != nil || !validKey.MatchString(r.Header.Get(keyHeader)) || json.Unmarshal(body, req) != nil {
		http.Error(w, "The request is not valid.", http.StatusBadRequest)
		return false
	}
	return true
}

func writeJSON[T response | deskResponse](w http.ResponseWriter, res T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(res) // if this fails, the page sends the request again
}

func (s *server) serveAPI(w http.ResponseWriter, r *http.Request) {
	key, action := r.Header.Get(keyHeader), r.PathValue("action")
	p, onScreen := s.experiment.Find(key), isKey(key, s.Keys.Screen)
	if onScreen {
		p = s.experiment.Seated()
	}
	if p != nil && !s.limits.moves.allow(p.Name()) || p == nil && !s.limits.anonymous.allow(clientAddress(r)) {
		s.tooMany(w)
		return
	}
	var req request
	if !readRequest(w, r, &req) {
		return
	}
	if p == nil && action != "state" && !s.limits.consents.allow(clientAddress(r)) || p != nil && req.Text+req.Name != "" && !s.limits.typed.allow(p.Name()) {
		s.tooMany(w)
		return
	}
	var view experiment.View
	var err error
	req.ID = strings.TrimSpace(req.ID)
	switch {
	case onScreen && p == nil:
		view.Stage = idleStage
	case onScreen && req.Seat != p.Name():
		view, err = p.View(r.Context()) // the page still shows the person before
	case req.Linked && (p == nil || !p.HasID(req.ID)):
		view, err = experiment.View{Stage: consentStage}, experiment.ErrWrongKey
	case p == nil && s.experiment.HasExperimenter():
		view, err = experiment.View{Stage: consentStage}, experiment.ErrNotEnrolled
	case p == nil:
		view, err = s.serveVisitor(r, action, key, req)
	default:
		view, err = move(r, action, p, req)
	}
	res := s.responseFor(view)
	if p != nil && s.experiment.HasExperimenter() {
		res.Seat = p.Name()
	}
	if problem, ok := s.problemOf(w, r, err); ok {
		refusal, _ := errors.AsType[experiment.Refusal](err)
		res.Problem, res.Barred = problem, reasonsToBar[refusal]
		writeJSON(w, res)
	}
}

// serveVisitor handles a request from someone who has not joined.
func (s *server) serveVisitor(r *http.Request, action, key string, req request) (experiment.View, error) {
	switch action {
	case "consent":
		p, err := s.experiment.Join(req.ID, key)
		if err != nil {
			return experiment.View{Stage: consentStage}, err
		}
		return p.View(r.Context())
	case "decline":
		return experiment.View{Stage: declinedStage}, s.experiment.Decline(key)
	}
	if req.ID != "" {
		return experiment.View{Stage: consentStage}, s.experiment.CanJoin(req.ID)
	}
	return experiment.View{Stage: consentStage}, nil
}

func move(r *http.Request, action string, p *experiment.Participant, req request) (experiment.View, error) {
	if p.Spoken() && (action == "next" || action == "give-up") {
		return experiment.View{}, errNoSuchAction // only the experimenter does those
	}
	switch action {
	case "state":
		return p.Mark(r.Context(), req.Round, req.Crossed)
	case "consent", "decline":
		return p.View(r.Context())
	case "describe":
		return p.Describe(r.Context(), req.Columns)
	case "next":
		return p.Next(r.Context(), req.Round)
	case "ask":
		return p.Ask(r.Context(), req.Move)
	case "give-up":
		return p.GiveUp(r.Context(), req.Round)
	}
	return experiment.View{}, errNoSuchAction
}

// A translatedError is one that people can read in their language.
type translatedError interface {
	error
	In(*words.Words) string
}

// problemOf returns what a page says about an error. If the page can't go on, it answers the request
// and returns false. It never passes on an error's own text, which may quote a model or a prompt.
func (s *server) problemOf(w http.ResponseWriter, r *http.Request, err error) (problem string, ok bool) {
	switch refusal, refused := errors.AsType[translatedError](err); {
	case err == nil:
		return "", true
	case refused:
		return refusal.In(s.experiment.Words()), true
	case errors.Is(err, experiment.ErrNoAnswer):
		return s.experiment.Words().Say("problem.no-answer"), true
	case errors.Is(err, errNoSuchAction):
		http.NotFound(w, r)
	default:
		if gone := r.Context().Err(); gone == nil || !errors.Is(err, gone) {
			s.fail(err)
		}
		http.Error(w, "The server is stopping.", http.StatusServiceUnavailable)
	}
	return "", false
}

// responseFor adds the pages and the pictures that belong to a view.
func (s *server) responseFor(view experiment.View) response {
	res := response{View: view, Images: s.imagesOf(view.Board)}
	switch view.Stage {
	case consentStage:
		res.Page = parseMarkup(s.Pages.text("", consentPage))
	case experiment.Instructions, experiment.Playing, experiment.Over:
		now, next := s.Pages.text(view.Cell, instructionsPage), s.Pages.text(view.NextCell, instructionsPage)
		if res.Page = parseMarkup(now); view.Stage == experiment.Over && next != now {
			res.NextPage = parseMarkup(next)
		}
	case experiment.Finished:
		res.Page, res.CompletionURL = parseMarkup(s.Pages.text(view.Cell, debriefingPage)), s.CompletionURL
	}
	return res
}

// imagesOf returns an address, or "", for each card of a board, which may be nil.
func (s *server) imagesOf(b *experiment.Board) (addresses []string) {
	if b == nil {
		return nil
	}
	for _, card := range b.Cards {
		address := s.Images.address(card.Candidate)
		if name := s.Practice[card.Candidate]; b.Practice && name != "" {
			address = "static/" + name
		}
		addresses = append(addresses, address)
	}
	return addresses
}

func (s *server) tooMany(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "2")
	http.Error(w, s.experiment.Words().Say("problem.too-many"), http.StatusTooManyRequests)
}
