### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = Español

## Instructions

instructions-title = Cómo se juega
aim-picture = Mueva los discos hasta que queden como en la imagen de la meta.
aim-described = Lleve los discos a la meta que le indique el examinador.
aim-colours = Separe los discos por color.
rule-one-disk = Mueva un solo disco cada vez.
rule-top-disk = Mueva el disco de arriba de una varilla.
rule-size = Nunca ponga un disco más grande sobre uno más pequeño.
few-moves = Haga el menor número posible de movimientos.
no-spare-moves = Planifique antes de empezar. No sobra ningún movimiento.
low-cost = Gaste lo menos posible.
time-limited = El tiempo es limitado.
seconds-each = Hay { $count } segundos para cada problema.
tries-each = Hay hasta { $count } intentos para cada problema.
solve-more-than-once = Cada problema debe resolverse más de una vez.
fewest-moves-spoken = El número de movimientos para este es { $count }.
how-to-move = Pulse una varilla para levantar el disco de arriba, y otra para dejarlo. También puede arrastrar o usar las teclas numéricas.
use-mouse = En esta parte, use el ratón.
use-touch = En esta parte, toque la pantalla.
use-keyboard = En esta parte, use las teclas numéricas: una para levantar y otra para dejar.
rule-colours = Forme una torre roja a rayas y una torre azul lisa, en dos varillas que no sean la número 1.
rule-routes = Los discos solo pueden seguir las flechas que hay bajo el tablero.
rule-costs = Cada movimiento tiene un coste, indicado bajo el tablero. Mantenga bajo el total.
rule-fibonacci = El disco más pequeño se mueve solo. Cualquier otro se lleva consigo el siguiente más pequeño.
rule-no-table = Todos los discos deben quedar en una varilla: nunca deje uno sobre la mesa.
rule-put-back = Si un movimiento incumple una regla, devolveré los discos a su sitio y usted seguirá desde ahí.
pegs-from-left = Las varillas se numeran desde su izquierda.
rule-routes-spoken = Solo se permiten estos movimientos: { $routes }.
rule-costs-spoken = Cada movimiento cuesta 1, salvo estos: { $routes }. Mantenga bajo el total.
route = de la varilla { $from } a la varilla { $to }
route-cost = { $route } cuesta { $cost }
usual-rules = A partir de ahora valen las reglas de siempre.
example = Ejemplo
example-move = Un movimiento cada vez.
example-done = Ahora es igual que la meta.
listen-again = Escuchar de nuevo
continue = Continuar
or-space = o con la barra espaciadora

## A trial

goal = Meta
goal-colours = Meta: cada color en una varilla, salvo la 1
practice = Práctica
give-up = Abandonar
give-up-again = Pulse otra vez para abandonar
moves = Movimientos: { $count }
cost = Coste hasta ahora: { $count }
fewest-moves = Mínimo posible: { $count }
lowest-cost = Mínimo posible: { $count }
other-costs = Los demás cuestan 1
time = Tiempo: { $time }
time-left = Tiempo restante: { $time }
refused-size = Un disco más grande no puede ir sobre uno más pequeño.
refused-full = Esa varilla está llena.
refused-route = Los discos solo siguen las flechas.
refused-other = Ese movimiento va contra las reglas.
refused-empty = En esa varilla no hay ningún disco.

## Between trials, and the end

ready-first = ¿Empezamos?
ready-next = ¿Pasamos al siguiente?
well-done = Muy bien
time-up = Se acabó el tiempo para ese
trial-over = Ese ya terminó
solved-best = Lo resolvió con el mínimo de movimientos.
solved-in = Lo resolvió en { $count } movimientos. Se puede hacer en { $best }.
solved-cheapest = Lo resolvió con el menor coste posible.
solved-for = Lo resolvió con un coste de { $count }. Se puede hacer por { $best }.
next-practice = El siguiente problema es de práctica.
practice-over = Eso era la práctica. Ahora empiezan los problemas de verdad.
same-again = Ahora viene el mismo problema otra vez.
break-title = Un breve descanso
break-remaining = Seguimos en { $time }
wait-title = Un momento
wait-remaining = Seguirá solo en { $time }
paused = En pausa
paused-saved = El reloj está parado y todos los movimientos están guardados.
paused-continue = Continuar la sesión
over = La sesión ha terminado
over-saved = Todo está guardado.
back = Volver
call-examiner = Llame al examinador, por favor.
closing-title = Gracias
closing = Esto es todo. Avise al examinador de que ha terminado.
for-the-examiner = Examinador: pulse Ctrl+Shift+E, o mantenga pulsada la esquina superior izquierda dos segundos.

