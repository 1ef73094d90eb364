### What a participant reads. Model-translated from English, and not checked by a native speaker.

## The language itself

language-name = العربية

## Instructions

instructions-title = طريقة اللعب
aim-picture = انقل الأقراص حتى تطابق صورة الهدف.
aim-described = انقل الأقراص إلى الهدف الذي يصفه الفاحص.
aim-colours = افرز الأقراص حسب اللون.
rule-one-disk = انقل قرصًا واحدًا في كل مرة.
rule-top-disk = انقل القرص العلوي من العمود.
rule-size = لا تضع أبدًا قرصًا أكبر فوق قرص أصغر.
few-moves = استخدم أقل عدد ممكن من النقلات.
no-spare-moves = خطّط قبل أن تبدأ. لا توجد نقلات زائدة.
low-cost = اجعل التكلفة أقل ما يمكن.
time-limited = الوقت محدود.
seconds-each = عدد الثواني المتاحة لكل لغز: { $count }.
tries-each = أقصى عدد للمحاولات في كل لغز: { $count }.
solve-more-than-once = يجب حل كل لغز أكثر من مرة.
fewest-moves-spoken = عدد الحركات لهذا اللغز هو { $count }.
how-to-move = اضغط على عمود لرفع قرصه العلوي، ثم على عمود آخر لوضعه. يمكنك أيضًا السحب أو استخدام مفاتيح الأرقام.
use-mouse = في هذا الجزء، استخدم الفأرة.
use-touch = في هذا الجزء، المس الشاشة.
use-keyboard = في هذا الجزء، استخدم مفاتيح الأرقام: مفتاحًا للرفع ومفتاحًا للوضع.
rule-colours = ابنِ برجًا أحمر مخططًا وبرجًا أزرق بلا خطوط، على أي عمودين غير العمود 1.
rule-routes = تُنقل الأقراص وفق الأسهم التي تحت اللوح فقط.
rule-costs = لكل نقلة تكلفة تظهر تحت اللوح. اجعل المجموع منخفضًا.
rule-fibonacci = القرص الأصغر يتحرك وحده. وأي قرص آخر يأخذ معه القرص الأصغر منه مباشرة.
rule-no-table = يبقى كل قرص على عمود: لا تضع أبدًا قرصًا على الطاولة.
rule-put-back = إذا خالفت نقلةٌ إحدى القواعد فسأعيد الأقراص إلى مكانها، ثم تتابع من هناك.
pegs-from-left = الأعمدة مرقّمة ابتداءً من يسارك.
rule-routes-spoken = النقلات المسموح بها هي فقط: { $routes }.
rule-costs-spoken = تكلفة كل نقلة 1، ما عدا: { $routes }. اجعل المجموع منخفضًا.
route = من العمود { $from } إلى العمود { $to }
route-cost = { $route } تكلفتها { $cost }
usual-rules = من الآن تنطبق القواعد المعتادة.
example = مثال
example-move = نقلة واحدة في كل مرة.
example-done = الآن يطابق الهدف.
listen-again = استمع مرة أخرى
continue = متابعة
or-space = أو اضغط مفتاح المسافة

## A trial

goal = الهدف
goal-colours = الهدف: كل لون على عمود غير العمود 1
practice = تدريب
give-up = انسحاب
give-up-again = اضغط مرة أخرى للانسحاب
moves = النقلات: { $count }
cost = التكلفة حتى الآن: { $count }
fewest-moves = أقل عدد ممكن: { $count }
lowest-cost = أقل تكلفة ممكنة: { $count }
other-costs = تكلفة النقلات الأخرى 1
time = الوقت: { $time }
time-left = الوقت المتبقي: { $time }
refused-size = لا يمكن وضع قرص أكبر فوق قرص أصغر.
refused-full = هذا العمود ممتلئ.
refused-route = تُنقل الأقراص وفق الأسهم فقط.
refused-other = هذه النقلة مخالفة للقواعد.
refused-empty = لا يوجد قرص على هذا العمود.

## Between trials, and the end

ready-first = هل نبدأ؟
ready-next = هل ننتقل إلى اللغز التالي؟
well-done = أحسنت
time-up = انتهى وقت هذا اللغز
trial-over = انتهى هذا اللغز
solved-best = حللته بأقل عدد ممكن من النقلات.
solved-in = عدد نقلاتك: { $count }. أقل عدد ممكن: { $best }.
solved-cheapest = حللته بأقل تكلفة ممكنة.
solved-for = حللته بتكلفة { $count }. يمكن حله بتكلفة { $best }.
next-practice = اللغز التالي للتدريب.
practice-over = كان ذلك تدريبًا. تبدأ الآن الألغاز الحقيقية.
same-again = سيظهر اللغز نفسه مرة أخرى.
break-title = استراحة قصيرة
break-remaining = يمكنك المتابعة بعد { $time }
wait-title = يرجى الانتظار
wait-remaining = سنتابع تلقائيًا بعد { $time }
paused = إيقاف مؤقت
paused-saved = توقف الوقت، وحُفظت كل النقلات حتى الآن.
paused-continue = متابعة الجلسة
over = انتهت الجلسة
over-saved = حُفظ كل شيء.
back = رجوع
call-examiner = يرجى استدعاء الفاحص.
closing-title = شكرًا لك
closing = هذه هي النهاية. أخبر الفاحص أنك انتهيت.
for-the-examiner = للفاحص: اضغط Ctrl+Shift+E، أو اضغط على الزاوية العليا اليسرى لمدة ثانيتين.

