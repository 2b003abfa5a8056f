# The study of docs/small-model.md: implicit against stepwise prompting, with the list shown or hidden.
#   twentyq run study.yaml -o study

seed: 1
norms: builtin
games:
  - {size: 8, categories: [mammal, bird, fruit, clothing], sets-per-pair: 2}

base-url: http://localhost:11434/v1    # Ollama
key-variable: none
concurrency: 1

# A base-url in each entry, each with a server of its own, keeps the roles from emptying each other's cache.
models:
  asking: {model: smollm2-1.7b, max-tokens: 60, temperature: 0.3}
  answering: {model: smollm2-1.7b, max-tokens: 16}
  labelling: {model: smollm2-1.7b, max-tokens: 16}

defaults:
  questioner-model: asking
  answerer-model: answering
  oracle-model: labelling
  max-turns: 5
  prompts: prompts
  oracle-per-candidate: true
  structured-output: false

factors:
  questioner: [implicit, stepwise]
  list: [shown, hidden]

analysis:
  primary: [relative_eig, solved_pct]
  measures: [relative_eig, first_eig, solved_pct, hs_pct, trivial_pct, conflict_pct]
