# Every word that a participant or an experimenter sees. Edit the texts, and give this file to --language.
# Keep the keys and the {placeholders}. A text that depends on {count} has a form for each
# of the language's plural categories: zero, one, two, few, many, other.
# This file is model-translated from English. Have a native speaker check it before a study.

language:
  code: "de"
  direction: "ltr"
  # More ways in which a model, or a cell of the norms, may say yes and no. Separate them with commas.
  yes: "ja, wahr"
  no: "nein, falsch"

site:
  title: "Finde die versteckte Karte"
  needs-script: "Diese Studie braucht JavaScript. Bitte schalte es ein und lade die Seite neu."
  connecting: "Warten auf die Verbindung. Nichts geht verloren: Bitte lass diese Seite offen."
  welcome: "Willkommen"
  enter-id: "Bitte gib die Kennung ein, die du bekommen hast."
  continue: "Weiter"
  agree: "Ich möchte teilnehmen"
  decline: "Ich möchte nicht teilnehmen"
  start: "Los geht’s"
  code: "Dein Abschlusscode"
  complete: "Studie abschließen"
  cancel: "Abbrechen"
  declined-title: "Du hast dich gegen die Teilnahme entschieden"
  declined: "Deine Kennung wurde nicht gespeichert. Du kannst diese Seite schließen."
  prolific: "Bitte geh zurück zu Prolific und gib deine Teilnahme dort zurück."
  refused-title: "Du kannst an dieser Studie nicht teilnehmen"
  closed-title: "Diese Sitzung ist beendet"
  closed: "Die Studienleitung hat sie geschlossen. Bitte melde dich dort, wenn du das für einen Fehler hältst."
  broken-title: "Etwas ist schiefgegangen"
  broken: "Deine bisherigen Spiele sind gespeichert. Bitte lade die Seite neu."
  about-you: "Ein paar Fragen zu dir"

game:
  title: "Spiel {number} von {total}"
  practice: "Übung"
  practice-title: "Übung {number} von {total}"
  turn: "Frage {number} von höchstens {total}"
  single-turn: "Stell eine einzige Frage"
  asked:
    one: "{count} Frage gestellt"
    other: "{count} Fragen gestellt"
  help: "Spielregeln"
  back: "Zurück zum Spiel"
  give-up: "Aufgeben"
  give-up-title: "Dieses Spiel aufgeben?"
  give-up-note: "Du kannst es danach nicht fortsetzen."
  opening: "Eine dieser Karten wurde heimlich ausgewählt. Welche?"
  opening-category: "Einige dieser Karten bilden eine geheime Gruppe. Welche?"
  given: "Das weißt du schon"
  cards: "Karten"
  chance: "Chance: {percent} %"
  hint-guess: "Tippe auf eine Karte, um sie zu raten."
  hint-test: "Tippe auf eine Karte, um nach ihr zu fragen."
  hint-cross: "Tippe auf eine Karte, um sie zu streichen oder zurückzuholen."
  guess: "Raten"
  guess-card: "Raten: {name}"
  guess-crossed: "Raten: {name}, gestrichen"
  guess-note: "Raten zählt als Frage."
  guess-category: "Gruppe raten"
  cross: "Streichen"
  cross-card: "{name} streichen"
  uncross: "Zurückholen"
  uncross-card: "{name} zurückholen"
  check-title: "Karten streichen"
  check: "Streiche jede Karte, die nicht zu den bisherigen Antworten passt."
  checked: "Fertig"
  checked-none: "Diese Antwort schließt keine Karte aus"
  choose: "Wähle eine Frage"
  search: "Fragen durchsuchen"
  questions:
    one: "{count} Frage"
    other: "{count} Fragen"
  matches:
    one: "{shown} von {count} Frage"
    other: "{shown} von {count} Fragen"
  type: "Stell eine Ja-Nein-Frage"
  type-any: "Schreib deine Frage"
  ask: "Fragen"
  waiting: "Die Antwort kommt gleich"
  retry: "Noch einmal versuchen"
  history: "Deine Fragen"
  opening-no-list: "Etwas wurde heimlich ausgewählt. Was ist es?"
  theme: "Thema: {theme}"
  guess-name: "Oder rate, was es ist"

# The questions that the program words itself.
question:
  guess: "Ist es diese Karte: {name}?"
  guess-category: "Besteht die Gruppe genau aus: {names}?"
  includes: "Enthält die Gruppe: {names}?"
  and: "{others} und {last}"
  guess-name: "Ich rate: {name}"

