# Every word that a participant or an experimenter sees. Edit the texts, and give this file to --language.
# Keep the keys and the {placeholders}. A text that depends on {count} has a form for each
# of the language's plural categories: zero, one, two, few, many, other.
# This file is model-translated from English. Have a native speaker check it before a study.

language:
  code: "it"
  direction: "ltr"
  # More ways in which a model, or a cell of the norms, may say yes and no. Separate them with commas.
  yes: "sì, si, sí, vero"
  no: "no, falso"

site:
  title: "Trova la carta nascosta"
  needs-script: "Questo studio richiede JavaScript. Attivalo e ricarica la pagina."
  connecting: "In attesa del collegamento. Non si perde nulla: tieni aperta questa pagina."
  welcome: "Ti diamo il benvenuto"
  enter-id: "Inserisci il codice partecipante che hai ricevuto."
  continue: "Continua"
  agree: "Accetto di partecipare"
  decline: "Non accetto"
  start: "Inizia"
  code: "Il tuo codice di completamento"
  complete: "Concludi lo studio"
  cancel: "Annulla"
  declined-title: "Hai scelto di non partecipare"
  declined: "Il tuo codice non è stato registrato. Puoi chiudere questa pagina."
  prolific: "Torna su Prolific e restituisci lì la tua partecipazione."
  refused-title: "Non puoi partecipare a questo studio"
  closed-title: "Questa sessione è terminata"
  closed: "È stata chiusa da chi conduce lo studio. Se pensi che sia un errore, contatta il laboratorio."
  broken-title: "Qualcosa è andato storto"
  broken: "Le partite giocate finora sono salvate. Ricarica la pagina."
  about-you: "Qualche domanda su di te"

game:
  title: "Partita {number} di {total}"
  practice: "Prova"
  practice-title: "Prova {number} di {total}"
  turn: "Domanda {number} di {total} al massimo"
  single-turn: "Fai una sola domanda"
  asked:
    one: "{count} domanda fatta"
    other: "{count} domande fatte"
  help: "Come si gioca"
  back: "Torna al gioco"
  give-up: "Rinuncia"
  give-up-title: "Vuoi rinunciare a questa partita?"
  give-up-note: "Non potrai riprenderla."
  opening: "Una di queste carte è stata scelta in segreto. Quale?"
  opening-category: "Alcune di queste carte formano una categoria segreta. Quali?"
  given: "Che cosa sai già"
  cards: "Carte"
  chance: "probabilità {percent}%"
  hint-guess: "Tocca una carta per provare a indovinare."
  hint-test: "Tocca una carta per chiedere se ne fa parte."
  hint-cross: "Tocca una carta per escluderla o per rimetterla in gioco."
  guess: "Indovina"
  guess-card: "Indovina: {name}"
  guess-crossed: "Indovina: {name}, carta esclusa"
  guess-note: "Un tentativo conta come una domanda."
  guess-category: "Indovina la categoria"
  cross: "Escludi"
  cross-card: "Escludi {name}"
  uncross: "Rimetti"
  uncross-card: "Rimetti {name}"
  check-title: "Escludi le carte"
  check: "Escludi ogni carta che non va bene con le risposte ricevute."
  checked: "Fatto"
  checked-none: "Questa risposta non esclude nessuna carta"
  choose: "Scegli una domanda"
  search: "Cerca tra le domande"
  questions:
    one: "{count} domanda"
    other: "{count} domande"
  matches:
    one: "{shown} di {count} domanda"
    other: "{shown} di {count} domande"
  type: "Fai una domanda a cui si risponde sì o no"
  type-any: "Scrivi la tua domanda"
  ask: "Chiedi"
  waiting: "Risposta in arrivo"
  retry: "Riprova"
  history: "Le tue domande"
  opening-no-list: "Qualcosa è stato scelto in segreto. Che cos’è?"
  theme: "Tema: {theme}"
  guess-name: "Oppure prova a indovinare"

