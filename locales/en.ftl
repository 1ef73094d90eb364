### What a participant reads.

## The language itself

language-name = English

## Instructions

instructions-title = How to play
aim-picture = Move the disks so that they match the goal picture.
aim-described = Move the disks to the goal that the examiner describes.
aim-colours = Sort the disks by colour.
rule-one-disk = Move one disk at a time.
rule-top-disk = Move the top disk of a peg.
rule-size = Never put a larger disk on a smaller one.
few-moves = Use as few moves as you can.
no-spare-moves = Plan before you start. There are no moves to spare.
low-cost = Spend as little as you can.
time-limited = The time is limited.
seconds-each = You have { $count } seconds for each puzzle.
tries-each = You can have up to { $count } tries at each puzzle.
solve-more-than-once = Each puzzle has to be solved more than once.
fewest-moves-spoken = The number of moves for this one is { $count }.
how-to-move = Press a peg to lift its top disk, then another to put it down. You can also drag, or use the number keys.
use-mouse = For this part, use the mouse.
use-touch = For this part, touch the screen.
use-keyboard = For this part, use the number keys: one to lift, and one to put down.
rule-colours = Build a red striped tower and a plain blue tower, on any two pegs but the first.
rule-routes = Disks may move only along the arrows under the board.
rule-costs = Each move has a cost, shown under the board. Keep the total low.
rule-fibonacci = The smallest disk moves alone. Any other disk takes the next smaller one with it.
rule-no-table = Every disk stays on a peg: never put one on the table.
rule-put-back = If a move breaks a rule, I will put the disks back, and you go on from there.
pegs-from-left = The pegs are numbered from your left.
rule-routes-spoken = Only these moves are allowed: { $routes }.
rule-costs-spoken = Each move costs 1, except these: { $routes }. Keep the total low.
route = from peg { $from } to peg { $to }
route-cost = { $route } costs { $cost }
usual-rules = From now on, the usual rules apply.
example = Example
example-move = One move at a time.
example-done = Now it matches the goal.
listen-again = Listen again
continue = Continue
or-space = or press the space bar

## A trial

goal = Goal
goal-colours = Goal: each colour on any peg but the first
practice = Practice
give-up = Give up
give-up-again = Press again to give up
moves = Moves: { $count }
cost = Cost so far: { $count }
fewest-moves = Fewest possible: { $count }
lowest-cost = Lowest possible: { $count }
other-costs = Other moves cost 1
time = Time: { $time }
time-left = Time left: { $time }
refused-size = A larger disk cannot go on a smaller one.
refused-full = That peg is full.
refused-route = Disks move only along the arrows.
refused-other = That move is against the rules.
refused-empty = That peg has no disk.

## Between trials, and the end

ready-first = Ready?
ready-next = Ready for the next one?
well-done = Well done
time-up = Time is up for that one
trial-over = That one is over
solved-best = You solved it in the fewest possible moves.
solved-in = You solved it in { $count } moves. It can be done in { $best }.
solved-cheapest = You solved it at the lowest possible cost.
solved-for = You solved it at a cost of { $count }. It can be done for { $best }.
next-practice = The next puzzle is for practice.
practice-over = That was the practice. The real puzzles begin now.
same-again = You will see the same puzzle again.
break-title = Take a short break
break-remaining = You can go on in { $time }
wait-title = Please wait
wait-remaining = It goes on by itself in { $time }
paused = Paused
paused-saved = The clock is stopped, and every move so far is saved.
paused-continue = Continue the session
over = The session is over
over-saved = Everything is saved.
back = Back
call-examiner = Please call the examiner.
closing-title = Thank you
closing = That is the end. Please tell the examiner that you have finished.
for-the-examiner = Examiner: press Ctrl+Shift+E, or hold the top left corner for two seconds.

## The motor baseline and reaction time

baseline-instructions = Now there is nothing to work out. An arrow shows each move. Make it as quickly as you can.
follow-arrow = Follow the arrow
refused-guide = That is not the move that the arrow shows.
reaction-instructions = When the circle appears, press as quickly as you can: anywhere on the screen, or the space bar. Do not press before it appears.
too-soon = Wait for the circle

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = How it is solved
step-whole = Goal: { $step }
step-first = First, { $step }
step-then = Then { $step }
step-last = Last, { $step }
step-one-disk = move disk { $largest } to peg { $pegs }
step-disks = move disks { $smallest }–{ $largest } to peg { $pegs }
step-spread = spread disks { $smallest }–{ $largest } over pegs { $pegs }
step-solved = Solved.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = The animals’ islands
aim-picture-animals = The animals hop from island to island. Help them to sit just like in the picture.
aim-described-animals = The animals hop from island to island. Help them to get where they want to be.
rule-one-disk-animals = Only the one on top can hop.
rule-size-animals = A big animal is too heavy to sit on a smaller one.
few-moves-animals = Try to use as few hops as you can.
how-to-move-animals = Press an animal, then press the island where it should hop.
example-move-animals = One hop at a time.
example-done-animals = Just like the picture!
goal-animals = Like this
refused-size-animals = Too heavy! Try another way.
refused-empty-animals = Nobody is on that island.
well-done-animals = The animals are happy!
time-up-animals = Good try!
trial-over-animals = Good try!
closing-animals = The animals say thank you. You have finished!

## Teaching, and help in practice

guided-title = Now you try
guided-title-animals = Now you try
guided-move = Press the peg that the hand points at.
guided-move-animals = Press where the hand points.
watch-solution = Watch how it is done
prompt-lift = Press a peg to lift its top disk.
prompt-lift-animals = Press an animal.
prompt-drop = Now press another peg to put it down.
prompt-drop-animals = Now press another island.

## The Tower of London. Each stands in for the message of the same name without "-london"

aim-picture-london = Move the balls so that they match the goal picture.
aim-described-london = Move the balls to the goal that the examiner describes.
rule-one-disk-london = Move one ball at a time, from the top of a peg.
rule-size-london = Short pegs hold fewer. Never put a ball on a full peg.
how-to-move-london = Press a peg to lift its top ball, then another to put it down. You can also drag, or use the number keys.
rule-routes-london = Balls may move only along the arrows under the board.
rule-no-table-london = Every ball stays on a peg: never put one on the table.
rule-put-back-london = If a move breaks a rule, I will put the balls back, and you go on from there.
refused-route-london = Balls move only along the arrows.
refused-empty-london = That peg has no ball.
step-one-disk-london = move ball { $largest } to peg { $pegs }
prompt-lift-london = Press a peg to lift its top ball.
prompt-drop-london = Now press another peg to put it down.

## The page in a browser. The last two are only for screen readers

welcome = Welcome
welcome-home = Find a quiet place, and keep this page open until the end.
welcome-unfinished = Your session is not finished. You can go on here.
information-title = About this study
agree = I agree to take part
due-title = Nothing to do now
due-on = Your next session opens: { $time }
nothing-due = This link has no more sessions. Thank you.
link-invalid = This link does not work. Please ask for a new one.
cannot-start = The session cannot begin. Please tell whoever gave you this link.
other-device = This session is open somewhere else. Close it there to go on here.
offline = There is no connection. Your moves are kept here, so leave this page open.
closing-home = That is the end, and everything is saved.
peg-holds = Peg { $peg }, from the bottom: { $pieces }
peg-empty = Peg { $peg }: empty
