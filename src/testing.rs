//! What tests in several modules share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};
use proptest::test_runner::{Config, RngSeed};

use crate::export::{Format, Selection, export};
use crate::micros::Micros;
use crate::protocol::{Plan, Protocol};
use crate::puzzle::{MAX_PEGS, Peg, Solvers};
use crate::scoring::ScoredSession;
use crate::session::{Action, Command, Device, Event, Input, Phase, Session, StampSource};
use crate::store::{NewSession, Store};
use crate::study::{Participant, SessionInfo, Study};

pub(crate) const MOUSE: Input = Input {
    device: Device::Mouse,
    stamp: StampSource::XInput,
    lag: Micros(7),
};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn peg(letter: char) -> Peg {
    Peg::from_letter(letter, MAX_PEGS).unwrap()
}

/// `top` is the file's start. Each trial is `start goal`, then any keys, parted by `;`.
pub(crate) fn protocol(top: &str, trials: &[&str]) -> Protocol {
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
pub(crate) struct Game {
    pub(crate) protocol: Protocol,
    pub(crate) session: Session,
    pub(crate) log: Vec<Event>,
    pub(crate) now: Micros,
}

impl Game {
    pub(crate) fn new(top: &str, trials: &[&str]) -> Self {
        Self::of(protocol(top, trials))
    }

    pub(crate) fn of(protocol: Protocol) -> Self {
        let (mut session, opening) = (Session::default(), Session::opening(protocol.plan(1)));
        session.apply(&opening).unwrap();
        Self {
            protocol,
            session,
            log: vec![opening],
            now: Micros::ZERO,
        }
    }

    pub(crate) fn after(&mut self, ms: i64, command: Command) -> &mut Self {
        self.now = self.now + Micros::from_ms(ms);
        self.record(self.session.handle(command, self.now))
    }

    /// Pauses, and then acts with a reason.
    pub(crate) fn examiner(&mut self, ms: i64, action: Action) -> &mut Self {
        self.after(ms, Command::Pause);
        self.record(self.session.intervene(action, "a reason", self.now))
    }

    pub(crate) fn wooden(mut self) -> Self {
        self.session = Session::default();
        self.log.clear();
        self.record(vec![Session::opening(Plan {
            wooden: true,
            ..self.protocol.plan(1)
        })]);
        self
    }

    pub(crate) fn record(&mut self, events: Vec<Event>) -> &mut Self {
        for event in events {
            self.session.apply(&event).unwrap();
            self.log.push(event);
        }
        self
    }

    /// Goes on to the next trial's onset.
    pub(crate) fn start(&mut self) -> &mut Self {
        self.after(1000, Command::Continue)
            .after(1000, Command::Continue)
            .after(10, Command::Show);
        assert_eq!(self.session.phase(), Phase::Playing);
        self
    }

    /// Attempts such as `AB AC`, each lifted after 700 ms and dropped after 300 more.
    pub(crate) fn play(&mut self, attempts: &str) -> &mut Self {
        for attempt in attempts.split(' ') {
            let mut pegs = attempt.chars().map(peg);
            self.after(700, Command::Lift(pegs.next().unwrap(), MOUSE))
                .after(300, Command::Drop(pegs.next(), MOUSE));
        }
        self
    }

    pub(crate) fn scored(&self) -> ScoredSession {
        ScoredSession::new(&self.session, &mut Solvers::default()).unwrap()
    }

    pub(crate) fn store(&self, store: &Store, code: &str, visit: &str, hour: u32) -> SessionInfo {
        self.store_for(store, &store.enrol(None, code, None).unwrap(), visit, hour)
    }

    pub(crate) fn store_for(
        &self,
        store: &Store,
        participant: &Participant,
        visit: &str,
        hour: u32,
    ) -> SessionInfo {
        let new = NewSession {
            participant,
            visit,
            protocol: &self.protocol,
            language: "en",
            setting: Default::default(),
            seed: 1,
            started_at: at_hour(hour),
        };
        let info = store.add_session(&new).unwrap();
        store.append(info.id, &self.log).unwrap();
        info
    }
}

pub(crate) fn at_hour(hour: u32) -> DateTime<FixedOffset> {
    DateTime::parse_from_rfc3339(&format!("2026-03-01T{hour:02}:00:00+02:00")).unwrap()
}

/// A real database, in a folder with an awkward name.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("Zoë's data ")
                .tempdir()
                .unwrap(),
        )
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn store(&self) -> Store {
        Store::open(&self.path("hanoi.db")).unwrap()
    }

    pub(crate) fn file(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// Sets up the study `trial` from the rest of its file, whose lines are parted by `;`.
    pub(crate) fn study(&self, text: &str) -> Study {
        let file = self.file(
            "study.toml",
            &format!("name = 'trial'\n{}", text.replace(';', "\n")),
        );
        self.store()
            .save_study(None, &crate::files::load_study(&file).unwrap())
            .unwrap()
    }

    /// One of the tables of a CSV export.
    pub(crate) fn exported(&self, table: &str, selection: &Selection) -> Rows {
        export(
            &self.store(),
            &self.path("out"),
            Format::Csv,
            selection,
            &Default::default(),
        )
        .unwrap();
        read_rows(&self.path(&format!("out/{table}.csv")))
    }
}

pub(crate) type Rows = Vec<HashMap<String, String>>;

pub(crate) fn rows(csv: &[u8]) -> Rows {
    csv::Reader::from_reader(csv)
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub(crate) fn read_rows(path: &Path) -> Rows {
    rows(&std::fs::read(path).unwrap())
}

pub(crate) fn column<'a>(rows: &'a Rows, name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

/// The message of something that must be refused.
#[track_caller]
pub(crate) fn refusal<T>(result: crate::error::Result<T>) -> String {
    result
        .err()
        .expect("it should have been refused")
        .to_string()
}

#[track_caller]
pub(crate) fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{words:?} is not in {message:?}");
}

pub(crate) const PRE_POST: &str = "visits = [{ name = 'pre', protocol = 'quick', day = 0 }, { name = 'post', protocol = 'quick', day = 28 }]";

/// One of the samples after a few slips: bytes changed, cut out or repeated, or one of `words` put in.
pub(crate) fn mangled(
    samples: Vec<Vec<u8>>,
    words: &'static [&'static str],
) -> impl proptest::strategy::Strategy<Value = Vec<u8>> {
    use proptest::prelude::*;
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
pub(crate) fn mangled_text(
    samples: &[&str],
    words: &'static [&'static str],
) -> impl proptest::strategy::Strategy<Value = String> + use<> {
    let bytes = mangled(samples.iter().map(|&sample| sample.into()).collect(), words);
    proptest::strategy::Strategy::prop_map(bytes, |bytes| {
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

/// Like `seeded`. For a longer hunt, set `HANOI_FUZZ` to how many times as many cases, which is also their seed.
pub(crate) fn fuzzing(cases: u32) -> Config {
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