answer:
  yes: "Ja"
  no: "Nein"
  some: "Zum Teil"
  unclear: "Weiß nicht"

end:
  found: "Gefunden!"
  known: "Deine Fragen haben zur Lösung geführt!"
  asked: "Deine Frage ist gespeichert"
  out-of-turns: "Du hast keine Fragen mehr"
  gave-up: "Du hast aufgegeben"
  target: "Es war: {name}."
  category: "Die Gruppe war: {names}."
  practice-over: "Das war die Übung. Die nächsten Spiele zählen."
  next: "Nächstes Spiel"
  finish: "Beenden"

problem:
  bad-id: "Diese Kennung ist ungültig. Eine Kennung beginnt mit einem Buchstaben oder einer Ziffer. Danach darf sie auch Leerzeichen und . _ @ + - enthalten."
  taken: "Diese Kennung wurde schon in einem anderen Browser benutzt. Bitte mach dort weiter, oder bitte die Studienleitung um einen Link, der hier funktioniert."
  wrong-key: "Der Schlüssel in diesem Link gehört nicht zu dieser Kennung. Bitte prüfe, ob du den ganzen Link kopiert hast, oder bitte die Studienleitung um einen neuen."
  full: "Diese Studie hat schon genug Teilnehmende. Danke für dein Interesse."
  no-answer: "Deine Frage wurde nicht beantwortet und zählt nicht. Bitte stell sie noch einmal."
  unanswered: "Zu viele Fragen sind ohne Antwort geblieben. Bitte stell die letzte noch einmal, rate oder gib dieses Spiel auf."
  moved-on: "Das Spiel ist in einem anderen Fenster weitergegangen, darum wurde deine Frage nicht gestellt. Diese Seite ist jetzt auf dem neuesten Stand."
  not-on-menu: "Bitte wähle eine Frage aus der Liste."
  no-such-move: "Diese Frage oder Karte gibt es nicht."
  too-long: "Deine Frage darf höchstens {limit} Zeichen haben."
  empty: "Bitte schreib eine Frage."
  not-checked: "Bitte streiche zuerst die Karten, die nicht zur letzten Antwort passen."
  too-many: "Zu viele Anfragen. Bitte warte einen Moment."
  not-enrolled: "Diese Studie wird von einer Versuchsleitung geführt. Bitte frag sie nach dem Link für diesen Bildschirm."
  enrolled: "Diese Kennung wurde schon benutzt. Öffne die Person in der Liste, oder gib eine andere ein."
  needs-ticks: "Dieses Spiel endet, sobald die Lösung feststeht. Darum muss jede Frage sofort markiert werden."
  other-answers: "Diese Antwort ist von anderer Art als die Antworten der Karten auf diese Frage."
  no-entry: "Bitte beantworte das."
  long-entry: "Bitte schreib höchstens {limit} Zeichen."
  not-a-number: "Bitte gib eine Zahl wie 7 oder 7,5 ein, ohne Tausenderpunkt."
  too-low: "Der kleinste mögliche Wert ist {limit}."
  too-high: "Der größte mögliche Wert ist {limit}."

# The experimenter's page.
experimenter:
  title: "Versuchsleitung"
  wrong-key: "Diese Seite braucht den Link der Versuchsleitung mit dem ganzen Schlüssel. Das Programm hat ihn beim Start angezeigt."
  screen: "Spielbildschirm"
  people: "Teilnehmende"
  new: "Neue Person"
  id: "Kennung"
  age: "Alter"
  consent: "Mit dem Hinzufügen bestätigst du, dass die Einwilligung anderswo erteilt wurde."
  add: "Hinzufügen"
  correct: "Angaben zur Person ändern"
  progress: "{number} von {total} gespielt"
  unticked:
    one: "{count} Frage zu markieren"
    other: "{count} Fragen zu markieren"
  screen-taken: "Der Spielbildschirm zeigt die Sitzung von {id}, die noch nicht beendet ist."
  one-session: "Der Bildschirm zeigt immer nur eine Sitzung. Du kannst die andere später fortsetzen."
  take-screen: "Bildschirm übernehmen"
  seat: "Diese Sitzung fortsetzen"
  finished: "Diese Sitzung ist vorbei"
  target: "Lösung"
  question: "Was wurde gefragt?"
  typed: "Die Person fragt"
  awaited: "Warten auf die Frage"
  value: "Andere Antwort, etwa eine Farbe"
  answer: "Antworten"
  guess: "Rateversuch"
  which-guess: "Welche Karte wurde geraten?"
  right-guess: "Richtig geraten"
  wrong-guess: "Falsch geraten"
  save-question: "Frage speichern"
  give-up: "Gibt auf"
  undo: "Rückgängig"
  history: "Bisher"
  tick: "Markieren"
  change-ticks: "Ändern"
  tick-hint: "Markiere die Karten, auf die es zutrifft. Zweimal tippen heißt unbekannt."
  tick-values: "Schreib die Antwort jeder Karte."
  tick-none: "Auf keine"
  tick-later: "Später"
  needs-no-ticks: "Diese Frage nennt ihre Karten und braucht daher keine Markierungen."
  end-moved: "Mit diesen Markierungen hätte das Spiel bei einer anderen Frage geendet. Es zählt, wie es gespielt wurde, außer du machst es bis zur geänderten Frage rückgängig."
  mismatch: "Die Markierung der Lösung weicht von der Antwort ab."
  save: "Speichern"