# The questions that the program words itself.
question:
  guess: "È questa carta: {name}?"
  guess-category: "La categoria è esattamente: {names}?"
  includes: "La categoria comprende {names}?"
  and: "{others} e {last}"
  guess-name: "La mia risposta: {name}"

answer:
  yes: "Sì"
  no: "No"
  some: "Solo in parte"
  unclear: "Non lo so"

end:
  found: "Hai indovinato!"
  known: "Le tue domande hanno portato alla soluzione!"
  asked: "La tua domanda è stata salvata"
  out-of-turns: "Hai finito le domande"
  gave-up: "Hai rinunciato"
  target: "Era: {name}."
  category: "La categoria era: {names}."
  practice-over: "Questa era una prova. Le prossime partite contano."
  next: "Prossima partita"
  finish: "Fine"

problem:
  bad-id: "Questo codice partecipante non è valido. Un codice inizia con una lettera o una cifra. Poi può contenere anche spazi e . _ @ + -"
  taken: "Questo codice è già stato usato su un altro dispositivo o programma. Continua lì, oppure chiedi al laboratorio un indirizzo che funzioni qui."
  wrong-key: "La chiave in questo indirizzo non appartiene a questo codice partecipante. Controlla di averlo copiato per intero, oppure chiedine uno nuovo al laboratorio."
  full: "Questo studio ha già tutti i partecipanti necessari. Grazie per l’interesse."
  no-answer: "La tua domanda non ha avuto risposta e non è stata contata. Riprova."
  unanswered: "Troppe domande sono rimaste senza risposta. Riprova con l’ultima, prova a indovinare o rinuncia a questa partita."
  moved-on: "La partita è andata avanti in un’altra scheda o finestra, quindi la tua domanda non è stata posta. Ora questa pagina è aggiornata."
  not-on-menu: "Scegli una domanda dall’elenco."
  no-such-move: "Questa domanda o carta non esiste."
  too-long: "La domanda può avere al massimo {limit} caratteri."
  empty: "Scrivi una domanda."
  not-checked: "Prima escludi le carte che non vanno bene con l’ultima risposta."
  too-many: "Troppe richieste. Attendi un momento."
  not-enrolled: "Questo studio è guidato da una persona del laboratorio. Chiedile l’indirizzo di questa schermata."
  enrolled: "Questo codice è già stato usato. Aprilo dall’elenco, oppure inseriscine un altro."
  needs-ticks: "Questa partita finisce quando la soluzione è certa, quindi ogni domanda va segnata subito."
  other-answers: "Questa risposta è di tipo diverso da quelle delle carte per questa domanda."
  no-entry: "Rispondi a questa domanda."
  long-entry: "Usa al massimo {limit} caratteri."
  not-a-number: "Inserisci un numero, come 7 o 7,5, senza separatori delle migliaia."
  too-low: "Il valore minimo è {limit}."
  too-high: "Il valore massimo è {limit}."

