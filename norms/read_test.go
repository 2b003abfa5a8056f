package norms

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twentyq/internal/fault"
)

func writeTemp(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		tb.Fatal(err)
	}
	return path
}

// grid spells out norms as "cat:yn owl:ny", concepts sorted and features in their order.
func grid(n *Norms) string {
	var rows []string
	for _, c := range slices.Sorted(slices.Values(n.Concepts())) {
		row := []byte(c + ":")
		for _, f := range n.Features() {
			row = append(row, byte(n.Label(c, f)))
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

var readCases = []struct {
	name, file string
	options    Options
	want, note string
}{
	{name: "list", file: "Concept,Feature\ncat,fur\nowl,wings\ncat,fur\n", want: "cat:yn owl:ny"},
	{name: "frequency", file: "concept,feature,frequency\ncat,fur,3\nowl,fur,0\nhen,fur,\n", want: "cat:y hen:? owl:n", note: "the frequency is missing"},
	{name: "frequency, unknown no", file: "concept,feature,freq\ncat,fur,3\nhen,fur,NA\n", options: Options{UnknownIsNo: true}, want: "cat:y hen:n"},
	{name: "frequencies add up", file: "concept,feature,freq\ncat,fur,2\ncat,fur,2\nowl,fur,2\nhen,fur,3\n", options: Options{Threshold: new(3.0)}, want: "cat:y hen:? owl:n"},
	{name: "long answers", file: "item,feature,answer\ncat,fur,yes\nowl,fur,no\nhen,fur,unclear\n", want: "cat:y hen:? owl:n"},
	{name: "raters", file: "rater,item,feature,value\n1,cat,fur,yes\n2,cat,fur,no\n1,owl,fur,1\n2,owl,fur,0\n3,owl,fur,0\n", want: "cat:? owl:n", note: "majority"},
	{name: "long ratings", file: "concept,feature,rating,n\ncat,fur,7,20\nowl,fur,1,20\nhen,fur,4,20\n", want: "cat:y hen:? owl:n", note: "cut at 4"},
	{name: "long with index", file: ",concept,feature\n0,cat,fur\n1,owl,wings\n", want: "cat:yn owl:ny"},
	{name: "twins", file: "concept,feature\ncat,fur\nCat,fur\n", want: "Cat:y cat:y", note: "different concepts"},
	{name: "CSLB", file: "domain\tfeature type\tconcept\tfeature\tpf\tfeature alternatives\tparticipant list\r\nliving\ttaxonomic\tcat\tis a mammal\t9\tis a mammal; mammal\tp 1 / 2\r\nliving\tvisual\towl\thas wings\t5\twings\tp 3\r\n", want: "cat:ny owl:yn"},
	{name: "Buchanan", file: "where,cue,feature,translated,frequency_feature,n\ntop,owl,wings,wing,4,60\ntop,hen,wing,wing,3,60\n", want: "hen:y owl:y", note: "translated"},
	{name: "GPT", file: "preprocessed_feature,concept_id,run_nr,decoded_feature\nit flies,bat1,1,flies\nit can fly,bat1,2,flies\nwood,bat2,1,is wooden\n", want: "bat1:yn bat2:ny"},
	{name: "binary", file: "item,fur,wings\ncat,1,0\nowl,,1.0\n", want: "cat:yn owl:?y", note: "unknown: 1 of 4"},
	{name: "ticks only", file: "item,fur,wings\ncat,1,\nowl,,1\n", options: Options{UnknownIsNo: true}, want: "cat:yn owl:ny"},
	{name: "words", file: "item,fur,property\ncat,TRUE,No\nowl,NA,yes\n", want: "cat:yn owl:?y"},
	{name: "middle in binary", file: "item,a,b\ncat,0.1,0.7\nowl,0.4,0.3\n", want: "cat:ny owl:?n", note: "cut at 0.4"},
	{name: "decimal commas", file: "item;a;b\ncat;-1;0,5\nowl;1;-0,5\n", want: "cat:ny owl:yn"},
	{name: "threshold", file: "item,a,b\ncat,0,4\nowl,1,2\n", options: Options{Threshold: new(0.5)}, want: "cat:ny owl:yy", note: "as asked"},
	{name: "pandas", file: ",item,fur,wings\n0,cat,1,0\n1,owl,0,1\n2,hen,0,1\n", want: "cat:yn hen:ny owl:ny", note: "row numbers"},
	{name: "pandas twice", file: ",Unnamed: 0,item,fur\n0,4,cat,1\n1,9,owl,0\n", want: "cat:y owl:n", note: "row numbers"},
	{name: "R row names", file: "\"\",\"fur\",\"wings\"\n\"cat\",1,0\n\"owl\",0,1\n", want: "cat:yn owl:ny"},
	{name: "id after names", file: "item,id,fur\ncat,17,1\nowl,40,0\n", want: "cat:y owl:n", note: "row numbers"},
	{name: "numbered items", file: "id,fur,wings\n1,1,0\n2,0,1\n", want: "1:yn 2:ny"},
	{name: "names last", file: "class,fur,item\nmammal,1,cat\nbird,0,owl\n", want: "cat:y owl:n"},
	{name: "footnote", file: "item,fur\ncat,1\nowl,0\npilot data,\n", want: "cat:y owl:n pilot data:?", note: "footnote"},
	{name: "text column", file: "item,class,fur\ncat,mammal,1\nowl,bird,0\n", want: "cat:y owl:n", note: `"class"`},
	{name: "items in columns", file: "feature,cat,owl\nfur,yes,no\nwings,no,yes\nlegs,yes,yes\n", options: Options{ItemsInColumns: true}, want: "cat:yny owl:nyy"},
	{name: "percentages", file: "item,a,b\ncat,90%,0%\nowl,50 %,100%\n", want: "cat:yn owl:?y", note: "cut at 0.5"},
	{name: "totals", file: "item,a,b\ncat,5,1\nowl,4,2\nTotal,9,3\n", want: "cat:yn owl:yn", note: "cut at 3"},
	{name: "twins in a matrix", file: "item,fur\ncat,1\nCat,0\n", want: "Cat:n cat:y", note: "different concepts"},
	{name: "no names", file: "fur,wings\n4.5,1\n1.5,5\n", want: "1.5:y 4.5:n", note: `named by the values in column "fur"`},
	{name: "sum by chance", file: "item,a,b\ncat,1,0\nowl,0,1\nbat,1,1\n", want: "bat:yy cat:yn owl:ny"},
	{name: "a feature called mean", file: "item,big,mean\ncat,1,5\nelk,5,2\n", want: "cat:ny elk:yn"},
	{name: "domain and type", file: "concept,feature,domain,type\ncat,fur,living,part\ncat,red,living,colour\ncar,red,made,colour\n", want: "car:ny cat:yy", note: "not used"},
	{name: "comma in a feature", file: "concept,feature\ncat,\"soft, warm\"\ncat,\"big, old\"\n", want: "cat:yy"},
	{name: "features on one side", file: "item,a,b,c\ncat,1,6,1\nowl,2,7,7\n", want: "cat:nyn owl:nyy", note: "on another scale"},
	{name: "nine steps", file: "item,a,b\ncat,1,9\nowl,8,2\n", want: "cat:ny owl:yn", note: "cut at 5"},
	{name: "99 on purpose", file: "item,a,b\ncat,1,99\nowl,5,2\n", options: Options{Threshold: new(3.0)}, want: "cat:ny owl:yn"},
	{name: "grouped thousands", file: "concept;feature;freq\ncat;fur;1 200\nowl;fur;1'100\n", options: Options{Threshold: new(1150.0)}, want: "cat:y owl:n"},
	{name: "participants", file: "Subject ID,concept,feature\n1,cat,fur\n1,owl,wings\n2,cat,fur\n", want: "cat:yn owl:ny", note: `not used: "Subject ID"`},
	{name: "counted by dplyr", file: "concept,feature,n\ncat,fur,3\nowl,fur,0\n", want: "cat:y owl:n"},
	{name: "R's missing feature", file: "concept,feature\ncat,fur\ncat,NA\nowl,wings\n", want: "cat:yn owl:ny", note: "1 row without a feature"},
}

func TestReadFile(t *testing.T) {
	for _, c := range readCases {
		t.Run(c.name, func(t *testing.T) {
			n, err := ReadFile(writeTemp(t, "norms.csv", c.file), c.options)
			if err != nil {
				t.Fatal(err)
			}
			if got := grid(n); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if notes := strings.Join(n.Reading().Notes, "\n"); !strings.Contains(notes, c.note) {
				t.Errorf("the notes %q lack %q", notes, c.note)
			}
		})
	}
}

func TestGuardsLetOrdinaryTablesPass(t *testing.T) {
	for _, file := range []string{
		"Participant Private ID,concept,feature\n1000,cat,fur\n1007,owl,wings\n",
		"participant,age,concept,feature\n4,20,cat,fur\n4,20,owl,wings\n7,31,cat,fur\n7,31,owl,beak\n",
		"concept,feature,n,prop\ncat,fur,6,0.3\nowl,wings,6,0.3\nowl,beak,4,0.2\nhen,beak,2,0.1\n",
		"item,fur,wings\ncat,9,2\nowl,1,8\n",
		"item,fur,wings\ncat,99,2\nowl,0,93\n",
		"item,fur,wings\ncat,1,0\nowl,-1,1\n",
		"item,fur,wings\ncat,1,-1\nowl,-1,1\n",
		"item,fur,wings\ncat,0.5,-1\nowl,-0.5,1\n",
		"item,fur,wings\ncat,2,-2\nowl,-1,1\n",
	} {
		n, err := ReadFile(writeTemp(t, "norms.csv", file), Options{})
		if err != nil || n.Label("cat", "fur") != Yes || n.Label("owl", "fur") != No {
			t.Errorf("%q: the cat alone should have fur: %v", file, err)
		}
	}
}

func TestReadFileRefuses(t *testing.T) {
	for _, c := range []struct {
		file    string
		options Options
		want    string
	}{
		{file: "concept,feature\n", want: "norms.csv"},
		{file: "concept,feature,freq\ncat,fur,many\n", want: `:2: "many"`},
		{file: "concept,feature,freq\ncat,fur,-1\n", want: "negative"},
		{file: "concept,feature\ncat,fur\n,tail\n", want: ":3:"},
		{file: "concept,feature,holds\ncat,fur,1\nowl,fur,0\n", want: `"holds" may say`},
		{file: "concept,feature,value\ncat,fur,yes\nowl,fur,5\n", want: "mixes"},
		{file: "concept,feature\ncat,fur\n", options: Options{ItemsInColumns: true}, want: "leave out"},
		{file: "thing,trait\ncat,fur\nowl,wings\n", want: "found no norms"},
		{file: "thing,trait,freq\ncat,fur,3\ncat,tail,4\n", want: `"thing" and "trait" are not recognized`},
		{file: "cue,stem,count\ncat,purr,9\ncat,fur,7\nowl,hoot,8\n", want: `"cue" and "stem" are not recognized`},
		{file: "cue,stem\ncat,purr\ncat,fur\nowl,hoot\n", want: `"cue" and "stem" are not recognized`},
		{file: "thing,feature,count\ncat,purr,9\ncat,fur,7\n", want: `"thing" and "feature" are not recognized`},
		{file: "feature,thing,count\nfur,cat,9\nfur,dog,7\n", want: `"feature" and "thing" are not recognized`},
		{file: "item,class,a,b\ncat,pet,1,0\nowl,bird,0,1\nhen,bird,0,1\ndog,pet,1,1\ncat,mammal,1,0\n", want: "also on line 2"},
		{file: "cat,1,0,0\nowl,0,1,0\ndog,1,0,1\n", want: ":1: the file has no header"},
		{file: "cat,yes,NA,,no,no\nowl,no,yes,no,no,yes\n", want: ":1: the file has no header"},
		{file: "cat,purr,9\ncat,fur,7\nowl,hoot,8\n", want: ":1: the file has no header"},
		{file: "cat,purr\ndog,fur\ndog,bark\n", want: "if the file has no header"},
		{file: "item,fur\ncat,yes\nowl,yse\nhen,no\n", want: `:3: "yse"`},
		{file: "item,a,b\ncat,1,0\nowl,0,-1\nhen,0,1\n", want: "-1 may be a code"},
		{file: "item,fur,fur\ncat,1,0\n", want: "twice"},
		{file: "item,fur,wings,weight\ncat,1,0,4\nowl,0,1,2\n", want: `"weight"`},
		{file: "item,fur,wings\ncat,1,0\nowl,0,1\nhen,-99,1\n", want: "-99"},
		{file: "item,a,b\ncat,1,-99\nowl,-99,1\nhen,0,0\n", want: "-99 may be a code"},
		{file: "item,a,b,c\ncat,1,5,2\nowl,5,2,99\n", want: "99 may be a code"},
		{file: "item,a,b\ncat,1,7\nowl,6,2\nhen,9,4\n", want: "9 may be a code"},
		{file: "item,a,b\ncat,1,5\nowl,4,2\nhen,-1,3\n", want: "-1 may be a code"},
		{file: "item,a,b\ncat,0,10\nowl,9,2\nhen,-1,3\n", want: "-1 may be a code"},
		{file: "item,a,b\ncat,0,100\nowl,99,2\nhen,-9,3\n", want: "-9 may be a code"},
		{file: "concept,feature,n,accepted\ncat,fur,12,1\nowl,fur,2,0\nowl,beak,12,1\nhen,fur,3,0\n", want: `"accepted" may say`},
		{file: "rater,concept,feature,holds\n" + strings.Repeat("4,owl,fur,0\n", 99) + "4,cat,fur,1\n", want: `"holds" may say`},
		{file: "item,a,b\ncat,1,7\nowl,-9,2\nhen,-1,9\n", want: "9 may be a code"},
		{file: "item,a,b\ncat,-3,3\nowl,99,2\nhen,-99,-2\n", want: "99 may be a code"},
		{file: "item,a,b\ncat,0.9,0.1\nowl,0,1\nhen,0.05,-1\n", want: "-1 may be a code"},
		{file: "item,a,b\ncat,1,9\nowl,9,1\nhen,0,0\n", want: "9 may be a code"},
		{file: "item,a,b\ncat,1,\nowl,99,1\n", options: Options{UnknownIsNo: true}, want: "99 may be a code"},
		{file: "concept,feature,value\ncat,fur,1\nowl,fur,0\nhen,fur,-99\n", want: "-99 may be a code"},
		{file: "concept,feature,rating\ncat,fur,7\nowl,fur,1\nhen,fur,999\n", want: "999 may be a code"},
		{file: "concept,feature,value\ncat,fur,1\nowl,fur,0\ncat,weight,4\nowl,weight,2\n", want: `"weight"`},
		{file: "concept,feature,rater1,rater2\ncat,fur,1,1\nowl,fur,0,0\n", want: `"rater1" may say`},
		{file: "concept,feature,subject_said\ncat,fur,yes\nowl,fur,no\n", want: `"subject_said" may say`},
		{file: "participant,holds,concept,feature\n4,1,cat,fur\n4,0,owl,fur\n7,1,cat,fur\n", want: `"holds" may say`},
		{file: "concept,feature,mean,n\ncat,fur,6.8,20\nowl,fur,1.1,20\n", want: `"mean" may say`},
		{file: "concept,feature\ncat,fur\nNA,tail\n", want: ":3:"},
		{file: "item,fur\ncat,3\nowl,3\n", want: "no range"},
		{file: "item,fur\ncat,3\nowl,1\n", options: Options{Threshold: new(5.0)}, want: "nothing would be yes"},
		{file: "item,fur\ncat,yes\nowl,no\n", options: Options{Threshold: new(0.5)}, want: "no numbers"},
		{file: "q,cat,owl\nHas it fur?,1,0\n", want: `use the setting "items-in-columns"`},
		{file: "fur,wings,beast\n1,0,cat\n0,1,owl\n", want: "to the front"},
		{file: "item,a,b\ncat,5,1\nowl,4,2\nTotal,8,3\n", want: `"Total"`},
		{file: "item,a,b\ncat,1,0\ndog,1,1\nowl,0,1\nCount,2,2\n", want: `"Count"`},
		{file: "item,a,b,n\ncat,5,1,6\nowl,4,3,7\n", want: `"n"`},
		{file: "item,a,b\ncat,1,0\ndog,1,0\nowl,0,1\nMean,0.67,0.33\n", want: `"Mean"`},
		{file: "concept,feature,holds\ncat,fur,T\ncat,wings,F\nowl,fur,F\nowl,wings,T\n", want: `"holds" may say`},
		{file: "concept,feature,response\ncat,fur,always\nowl,fur,never\n", want: `"response" may say`},
		{file: "concept,features\ncat,has fur; purrs\nowl,flies; hoots\n", want: `:2: "has fur; purrs" is a list`},
		{file: "cat,1,0\nowl,0,1\n", want: "header"},
	} {
		_, err := ReadFile(writeTemp(t, "norms.csv", c.file), c.options)
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want bad input with %q", c.file, err, c.want)
		}
	}
}

// The same judgements must give the same norms in each shape that a table can have.
func TestShapesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		concepts, features := 2+random.IntN(5), 2+random.IntN(5)
		wide, tall, long := "item", make([]string, features+1), "concept,feature,value\n"
		tall[0] = "feature"
		for f := range features {
			wide += fmt.Sprint(",f", f)
			tall[f+1] = fmt.Sprint("f", f)
		}
		var want []string
		for c := range concepts {
			wide += fmt.Sprint("\nc", c)
			tall[0] += fmt.Sprint(",c", c)
			want = append(want, fmt.Sprint("c", c, ":"))
			for f := range features {
				i := random.IntN(3)
				cell := []string{"yes", "no", "NA"}[i]
				want[c] += "yn?"[i : i+1]
				wide += "," + cell
				tall[f+1] += "," + cell
				long += fmt.Sprintf("c%d,f%d,%s\n", c, f, cell)
			}
		}
		for i, file := range []string{wide, long, strings.Join(tall, "\n")} {
			n, err := ReadFile(writeTemp(t, "norms.csv", file), Options{ItemsInColumns: i == 2})
			if err != nil || grid(n) != strings.Join(want, " ") {
				t.Fatalf("%s\ndoesn't give %v (error: %v)", file, want, err)
			}
		}
	}
}

