### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = Deutsch

## Instructions

instructions-title = So geht es
aim-picture = Bewegen Sie die Scheiben, bis sie wie im Zielbild liegen.
aim-described = Bringen Sie die Scheiben zu dem Ziel, das die Testleitung beschreibt.
aim-colours = Sortieren Sie die Scheiben nach Farbe.
rule-one-disk = Bewegen Sie immer nur eine Scheibe.
rule-top-disk = Bewegen Sie die oberste Scheibe eines Stabs.
rule-size = Legen Sie nie eine größere Scheibe auf eine kleinere.
few-moves = Machen Sie so wenige Züge wie möglich.
no-spare-moves = Planen Sie, bevor Sie anfangen. Sie haben keinen Zug zu viel.
low-cost = Halten Sie die Kosten so niedrig wie möglich.
time-limited = Die Zeit ist begrenzt.
seconds-each = Für jede Aufgabe haben Sie { $count } Sekunden Zeit.
tries-each = Für jede Aufgabe haben Sie bis zu { $count } Versuche.
solve-more-than-once = Jede Aufgabe muss mehr als einmal gelöst werden.
fewest-moves-spoken = Die Zahl der Züge für diese Aufgabe ist { $count }.
how-to-move = Drücken Sie auf einen Stab, um die oberste Scheibe anzuheben, dann auf einen anderen, um sie abzulegen. Ziehen oder die Zifferntasten gehen auch.
use-mouse = Benutzen Sie in diesem Teil die Maus.
use-touch = Berühren Sie in diesem Teil den Bildschirm.
use-keyboard = Benutzen Sie in diesem Teil die Zifferntasten: eine zum Anheben, eine zum Ablegen.
rule-colours = Bauen Sie einen rot gestreiften und einen blauen Turm, auf zwei beliebigen Stäben außer Stab 1.
rule-routes = Scheiben dürfen nur entlang der Pfeile unter dem Brett bewegt werden.
rule-costs = Jeder Zug hat Kosten, die unter dem Brett stehen. Halten Sie die Summe niedrig.
rule-fibonacci = Die kleinste Scheibe zieht allein. Jede andere nimmt die nächstkleinere mit.
rule-no-table = Jede Scheibe bleibt auf einem Stab: Legen Sie nie eine auf den Tisch.
rule-put-back = Wenn ein Zug gegen eine Regel verstößt, lege ich die Scheiben zurück, und Sie machen von dort weiter.
pegs-from-left = Die Stäbe werden von Ihrer linken Seite aus gezählt.
rule-routes-spoken = Nur diese Züge sind erlaubt: { $routes }.
rule-costs-spoken = Jeder Zug kostet 1, außer diesen: { $routes }. Halten Sie die Summe niedrig.
route = von Stab { $from } zu Stab { $to }
route-cost = { $route } kostet { $cost }
usual-rules = Ab jetzt gelten die üblichen Regeln.
example = Beispiel
example-move = Ein Zug nach dem anderen.
example-done = Jetzt ist es wie im Zielbild.
listen-again = Noch einmal hören
continue = Weiter
or-space = oder die Leertaste drücken

## A trial

goal = Ziel
goal-colours = Ziel: jede Farbe auf einem Stab außer Stab 1
practice = Übung
give-up = Aufgeben
give-up-again = Zum Aufgeben erneut drücken
moves = Züge: { $count }
cost = Kosten bisher: { $count }
fewest-moves = Mindestens nötig: { $count }
lowest-cost = Mindestens nötig: { $count }
other-costs = Andere Züge kosten 1
time = Zeit: { $time }
time-left = Restzeit: { $time }
refused-size = Eine größere Scheibe darf nicht auf eine kleinere.
refused-full = Dieser Stab ist voll.
refused-route = Scheiben ziehen nur entlang der Pfeile.
refused-other = Dieser Zug ist gegen die Regeln.
refused-empty = Auf diesem Stab ist keine Scheibe.

## Between trials, and the end

ready-first = Bereit?
ready-next = Bereit für die nächste Aufgabe?
well-done = Gut gemacht
time-up = Die Zeit für diese Aufgabe ist um
trial-over = Diese Aufgabe ist vorbei
solved-best = Sie haben sie mit den wenigsten möglichen Zügen gelöst.
solved-in = Sie haben { $count } Züge gebraucht. Es geht mit { $best }.
solved-cheapest = Sie haben sie mit den geringsten möglichen Kosten gelöst.
solved-for = Ihre Kosten waren { $count }. Es geht mit { $best }.
next-practice = Die nächste Aufgabe ist zum Üben.
practice-over = Das war die Übung. Jetzt beginnen die richtigen Aufgaben.
same-again = Gleich kommt dieselbe Aufgabe noch einmal.
break-title = Eine kurze Pause
break-remaining = Weiter geht es in { $time }
wait-title = Bitte warten
wait-remaining = Es geht von selbst weiter in { $time }
paused = Pausiert
paused-saved = Die Uhr steht, und alle Züge sind gespeichert.
paused-continue = Fortsetzen
over = Die Sitzung ist beendet
over-saved = Alles ist gespeichert.
back = Zurück
call-examiner = Bitte rufen Sie die Testleitung.
closing-title = Vielen Dank
closing = Das war alles. Bitte sagen Sie der Testleitung Bescheid.
for-the-examiner = Testleitung: Strg+Umschalt+E drücken oder die linke obere Ecke zwei Sekunden halten.

