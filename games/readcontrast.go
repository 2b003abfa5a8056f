package games

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twentyq/internal/fault"
	"twentyq/internal/lazyregexp"
	"twentyq/internal/store"
)

// Bertolazzi et al. (2023) keep a set of games in two files. The first has
// candidates and targets, and the second the leaves of the trees:
//
//	{"0": {"items": ["elk", …], "target": "fox"}, …}
//	{"0": {"items": [[["hamster", "fox"], "a_mammal", "not a_bird", "is_small", "not is_edible"], …]}, …}
//
// In their WordNet games, the second maps an id straight to its leaves.
const treesSuffix = "_with_features"

func isContrastSets(root *jsonValue) bool {
	members := root.Members()
	if len(members) == 0 || root.Get("games") != nil || root.Get("candidates") != nil {
		return false
	}
	return members[0].Get("items") != nil || hasLeaves(members[0])
}

func leavesOf(set *jsonValue) *jsonValue {
	if set.is(jsonList) {
		return set
	}
	return set.Get("items")
}

func hasLeaves(set *jsonValue) bool {
	leaves, _ := leavesOf(set).List()
	return len(leaves) > 0 && leaves[0].is(jsonList)
}

func readContrastSets(path string, root *jsonValue, o ReadOptions) ([]draft, error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	sets, trees := root, root
	var err error
	if !hasLeaves(root.Members()[0]) {
		trees, err = readSibling(stem+treesSuffix+extension, o)
	} else if stem, ok := strings.CutSuffix(stem, treesSuffix); ok {
		sets, err = readSibling(stem+extension, o)
	} else {
		sets = nil
	}
	switch {
	case err != nil:
		return nil, err
	case sets == nil && !o.TargetsOptional:
		return nil, fault.Input("%s: this file has trees but no targets; keep it as contrast_sets%s.json beside its contrast_sets.json, or play with %s",
			path, treesSuffix, fault.Setting("all-targets"))
	}
	var drafts []draft
	if sets == nil {
		drafts, err = readAll(trees.Members(), readContrastTree)
	} else {
		drafts, err = joinContrastSets(sets, trees, o)
	}
	if err != nil {
		return nil, err
	}
	numberFromOne(drafts)
	return drafts, nil
}

// readSibling returns nil if there is no such file.
func readSibling(path string, o ReadOptions) (*jsonValue, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	content, err := store.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	return decodeJSON(path, content, o)
}

// joinContrastSets gives each set the tree with its key, unless trees is nil.
func joinContrastSets(sets, trees *jsonValue, o ReadOptions) ([]draft, error) {
	return readAll(sets.Members(), func(v *jsonValue) (draft, error) {
		d := draft{Game: Game{ID: v.key}, place: v.Place()}
		var errs [3]error
		d.Candidates, errs[0] = v.Get("items").Texts()
		d.Target, errs[1] = v.Get("target").Text()
		if !o.FirstRelease {
			d.Priors, errs[2] = readPriors(v)
		}
		if err := errors.Join(errs[:]...); err != nil || trees == nil {
			return d, err
		}
		if trees.Get(v.key) == nil {
			return d, trees.Errorf("there is no tree for the set %q of %s; the two files must have the same sets", v.key, v.Place())
		}
		tree, err := readContrastTree(trees.Get(v.key))
		d.Tree, d.place = tree.Tree, d.place+" and "+tree.place
		return d, err
	})
}

// numberFromOne shifts ids that count from 0, so that they are those of the
// authors' dialogues, which count the same games from 1.
func numberFromOne(drafts []draft) {
	numbers := make([]int, len(drafts))
	for i, d := range drafts {
		n, err := strconv.ParseUint(d.ID, 10, 30)
		if err != nil {
			return
		}
		numbers[i] = int(n)
	}
	if slices.Contains(numbers, 0) {
		for i := range drafts {
			drafts[i].ID = strconv.Itoa(numbers[i] + 1)
		}
	}
}

// relationSuffix is how the authors mark a McRae feature's relation: " (function)".
var relationSuffix = lazyregexp.New(` \([a-z_]+\)$`)

func readContrastTree(set *jsonValue) (draft, error) {
	d := draft{Game: Game{ID: set.key}, place: set.Place()}
	leaves, err := leavesOf(set).List()
	if err != nil {
		return d, err
	}
	var top Node
	for _, leaf := range leaves {
		parts, err := leaf.List()
		if err != nil {
			return d, err
		}
		if len(parts) < 3 || len(parts)%2 == 0 {
			return d, leaf.Errorf("a leaf should be its items and then two features for each split")
		}
		items, err := parts[0].Texts()
		if err != nil {
			return d, err
		}
		features, err := readAll(parts[1:], (*jsonValue).Text)
		if err != nil {
			return d, err
		}
		node := &top
		for pair := range slices.Chunk(features, 2) {
			has, lacks := pair[0], pair[1]
			if !strings.HasPrefix(lacks, "not ") {
				has, lacks = lacks, has
			}
			if !strings.HasPrefix(lacks, "not ") {
				return d, leaf.Errorf(`one of %q and %q should begin with "not"`, pair[0], pair[1])
			}
			if node == &top && has == "is a clothing" {
				// The authors' name for a union of three GPT features, which norms calls this.
				has = "clothing"
			}
			parent := node
			if node = parent.child(relationSuffix.ReplaceAllString(has, "")); len(parent.Children) > 2 {
				return d, leaf.Errorf("%q is a third side of a split; give each split two", has)
			}
		}
		node.Items = append(node.Items, items...)
		d.Candidates = append(d.Candidates, items...)
	}
	d.Tree = top.Children
	return d, nil
}

// child returns the child with this feature, adding it if needed.
func (n *Node) child(feature string) *Node {
	i := slices.IndexFunc(n.Children, func(child Node) bool { return child.Feature == feature })
	if i < 0 {
		i = len(n.Children)
		n.Children = append(n.Children, Node{Feature: feature})
	}
	return &n.Children[i]
}