func FuzzReadFile(f *testing.F) {
	for _, c := range readCases {
		f.Add(c.file, c.options.ItemsInColumns)
	}
	f.Fuzz(func(t *testing.T, file string, inColumns bool) {
		n, err := ReadFile(writeTemp(t, "norms.csv", file), Options{ItemsInColumns: inColumns})
		if err != nil {
			if !fault.IsInput(err) {
				t.Fatalf("not marked as bad input: %v", err)
			}
			return
		}
		for _, feature := range n.Features() {
			if q := n.Question(feature); !strings.HasSuffix(q, "?") {
				t.Errorf("%q is asked as %q", feature, q)
			}
		}
	})
}

// BenchmarkReadGPT reads a file of the size and shape of the full GPT norms.
func BenchmarkReadGPT(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 20, 80_000)
	var file strings.Builder
	file.WriteString("preprocessed_feature,concept_id,run_nr,amount_runs_feature_occured,amount_runs_feature_occured_within_concept,decoded_feature\n")
	for i := range 600_000 {
		f := zipf.Uint64()
		fmt.Fprintf(&file, "it has part %d,concept%d_,%d,12,3,has part %d\n", f, i/324, i%30, f)
	}
	path := writeTemp(b, "decoded_answers.csv", file.String())
	for b.Loop() {
		if _, err := ReadFile(path, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzReadManyAnswers(f *testing.F) {
	f.Add(faces, false)
	f.Add("concept,feature,value,model_labelled\nann,hair,red,no\nbob,hair,sì,yes\n", false)
	f.Fuzz(func(t *testing.T, file string, inColumns bool) {
		n, err := ReadFile(writeTemp(t, "norms.csv", file), Options{ManyAnswers: true, ItemsInColumns: inColumns, Yes: "sì"})
		if err != nil {
			if !fault.IsInput(err) {
				t.Fatalf("not marked as bad input: %v", err)
			}
			return
		}
		for _, feature := range n.Features() {
			for _, concept := range n.Concepts() {
				if value := n.Value(concept, feature); value != "" && !slices.Contains(n.Answers(feature), value) {
					t.Errorf("%q of %q is %q, which is not among %q", feature, concept, value, n.Answers(feature))
				}
			}
		}
	})
}
