package web

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"twentyq/internal/fault"
	"twentyq/internal/lab/experiment"
	"twentyq/internal/store"
	"twentyq/internal/words"
)

// The pages that a researcher can write, each in NAME.md.
const (
	consentPage      = "consent"
	instructionsPage = "instructions"
	debriefingPage   = "debriefing"
)

var pageNames = []string{consentPage, instructionsPage, debriefingPage}

// pageFields are the values of the design that a page's template can use.
type pageFields struct {
	experiment.Kind
	Free, StopKnown, Single, NoList bool
	// YesOrNo is set if those are the only answers, and Priors if priors are shown.
	YesOrNo, Priors           bool
	CrossOut                  string
	Games, Practice, MaxTurns int
}

func fieldsOf(d *experiment.Design) pageFields {
	kind := d.Kind()
	return pageFields{
		Kind: kind, Free: d.Mode() == experiment.Free, StopKnown: d.StopKnown, Single: d.Single, NoList: d.NoList,
		YesOrNo: !kind.Categories && !kind.ManyAnswers && !d.Single, Priors: d.ShowPriors,
		CrossOut: string(d.CrossOut), Games: d.GamesEach(), Practice: len(d.Practice.Games), MaxTurns: d.MaxTurns,
	}
}

func (f pageFields) fill(name, source string) (string, error) {
	var filled strings.Builder
	t, err := template.New(name).Parse(source)
	if err == nil {
		err = t.Execute(&filled, f)
	}
	return strings.TrimSpace(filled.String()), err
}

// isSample reports whether a filled-in consent page is a built-in one, in any language.
func (f pageFields) isSample(consent string) bool {
	return slices.ContainsFunc(words.Languages, func(code string) bool {
		w, _ := words.Open(code, store.Decoder{}) // these are embedded, and tested
		sample, _ := f.fill(consentPage, w.Say("page."+consentPage))
		return sample == consent
	})
}

// Pages are the consent page, the instructions and the debriefing.
type Pages struct {
	// Warnings name the files whose encoding had to be assumed.
	Warnings []string
	// texts are by name, or by CELL/name for a cell's.
	texts map[string]string
	// OwnConsent is false while the consent page is the built-in sample.
	OwnConsent bool
}

// LoadPages fills in the pages of the design's language, or those that dir or a cell's own
// folder has in their place. It leaves out those that nobody is shown.
func LoadPages(dir string, d *experiment.Design) (Pages, error) {
	pages, cells := Pages{texts: map[string]string{}, OwnConsent: d.Experimenter}, d.AllCells()
	// Consent comes before the dealing, so it is worded for a cell that uses the model, if any does.
	consenting := cells[max(0, slices.IndexFunc(cells, func(c *experiment.Design) bool { return c.Answerer != nil }))]
	for _, c := range cells {
		own := map[string]string{}
		for _, folder := range []string{dir, c.Pages} {
			found, err := ownPages(folder)
			if err != nil {
				return Pages{}, err
			}
			maps.Copy(own, found)
		}
		for _, name := range pageNames {
			key := path.Join(c.CellName(), name)
			if c.Mode() == experiment.Spoken || name == consentPage && (c != consenting || d.Experimenter) {
				continue
			}
			filled, err := pages.fill(c, name, own[name])
			if err != nil {
				return Pages{}, err
			}
			if name == consentPage {
				key, pages.OwnConsent = name, !fieldsOf(c).isSample(filled)
			}
			pages.texts[key] = filled
		}
	}
	return pages, nil
}

// fill fills in a page from a file, or from the design's language if file is "".
func (p *Pages) fill(d *experiment.Design, name, file string) (filled string, err error) {
	source := d.Words.Say("page." + name)
	if file != "" {
		if source, err = (store.Decoder{Warnf: store.AppendTo(&p.Warnings)}).ReadText(file); err != nil {
			return "", err
		}
	}
	place := cmp.Or(file, fault.Setting("language")+", page."+name)
	if filled, err = fieldsOf(d).fill(name+".md", source); err != nil {
		return "", fault.Input("%s: %w; between {{ and }} a page can use .Games, .Practice, .MaxTurns, .Free, .CrossOut, "+
			".Categories, .Given, .ManyAnswers, .YesOrNo, .StopKnown, .Single, .NoList and .Priors", place, err)
	}
	if filled == "" {
		return "", fault.Input("%s is empty; write the page, or remove the file to use the built-in one", place)
	}
	return filled, nil
}

func (p Pages) text(cell, name string) string { return p.texts[path.Join(cell, name)] }

// ownPages returns the paths of the pages in dir, by name. It refuses a misnamed
// page, since participants would otherwise see the sample.
func ownPages(dir string) (map[string]string, error) {
	if dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fault.Input("%s: %w; create the folder with %s", fault.Setting("pages"), err, fault.Setting("write-pages "+dir))
	}
	own := map[string]string{}
	for _, entry := range entries {
		file := strings.ToLower(entry.Name())
		name, isPage := strings.CutSuffix(file, ".md")
		switch {
		case isPage && slices.Contains(pageNames, name):
			own[name] = filepath.Join(dir, entry.Name())
		case !strings.HasPrefix(file, ".") && slices.Contains([]string{".md", ".txt", ".html"}, filepath.Ext(file)):
			return nil, fault.Input("%s is not a page; name it consent.md, instructions.md or debriefing.md, or move it away", filepath.Join(dir, entry.Name()))
		}
	}
	if len(own) == 0 {
		return nil, fault.Input("%s has no consent.md, instructions.md or debriefing.md; write them with %s", dir, fault.Setting("write-pages "+dir))
	}
	return own, nil
}

// Checksums returns the checksums of the filled-in pages, for a run's inputs.
func (p Pages) Checksums() map[string]string {
	sums := map[string]string{}
	for name, text := range p.texts {
		sums[name+" page"] = store.Checksum([]byte(text))
	}
	return sums
}

// Store saves the filled-in pages in a run.
func (p Pages) Store(run string) error {
	for name, text := range p.texts {
		if err := store.WriteFile(filepath.Join(run, "pages", name+".md"), []byte(text+"\n")); err != nil {
			return err
		}
	}
	return nil
}

// WritePages puts the pages of a language in dir to be edited, and returns the
// files that it wrote. It never replaces a file.
func WritePages(dir string, w *words.Words) (written []string, err error) {
	for _, name := range pageNames {
		file := filepath.Join(dir, name+".md")
		if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
			if err != nil {
				return written, fault.Input("%s: %w; give a folder", fault.Setting("write-pages"), err)
			}
			continue
		}
		if err := store.WriteFile(file, []byte(w.Say("page."+name))); err != nil {
			return written, err
		}
		written = append(written, file)
	}
	return written, nil
}
