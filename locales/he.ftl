### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = עברית

## Instructions

instructions-title = איך משחקים
aim-picture = יש להעביר את הדיסקיות כך שיהיו כמו בתמונת המטרה.
aim-described = יש להעביר את הדיסקיות אל המטרה שהבוחן מתאר.
aim-colours = יש למיין את הדיסקיות לפי צבע.
rule-one-disk = מעבירים דיסקית אחת בכל פעם.
rule-top-disk = מעבירים את הדיסקית העליונה שעל המוט.
rule-size = אסור להניח דיסקית גדולה על דיסקית קטנה ממנה.
few-moves = יש להשתמש בכמה שפחות מהלכים.
no-spare-moves = כדאי לתכנן לפני שמתחילים. אין מהלכים עודפים.
low-cost = יש לשלם כמה שפחות.
time-limited = הזמן מוגבל.
seconds-each = לכל חידה יש { $count } שניות.
tries-each = לכל חידה יש עד { $count } ניסיונות.
solve-more-than-once = יש לפתור כל חידה יותר מפעם אחת.
fewest-moves-spoken = מספר המהלכים לחידה הזאת הוא { $count }.
how-to-move = לוחצים על מוט כדי להרים את הדיסקית העליונה, ועל מוט אחר כדי להניח אותה. אפשר גם לגרור, או להשתמש במקשי המספרים.
use-mouse = בחלק הזה משתמשים בעכבר.
use-touch = בחלק הזה נוגעים במסך.
use-keyboard = בחלק הזה משתמשים במקשי המספרים: אחד כדי להרים ואחד כדי להניח.
rule-colours = יש לבנות מגדל אדום עם פסים ומגדל כחול חלק, על שני מוטות שאינם מוט 1.
rule-routes = מותר להעביר דיסקיות רק לפי החצים שמתחת ללוח.
rule-costs = לכל מהלך יש מחיר, שמופיע מתחת ללוח. יש לשמור על סכום נמוך.
rule-fibonacci = הדיסקית הקטנה ביותר זזה לבד. כל דיסקית אחרת לוקחת איתה את זו שקטנה ממנה בדרגה אחת.
rule-no-table = כל דיסקית נשארת על מוט: אסור להניח דיסקית על השולחן.
rule-put-back = אם מהלך יפר כלל, אחזיר את הדיסקיות למקומן ונמשיך משם.
pegs-from-left = המוטות ממוספרים משמאל לימין.
rule-routes-spoken = מותרים רק המהלכים האלה: { $routes }.
rule-costs-spoken = כל מהלך עולה 1, חוץ מאלה: { $routes }. יש לשמור על סכום נמוך.
route = ממוט { $from } למוט { $to }
route-cost = { $route } עולה { $cost }
usual-rules = מעכשיו חלים הכללים הרגילים.
example = דוגמה
example-move = מהלך אחד בכל פעם.
example-done = עכשיו זה כמו המטרה.
listen-again = לשמוע שוב
continue = המשך
or-space = או לחיצה על מקש הרווח

## A trial

goal = מטרה
goal-colours = מטרה: כל צבע על מוט, חוץ ממוט 1
practice = תרגול
give-up = לוותר
give-up-again = לחיצה נוספת כדי לוותר
moves = מהלכים: { $count }
cost = המחיר עד כה: { $count }
fewest-moves = המינימום האפשרי: { $count }
lowest-cost = המינימום האפשרי: { $count }
other-costs = כל מהלך אחר עולה 1
time = זמן: { $time }
time-left = הזמן שנותר: { $time }
refused-size = דיסקית גדולה לא יכולה להיות על קטנה ממנה.
refused-full = המוט הזה מלא.
refused-route = הדיסקיות זזות רק לפי החצים.
refused-other = המהלך הזה נוגד את הכללים.
refused-empty = אין דיסקית על המוט הזה.

## Between trials, and the end

ready-first = מוכנים?
ready-next = מוכנים לחידה הבאה?
well-done = כל הכבוד
time-up = הזמן לחידה הזאת נגמר
trial-over = החידה הזאת הסתיימה
solved-best = פתרת במספר המהלכים הקטן ביותר.
solved-in = פתרת ב־{ $count } מהלכים. אפשר לפתור ב־{ $best }.
solved-cheapest = פתרת במחיר הנמוך ביותר.
solved-for = פתרת במחיר { $count }. אפשר לפתור במחיר { $best }.
next-practice = החידה הבאה היא לתרגול.
practice-over = זה היה התרגול. עכשיו מתחילות החידות האמיתיות.
same-again = אותה חידה תופיע שוב.
break-title = הפסקה קצרה
break-remaining = אפשר להמשיך בעוד { $time }
wait-title = נא להמתין
wait-remaining = ממשיכים אוטומטית בעוד { $time }
paused = השהיה
paused-saved = השעון נעצר, וכל המהלכים עד כה נשמרו.
paused-continue = להמשיך
over = המפגש הסתיים
over-saved = הכול נשמר.
back = חזרה
call-examiner = נא לקרוא לבוחן.
closing-title = תודה
closing = זה הסוף. נא לומר לבוחן שסיימת.
for-the-examiner = לבוחן: יש ללחוץ Ctrl+Shift+E, או להחזיק את הפינה השמאלית העליונה 2 שניות.

