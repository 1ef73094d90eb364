//! What tests in both crates share. It is no part of the program.

extern crate std;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::micros::Micros;
use crate::prelude::*;
use crate::protocol::{Plan, Protocol};
use crate::puzzle::{MAX_PEGS, Peg, Solvers};
use crate::scoring::ScoredSession;
use crate::session::{
    Action, Breach, Command, Condition, Device, Event, Ignored, Input, Keying, Phase, Session,
    StampSource,
};

pub const MOUSE: Input = Input {
    device: Device::Mouse,
    stamp: StampSource::XInput,
    lag: Micros(7),
};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn peg(letter: char) -> Peg {
    Peg::from_letter(letter, MAX_PEGS).unwrap()
}

/// `top` is the file's start. Each trial is `start goal`, then any keys, parted by `;`.
pub fn protocol(top: &str, trials: &[&str]) -> Protocol {
    let trial = |text: &&str| {
        let mut parts = text.splitn(3, ' ');
        let (start, goal, keys) = (
            parts.next().unwrap(),
            parts.next().unwrap(),
            parts.next().unwrap_or_default(),
        );
        format!(
            "[[trials]]\nstart = '{start}'\ngoal = '{goal}'\n{}\n",
            keys.replace(';', "\n")
        )
    };
    let text = format!(
        "name = 'test'\n{}\n{}",
        top.replace(';', "\n"),
        trials.iter().map(trial).collect::<String>()
    );
    Protocol::parse("test.toml", &text).unwrap()
}

/// A session played by script, on a clock of its own.
pub struct Game {
    pub protocol: Protocol,
    pub session: Session,
    pub log: Vec<Event>,
    pub now: Micros,
}

impl Game {
    pub fn new(top: &str, trials: &[&str]) -> Self {
        Self::of(protocol(top, trials))
    }

    pub fn of(protocol: Protocol) -> Self {
        let (mut session, opening) = (Session::default(), Session::opening(protocol.plan(1)));
        session.apply(&opening).unwrap();
        Self {
            protocol,
            session,
            log: vec![opening],
            now: Micros::ZERO,
        }
    }

    pub fn after(&mut self, ms: i64, command: Command) -> &mut Self {
        self.now = self.now + Micros::from_ms(ms);
        self.record(self.session.handle(command, self.now))
    }

    /// Pauses, and then acts with a reason.
    pub fn examiner(&mut self, ms: i64, action: Action) -> &mut Self {
        self.after(ms, Command::Pause);
        self.record(self.session.intervene(action, "a reason", self.now))
    }

    pub fn wooden(mut self) -> Self {
        self.session = Session::default();
        self.log.clear();
        self.record(vec![Session::opening(Plan {
            wooden: true,
            ..self.protocol.plan(1)
        })]);
        self
    }

    pub fn record(&mut self, events: Vec<Event>) -> &mut Self {
        for event in events {
            self.session.apply(&event).unwrap();
            self.log.push(event);
        }
        self
    }

    /// Goes on to the next trial's onset.
    pub fn start(&mut self) -> &mut Self {
        self.after(1000, Command::Continue)
            .after(1000, Command::Continue)
            .after(10, Command::Show);
        assert_eq!(self.session.phase(), Phase::Playing);
        self
    }

    /// Attempts such as `AB AC`, each lifted after 700 ms and dropped after 300 more.
    pub fn play(&mut self, attempts: &str) -> &mut Self {
        for attempt in attempts.split(' ') {
            let mut pegs = attempt.chars().map(peg);
            self.after(700, Command::Lift(pegs.next().unwrap(), MOUSE))
                .after(300, Command::Drop(pegs.next(), MOUSE));
        }
        self
    }

    pub fn scored(&self) -> ScoredSession {
        ScoredSession::new(&self.session, &mut Solvers::default()).unwrap()
    }
}

/// The message of something that must be refused.
#[track_caller]
pub fn refusal<T>(result: Result<T, impl ToString>) -> String {
    result
        .err()
        .expect("it should have been refused")
        .to_string()
}

#[track_caller]
pub fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{words:?} is not in {message:?}");
}

/// One of the samples after a few slips: bytes changed, cut out or repeated, or one of `words` put in.
pub fn mangled(
    samples: Vec<Vec<u8>>,
    words: &'static [&'static str],
) -> impl proptest::strategy::Strategy<Value = Vec<u8>> {
    use proptest::sample::{Index, select};
    const AWKWARD: &[&str] = &[
        "",
        " ",
        "\n",
        "\r",
        "\t",
        "\"",
        "'",
        ",",
        ";",
        ".",
        "-",
        "=",
        "\\",
        "é",
        "İ",
        "ש",
        "😀",
        "\u{301}",
        "\u{a0}",
        "\u{feff}",
        "0",
        "-1",
        "256",
        "4294967296",
        "99999999999999999999999",
        "1e308",
        "nan",
        "inf",
    ];
    let word = prop_oneof![select(AWKWARD), select(words)];
    let slips = prop::collection::vec((0..7, any::<Index>(), 1..24usize, any::<u8>(), word), 1..4);
    (0..samples.len(), slips).prop_map(move |(sample, slips)| {
        let mut bytes = samples[sample].clone();
        for (kind, at, length, byte, word) in slips {
            let at = at.index(bytes.len() + 1);
            let end = (at + length).min(bytes.len());
            let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric();
            let whole_word = at - bytes[..at].iter().rev().take_while(is_in_word).count()
                ..at + bytes[at..].iter().take_while(is_in_word).count();
            let (range, new) = match kind {
                0 => (at..end.min(at + 1), vec![byte]),
                1 => (at..end, Vec::new()),
                2 => (at..at, bytes[at..end].to_vec()),
                3 => (at..at, word.into()),
                _ => (whole_word, word.into()),
            };
            bytes.splice(range, new);
        }
        bytes
    })
}

