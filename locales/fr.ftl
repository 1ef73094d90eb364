### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = Français

## Instructions

instructions-title = Comment jouer
aim-picture = Déplacez les disques pour reproduire l’image du but.
aim-described = Amenez les disques au but décrit par l’examinateur.
aim-colours = Triez les disques par couleur.
rule-one-disk = Déplacez un seul disque à la fois.
rule-top-disk = Déplacez le disque du haut d’une tige.
rule-size = Ne posez jamais un disque sur un disque plus petit.
few-moves = Faites le moins de déplacements possible.
no-spare-moves = Réfléchissez avant de commencer. Vous n’avez aucun déplacement de trop.
low-cost = Dépensez le moins possible.
time-limited = Le temps est limité.
seconds-each = Vous avez { $count } secondes pour chaque problème.
tries-each = Vous avez jusqu’à { $count } essais pour chaque problème.
solve-more-than-once = Chaque problème doit être résolu plus d’une fois.
fewest-moves-spoken = Le nombre de coups pour celui-ci est de { $count }.
how-to-move = Appuyez sur une tige pour soulever son disque, puis sur une autre pour le poser. Vous pouvez aussi le faire glisser, ou utiliser les touches des chiffres.
use-mouse = Pour cette partie, utilisez la souris.
use-touch = Pour cette partie, touchez l’écran.
use-keyboard = Pour cette partie, utilisez les touches des chiffres : une pour soulever, une pour poser.
rule-colours = Faites une tour rouge rayée et une tour bleue unie, sur deux tiges autres que la tige 1.
rule-routes = Les disques ne peuvent suivre que les flèches sous le plateau.
rule-costs = Chaque déplacement a un coût, indiqué sous le plateau. Gardez le total bas.
rule-fibonacci = Le plus petit disque se déplace seul. Tout autre disque emporte celui de la taille juste en dessous.
rule-no-table = Chaque disque reste sur une tige : n’en posez jamais sur la table.
rule-put-back = Si un déplacement enfreint une règle, je remettrai les disques en place et vous continuerez.
pegs-from-left = Les tiges sont numérotées à partir de votre gauche.
rule-routes-spoken = Seuls ces déplacements sont permis : { $routes }.
rule-costs-spoken = Chaque déplacement coûte 1, sauf ceux-ci : { $routes }. Gardez le total bas.
route = de la tige { $from } à la tige { $to }
route-cost = { $route } coûte { $cost }
usual-rules = À partir de maintenant, les règles habituelles s’appliquent.
example = Exemple
example-move = Un déplacement à la fois.
example-done = C’est maintenant comme le but.
listen-again = Réécouter
continue = Continuer
or-space = ou avec la barre d’espace

## A trial

goal = But
goal-colours = But : chaque couleur sur une tige, sauf la 1
practice = Entraînement
give-up = Abandonner
give-up-again = Appuyez encore pour abandonner
moves = Déplacements : { $count }
cost = Coût actuel : { $count }
fewest-moves = Minimum possible : { $count }
lowest-cost = Minimum possible : { $count }
other-costs = Les autres coûtent 1
time = Temps : { $time }
time-left = Temps restant : { $time }
refused-size = Un disque ne peut pas aller sur un plus petit.
refused-full = Cette tige est pleine.
refused-route = Les disques ne suivent que les flèches.
refused-other = Ce déplacement est contraire aux règles.
refused-empty = Il n’y a pas de disque sur cette tige.

## Between trials, and the end

ready-first = On commence ?
ready-next = On passe au suivant ?
well-done = Bravo
time-up = Le temps est écoulé pour celui-ci
trial-over = Celui-ci est terminé
solved-best = Vous l’avez résolu avec le minimum de déplacements.
solved-in = Vous l’avez résolu en { $count } déplacements. C’est possible en { $best }.
solved-cheapest = Vous l’avez résolu au coût le plus bas possible.
solved-for = Vous l’avez résolu pour un coût de { $count }. C’est possible pour { $best }.
next-practice = Le prochain problème est un entraînement.
practice-over = C’était l’entraînement. Les vrais problèmes commencent maintenant.
same-again = Le même problème va revenir.
break-title = Une petite pause
break-remaining = On reprend dans { $time }
wait-title = Un instant
wait-remaining = Cela reprend tout seul dans { $time }
paused = En pause
paused-saved = Le temps est arrêté, et tous les déplacements sont enregistrés.
paused-continue = Reprendre la séance
over = La séance est terminée
over-saved = Tout est enregistré.
back = Retour
call-examiner = Veuillez appeler l’examinateur.
closing-title = Merci
closing = C’est fini. Dites à l’examinateur que vous avez terminé.
for-the-examiner = Examinateur : appuyez sur Ctrl+Shift+E, ou maintenez le coin en haut à gauche deux secondes.

