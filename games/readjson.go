package games

import (
	"encoding/json"
	"errors"
	"strings"

	"twentyq/internal/table"
	"twentyq/norms"
)

// readOwnFormat reads a games file. People who type one may leave out the outer
// object, and give only the list of games or a single game.
func readOwnFormat(root *jsonValue, f *File) ([]draft, error) {
	games := []*jsonValue{root}
	var err error
	switch {
	case root.is(jsonList):
		games, err = root.List()
	case root.Get("candidates") == nil && root.Get("target") == nil:
		games, err = readHead(root, f)
	}
	if err != nil {
		return nil, err
	}
	return readAll(games, readGame)
}

func checkFileFormat(v *jsonValue) error {
	if v == nil {
		return nil
	}
	switch format, err := v.Number(); {
	case err != nil:
		return err
	case format > newestFormat:
		return v.Errorf("this file has format %v, and this twentyq reads up to format %d; install a newer twentyq", format, newestFormat)
	case format != 1 && format != newestFormat:
		return v.Errorf("unknown format %v; write 1 or 2", format)
	}
	return nil
}

// readHead reads which norms a games file names, and returns its games.
func readHead(root *jsonValue, f *File) ([]*jsonValue, error) {
	if err := root.Only("format", "norms", "games"); err != nil {
		return nil, err
	}
	if v := root.Get("norms"); v != nil {
		source, err := readNormsSource(v)
		if err != nil {
			return nil, err
		}
		if source.Name != "" {
			f.Norms = &source
		}
	}
	return root.Get("games").List()
}

