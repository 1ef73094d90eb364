### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = 简体中文

## Instructions

instructions-title = 游戏规则
aim-picture = 移动圆盘，使它们和目标图一样。
aim-described = 把圆盘移到测试员所说的目标位置。
aim-colours = 按颜色把圆盘分开。
rule-one-disk = 每次只能移动一个圆盘。
rule-top-disk = 移动柱子最上面的圆盘。
rule-size = 大圆盘不能放在小圆盘上面。
few-moves = 请用尽量少的步数。
no-spare-moves = 请先想好再开始，没有多余的步数。
low-cost = 请让花费尽量少。
time-limited = 时间有限。
seconds-each = 每道题有 { $count } 秒的时间。
tries-each = 每道题最多可以试 { $count } 次。
solve-more-than-once = 每道题都要解出不止一次。
fewest-moves-spoken = 这道题的步数是 { $count }。
how-to-move = 按一根柱子，拿起最上面的圆盘；再按另一根，把它放下。也可以拖动，或者用数字键。
use-mouse = 这一部分请使用鼠标。
use-touch = 这一部分请触摸屏幕。
use-keyboard = 这一部分请使用数字键：按一次拿起，再按一次放下。
rule-colours = 在 1 号以外的任意两根柱子上，搭一座红色条纹塔和一座纯蓝色塔。
rule-routes = 圆盘只能沿着下方的箭头移动。
rule-costs = 每一步都有花费，显示在下方。请让总花费尽量少。
rule-fibonacci = 最小的圆盘单独移动。其他圆盘会带着比它小一号的圆盘一起移动。
rule-no-table = 圆盘必须留在柱子上，不能放在桌子上。
rule-put-back = 如果某一步违反了规则，我会把圆盘放回原处，然后请继续。
pegs-from-left = 柱子从左边开始编号。
rule-routes-spoken = 只允许这样移动：{ $routes }。
rule-costs-spoken = 每一步花费 1，以下除外：{ $routes }。请让总花费尽量少。
route = 从 { $from } 号柱到 { $to } 号柱
route-cost = { $route }花费 { $cost }
usual-rules = 从现在起，使用通常的规则。
example = 示例
example-move = 一次走一步。
example-done = 现在和目标一样了。
listen-again = 再听一遍
continue = 继续
or-space = 或按空格键

## A trial

goal = 目标
goal-colours = 目标：每种颜色一根柱子，1 号除外
practice = 练习
give-up = 放弃
give-up-again = 再按一次即放弃
moves = 步数：{ $count }
cost = 目前花费：{ $count }
fewest-moves = 最少步数：{ $count }
lowest-cost = 最低花费：{ $count }
other-costs = 其他每步花费 1
time = 用时：{ $time }
time-left = 剩余时间：{ $time }
refused-size = 大圆盘不能放在小圆盘上面。
refused-full = 这根柱子已经满了。
refused-route = 圆盘只能沿箭头移动。
refused-other = 这一步不符合规则。
refused-empty = 这根柱子上没有圆盘。

## Between trials, and the end

ready-first = 准备好了吗？
ready-next = 准备好做下一题了吗？
well-done = 做得好
time-up = 这一题的时间到了
trial-over = 这一题结束了
solved-best = 你用最少的步数完成了。
solved-in = 你用了 { $count } 步。最少可以用 { $best } 步。
solved-cheapest = 你用最低的花费完成了。
solved-for = 你的花费是 { $count }。最低可以是 { $best }。
next-practice = 下一题是练习。
practice-over = 练习结束了。现在开始正式的题目。
same-again = 接下来还是同一道题。
break-title = 休息一下
break-remaining = { $time } 后可以继续
wait-title = 请稍等
wait-remaining = { $time } 后自动继续
paused = 已暂停
paused-saved = 计时已停止，之前的每一步都已保存。
paused-continue = 继续测试
over = 测试已结束
over-saved = 所有内容都已保存。
back = 返回
call-examiner = 请叫测试员。
closing-title = 谢谢
closing = 测试结束。请告诉测试员你已经完成。
for-the-examiner = 测试员：请按 Ctrl+Shift+E，或按住左上角两秒。

