package web

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"html/template"
	"log"
	"net"
	"net/http"
	"net/url"
	"path"
	"time"

	"twentyq/internal/lab/experiment"
	"twentyq/internal/words"
)

//go:embed static
var static embed.FS

//go:embed *.html
var templates embed.FS

// servePage returns the handler of a page in a language. The page has the texts that its
// scripts show, and no others: the debriefing must not reach a browser early.
func servePage(name string, w *words.Words, sections ...string) (http.HandlerFunc, error) {
	t, err := template.New(name).Funcs(template.FuncMap{"say": w.Say}).ParseFS(templates, name, "shared.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = t.Execute(&page, struct {
		Language string
		Texts    map[string]string
	}{w.Code(), w.Sections(append(sections, "site", "game", "question", "answer", "end")...)})
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page.Bytes()) // fails only if the browser has left
	}, err
}

// Options are what a server needs in addition to its experiment.
type Options struct {
	Pages  Pages
	Images *Images
	// Practice names the pictures in static/ of the built-in practice game, by candidate.
	Practice map[string]string
	// Keys are needed if there is an experimenter.
	Keys Keys
	// Public is the address that participants are given, if it has a name.
	Public *url.URL
	// CompletionURL is offered as a link at the end.
	CompletionURL string
	// Warnf tells the researcher about a problem with a connection.
	Warnf func(format string, args ...any)
}

type server struct {
	Options
	experiment *experiment.Experiment
	limits     *limits
	// fail ends the server, after an error that affects all participants.
	fail func(error)
}

// Serve answers requests until ctx ends, and then returns nil. If the disk fails or
// the model's budget is spent, it returns that error, and the pages wait for a restart.
func Serve(ctx context.Context, listener net.Listener, e *experiment.Experiment, o Options) error {
	running, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	handler, err := (&server{o, e, newLimits(), fail}).handler()
	if err != nil {
		return err
	}
	s := &http.Server{
		Handler: handler, BaseContext: func(net.Listener) context.Context { return running },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(warner(o.Warnf), "", 0),
	}
	go func() { fail(s.Serve(listener)) }()
	<-running.Done()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	// The page repeats any request that is interrupted here.
	_, _ = s.Shutdown(grace), s.Close()
	if cause := context.Cause(running); !errors.Is(cause, context.Cause(ctx)) {
		return cause
	}
	return nil
}

type warner func(format string, args ...any)

func (w warner) Write(message []byte) (int, error) {
	w("%s", bytes.TrimSpace(message))
	return len(message), nil
}

func (s *server) handler() (http.Handler, error) {
	index, err := servePage("index.html", s.experiment.Words())
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.limited(index))
	if s.experiment.HasExperimenter() {
		desk, err := servePage("experimenter.html", s.experiment.Words(), "experimenter")
		if err != nil {
			return nil, err
		}
		mux.HandleFunc("GET /experimenter", s.limited(desk))
		mux.HandleFunc("POST /experimenter/{action}", s.serveDesk)
	}
	mux.HandleFunc("GET /static/{name}", s.limited(serveStatic))
	mux.HandleFunc("GET /images/{hash}", s.limited(s.Images.serve))
	mux.HandleFunc("POST /api/{action}", s.serveAPI)
	return guard(s.Public, mux)
}

// sendTime is how long a slow connection may take to receive a file.
const sendTime = 2 * time.Minute

// limited adds the rate limit and the deadline for requests that need no key.
func (s *server) limited(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.limits.anonymous.allow(clientAddress(r)) {
			s.tooMany(w)
			return
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(sendTime)) // fails only if the connection has no deadlines
		next(w, r)
	}
}

// staticTypes are fixed here, since Windows' registry may call a script text/plain.
var staticTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	content, err := static.ReadFile("static/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", staticTypes[path.Ext(name)])
	_, _ = w.Write(content) // fails only if the browser has left
}