## The motor baseline and reaction time

baseline-instructions = Cette fois, il n’y a rien à chercher. Une flèche montre chaque déplacement. Il faut le faire le plus vite possible.
follow-arrow = Suivre la flèche
refused-guide = Ce n’est pas ce que montre la flèche.
reaction-instructions = Dès que le rond apparaît, il faut appuyer le plus vite possible : n’importe où sur l’écran, ou sur la barre d’espace. Il ne faut pas appuyer avant.
too-soon = Il faut attendre le rond

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = La solution
step-whole = But : { $step }
step-first = D’abord, { $step }
step-then = Ensuite, { $step }
step-last = Enfin, { $step }
step-one-disk = mettre le disque { $largest } sur la tige { $pegs }
step-disks = mettre les disques { $smallest }–{ $largest } sur la tige { $pegs }
step-spread = répartir les disques { $smallest }–{ $largest } sur les tiges { $pegs }
step-solved = Résolu.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = Les îles des animaux
aim-picture-animals = Les animaux sautent d’île en île. Aide-les à s’asseoir comme sur l’image.
aim-described-animals = Les animaux sautent d’île en île. Aide-les à arriver où ils veulent.
rule-one-disk-animals = Seul celui du haut peut sauter.
rule-size-animals = Un gros animal est trop lourd pour s’asseoir sur un plus petit.
few-moves-animals = Essaie de faire le moins de sauts possible.
how-to-move-animals = Appuie sur un animal, puis sur l’île où il doit sauter.
example-move-animals = Un saut à la fois.
example-done-animals = Comme sur l’image !
goal-animals = Comme ça
refused-size-animals = Trop lourd ! Essaie autrement.
refused-empty-animals = Il n’y a personne sur cette île.
well-done-animals = Les animaux sont contents !
time-up-animals = Bien essayé !
trial-over-animals = Bien essayé !
closing-animals = Les animaux te disent merci. Tu as fini !

## Teaching, and help in practice

guided-title = À vous d’essayer
guided-title-animals = À toi d’essayer
guided-move = Appuyez sur la tige que montre la main.
guided-move-animals = Appuie là où montre la main.
watch-solution = Voici comment faire
prompt-lift = Appuyez sur une tige pour soulever son disque.
prompt-lift-animals = Appuie sur un animal.
prompt-drop = Appuyez maintenant sur une autre tige pour le poser.
prompt-drop-animals = Appuie maintenant sur une autre île.

aim-picture-london = Déplacez les boules pour reproduire l’image du but.
aim-described-london = Amenez les boules au but décrit par l’examinateur.
rule-one-disk-london = Déplacez une seule boule à la fois, celle du haut d’une tige.
rule-size-london = Une tige courte porte moins de boules. Ne posez jamais une boule sur une tige pleine.
how-to-move-london = Appuyez sur une tige pour soulever sa boule, puis sur une autre pour la poser. Vous pouvez aussi la faire glisser, ou utiliser les touches des chiffres.
rule-routes-london = Les boules ne peuvent suivre que les flèches sous le plateau.
rule-no-table-london = Chaque boule reste sur une tige : n’en posez jamais sur la table.
rule-put-back-london = Si un déplacement enfreint une règle, je remettrai les boules en place et vous continuerez.
refused-route-london = Les boules ne suivent que les flèches.
refused-empty-london = Il n’y a pas de boule sur cette tige.
step-one-disk-london = mettre la boule { $largest } sur la tige { $pegs }
prompt-lift-london = Appuyez sur une tige pour soulever sa boule.
prompt-drop-london = Appuyez maintenant sur une autre tige pour la poser.

## The page in a browser

welcome = Bienvenue
welcome-home = Installez-vous au calme, et gardez cette page ouverte jusqu’à la fin.
welcome-unfinished = Votre séance n’est pas terminée. Vous pouvez la reprendre ici.
information-title = À propos de cette étude
agree = J’accepte de participer
due-title = Rien à faire pour le moment
due-on = Votre prochaine séance ouvre : { $time }
nothing-due = Ce lien n’a plus de séance. Merci.
link-invalid = Ce lien ne fonctionne pas. Veuillez en demander un autre.
cannot-start = La séance ne peut pas commencer. Prévenez la personne qui vous a donné ce lien.
other-device = Cette séance est ouverte ailleurs. Fermez-la là-bas pour continuer ici.
offline = Pas de connexion. Vos déplacements sont gardés ici : laissez cette page ouverte.
closing-home = C’est fini, et tout est enregistré.
peg-holds = Tige { $peg }, depuis le bas : { $pieces }
peg-empty = Tige { $peg } : vide