## The motor baseline and reaction time

baseline-instructions = 现在不用思考。箭头会指出每一步，请尽快照着做。
follow-arrow = 跟着箭头走
refused-guide = 这不是箭头所指的那一步。
reaction-instructions = 圆形一出现，就尽快按屏幕上的任何地方，或者按空格键。圆形出现之前不要按。
too-soon = 请等圆形出现

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = 解法
step-whole = 目标：{ $step }
step-first = 首先，{ $step }
step-then = 然后，{ $step }
step-last = 最后，{ $step }
step-one-disk = 把圆盘 { $largest } 移到柱子 { $pegs }
step-disks = 把圆盘 { $smallest }–{ $largest } 移到柱子 { $pegs }
step-spread = 把圆盘 { $smallest }–{ $largest } 分到柱子 { $pegs }
step-solved = 完成。

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = 小动物的小岛
aim-picture-animals = 小动物在小岛之间跳来跳去。帮它们坐得和图里一模一样吧。
aim-described-animals = 小动物在小岛之间跳来跳去。帮它们到想去的地方吧。
rule-one-disk-animals = 只有最上面的才能跳。
rule-size-animals = 大动物太重了，不能坐在小动物身上。
few-moves-animals = 跳的次数越少越好。
how-to-move-animals = 先按一只小动物，再按它要跳去的小岛。
example-move-animals = 一次跳一下。
example-done-animals = 和图里一模一样！
goal-animals = 像这样
refused-size-animals = 太重啦！换个办法试试。
refused-empty-animals = 这个小岛上没有小动物。
well-done-animals = 小动物们真开心！
time-up-animals = 很努力哦！
trial-over-animals = 很努力哦！
closing-animals = 小动物们谢谢你。你完成啦！

## Teaching, and help in practice

guided-title = 现在你来试一试
guided-title-animals = 现在你来试一试
guided-move = 按一下手指着的柱子。
guided-move-animals = 按一下手指着的地方。
watch-solution = 看看怎么做
prompt-lift = 按一根柱子，拿起最上面的圆盘。
prompt-lift-animals = 按一只小动物。
prompt-drop = 再按另一根柱子，把它放下。
prompt-drop-animals = 再按另一个小岛。

aim-picture-london = 移动小球，使它们和目标图一样。
aim-described-london = 把小球移到测试员所说的目标位置。
rule-one-disk-london = 每次只能移动一个小球，从柱子最上面拿。
rule-size-london = 短的柱子能放的小球少。柱子满了就不能再放。
how-to-move-london = 按一根柱子，拿起最上面的小球；再按另一根，把它放下。也可以拖动，或者用数字键。
rule-routes-london = 小球只能沿着下方的箭头移动。
rule-no-table-london = 小球必须留在柱子上，不能放在桌子上。
rule-put-back-london = 如果某一步违反了规则，我会把小球放回原处，然后请继续。
refused-route-london = 小球只能沿箭头移动。
refused-empty-london = 这根柱子上没有小球。
step-one-disk-london = 把小球 { $largest } 移到柱子 { $pegs }
prompt-lift-london = 按一根柱子，拿起最上面的小球。
prompt-drop-london = 再按另一根柱子，把它放下。

## The page in a browser

welcome = 欢迎
welcome-home = 请找一个安静的地方，并保持本页面打开直到结束。
welcome-unfinished = 你的测试还没有结束，可以在这里继续。
information-title = 关于本研究
agree = 我同意参加
due-title = 现在没有任务
due-on = 下一次测试的开放时间：{ $time }
nothing-due = 此链接没有其他测试了。谢谢。
link-invalid = 此链接无效，请索取新的链接。
cannot-start = 测试无法开始。请告诉给你链接的人。
other-device = 本次测试已在别处打开。请先在那里关闭，再在这里继续。
offline = 没有网络连接。你的每一步都保存在这里，请不要关闭本页面。
closing-home = 测试结束，所有内容都已保存。
peg-holds = 柱子 { $peg }，从下往上：{ $pieces }
peg-empty = 柱子 { $peg }：空
