package code

// The methods.
const (
	Default        = "default"
	ChainOfThought = "cot"
	GPTEngineer    = "gpt-engineer"
	ClarifyGPT     = "clarifygpt"
	ByExample      = "example"
)

// Methods lists all of them.
var Methods = []string{Default, ChainOfThought, GPTEngineer, ClarifyGPT, ByExample}

// Checks reports whether a method samples programs for the consistency check.
func Checks(method string) bool { return method == ClarifyGPT || method == ByExample }

// AsksInWords reports whether a method has questions for a person or the simulated user.
func AsksInWords(method string) bool { return method == ClarifyGPT || method == GPTEngineer }