# The built-in practice game.
shapes:
  red-circle: "roter Kreis"
  blue-circle: "blauer Kreis"
  blue-square: "blaues Quadrat"
  yellow-triangle: "gelbes Dreieck"
  is-red: "Ist es rot?"
  is-blue: "Ist es blau?"
  is-yellow: "Ist es gelb?"
  is-round: "Ist es rund?"
  has-corners: "Hat es Ecken?"
  colour: "Welche Farbe hat es?"
  red: "rot"
  blue: "blau"
  yellow: "gelb"
  corners: "Wie viele Ecken hat es?"
  theme: "eine Form, etwa ein Kreis"
  square: "Quadrat"

terminal:
  board: "Spiel {number} von {total}. Welche Karte ist es: {names}?"
  board-category: "Spiel {number} von {total}. Welche bilden die geheime Gruppe: {names}?"
  candidates: "Karten: {names}."
  last-game: "Letztes Spiel: {ending}"
  given: "Bekannt: {question}  {answer}"
  turn: "F{number}: {question}  {answer}"
  unclear: "Weiß nicht"
  how-menu: "Gib die Nummer einer Frage ein, ein Suchwort, oder einen Namen, um zu raten."
  how-numbers: "Gib die Nummer einer Frage ein oder ein Suchwort."
  how-free: "Gib eine Ja-Nein-Frage ein, oder einen Namen, um zu raten."
  how-single: "Stell die eine Frage, die dir am meisten helfen würde. Sie wird nicht beantwortet."
  also: 'Außerdem: "{give-up}", "{pause}", "?".'
  # What can be typed for each command. The first is shown.
  give-up: "aufgeben, ich gebe auf"
  pause: "pause, beenden"
  help: "hilfe"
  no-such-number: "Es gibt keine Frage {number}; die Liste hat {total}."
  no-match: '"{text}" ist keine Karte und kommt in keiner Frage vor. Gib ? ein, um beide Listen zu sehen.'
  no-question: 'Keine Frage enthält "{text}". Gib ? ein, um die Liste zu sehen.'
  not-counted: '"{question}" wurde nicht beantwortet und zählt nicht. Frag noch einmal, oder frag etwas anderes.'
  found:
    one: "Du hast es mit {count} Frage gefunden."
    other: "Du hast es mit {count} Fragen gefunden."
  board-no-list: "Spiel {number} von {total}. Was ist es?"
  how-no-list: "Schreib eine Ja-Nein-Frage, oder „{guess}“ und einen Namen."
  guess: "rate, tipp"