# The experimenter's page.
experimenter:
  title: "Conduzione dello studio"
  wrong-key: "Questa pagina richiede l’indirizzo di chi conduce lo studio, con la chiave intera. Il programma lo ha mostrato all’avvio."
  screen: "Schermata di gioco"
  people: "Partecipanti"
  new: "Nuovo partecipante"
  id: "Codice partecipante"
  age: "Età"
  consent: "Aggiungendo questa persona confermi che il consenso è stato raccolto a parte."
  add: "Aggiungi"
  correct: "Modifica i dati"
  progress: "giocate {number} di {total}"
  unticked:
    one: "{count} domanda da segnare"
    other: "{count} domande da segnare"
  screen-taken: "La schermata di gioco mostra la sessione di {id}, che non è finita."
  one-session: "La schermata mostra una sola sessione alla volta. Potrai riprendere quella sessione più tardi."
  take-screen: "Usa la schermata"
  seat: "Riprendi questa sessione"
  finished: "Questa sessione è finita"
  target: "Soluzione"
  question: "Qual è la domanda?"
  typed: "Domanda ricevuta"
  awaited: "In attesa della domanda"
  value: "Un’altra risposta, come un colore"
  answer: "Rispondi"
  guess: "Tentativo"
  which-guess: "Quale carta è stata indicata?"
  right-guess: "Tentativo giusto"
  wrong-guess: "Tentativo sbagliato"
  save-question: "Salva la domanda"
  give-up: "Rinuncia"
  undo: "Annulla l’ultima"
  history: "Finora"
  tick: "Segna"
  change-ticks: "Segni"
  tick-hint: "Segna le carte per cui è vera. Un secondo tocco indica che non si sa."
  tick-values: "Scrivi la risposta di ogni carta."
  tick-none: "Di nessuna"
  tick-later: "Segna dopo"
  needs-no-ticks: "Questa domanda nomina le sue carte, quindi non servono segni."
  end-moved: "Con questi segni la partita sarebbe finita a un’altra domanda. Conta com’è stata giocata, a meno che tu non annulli fino alla domanda modificata."
  mismatch: "Il segno della soluzione è diverso dalla risposta."
  save: "Salva"

# The built-in practice game.
shapes:
  red-circle: "cerchio rosso"
  blue-circle: "cerchio blu"
  blue-square: "quadrato blu"
  yellow-triangle: "triangolo giallo"
  is-red: "È rosso?"
  is-blue: "È blu?"
  is-yellow: "È giallo?"
  is-round: "È rotondo?"
  has-corners: "Ha degli angoli?"
  colour: "Di che colore è?"
  red: "rosso"
  blue: "blu"
  yellow: "giallo"
  corners: "Quanti angoli ha?"
  theme: "una forma, come un cerchio"
  square: "quadrato"

terminal:
  board: "Partita {number} di {total}. Qual è la carta: {names}?"
  board-category: "Partita {number} di {total}. Quali formano la categoria segreta: {names}?"
  candidates: "Carte: {names}."
  last-game: "Partita precedente: {ending}"
  given: "Sai già: {question}  {answer}"
  turn: "D{number}: {question}  {answer}"
  unclear: "Non lo so"
  how-menu: "Scrivi il numero di una domanda, una parola per cercarla, o un nome per indovinare."
  how-numbers: "Scrivi il numero di una domanda, o una parola per cercarla."
  how-free: "Scrivi una domanda a cui si risponde sì o no, o un nome per indovinare."
  how-single: "Fai la domanda che ti aiuterebbe di più. Non riceverà risposta."
  also: 'Oppure: "{give-up}", "{pause}", "?".'
  # What can be typed for each command. The first is shown.
  give-up: "rinuncio, rinuncia, mi arrendo"
  pause: "pausa, esci"
  help: "aiuto"
  no-such-number: "La domanda {number} non esiste; l’elenco ne ha {total}."
  no-match: '"{text}" non è una carta e non compare in nessuna domanda. Scrivi ? per vedere i due elenchi.'
  no-question: 'Nessuna domanda contiene "{text}". Scrivi ? per vedere l’elenco.'
  not-counted: '"{question}" non ha avuto risposta e non è stata contata. Riprova, o chiedi altro.'
  found:
    one: "Hai indovinato con {count} domanda."
    other: "Hai indovinato con {count} domande."
  board-no-list: "Partita {number} di {total}. Che cos’è?"
  how-no-list: "Scrivi una domanda a cui si risponde sì o no, o «{guess}» e un nome."
  guess: "indovino, indovina"

