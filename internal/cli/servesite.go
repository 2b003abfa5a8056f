package cli

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"twentyq/games"
	"twentyq/internal/cli/frame"
	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/lab/web"
	"twentyq/internal/text"
	"twentyq/internal/words"
)

// prepareSite reads the pages and pictures, and adds their checksums to the design.
func (o *serveOptions) prepareSite(a *frame.App) (site web.Options, err error) {
	d := &o.design
	site = web.Options{Practice: d.AllCells()[0].Practice.Pictures, CompletionURL: o.completeURL, Warnf: a.Warnf}
	if _, err = webAddress("completion-url", o.completeURL); err != nil {
		return site, err
	}
	if site.Public, err = webAddress("public-url", o.public); err != nil {
		return site, err
	}
	if site.Pages, err = web.LoadPages(o.pages, d); err != nil {
		return site, err
	}
	a.WarnEach(site.Pages.Warnings)
	if !site.Pages.OwnConsent {
		a.Notef("The consent page is a sample. To use your own: twentyq serve --write-pages DIR, edit it, and add --pages DIR.")
	}
	if code := strings.ToLower(o.language.Language); code != "en" && slices.Contains(words.Languages, code) {
		a.Notef("The words of --language %s are model-translated. To check and edit them: twentyq serve --language %[1]s --write-language FILE.", code)
	}
	d.Inputs = site.Pages.Checksums()
	var pictured []games.Game
	for _, c := range d.AllCells() {
		if c.NoList && !c.Experimenter {
			continue
		}
		if pictured = append(pictured, c.Scored.Games...); site.Practice == nil {
			pictured = append(pictured, c.Practice.Games...)
		}
	}
	if o.images == "" {
		if c := d.AllCells()[0]; c.Mode() == experiment.Spoken && !c.NoList {
			a.Warnf("the cards will show names, which a child may not be able to read; give pictures with --images DIR")
		}
		return site, nil
	}
	if site.Images, err = web.OpenImages(o.images, pictured); err != nil {
		return site, err
	}
	if missing := site.Images.Missing; len(missing) > 0 {
		a.Warnf("%s has no picture of %s; those cards will show only a name, and so stand out: %s", o.images, text.Count(len(missing), "candidate"), text.Some(missing, 10))
	}
	d.Inputs["images"] = site.Images.Checksum()
	if files := site.Images.Unreadable; len(files) > 0 {
		problem := fmt.Sprintf("%s: browsers can't show %s, whose content is cut short, or is not PNG, JPEG, GIF, WebP, AVIF or SVG with its xmlns", o.images, text.Some(files, 10))
		// The first release accepted such files, and a run can't change its pictures.
		if run, err := games.OpenRun(d.Dir); err != nil || run.Manifest.Inputs["images"] != d.Inputs["images"] {
			return site, errors.Join(fault.Input("%s; save each again in one of those formats", problem), site.Images.Close())
		}
		a.Warnf("%s", problem)
	}
	return site, nil
}

// webAddress parses a flag's http or https URL. It returns nil for an empty value.
func webAddress(flag, value string) (*url.URL, error) {
	if value == "" {
		return nil, nil
	}
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, fault.Input("--%s is %q; give a full address, such as https://study.example.org/", flag, value)
	}
	return u, nil
}

// announce prints the link, and nothing else, on stdout. An experimenter's link comes
// first, and is followed by that of the participant's screen.
func announce(a *frame.App, listener net.Listener, site web.Options) {
	link := &url.URL{Scheme: "http", Host: listener.Addr().String()}
	if address, ok := listener.Addr().(*net.TCPAddr); ok && !address.IP.IsLoopback() {
		a.Warnf("other machines can reach %s, and the connection is not encrypted; unless you trust the network, listen on 127.0.0.1 behind an HTTPS proxy", address)
		if address.IP.IsUnspecified() {
			link.Host = fmt.Sprintf("localhost:%d", address.Port)
		}
	}
	if site.Public != nil {
		link = site.Public
	}
	if keys := site.Keys; keys.Experimenter != "" {
		a.Notef("Listening on %s; Ctrl-C stops. The first link is the experimenter's, and shows targets and ids. The second is for the participant's screen.", listener.Addr())
		fmt.Fprintf(a.Stdout, "%s#key=%s\n%s#screen=%s\n", link.JoinPath("/experimenter"), keys.Experimenter, link.JoinPath("/"), keys.Screen)
		return
	}
	a.Notef("Listening on %s; Ctrl-C stops. Add ?participant=ID to the link, or people are asked for their id.", listener.Addr())
	fmt.Fprintln(a.Stdout, link.JoinPath("/"))
}
