package source

import (
	"slices"
	"strings"
	"testing"
)

const stub = "import math\n\n\ndef half(n: int, up: bool = False) -> int:\n    \"\"\"Halve n.\"\"\"\n"

func python(t *testing.T, text string) Requirement {
	t.Helper()
	r, err := ParsePython(text, "")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func java(t *testing.T, text string) Requirement {
	t.Helper()
	r, err := ParseJava(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func block(code string) string {
	return "Here's how (briefly:\n```python\n" + code + "```\nThat's all."
}

func TestPythonCompletion(t *testing.T) {
	const half = "def half(n, up=False):\n    return n // 2\n"
	const check, runner = "def check(n):\n    assert half(n)\n", "def main():\n    unittest.main()\n"
	const local = "def half(n):\n    ok = n // 2\n    return ok\n"
	const tabled = "def half(n):\n    return T[n] // K\nT = []\ndef fill(i):\n    T.append(i)\nfill(0)\nfor i in range(1, 9):\n    fill(i)\nK = 4\nK //= 2\n"
	const state = "half.cache = {}\nT[0], T[1] = 1, 1\nN += 1\nT.append(2)\nfor i in range(9):\n    T[i] = i\n"
	for name, c := range map[string]struct{ reply, want string }{
		"fenced":                    {block(half), half},
		"bare, with prose":          {"It's easy (see:\n\n" + half + "\nThis halves it.", half},
		"examples of use":           {block(half + "\nx = half(4)\ny = x + 1\nprint(y)\nassert half(2) == 1\nif __name__ == '__main__':\n    half(1)\nelse:\n    pass\n"), half},
		"reads input":               {block("n = int(input())\n" + half), half},
		"helpers are kept":          {block("import os\nT = [\n1]\nfor i in T:\n    pass\n@cache\n" + half + "memo = {}\ndef g(): return half(1)\n"), "import os\nT = [\n1]\nfor i in T:\n    pass\n@cache\n" + half + "memo = {}\ndef g(): return half(1)\n"},
		"state after it":            {block(half + state + "main()\nunittest.main()\n"), half + state},
		"bare state, then prose":    {half + "half.cache = {}\n\nT[i] = the half of i.", half + "half.cache = {}\n"},
		"state of an example":       {block(half + "xs = [half(2)]\nxs[0] += 1\nxs.append(2)\n"), half},
		"tested through a helper":   {block(half + check + "seen = []\nseen.append(check(2))\n"), half + check + "seen = []\n"},
		"passed to map":             {block(half + "out = []\nout.extend(map(half, xs))\n"), half + "out = []\n"},
		"a table that is built":     {block(tabled + check + "check(2)\n"), tabled + check},
		"a test runner":             {block(half + runner + "main()\n"), half + runner},
		"the result of a test":      {block(half + check + "ok = check(2)\n"), half + check},
		"a test in a table":         {block(half + check + "D = {}\nD['a'] = check\nD['b'] = D['a'](2)\n"), half + check + "D = {}\n"},
		"a result named as a local": {block(local + check + "ok = check(2)\n"), local + check},
		"a runner behind a helper":  {block(half + runner + "def go():\n    main()\ngo()\n"), half + runner + "def go():\n    main()\n"},
		"the result of a runner":    {block(half + "r = doctest.testmod()\n"), half},
		"tests for pytest":          {block("import pytest\n" + half + "@pytest.mark.parametrize('n', [2])\ndef test(n):\n    assert half(n)\n"), half},
		"a loop that prints":        {block(half + "for n in ns:\n    seen.add(n)\n    print(n)\n"), half},
		"usage block after":         {block(half) + "\n" + block("print(half(2))\n"), half},
		"stub block after":          {block(half) + "\n" + block(stub), half},
		"unclosed":                  {"```\n" + half, half},
		"indented block":            {"1. So:\n   ```py\n   def half(n, up=False):\n       return n // 2\n   ```", half},
		"fence after words":         {"Sure: ```python\n" + half + "```", half},
		"fence after code":          {"```python\n" + strings.TrimSpace(half) + "```", half},
		"text in a string":          {block("def half(n):\n    return '''\nprint(1)\n'''\n"), "def half(n):\n    return '''\nprint(1)\n'''\n"},
		"body":                      {"    return n // 2\n\nprint(1)", "    return n // 2\n"},
		"unindented body":           {block("m = n\nreturn m // 2\n"), "    m = n\n    return m // 2\n"},
		"closing fence only":        {half + "```\nThat halves it.", half},
		"body, then a fence":        {"    return n // 2\n```\nUse it so:\n```python\nhalf(2)\n```", "    return n // 2\n"},
		"in steps": {block("import numpy as np\nfrom operator import floordiv as div\n") + "\n" + block("def g(n): return div(n, 2)\ndef unused(:\n") + "\n" + block("def half(n): return g(n)\n"),
			"from operator import floordiv as div\n\ndef g(n): return div(n, 2)\n\ndef half(n): return g(n)\n"},
		"after a draft":               {block("import math\ndef half(n): return math.floor(n)\n") + "\n" + block(half), half},
		"a method":                    {block("class Solution:\n    def half(self, n):\n        return n // 2\n"), ""},
		"indented, with another name": {"    def halve(n):\n        return n // 2\n", ""},
		"body with a helper":          {"    def g():\n        return 2\n    return n // g()\n", "    def g():\n        return 2\n    return n // g()\n"},
		"a name that ends in input":   {block("T = clean_input(2)\n" + half), "T = clean_input(2)\n" + half},
		"prose":                       {"I would return half of it.", ""},
		"only the stub":               {block(stub + "    pass\n"), ""},
		"another name":                {block("def halve(n):\n    return n // 2\n"), ""},
	} {
		got, ok := python(t, stub).Completion(c.reply)
		if ok != (c.want != "") || ok && got != c.want {
			t.Errorf("%s: got %q, %v, want %q", name, got, ok, c.want)
		}
	}
}

// Each of these halves 4 in Python, and fails without its set-up.
func TestPythonCompletionKeepsWhatTheFunctionNeeds(t *testing.T) {
	const looksUp, table = "def half(n):\n    return T[n]\n", "[i // 2 for i in range(9)]"
	const recurs = "0 if n < 2 else half(n - 2) + 1\n"
	for name, program := range map[string]string{
		"a table as an argument":    "T = []\n" + looksUp + "def fill(t):\n    t.extend(" + table + ")\nfill(T)\n",
		"filled at two removes":     "T = []\n" + looksUp + "def add(i):\n    T.append(i // 2)\ndef fill():\n    for i in range(9):\n        add(i)\nfill()\n",
		"only declared global":      looksUp + "def fill():\n    global T\n    T = " + table + "\nfill()\n",
		"an attribute":              "def half(n):\n    return half.t[n]\ndef fill():\n    half.t = " + table + "\nfill()\n",
		"filled by a method":        "class C:\n    def fill(self):\n        self.t = " + table + "\ndef half(n):\n    return c.t[n]\nc = C()\nc.fill()\n",
		"a constant after set-up":   "import random\ndef half(n):\n    return n // K\ndef seed():\n    random.seed(1)\nseed()\nK = 2\n",
		"a method of the same name": "class Solution:\n    def half(self, n):\n        return n // 2\ns = Solution()\ndef half(n):\n    return s.half(n)\n",
		"a local of the same name":  "T = []\n" + looksUp + "def fill():\n    half = " + table + "\n    T.extend(half)\nfill()\n",
		"a helper that calls back":  "class C:\n    def get(self, n):\n        return " + recurs + "c = C()\nget = c.get\ndef half(n):\n    return get(n)\n",
		"a global that is assigned": "def make():\n    return lambda n: " + recurs + "g = make()\ndef half(n):\n    global g\n    g = g or abs\n    return g(n)\n",
		"filled through map":        "T = []\n" + looksUp + "def add(i):\n    T.append(i // 2)\nlist(map(add, range(9)))\n",
		"filled by a constructor":   "T = []\n" + looksUp + "class B:\n    def __init__(self):\n        T.extend(" + table + ")\nB()\n",
		"filled with a guard":       "T = []\n" + looksUp + "def add(i):\n    if i < 0:\n        raise ValueError\n    T.append(i // 2)\ndef fill():\n    for i in range(9):\n        add(i)\nfill()\n",
		"an argument with a guard":  "T = []\n" + looksUp + "def fill(t):\n    assert not t\n    t.extend(" + table + ")\nfill(T)\n",
		"a guarded heap":            "import heapq\nT = []\n" + looksUp + "def fill(m):\n    assert m\n    for i in range(m):\n        heapq.heappush(T, i // 2)\nfill(9)\n",
		"a guarded removal":         "T = [9, 0, 0, 1, 1, 2]\n" + looksUp + "def trim(x):\n    if x < 0:\n        raise ValueError\n    T.remove(x)\ntrim(9)\n",
		"a table of functions":      "OPS = {}\ndef half(n):\n    return OPS['step'](n)\ndef step(n):\n    return " + recurs + "OPS['step'] = step\n",
	} {
		if got, _ := python(t, stub).Completion(block(program + "print(half(4))\n")); got != program {
			t.Errorf("%s: got %q, want %q", name, got, program)
		}
	}
}

// Each of these halves 4 in Python, and raises on loading if its last part stays.
func TestPythonCompletionDropsTestsOfHelpers(t *testing.T) {
	const half, even = "def half(n: int) -> int:\n    return n // 2\n", "def even(n):\n    return n % 2 == 0\n"
	const guarded = "LOW = 0\ndef guard(n):\n    if n < LOW:\n        raise ValueError\ndef half(n):\n    guard(n)\n    return n // 2\n"
	const check = "def check(n=5):\n    assert half(n) * 2 == n\n"
	for name, c := range map[string]struct{ program, rest string }{
		"an example of a class":   {half + "class Stack:\n    items = []\n", "Stack().items.pop()\n"},
		"a wrong test":            {half + even + "def test():\n    assert not even(0)\n", "test()\n"},
		"a test behind a helper":  {half + even + "def test():\n    assert not even(0)\ndef run():\n    test()\n", "run()\n"},
		"a loop that asserts":     {half + even, "for x in (1, 2):\n    assert even(x)\n"},
		"an example of an error":  {guarded, "guard(-1)\n"},
		"a file that isn't there": {half + "def load(path):\n    return open(path).read()\n", "load('numbers.txt')\n"},
		"under another name":      {half + "f = half\ndef test():\n    assert f(5) == 3\n", "test()\n"},
		"found among the globals": {half + check + "def run():\n    globals()['check']()\n", "run()\n"},
		"an imported runner":      {"from unittest import main\n" + half + "def run():\n    main()\n", "run()\n"},
		"a parameter's name":      {half + check + "n = 0\n", "while n < 5:\n    check(n)\n    n += 1\n"},
		"a result with a type":    {half + check, "failures: int = check()\n"},
	} {
		if got, _ := python(t, stub).Completion(block(c.program + c.rest)); got != c.program {
			t.Errorf("%s: got %q, want %q", name, got, c.program)
		}
	}
}

func TestPythonCompletionKeepsTheFirstValueOfAConstant(t *testing.T) {
	const half = "from math import e as E\nA = B = 1\ndef half(n):\n    return int(n * E / E) // K * GIVEN * B\nOPS = {}\n"
	got, _ := python(t, "GIVEN = 1\n"+stub).Completion(block(half + "OPS['half'] = half\nK = 2\nprint(half(4))\nK = 3\nn = 7\nE = 0\nint = 1\nGIVEN = 0\nB = 0\n"))
	if want := half + "K = 2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgram(t *testing.T) {
	for _, c := range []struct{ text, completion, want string }{
		{stub, "    return 1", stub + "    return 1\n"},
		{stub + "    pass\n\nX = 1\n", "    return 1\n", stub + "    return 1\n\nX = 1\n"},
		{stub, "from __future__ import annotations\ndef half(n): return 1\n", "from __future__ import annotations\nimport math\n\n\ndef half(n): return 1\n"},
		{stub, "half = abs\n", stub + "half = abs\n"},
	} {
		if got := python(t, c.text).Program(c.completion); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestRefineKeepsTheAnswersInsideTheDocumentation(t *testing.T) {
	for _, c := range []struct {
		r          Requirement
		line, want string
	}{
		{python(t, "def f(x):\n\t'''One.\n\t'''\n\ndef g():\n  'Two.'\n  return 1\n"), `a ''' \n`, "def f(x):\n\t'''One.\n\n\ta \\'\\'\\' \\\\n\n\t'''\n\ndef g():\n  'Two.'\n  return 1\n"},
		{python(t, "def f(x): pass"), "a\nb", "def f(x):\n    \"\"\"\n    a\n    b\n    \"\"\"\n    pass\n"},
		{java(t, "/** One. */\nstatic int f(int x){"), "a */", "/** One.\n *\n * a *&#47;\n */\nstatic int f(int x){"},
		{java(t, "static int f(int x){"), "a", "/**\n * a\n */\nstatic int f(int x){"},
	} {
		if got := c.r.Refine([]string{c.line}); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func calls(r Requirement, reply string) (found []string) {
	for _, input := range r.Inputs(reply) {
		found = append(found, r.Call(input))
	}
	return found
}

func TestInputsAreLiteralCallsThatFit(t *testing.T) {
	got := calls(python(t, stub), "def half(n):\n1. `half(4)` is 2\nassert half(up=True, n=(1,)) == 1\nhalf(2**9) half() half(1, 2, 3) behalf(7) half(up=True) half('half(9)')")
	if want := []string{"half(4)", "half((1,), True)", "half('half(9)')"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	got = calls(java(t, "static int f(final byte b[], char c){"), `f([1], "a") f(null, 'b') f([128], "a") f([1], "ab") f([1], null) f([null], "a") f("x", "a")`)
	if want := []string{"f([1], 'a')", "f(None, 'b')"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJavaSignatures(t *testing.T) {
	for header, want := range map[string]string{
		`@SuppressWarnings("a") public static <T>List<T> f(T[] a,final int... n) throws IOException {`: "Object[] p0, int[] p1",
		`static boolean f(Map<String,List<? extends Long>> m, Collection<?> c){`:                       "Map<String,List<Long>> p0, Collection<Object> p1",
		`private int f(){`: "", `static int f(File file){`: "", `static Node f(int n){`: "", `static <T extends Node>int f(T n){`: "",
	} {
		r := java(t, "/** Calls g(x); */\n"+header)
		if r.Function != "f" || (r.Unsupported() != "") != (want == "") || want != "" && r.JavaParameters() != want {
			t.Errorf("%s: got %s(%s), %q", header, r.Function, r.JavaParameters(), r.Unsupported())
		}
	}
}

func TestJavaCompletionFitsIntoAClass(t *testing.T) {
	got, ok := java(t, "static int f(int n){").Completion(block(`import java.util.*;
public class Solution {
    private int state;
    private static final int K = 2;
    private static <T> List<T> g(T[] a) throws Exception { return null; }
    /** Doubles } it. */
    public static int f(int n) {
        if (n == '}') { return 0; }
        return K * n;
    }
    public static void main(String[] args) { f(1); }
}
`))
	want := "public static int f(int n) {\n    if (n == '}') { return 0; }\n    return K * n;\n}\n\nprivate static final int K = 2;\n\n" +
		"private static <T> List<T> g(T[] a) throws Exception { return null; }\n"
	if !ok || got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzSource(f *testing.F) {
	f.Add(stub, block("def half(n):\n    return 1\n")+" half([1], up={2: 3})")
	f.Add("/** a */ static <T> int f(List<T>[] a, Map<String,int[]> m){", "class A { int f(int a) { } } f([[1]], {'a': [2]})")
	f.Fuzz(func(t *testing.T, text, reply string) {
		asPython, errPython := ParsePython(text, "")
		asJava, errJava := ParseJava(text)
		for r, err := range map[*Requirement]error{&asPython: errPython, &asJava: errJava} {
			if err != nil {
				continue
			}
			completion, _ := r.Completion(reply)
			_, _, _ = r.Program(completion), r.Standalone(completion), r.Inputs(reply)
			if refined := r.Refine([]string{reply}); !strings.Contains(refined, r.Function) {
				t.Errorf("%q lost its function", refined)
			}
		}
		_, _ = Describe(text, "", reply)
	})
}
