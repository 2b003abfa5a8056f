package web

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/runfile"
	"twentyq/internal/store"
)

// Keys open the two pages of a run with an experimenter.
type Keys struct {
	Experimenter string `json:"experimenter"`
	Screen       string `json:"screen"`
}

// OpenKeys returns the keys of a run that is open, and makes them the first time. Only the file's owner can read them.
func OpenKeys(dir string) (Keys, error) {
	path := filepath.Join(dir, runfile.Keys)
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		keys, err := store.ReadJSON[Keys](path)
		if err != nil || !validKey.MatchString(keys.Experimenter) || !validKey.MatchString(keys.Screen) || keys.Experimenter == keys.Screen {
			return Keys{}, fault.Input("%s is damaged; remove it to get new links", path)
		}
		return keys, nil
	}
	newKey := func() string {
		var random [16]byte
		rand.Read(random[:])
		return hex.EncodeToString(random[:])
	}
	keys := Keys{newKey(), newKey()}
	// The empty file comes first, since WriteJSON keeps a file's permissions.
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return Keys{}, err
	}
	return keys, store.WriteJSON(path, keys)
}

// isKey reports whether a request's key is a secret that the run has.
func isKey(given, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// A deskRequest is the body of a POST from the experimenter's page.
type deskRequest struct {
	experiment.Entry
	// Participant is the pseudonym of the session that the page has open.
	Participant string `json:"participant"`
	// Version is that of the desk that the page shows, and Steps its session's.
	Version *int `json:"version"`
	Steps   int  `json:"steps"`
	// ID and Key are those of a new participant.
	ID      string            `json:"id"`
	Key     string            `json:"key"`
	Columns map[string]string `json:"columns"`
}

type deskResponse struct {
	// Desk is nil if the page is up to date.
	*experiment.Desk
	// Images has those of each of the session's games.
	Images    [][]string `json:"images,omitempty"`
	ScreenKey string     `json:"screenKey,omitempty"`
	Problem   string     `json:"problem,omitempty"`
}

func (s *server) serveDesk(w http.ResponseWriter, r *http.Request) {
	hasKey, action := isKey(r.Header.Get(keyHeader), s.Keys.Experimenter), r.PathValue("action")
	if !hasKey && !s.limits.anonymous.allow(clientAddress(r)) {
		s.tooMany(w)
		return
	}
	if !hasKey {
		http.Error(w, "This is not the experimenter's key.", http.StatusForbidden)
		return
	}
	var req deskRequest
	if !readRequest(w, r, &req) {
		return
	}
	var res deskResponse
	if action == "state" && req.Version != nil && *req.Version == s.experiment.Version() {
		writeJSON(w, res)
		return
	}
	var ok bool
	if res.Problem, ok = s.problemOf(w, r, s.act(r, action, &req)); !ok {
		return
	}
	res.Desk, res.ScreenKey = new(s.experiment.Desk(r.Context(), req.Participant)), s.Keys.Screen
	if res.Session != nil {
		for _, g := range res.Session.Games {
			res.Images = append(res.Images, s.imagesOf(g.Board))
		}
	}
	writeJSON(w, res)
}

// act does what the experimenter asks for. After enrolling someone, the request names them.
func (s *server) act(r *http.Request, action string, req *deskRequest) (err error) {
	ctx, p := r.Context(), s.experiment.Named(req.Participant)
	switch {
	case action == "state":
	case action == "enrol" && validKey.MatchString(req.Key):
		if p, err = s.experiment.Enrol(ctx, strings.TrimSpace(req.ID), req.Key, req.Columns); err == nil {
			req.Participant = p.Name()
		}
	case p == nil:
		err = errNoSuchAction
	case action == "seat":
		err = p.Seat(ctx)
	case action == "correct":
		err = p.Correct(ctx, req.Columns)
	case action == "next":
		_, err = p.Next(ctx, req.Round)
	case action == "give-up":
		_, err = p.GiveUp(ctx, req.Round)
	case action == "enter":
		err = p.Enter(ctx, req.Entry)
	case action == "tick":
		err = p.Tick(ctx, req.Entry)
	case action == "undo":
		err = p.Undo(ctx, req.Steps)
	default:
		err = errNoSuchAction
	}
	return err
}

var errNoSuchAction = errors.New("no such action")
