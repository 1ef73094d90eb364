### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = Português

## Instructions

instructions-title = Como jogar
aim-picture = Mova os discos até ficarem como na imagem do objetivo.
aim-described = Leve os discos ao objetivo que o examinador descrever.
aim-colours = Separe os discos por cor.
rule-one-disk = Mova um disco de cada vez.
rule-top-disk = Mova o disco de cima de um pino.
rule-size = Nunca ponha um disco maior sobre um menor.
few-moves = Faça o menor número possível de movimentos.
no-spare-moves = Planeje antes de começar. Não sobra nenhum movimento.
low-cost = Gaste o mínimo possível.
time-limited = O tempo é limitado.
seconds-each = Há { $count } segundos para cada problema.
tries-each = Há até { $count } tentativas para cada problema.
solve-more-than-once = Cada problema deve ser resolvido mais de uma vez.
fewest-moves-spoken = O número de movimentos para este é { $count }.
how-to-move = Pressione um pino para levantar o disco de cima, e outro para soltá-lo. Você também pode arrastar ou usar as teclas numéricas.
use-mouse = Nesta parte, use o mouse.
use-touch = Nesta parte, toque na tela.
use-keyboard = Nesta parte, use as teclas numéricas: uma para levantar e outra para soltar.
rule-colours = Faça uma torre vermelha listrada e uma torre azul lisa, em dois pinos que não sejam o número 1.
rule-routes = Os discos só podem seguir as setas abaixo do tabuleiro.
rule-costs = Cada movimento tem um custo, indicado abaixo do tabuleiro. Mantenha o total baixo.
rule-fibonacci = O disco menor de todos se move sozinho. Qualquer outro leva consigo o disco de tamanho logo abaixo.
rule-no-table = Todos os discos ficam num pino: nunca ponha um na mesa.
rule-put-back = Se um movimento quebrar uma regra, eu ponho os discos de volta e você continua a partir daí.
pegs-from-left = Os pinos são numerados a partir da sua esquerda.
rule-routes-spoken = Só estes movimentos são permitidos: { $routes }.
rule-costs-spoken = Cada movimento custa 1, exceto estes: { $routes }. Mantenha o total baixo.
route = do pino { $from } para o pino { $to }
route-cost = { $route } custa { $cost }
usual-rules = A partir de agora, valem as regras habituais.
example = Exemplo
example-move = Um movimento de cada vez.
example-done = Agora está igual ao objetivo.
listen-again = Ouvir de novo
continue = Continuar
or-space = ou pressione a barra de espaço

## A trial

goal = Objetivo
goal-colours = Objetivo: cada cor em um pino, exceto o 1
practice = Treino
give-up = Desistir
give-up-again = Pressione de novo para desistir
moves = Movimentos: { $count }
cost = Custo até agora: { $count }
fewest-moves = Mínimo possível: { $count }
lowest-cost = Mínimo possível: { $count }
other-costs = Os outros custam 1
time = Tempo: { $time }
time-left = Tempo restante: { $time }
refused-size = Um disco maior não pode ficar sobre um menor.
refused-full = Esse pino está cheio.
refused-route = Os discos só seguem as setas.
refused-other = Esse movimento é contra as regras.
refused-empty = Esse pino não tem nenhum disco.

## Between trials, and the end

ready-first = Vamos começar?
ready-next = Vamos ao próximo?
well-done = Muito bem
time-up = O tempo para esse acabou
trial-over = Esse terminou
solved-best = Você resolveu com o mínimo de movimentos.
solved-in = Você resolveu em { $count } movimentos. É possível em { $best }.
solved-cheapest = Você resolveu com o menor custo possível.
solved-for = Você resolveu com um custo de { $count }. É possível com { $best }.
next-practice = O próximo problema é de treino.
practice-over = Isso foi o treino. Agora começam os problemas de verdade.
same-again = Agora vem o mesmo problema outra vez.
break-title = Uma pequena pausa
break-remaining = Continuamos em { $time }
wait-title = Um momento
wait-remaining = Continua sozinho em { $time }
paused = Em pausa
paused-saved = O relógio está parado e todos os movimentos estão salvos.
paused-continue = Continuar a sessão
over = A sessão terminou
over-saved = Está tudo salvo.
back = Voltar
call-examiner = Chame o examinador, por favor.
closing-title = Agradecemos a participação
closing = Chegamos ao fim. Avise o examinador de que terminou.
for-the-examiner = Examinador: pressione Ctrl+Shift+E, ou segure o canto superior esquerdo por dois segundos.

