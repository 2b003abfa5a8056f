games: [{file: animali.csv}]
norms: animali-norme.csv
language: ticino.yaml
defaults: {games-per-participant: 1}
factors:
  cross-out: ["off", optional]
participants:
  questionnaire:
    - {column: hand, question: "Con quale mano scrivi?", choices: [destra, sinistra]}