# Markdown, and Go templates. A file in the folder of --pages replaces the page of its name.
page:
  consent: |
    # Möchtest du teilnehmen?

    In dieser Studie geht es darum, wie Menschen Fragen stellen. Du spielst ein Ratespiel, in dem du eine
    versteckte {{if .Categories}}Gruppe von Karten{{else if .NoList}}Sache{{else}}Karte{{end}} findest, indem du Fragen stellst{{if .YesOrNo}}, die sich mit Ja oder Nein beantworten lassen{{end}}.

    Wir speichern deine Kennung, deine Fragen, die Karten, die du markierst, und wie lange du brauchst. Deine
    Kennung wird getrennt vom Rest aufbewahrt.
    {{- if and .Free (not .Single)}} Die Fragen, die du schreibst, werden zur Beantwortung an ein
    Sprachmodell geschickt. Bitte schreib darum nichts Persönliches hinein.
    {{- end}}

    Die Teilnahme ist freiwillig. Du kannst jederzeit aufhören, indem du diese Seite schließt.
  instructions: |
    {{if .NoList -}}
    # So wird gespielt

    In jedem Spiel wurde heimlich etwas ausgewählt. Es gibt keine Liste zur Auswahl.
    {{- if .Single}} Stell **die eine Frage, die dir am meisten helfen würde**, es zu finden. Sie wird gespeichert und nicht beantwortet.
    {{- else}} Finde es mit **möglichst wenigen Fragen**.

    - Schreib eine Frage, die sich mit Ja oder Nein beantworten lässt.
    - Zum Raten schreibst du einen Namen in das zweite Feld. Raten zählt als Frage, und wenn du richtig rätst, endet das Spiel.
    - In jedem Spiel hast du höchstens {{.MaxTurns}} {{if eq .MaxTurns 1}}Frage{{else}}Fragen{{end}}.
    {{- end}}
    {{- else -}}
    # So wird gespielt

    In jedem Spiel siehst du einige Karten.
    {{- if .Categories}} Manche davon bilden eine geheime Gruppe.{{else}} Eine davon wurde heimlich ausgewählt.{{end}}
    {{- if .Single}} Stell **die eine Frage, die dir am meisten helfen würde**, sie zu finden.
    {{- else}} Finde sie mit **möglichst wenigen Fragen**.{{end}}

    {{if and .Free .Single -}}
    - Schreib deine Frage.
    {{- else if .Free -}}
    - Schreib eine Frage, die sich mit Ja oder Nein beantworten lässt.
    {{- else if .Single -}}
    - Wähle eine Frage aus der Liste.
    {{- else if .Categories -}}
    - Wähle aus der Liste eine Frage nach einer oder mehreren Karten. Die Antwort ist Ja, wenn alle zur Gruppe gehören, Nein, wenn keine dazugehört, und sonst „zum Teil“.
    {{- else if .ManyAnswers -}}
    - Wähle eine Frage aus der Liste. Die Antwort ist Ja oder Nein oder eine von denen, die unter der Frage stehen.
    {{- else -}}
    - Wähle eine Frage aus der Liste. Die Antwort ist Ja oder Nein.
    {{- end}}
    {{- if .Given}}
    - Über den Karten steht manchmal, was schon bekannt ist.
    {{- end}}
    {{- if .Priors}}
    - Bei jeder {{if .Categories}}möglichen Gruppe{{else}}Karte{{end}} steht, mit welcher Chance sie ausgewählt wird.
    {{- end}}
    {{- if .Single}}
    - Deine Frage wird gespeichert und nicht beantwortet.
    {{- else if .StopKnown}}
    - Es wird nicht geraten. Das Spiel endet, sobald die Antworten nichts mehr offenlassen.
    {{- else if .Categories}}
    - Zum Raten drückst du auf „Gruppe raten“. Raten zählt als Frage, und wenn du richtig rätst, endet das Spiel.
    {{- else}}
    - Zum Raten tippst du auf eine Karte. Raten zählt als Frage, und wenn du richtig rätst, endet das Spiel.
    {{- end}}
    {{- if eq .CrossOut "optional"}}
    - Wenn es dir hilft, streiche die Karten, die du ausgeschlossen hast.
    {{- else if eq .CrossOut "required"}}
    - Streiche nach jeder Antwort die Karten, die nicht mehr passen.
    {{- end}}
    {{- if not .Single}}
    - In jedem Spiel hast du höchstens {{.MaxTurns}} {{if eq .MaxTurns 1}}Frage{{else}}Fragen{{end}}.
    {{- end}}
    {{- end}}

    Du spielst {{.Games}} {{if eq .Games 1}}Spiel{{else}}Spiele{{end}}{{if .Practice}}, nach einer Übung, die nicht zählt{{end}}.
  debriefing: |
    # Vielen Dank

    Du hast die Studie abgeschlossen, und deine Spiele sind gespeichert.

    Wir untersuchen, welche Fragen Menschen wählen, wenn sie etwas suchen. Manche Fragen schließen viele Karten
    auf einmal aus, egal wie die Antwort lautet; andere prüfen eine Karte nach der anderen.