## The motor baseline and reaction time

baseline-instructions = الآن لا حاجة إلى التفكير. يبيّن السهم كل نقلة. نفّذها بأسرع ما يمكنك.
follow-arrow = اتبع السهم
refused-guide = هذه ليست النقلة التي يبيّنها السهم.
reaction-instructions = عندما تظهر الدائرة، اضغط بأسرع ما يمكنك: في أي مكان على الشاشة أو على مفتاح المسافة. لا تضغط قبل ظهورها.
too-soon = انتظر الدائرة

## A solution being shown. A step is a turn, and then what is to be done

demonstration-title = طريقة الحل
step-whole = الهدف: { $step }
step-first = أولًا، { $step }
step-then = ثم { $step }
step-last = أخيرًا، { $step }
step-one-disk = انقل القرص { $largest } إلى العمود { $pegs }
step-disks = انقل الأقراص من { $smallest } إلى { $largest } إلى العمود { $pegs }
step-spread = وزّع الأقراص من { $smallest } إلى { $largest } على الأعمدة { $pegs }
step-solved = تم الحل.

## The animals, for children. Each stands in for the message of the same name without "-animals"

instructions-title-animals = جزر الحيوانات
aim-picture-animals = تقفز الحيوانات من جزيرة إلى جزيرة. ساعدها لتجلس كما في الصورة تمامًا.
aim-described-animals = تقفز الحيوانات من جزيرة إلى جزيرة. ساعدها لتصل إلى حيث تريد.
rule-one-disk-animals = الحيوان الذي في الأعلى وحده يستطيع القفز.
rule-size-animals = الحيوان الكبير ثقيل، فلا يجلس فوق حيوان أصغر منه.
few-moves-animals = حاول أن تستخدم أقل عدد من القفزات.
how-to-move-animals = اضغط على حيوان، ثم على الجزيرة التي سيقفز إليها.
example-move-animals = قفزة واحدة في كل مرة.
example-done-animals = كما في الصورة تمامًا!
goal-animals = هكذا
refused-size-animals = ثقيل جدًا! جرّب طريقة أخرى.
refused-empty-animals = لا أحد على هذه الجزيرة.
well-done-animals = الحيوانات سعيدة!
time-up-animals = محاولة جيدة!
trial-over-animals = محاولة جيدة!
closing-animals = الحيوانات تشكرك. لقد انتهيت!

## Teaching, and help in practice

guided-title = الآن دورك
guided-title-animals = الآن دورك
guided-move = اضغط على العمود الذي تشير إليه اليد.
guided-move-animals = اضغط حيث تشير اليد.
watch-solution = شاهد كيف يتم ذلك
prompt-lift = اضغط على عمود لرفع قرصه العلوي.
prompt-lift-animals = اضغط على حيوان.
prompt-drop = الآن اضغط على عمود آخر لوضعه.
prompt-drop-animals = الآن اضغط على جزيرة أخرى.

aim-picture-london = انقل الكرات حتى تطابق صورة الهدف.
aim-described-london = انقل الكرات إلى الهدف الذي يصفه الفاحص.
rule-one-disk-london = انقل كرة واحدة في كل مرة، من أعلى العمود.
rule-size-london = العمود القصير يتسع لكرات أقل. لا تضع أبدًا كرة على عمود ممتلئ.
how-to-move-london = اضغط على عمود لرفع كرته العلوية، ثم على عمود آخر لوضعها. يمكنك أيضًا السحب أو استخدام مفاتيح الأرقام.
rule-routes-london = تُنقل الكرات وفق الأسهم التي تحت اللوح فقط.
rule-no-table-london = تبقى كل كرة على عمود: لا تضع أبدًا كرة على الطاولة.
rule-put-back-london = إذا خالفت نقلةٌ إحدى القواعد فسأعيد الكرات إلى مكانها، ثم تتابع من هناك.
refused-route-london = تُنقل الكرات وفق الأسهم فقط.
refused-empty-london = لا توجد كرة على هذا العمود.
step-one-disk-london = انقل الكرة { $largest } إلى العمود { $pegs }
prompt-lift-london = اضغط على عمود لرفع كرته العلوية.
prompt-drop-london = الآن اضغط على عمود آخر لوضعها.

## The page in a browser

welcome = مرحبًا
welcome-home = ابحث عن مكان هادئ، وأبقِ هذه الصفحة مفتوحة حتى النهاية.
welcome-unfinished = لم تنتهِ جلستك بعد. يمكنك المتابعة هنا.
information-title = عن هذه الدراسة
agree = أوافق على المشاركة
due-title = لا شيء مطلوب الآن
due-on = تُفتح جلستك التالية: { $time }
nothing-due = لا توجد جلسات أخرى لهذا الرابط. شكرًا لك.
link-invalid = هذا الرابط لا يعمل. يرجى طلب رابط جديد.
cannot-start = تعذّر بدء الجلسة. يرجى إخبار من أعطاك هذا الرابط.
other-device = هذه الجلسة مفتوحة في مكان آخر. أغلقها هناك للمتابعة هنا.
offline = لا يوجد اتصال. نقلاتك محفوظة هنا، فاترك هذه الصفحة مفتوحة.
closing-home = هذه هي النهاية، وقد حُفظ كل شيء.
peg-holds = العمود { $peg }، من الأسفل: { $pieces }
peg-empty = العمود { $peg }: فارغ