## The motor baseline and reaction time

baseline-instructions = Jetzt gibt es nichts zu überlegen. Ein Pfeil zeigt jeden Zug. Bitte so schnell wie möglich ziehen.
follow-arrow = Dem Pfeil folgen
refused-guide = Der Pfeil zeigt einen anderen Zug.
reaction-instructions = Sobald der Kreis erscheint, so schnell wie möglich drücken: irgendwo auf den Bildschirm oder auf die Leertaste. Nicht vorher drücken.
too-soon = Auf den Kreis warten

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = So wird es gelöst
step-whole = Ziel: { $step }
step-first = Zuerst { $step }
step-then = Dann { $step }
step-last = Zuletzt { $step }
step-one-disk = Scheibe { $largest } auf Stab { $pegs } legen
step-disks = Scheiben { $smallest }–{ $largest } auf Stab { $pegs } legen
step-spread = Scheiben { $smallest }–{ $largest } auf die Stäbe { $pegs } verteilen
step-solved = Gelöst.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = Die Inseln der Tiere
aim-picture-animals = Die Tiere hüpfen von Insel zu Insel. Hilf ihnen, genau wie auf dem Bild zu sitzen.
aim-described-animals = Die Tiere hüpfen von Insel zu Insel. Hilf ihnen an ihr Ziel.
rule-one-disk-animals = Nur das oberste Tier kann hüpfen.
rule-size-animals = Ein großes Tier ist zu schwer, um auf einem kleineren zu sitzen.
few-moves-animals = Versuch es mit möglichst wenigen Sprüngen.
how-to-move-animals = Drück auf ein Tier und dann auf die Insel, auf die es hüpfen soll.
example-move-animals = Ein Sprung nach dem anderen.
example-done-animals = Genau wie auf dem Bild!
goal-animals = So soll es sein
refused-size-animals = Zu schwer! Versuch es anders.
refused-empty-animals = Auf dieser Insel ist niemand.
well-done-animals = Die Tiere freuen sich!
time-up-animals = Gut versucht!
trial-over-animals = Gut versucht!
closing-animals = Die Tiere sagen danke. Du bist fertig!

## Teaching, and help in practice

guided-title = Jetzt sind Sie dran
guided-title-animals = Jetzt bist du dran
guided-move = Drücken Sie auf den Stab, auf den die Hand zeigt.
guided-move-animals = Drück dorthin, wohin die Hand zeigt.
watch-solution = So geht es
prompt-lift = Drücken Sie auf einen Stab, um die oberste Scheibe anzuheben.
prompt-lift-animals = Drück auf ein Tier.
prompt-drop = Drücken Sie jetzt auf einen anderen Stab, um sie abzulegen.
prompt-drop-animals = Drück jetzt auf eine andere Insel.

aim-picture-london = Bewegen Sie die Kugeln, bis sie wie im Zielbild liegen.
aim-described-london = Bringen Sie die Kugeln zu dem Ziel, das die Testleitung beschreibt.
rule-one-disk-london = Bewegen Sie immer nur eine Kugel, die oberste eines Stabs.
rule-size-london = Auf einen kurzen Stab passen weniger Kugeln. Legen Sie nie eine Kugel auf einen vollen Stab.
how-to-move-london = Drücken Sie auf einen Stab, um die oberste Kugel anzuheben, dann auf einen anderen, um sie abzulegen. Ziehen oder die Zifferntasten gehen auch.
rule-routes-london = Kugeln dürfen nur entlang der Pfeile unter dem Brett bewegt werden.
rule-no-table-london = Jede Kugel bleibt auf einem Stab: Legen Sie nie eine auf den Tisch.
rule-put-back-london = Wenn ein Zug gegen eine Regel verstößt, lege ich die Kugeln zurück, und Sie machen von dort weiter.
refused-route-london = Kugeln ziehen nur entlang der Pfeile.
refused-empty-london = Auf diesem Stab ist keine Kugel.
step-one-disk-london = Kugel { $largest } auf Stab { $pegs } legen
prompt-lift-london = Drücken Sie auf einen Stab, um die oberste Kugel anzuheben.
prompt-drop-london = Drücken Sie jetzt auf einen anderen Stab, um sie abzulegen.

## The page in a browser

welcome = Willkommen
welcome-home = Suchen Sie sich einen ruhigen Ort, und lassen Sie diese Seite bis zum Ende geöffnet.
welcome-unfinished = Ihre Sitzung ist noch nicht beendet. Sie können hier weitermachen.
information-title = Über diese Studie
agree = Ich nehme teil
due-title = Im Moment ist nichts zu tun
due-on = Ihre nächste Sitzung beginnt: { $time }
nothing-due = Für diesen Link gibt es keine weitere Sitzung. Vielen Dank.
link-invalid = Dieser Link funktioniert nicht. Bitte fragen Sie nach einem neuen.
cannot-start = Die Sitzung kann nicht beginnen. Bitte sagen Sie es der Person, von der Sie den Link haben.
other-device = Diese Sitzung ist woanders geöffnet. Schließen Sie sie dort, um hier weiterzumachen.
offline = Keine Verbindung. Ihre Züge bleiben hier erhalten. Lassen Sie diese Seite geöffnet.
closing-home = Das war alles, und alles ist gespeichert.
peg-holds = Stab { $peg }, von unten: { $pieces }
peg-empty = Stab { $peg }: leer
