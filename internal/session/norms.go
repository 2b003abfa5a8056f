package session

import (
	"cmp"
	"path/filepath"
	"strings"

	"twentyq/games"
	"twentyq/internal/fault"
	"twentyq/internal/setting"
	"twentyq/internal/store"
	"twentyq/internal/words"
	"twentyq/norms"
)

// A NormsChoice names norms, and says how to read them. A zero value was not given.
type NormsChoice struct {
	Norms          string   `yaml:"norms"`
	Threshold      *float64 `yaml:"threshold"`
	Unknown        string   `yaml:"unknown"`
	ItemsInColumns *bool    `yaml:"items-in-columns"`
	Answers        string   `yaml:"answers"`
	words.Choice   `yaml:",inline"`
}

// IsEmpty reports whether nothing was given but a language, which may be meant for other things than norms.
func (c NormsChoice) IsEmpty() bool { return c == NormsChoice{Choice: c.Choice} }

// spelledOut returns the choice with the words of its language in Yes and No.
func (c NormsChoice) spelledOut(encoding string) (_ NormsChoice, err error) {
	c.Yes, c.No, err = c.YesNo(store.Decoder{Encoding: encoding})
	c.Language = ""
	return c, err
}

// Validate checks what can be checked without reading the norms.
func (c NormsChoice) Validate() error {
	err := cmp.Or(setting.CheckChoice("unknown", c.Unknown, "unknown", "no"), setting.CheckChoice("answers", c.Answers, "yes-no", "many"))
	if err == nil && c.Norms == "" && !c.IsEmpty() {
		return setting.Bad("norms", "is missing beside threshold, unknown, answers or items-in-columns; name the norms that they are for")
	}
	return err
}

// over returns o with the options that were given in place of its own.
func (c NormsChoice) over(o norms.Options, encoding string) norms.Options {
	o.Encoding = cmp.Or(encoding, o.Encoding)
	o.Threshold, o.ItemsInColumns = cmp.Or(c.Threshold, o.Threshold), setting.Or(c.ItemsInColumns, o.ItemsInColumns)
	o.Yes, o.No = strings.Trim(o.Yes+","+c.Yes, ","), strings.Trim(o.No+","+c.No, ",")
	if c.Unknown != "" {
		o.UnknownIsNo = c.Unknown == "no"
	}
	if c.Answers != "" {
		o.ManyAnswers = c.Answers == "many"
	}
	return o
}

// OpenNorms opens the norms of a choice.
func (e Env) OpenNorms(c NormsChoice) (*norms.Norms, error) {
	c, err := c.spelledOut(e.Encoding)
	if err != nil {
		return nil, err
	}
	n, err := e.readNorms(c.Norms, c.over(norms.Options{}, e.Encoding))
	if err != nil {
		return nil, err
	}
	e.noteNorms(n)
	return e.asWordedBefore(n), nil
}

// NormsOfGames opens the chosen norms, and warns if the games file at path was built from
// others. Without a choice it opens the file's own. It returns nil if neither names any.
func (e Env) NormsOfGames(file *games.File, path string, c NormsChoice) (*norms.Norms, error) {
	switch {
	case file.Norms != nil && file.Norms.Name != "":
	case c.Norms != "":
		return e.OpenNorms(c)
	case !c.IsEmpty():
		return nil, fault.Input("%s names no norms for %s, %s, %s or %s to apply to; give %s", path,
			fault.Setting("threshold"), fault.Setting("unknown"), fault.Setting("answers"), fault.Setting("items-in-columns"), fault.Setting("norms"))
	default:
		return nil, nil
	}
	c, err := c.spelledOut(e.Encoding)
	if err != nil {
		return nil, err
	}
	n, err := c.openInPlaceOf(e, *file.Norms, path)
	if err != nil {
		return nil, err
	}
	if difference := NormsDiffer(*file.Norms, n.Source); difference != "" {
		e.Warnf("%s was built from the norms %s, but %s will answer, and %s", path, file.Norms.Name, n.Source.Name, difference)
	}
	e.noteNorms(n)
	return e.asWordedBefore(n), nil
}

func (c NormsChoice) openInPlaceOf(e Env, stored norms.Source, gamesPath string) (*norms.Norms, error) {
	stored.Options = c.over(stored.Options, e.Encoding)
	if c.Norms == "" {
		return e.Cache.Reopen(stored, gamesPath)
	}
	// The same file in a new place is read with the stored options, but other norms are not.
	own := c.over(norms.Options{}, e.Encoding)
	if stored.SHA256 != "" {
		stored.Name = c.Norms
		if n, err := e.Cache.Reopen(stored, ""); err == nil {
			return n, nil
		}
	}
	return e.readNorms(c.Norms, own)
}

// noteNorms states the choices made in reading norms, and who labelled them.
func (e Env) noteNorms(n *norms.Norms) {
	for _, note := range n.Reading().Notes {
		e.Notef("%s: %s", n.Source.Name, note)
	}
	e.WarnEach(n.Reading().Warnings)
	if n.Source.ModelLabelled {
		e.Notef("%s: these norms are model-labelled: a language model judged some or all of their cells", n.Source.Name)
	}
}

// NormsDiffer says how opened norms differ from those that a file names, or
// returns "" if they are the same content read in the same way, wherever the file is.
func NormsDiffer(stored, opened norms.Source) string {
	a, b := stored.Threshold, opened.Threshold
	switch {
	case stored.SHA256 == "" && filepath.Base(stored.Name) != filepath.Base(opened.Name):
		return "they have another name, and no checksum is stored"
	case stored.SHA256 != "" && !strings.EqualFold(stored.SHA256, opened.SHA256):
		return "their checksum differs"
	case (a == nil) != (b == nil), a != nil && *a != *b:
		return fault.Setting("threshold") + " differs"
	case stored.UnknownIsNo != opened.UnknownIsNo:
		return fault.Setting("unknown") + " differs"
	case stored.ItemsInColumns != opened.ItemsInColumns:
		return fault.Setting("items-in-columns") + " differs"
	case stored.ManyAnswers != opened.ManyAnswers:
		return fault.Setting("answers") + " differs"
	case stored.Yes != opened.Yes || stored.No != opened.No:
		return "the words for yes and no differ"
	case stored.Encoding != opened.Encoding:
		return fault.Setting("encoding") + " differs"
	}
	return ""
}