## The motor baseline and reaction time

baseline-instructions = Ahora no hay nada que pensar. Una flecha indica cada movimiento. Hay que hacerlo lo más rápido posible.
follow-arrow = Seguir la flecha
refused-guide = Ese no es el movimiento que indica la flecha.
reaction-instructions = Cuando aparezca el círculo, hay que pulsar lo más rápido posible: en cualquier parte de la pantalla, o la barra espaciadora. No vale pulsar antes.
too-soon = Hay que esperar al círculo

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = Cómo se resuelve
step-whole = Meta: { $step }
step-first = Primero, { $step }
step-then = Luego, { $step }
step-last = Por último, { $step }
step-one-disk = llevar el disco { $largest } a la varilla { $pegs }
step-disks = llevar los discos { $smallest }–{ $largest } a la varilla { $pegs }
step-spread = repartir los discos { $smallest }–{ $largest } entre las varillas { $pegs }
step-solved = Resuelto.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = Las islas de los animales
aim-picture-animals = Los animales saltan de isla en isla. Ayúdalos a sentarse igual que en el dibujo.
aim-described-animals = Los animales saltan de isla en isla. Ayúdalos a llegar adonde quieren.
rule-one-disk-animals = Solo puede saltar el de arriba.
rule-size-animals = Un animal grande pesa demasiado para sentarse sobre uno más pequeño.
few-moves-animals = Intenta hacerlo con los menos saltos posibles.
how-to-move-animals = Toca un animal y luego la isla a la que debe saltar.
example-move-animals = Un salto cada vez.
example-done-animals = ¡Igual que en el dibujo!
goal-animals = Así
refused-size-animals = ¡Pesa demasiado! Prueba de otra forma.
refused-empty-animals = En esa isla no hay nadie.
well-done-animals = ¡Los animales están contentos!
time-up-animals = ¡Buen intento!
trial-over-animals = ¡Buen intento!
closing-animals = Los animales te dan las gracias. ¡Has terminado!

## Teaching, and help in practice

guided-title = Ahora le toca a usted
guided-title-animals = Ahora te toca a ti
guided-move = Pulse la varilla que señala la mano.
guided-move-animals = Toca donde señala la mano.
watch-solution = Así se hace
prompt-lift = Pulse una varilla para levantar el disco de arriba.
prompt-lift-animals = Toca un animal.
prompt-drop = Ahora pulse otra varilla para dejarlo.
prompt-drop-animals = Ahora toca otra isla.

aim-picture-london = Mueva las bolas hasta que queden como en la imagen de la meta.
aim-described-london = Lleve las bolas a la meta que le indique el examinador.
rule-one-disk-london = Mueva una sola bola cada vez, la de arriba de una varilla.
rule-size-london = En una varilla corta caben menos bolas. Nunca ponga una bola en una varilla llena.
how-to-move-london = Pulse una varilla para levantar la bola de arriba, y otra para dejarla. También puede arrastrar o usar las teclas numéricas.
rule-routes-london = Las bolas solo pueden seguir las flechas que hay bajo el tablero.
rule-no-table-london = Todas las bolas deben quedar en una varilla: nunca deje una sobre la mesa.
rule-put-back-london = Si un movimiento incumple una regla, devolveré las bolas a su sitio y usted seguirá desde ahí.
refused-route-london = Las bolas solo siguen las flechas.
refused-empty-london = En esa varilla no hay ninguna bola.
step-one-disk-london = llevar la bola { $largest } a la varilla { $pegs }
prompt-lift-london = Pulse una varilla para levantar la bola de arriba.
prompt-drop-london = Ahora pulse otra varilla para dejarla.

## The page in a browser

welcome = Le damos la bienvenida
welcome-home = Busque un lugar tranquilo y mantenga esta página abierta hasta el final.
welcome-unfinished = Su sesión no ha terminado. Puede continuar aquí.
information-title = Acerca de este estudio
agree = Acepto participar
due-title = Nada que hacer por ahora
due-on = Su próxima sesión se abre: { $time }
nothing-due = Este enlace no tiene más sesiones. Gracias.
link-invalid = Este enlace no funciona. Pida uno nuevo, por favor.
cannot-start = La sesión no puede empezar. Avise a quien le dio este enlace.
other-device = Esta sesión está abierta en otro lugar. Ciérrela allí para continuar aquí.
offline = No hay conexión. Sus movimientos se guardan aquí, así que deje esta página abierta.
closing-home = Esto es todo, y todo está guardado.
peg-holds = Varilla { $peg }, desde abajo: { $pieces }
peg-empty = Varilla { $peg }: vacía