## The motor baseline and reaction time

baseline-instructions = Agora não há nada para resolver. Uma seta mostra cada movimento. Faça-o o mais rápido possível.
follow-arrow = Siga a seta
refused-guide = Esse não é o movimento que a seta mostra.
reaction-instructions = Quando o círculo aparecer, pressione o mais rápido possível: em qualquer lugar da tela, ou a barra de espaço. Não pressione antes.
too-soon = Espere pelo círculo

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = Como se resolve
step-whole = Objetivo: { $step }
step-first = Primeiro, { $step }
step-then = Depois, { $step }
step-last = Por fim, { $step }
step-one-disk = levar o disco { $largest } ao pino { $pegs }
step-disks = levar os discos { $smallest }–{ $largest } ao pino { $pegs }
step-spread = distribuir os discos { $smallest }–{ $largest } pelos pinos { $pegs }
step-solved = Resolvido.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = As ilhas dos animais
aim-picture-animals = Os animais pulam de ilha em ilha. Ajude-os a sentar igualzinho ao desenho.
aim-described-animals = Os animais pulam de ilha em ilha. Ajude-os a chegar aonde querem.
rule-one-disk-animals = Só o de cima pode pular.
rule-size-animals = Um animal grande é pesado demais para sentar em cima de um menor.
few-moves-animals = Tente usar o mínimo de pulos.
how-to-move-animals = Toque em um animal e depois na ilha para onde ele deve pular.
example-move-animals = Um pulo de cada vez.
example-done-animals = Igual ao desenho!
goal-animals = Assim
refused-size-animals = Pesado demais! Tente de outro jeito.
refused-empty-animals = Não há ninguém nessa ilha.
well-done-animals = Os animais estão felizes!
time-up-animals = Boa tentativa!
trial-over-animals = Boa tentativa!
closing-animals = Os animais agradecem. Você terminou!

## Teaching, and help in practice

guided-title = Agora é a sua vez
guided-title-animals = Agora é a sua vez
guided-move = Pressione o pino que a mão aponta.
guided-move-animals = Toque onde a mão aponta.
watch-solution = Veja como se faz
prompt-lift = Pressione um pino para levantar o disco de cima.
prompt-lift-animals = Toque em um animal.
prompt-drop = Agora pressione outro pino para soltá-lo.
prompt-drop-animals = Agora toque em outra ilha.

aim-picture-london = Mova as bolas até ficarem como na imagem do objetivo.
aim-described-london = Leve as bolas ao objetivo que o examinador descrever.
rule-one-disk-london = Mova uma bola de cada vez, a de cima de um pino.
rule-size-london = Num pino curto cabem menos bolas. Nunca ponha uma bola num pino cheio.
how-to-move-london = Pressione um pino para levantar a bola de cima, e outro para soltá-la. Você também pode arrastar ou usar as teclas numéricas.
rule-routes-london = As bolas só podem seguir as setas abaixo do tabuleiro.
rule-no-table-london = Todas as bolas ficam num pino: nunca ponha uma na mesa.
rule-put-back-london = Se um movimento quebrar uma regra, eu ponho as bolas de volta e você continua a partir daí.
refused-route-london = As bolas só seguem as setas.
refused-empty-london = Esse pino não tem nenhuma bola.
step-one-disk-london = levar a bola { $largest } ao pino { $pegs }
prompt-lift-london = Pressione um pino para levantar a bola de cima.
prompt-drop-london = Agora pressione outro pino para soltá-la.

## The page in a browser

welcome = Boas-vindas
welcome-home = Procure um lugar tranquilo e mantenha esta página aberta até o fim.
welcome-unfinished = A sua sessão não terminou. Pode continuar aqui.
information-title = Sobre este estudo
agree = Aceito participar
due-title = Nada a fazer agora
due-on = A sua próxima sessão abre: { $time }
nothing-due = Este link não tem mais sessões. Agradecemos.
link-invalid = Este link não funciona. Peça um novo, por favor.
cannot-start = A sessão não pode começar. Avise quem lhe deu este link.
other-device = Esta sessão está aberta em outro lugar. Feche-a lá para continuar aqui.
offline = Sem conexão. Os seus movimentos ficam guardados aqui; deixe esta página aberta.
closing-home = Chegamos ao fim, e tudo está salvo.
peg-holds = Pino { $peg }, de baixo para cima: { $pieces }
peg-empty = Pino { $peg }: vazio