/// Like `mangled`, for readers that are given text.
pub fn mangled_text(
    samples: &[&str],
    words: &'static [&'static str],
) -> impl proptest::strategy::Strategy<Value = String> + use<> {
    let bytes = mangled(samples.iter().map(|&sample| sample.into()).collect(), words);
    proptest::strategy::Strategy::prop_map(bytes, |bytes| {
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

/// Like `seeded`. For a longer hunt, set `HANOI_FUZZ` to how many times as many cases, which is also their seed.
pub fn fuzzing(cases: u32) -> Config {
    match std::env::var("HANOI_FUZZ")
        .ok()
        .and_then(|times| times.parse::<u32>().ok())
    {
        Some(times) => Config {
            rng_seed: RngSeed::Fixed(times.into()),
            ..seeded(cases * times)
        },
        None => seeded(cases),
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Command(Command),
    Examiner(Action),
    Reopen,
}

/// Whether the tower is wooden, and what happens after how many milliseconds.
pub type Script = (bool, Vec<(i64, Step)>);

pub fn any_commands() -> impl Strategy<Value = Script> {
    let peg = || (0..4usize).prop_map(|index| Peg::at(index, 4).unwrap());
    let conditions = |ms| {
        vec![
            Condition::Focus(ms % 2 == 0),
            Condition::Frame(Micros::from_ms(ms)),
            Condition::Stall(Micros::from_ms(ms)),
        ]
    };
    let command = prop_oneof![
        60 => peg().prop_map(|peg| Command::Lift(peg, MOUSE)),
        60 => prop::option::weighted(0.9, peg()).prop_map(|peg| Command::Drop(peg, MOUSE)),
        60 => (peg(), peg()).prop_map(|(from, to)| Command::KeyIn(Keying::Move(from, to), MOUSE)),
        8 => prop::sample::select(vec![Keying::Correction, Keying::Breach(Breach::DiskOnTable)]).prop_map(|keying| Command::KeyIn(keying, MOUSE)),
        80 => prop::sample::select(vec![Command::Continue, Command::Show, Command::Resume, Command::Tick]),
        5 => (0..400i64).prop_flat_map(move |ms| prop::sample::select(conditions(ms))).prop_map(Command::Note),
        5 => prop::sample::select(vec![Command::Pause, Command::GiveUp]),
        20 => prop::sample::select(vec![Command::React(MOUSE), Command::Withdraw, Command::Ignore(Ignored::Tremor, MOUSE)]),
        1 => Just(Command::Interrupt),
    ];
    let step = prop_oneof![100 => command.prop_map(Step::Command), 1 => prop::sample::select(Action::ALL).prop_map(Step::Examiner), 5 => Just(Step::Reopen)];
    (
        any::<bool>(),
        prop::collection::vec((-20..900i64, step), 0..700),
    )
}

/// Every kind of limit, repeat and variant.
pub fn eventful_game((wooden, steps): &Script) -> Game {
    let trials = [
        "A C practice = true;instructions = 'Hello'",
        "A C kind = 'baseline';replay = 'p1';delay_s = 1",
        "A C kind = 'reaction';signals = 2;wait_min_s = 0.2;wait_max_s = 1",
        "A B kind = 'check';input = 'wooden'",
        "AB CC time_limit_s = 6;until_solved_in_a_row = 1;max_tries = 2",
        "AA CC rules = 'fibonacci';error_limit = 2",
        "AA BB routes = 'cyclic';move_limit = 5;show_solution = true",
        "AA colours-apart pegs = 4;costs = 'AB=3'",
        "A C kind = 'baseline';replay = 'p5'",
    ];
    let game = Game::new(
        "stop_after_failures = 3;break_every = 3;break_s = 1;[defaults];allow_give_up = true;points = 1",
        &trials,
    );
    let mut game = if *wooden { game.wooden() } else { game };
    for &(ms, step) in steps {
        match step {
            Step::Command(command) => game.after(ms, command),
            Step::Examiner(action) => game.examiner(ms, action),
            Step::Reopen => {
                game.record(game.session.reopening(String::new()).into_iter().collect())
            }
        };
    }
    game
}

/// What a reader made of a damaged input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Refused,
}

/// Runs `check` on many damaged inputs. It fails unless at least 2% of them are accepted and 2% are
/// refused, because otherwise the assertions for one of the two outcomes would never have run.
#[track_caller]
pub fn fuzz<S: Strategy>(
    cases: u32,
    inputs: S,
    check: impl Fn(S::Value) -> Result<Verdict, TestCaseError>,
) {
    let verdicts = core::cell::RefCell::new(Vec::new());
    let mut runner = proptest::test_runner::TestRunner::new(fuzzing(cases));
    let outcome = runner.run(&inputs, |input| {
        let verdict = check(input)?;
        verdicts.borrow_mut().push(verdict);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    let verdicts = verdicts.into_inner();
    for wanted in [Verdict::Accepted, Verdict::Refused] {
        let count = verdicts.iter().filter(|&&found| found == wanted).count();
        let total = verdicts.len();
        assert!(
            count * 50 >= total,
            "only {count} of {total} inputs were {wanted:?}"
        );
    }
}
