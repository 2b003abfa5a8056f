games: [{file: pets.csv}]
defaults: {questioner-model: q, answerer-model: a, oracle-model: "o1, o2, o3", votes: 3, guesser-model: g}
factors:
  questioner: [implicit, stepwise]
  list: [shown, hidden]
figures: {format: [svg]}