# Markdown, and Go templates. A file in the folder of --pages replaces the page of its name.
page:
  consent: |
    # Vuoi partecipare?

    Questo studio riguarda il modo in cui le persone fanno domande. Farai un gioco in cui devi trovare una
    {{if .Categories}}categoria di carte{{else if .NoList}}cosa{{else}}carta{{end}} nascosta facendo domande{{if .YesOrNo}} a cui si risponde sì o no{{end}}.

    Registriamo il tuo codice partecipante, le tue domande, le carte che segni e il tempo che impieghi. Il
    codice è conservato separatamente dal resto.
    {{- if and .Free (not .Single)}} Le domande che scrivi sono inviate a un modello linguistico, che
    risponde: non inserire dati personali.
    {{- end}}

    La partecipazione è volontaria. Puoi smettere in qualsiasi momento chiudendo questa pagina.
  instructions: |
    {{if .NoList -}}
    # Come si gioca

    In ogni partita qualcosa è stato scelto in segreto. Non c’è un elenco da cui scegliere.
    {{- if .Single}} Fai **la domanda che ti aiuterebbe di più** a scoprirlo. Viene salvata e non riceve risposta.
    {{- else}} Scoprilo con **meno domande possibile**.

    - Scrivi una domanda a cui si risponde sì o no.
    - Per indovinare, scrivi un nome nel secondo riquadro. Un tentativo conta come una domanda, e quello giusto chiude la partita.
    - In ogni partita hai al massimo {{.MaxTurns}} {{if eq .MaxTurns 1}}domanda{{else}}domande{{end}}.
    {{- end}}
    {{- else -}}
    # Come si gioca

    In ogni partita vedi alcune carte.
    {{- if .Categories}} Alcune formano una categoria segreta.{{else}} Una è stata scelta in segreto.{{end}}
    {{- if .Single}} Fai **la domanda che ti aiuterebbe di più** a trovarla.
    {{- else}} Trovala con **meno domande possibile**.{{end}}

    {{if and .Free .Single -}}
    - Scrivi la tua domanda.
    {{- else if .Free -}}
    - Scrivi una domanda a cui si risponde sì o no.
    {{- else if .Single -}}
    - Scegli una domanda dall’elenco.
    {{- else if .Categories -}}
    - Scegli dall’elenco una domanda su una o più carte. La risposta è sì se la categoria le comprende tutte, no se non ne comprende nessuna, e altrimenti «solo in parte».
    {{- else if .ManyAnswers -}}
    - Scegli una domanda dall’elenco. La risposta è sì o no, oppure una di quelle scritte sotto la domanda.
    {{- else -}}
    - Scegli una domanda dall’elenco. La risposta è sì o no.
    {{- end}}
    {{- if .Given}}
    - Sopra le carte può comparire ciò che si sa già.
    {{- end}}
    {{- if .Priors}}
    - Ogni {{if .Categories}}categoria possibile{{else}}carta{{end}} mostra la sua probabilità di essere scelta.
    {{- end}}
    {{- if .Single}}
    - La tua domanda viene salvata e non riceve risposta.
    {{- else if .StopKnown}}
    - Non devi indovinare. La partita finisce appena le risposte non lasciano più nulla da scoprire.
    {{- else if .Categories}}
    - Per indovinare, premi «Indovina la categoria». Un tentativo conta come una domanda, e quello giusto chiude la partita.
    {{- else}}
    - Per indovinare, tocca una carta. Un tentativo conta come una domanda, e quello giusto chiude la partita.
    {{- end}}
    {{- if eq .CrossOut "optional"}}
    - Se ti aiuta, escludi le carte che non possono essere quella giusta.
    {{- else if eq .CrossOut "required"}}
    - Dopo ogni risposta, escludi le carte che non vanno più bene.
    {{- end}}
    {{- if not .Single}}
    - In ogni partita hai al massimo {{.MaxTurns}} {{if eq .MaxTurns 1}}domanda{{else}}domande{{end}}.
    {{- end}}
    {{- end}}

    Giocherai {{.Games}} {{if eq .Games 1}}partita{{else}}partite{{end}}{{if .Practice}}, dopo una prova che non conta{{end}}.
  debriefing: |
    # Grazie

    Hai finito lo studio e le tue partite sono state salvate.

    Studiamo quali domande scelgono le persone quando cercano qualcosa. Alcune domande escludono molte carte
    insieme, qualunque sia la risposta; altre controllano una carta alla volta.