## The motor baseline and reaction time

baseline-instructions = עכשיו אין מה לתכנן. חץ מראה כל מהלך. יש לבצע אותו מהר ככל האפשר.
follow-arrow = לפי החץ
refused-guide = זה לא המהלך שהחץ מראה.
reaction-instructions = כשהעיגול מופיע, לוחצים מהר ככל האפשר: בכל מקום במסך, או על מקש הרווח. לא לוחצים לפני שהוא מופיע.
too-soon = מחכים לעיגול

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = איך פותרים
step-whole = המטרה: { $step }
step-first = קודם, { $step }
step-then = אחר כך, { $step }
step-last = לבסוף, { $step }
step-one-disk = להעביר את דיסקית { $largest } למוט { $pegs }
step-disks = להעביר את דיסקיות { $smallest } עד { $largest } למוט { $pegs }
step-spread = לחלק את דיסקיות { $smallest } עד { $largest } בין המוטות { $pegs }
step-solved = נפתר.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = האיים של החיות
aim-picture-animals = החיות קופצות מאי לאי. עזרו להן לשבת בדיוק כמו בתמונה.
aim-described-animals = החיות קופצות מאי לאי. עזרו להן להגיע לאן שהן רוצות.
rule-one-disk-animals = רק החיה העליונה יכולה לקפוץ.
rule-size-animals = חיה גדולה כבדה מדי, ולא יכולה לשבת על חיה קטנה ממנה.
few-moves-animals = נסו לעשות כמה שפחות קפיצות.
how-to-move-animals = לוחצים על חיה, ואז על האי שאליו היא צריכה לקפוץ.
example-move-animals = קפיצה אחת בכל פעם.
example-done-animals = בדיוק כמו בתמונה!
goal-animals = ככה
refused-size-animals = כבד מדי! נסו דרך אחרת.
refused-empty-animals = אין אף אחד על האי הזה.
well-done-animals = החיות שמחות!
time-up-animals = ניסיון יפה!
trial-over-animals = ניסיון יפה!
closing-animals = החיות אומרות תודה. סיימת!

## Teaching, and help in practice

guided-title = עכשיו תורך
guided-title-animals = עכשיו תורך
guided-move = לוחצים על המוט שהיד מצביעה עליו.
guided-move-animals = לוחצים במקום שהיד מצביעה עליו.
watch-solution = כך עושים את זה
prompt-lift = לוחצים על מוט כדי להרים את הדיסקית העליונה.
prompt-lift-animals = לוחצים על חיה.
prompt-drop = עכשיו לוחצים על מוט אחר כדי להניח אותה.
prompt-drop-animals = עכשיו לוחצים על אי אחר.

aim-picture-london = יש להעביר את הכדורים כך שיהיו כמו בתמונת המטרה.
aim-described-london = יש להעביר את הכדורים אל המטרה שהבוחן מתאר.
rule-one-disk-london = מעבירים כדור אחד בכל פעם, את העליון שעל המוט.
rule-size-london = מוט קצר מחזיק פחות כדורים. אסור להניח כדור על מוט מלא.
how-to-move-london = לוחצים על מוט כדי להרים את הכדור העליון, ועל מוט אחר כדי להניח אותו. אפשר גם לגרור, או להשתמש במקשי המספרים.
rule-routes-london = מותר להעביר כדורים רק לפי החצים שמתחת ללוח.
rule-no-table-london = כל כדור נשאר על מוט: אסור להניח כדור על השולחן.
rule-put-back-london = אם מהלך יפר כלל, אחזיר את הכדורים למקומם ונמשיך משם.
refused-route-london = הכדורים זזים רק לפי החצים.
refused-empty-london = אין כדור על המוט הזה.
step-one-disk-london = להעביר את כדור { $largest } למוט { $pegs }
prompt-lift-london = לוחצים על מוט כדי להרים את הכדור העליון.
prompt-drop-london = עכשיו לוחצים על מוט אחר כדי להניח אותו.

## The page in a browser

welcome = ברוכים הבאים
welcome-home = כדאי למצוא מקום שקט, ולהשאיר את הדף הזה פתוח עד הסוף.
welcome-unfinished = המפגש עוד לא הסתיים. אפשר להמשיך כאן.
information-title = על המחקר
agree = אני מסכים/ה להשתתף
due-title = אין מה לעשות כרגע
due-on = המפגש הבא ייפתח: { $time }
nothing-due = אין עוד מפגשים בקישור הזה. תודה.
link-invalid = הקישור הזה לא פועל. נא לבקש קישור חדש.
cannot-start = אי אפשר להתחיל את המפגש. נא להודיע למי שנתן לך את הקישור.
other-device = המפגש פתוח במקום אחר. יש לסגור אותו שם כדי להמשיך כאן.
offline = אין חיבור. המהלכים נשמרים כאן, ולכן יש להשאיר את הדף פתוח.
closing-home = זה הסוף, והכול נשמר.
peg-holds = מוט { $peg }, מלמטה: { $pieces }
peg-empty = מוט { $peg }: ריק