// readNormsSource reads the name of the norms, or an object with their name and options.
func readNormsSource(v *jsonValue) (source norms.Source, err error) {
	if v.is(jsonText) {
		// It is not cleaned like other text, because a path must keep its exact characters.
		return norms.Source{Name: strings.TrimSpace(v.text)}, nil
	} else if !v.is(jsonObject) {
		return source, v.mismatch(jsonObject)
	}
	decoder := json.NewDecoder(strings.NewReader(v.text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&source); err != nil {
		return source, v.Errorf("in %q: %s; correct or remove it", v.key, strings.TrimPrefix(err.Error(), "json: "))
	}
	return source, nil
}

func readGame(v *jsonValue) (draft, error) {
	d := draft{place: v.Place()}
	if err := v.Only(append([]string{"id", "candidates", "target", "tree", "hypotheses", "given", "category", "aliases", "theme"}, priorNames...)...); err != nil {
		return d, err
	}
	var errs [9]error
	d.ID, errs[0] = v.Get("id").Text()
	d.Candidates, errs[1] = v.Get("candidates").Texts()
	d.Target, d.Category, errs[2] = readTarget(v)
	d.Priors, errs[3] = readPriors(v)
	d.Tree, errs[4] = readEach(v.Get("tree"), readNode)
	d.Hypotheses, errs[5] = readEach(v.Get("hypotheses"), readMembers)
	d.Given, errs[6] = readGiven(v.Get("given"))
	if aliases := v.Get("aliases"); aliases.is(jsonText) {
		d.Aliases = table.SplitList(aliases.text)
	} else if aliases != nil {
		d.Aliases, errs[7] = readMembers(aliases)
	}
	d.Theme, errs[8] = v.Get("theme").Text()
	return d, errors.Join(errs[:]...)
}

// readTarget reads a name, or a list of members. A run's spaces.json has both, with the
// members under "category".
func readTarget(game *jsonValue) (name string, members []string, err error) {
	target, category := game.Get("target"), game.Get("category")
	switch {
	case !target.is(jsonList):
		var errs [2]error
		name, errs[0] = target.Text()
		members, errs[1] = category.Texts()
		return name, members, errors.Join(errs[:]...)
	case category != nil:
		return "", nil, category.Errorf(`"target" and "category" both list the target's members; remove "category"`)
	}
	members, err = target.Texts()
	return "", members, err
}

// readMembers reads a hypothesis, or aliases. R writes a list of one name without brackets.
func readMembers(v *jsonValue) ([]string, error) {
	if v.is(jsonList) {
		return v.Texts()
	}
	name, err := v.Text()
	return []string{name}, err
}

// readGiven reads {"legs": 3}, "legs=3", or a list of facts as a run stores them.
func readGiven(v *jsonValue) ([]Fact, error) {
	switch {
	case v == nil:
		return nil, nil
	case v.is(jsonText):
		facts, err := ParseGiven(v.text)
		if err != nil {
			return nil, v.Errorf("%v", err)
		}
		return facts, nil
	case v.is(jsonObject):
		return readAll(v.Members(), func(member *jsonValue) (Fact, error) { return readFact(table.Clean(member.key), member) })
	case !v.is(jsonList):
		return nil, v.mismatch(jsonObject)
	}
	return readEach(v, func(fact *jsonValue) (Fact, error) {
		if err := fact.Only("feature", "value"); err != nil {
			return Fact{}, err
		}
		feature, err := fact.Get("feature").Text()
		if err != nil {
			return Fact{}, err
		}
		return readFact(feature, fact.Get("value"))
	})
}

func readFact(feature string, answer *jsonValue) (Fact, error) {
	if answer.is(jsonBool) {
		return Fact{feature, answer.text}, nil
	}
	value, err := answer.Text()
	return Fact{feature, value}, err
}

// readPriors reads a game's priors, under any one of their names.
func readPriors(game *jsonValue) ([]float64, error) {
	var priors *jsonValue
	for _, name := range priorNames {
		switch v := game.Get(name); {
		case v == nil, name != "priors" && !v.is(jsonList) && game.Get("candidates") == nil: // the key means something else in another program's file
		case priors != nil:
			return nil, v.Errorf("%q and %q both weigh the candidates; remove one", priors.key, name)
		default:
			priors = v
		}
	}
	return readEach(priors, (*jsonValue).Number)
}

func readNode(v *jsonValue) (Node, error) {
	var node Node
	if err := v.Only("feature", "children", "items"); err != nil {
		return node, err
	}
	var errs [3]error
	node.Feature, errs[0] = v.Get("feature").Text()
	node.Items, errs[1] = v.Get("items").Texts()
	node.Children, errs[2] = readEach(v.Get("children"), readNode)
	return node, errors.Join(errs[:]...)
}

// readClembench reads the instances of clembench's guesswhat. Each experiment
// numbers its games from 0, so an id is the experiment's name and that number.
func readClembench(root *jsonValue, o ReadOptions) ([]draft, error) {
	experiments, err := root.Get("experiments").List()
	if err != nil {
		return nil, err
	}
	var drafts []draft
	for _, experiment := range experiments {
		name, err := experiment.Get("name").Text()
		if err != nil {
			return nil, err
		}
		if experiment.Get("game_instances") == nil {
			return nil, experiment.Errorf(`this experiment has no "game_instances"; name the instances file of clembench's guesswhat`)
		}
		games, err := readEach(experiment.Get("game_instances"), func(v *jsonValue) (draft, error) {
			d := draft{place: v.Place()}
			if v.Get("candidate_list") == nil {
				return d, v.Errorf(`this instance has no "candidate_list"; of clembench's games, only guesswhat can be read`)
			}
			var errs [4]error
			d.ID, errs[0] = v.Get("game_id").Text()
			d.Candidates, errs[1] = v.Get("candidate_list").Texts()
			d.Target, errs[2] = v.Get("target_word").Text()
			if !o.FirstRelease {
				d.Priors, errs[3] = readPriors(v)
			}
			if name != "" && d.ID != "" {
				d.ID = name + "-" + d.ID
			}
			return d, errors.Join(errs[:]...)
		})
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, games...)
	}
	return drafts, nil
}
