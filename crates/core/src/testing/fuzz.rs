//! Damaged inputs for readers, and a way to run a property on them.

extern crate std;

use core::cell::RefCell;
use core::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::prelude::*;

const USUAL_SEED: u64 = 1883;
const MIN_PERCENT_OF_EACH_VERDICT: usize = 2;

/// Text that often trips a reader up, whatever its format.
#[rustfmt::skip]
const AWKWARD_WORDS: &[&str] = &[
    "", " ", "\n", "\r", "\t", "\"", "'", ",", ";", ".", "-", "=", "\\",
    "é", "İ", "ש", "😀", "\u{301}", "\u{a0}", "\u{feff}",
    "0", "-1", "256", "4294967296", "99999999999999999999999", "1e308", "nan", "inf",
];

/// Gives the same cases on every run.
pub fn seeded_config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(USUAL_SEED),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Like `seeded_config`, but `HANOI_FUZZ=N` runs N times as many cases, with N as their seed.
pub fn fuzz_config(cases: u32) -> Config {
    let setting = std::env::var("HANOI_FUZZ").unwrap_or_default();
    let Ok(factor) = setting.parse::<u32>() else {
        return seeded_config(cases);
    };
    Config {
        rng_seed: RngSeed::Fixed(factor.into()),
        ..seeded_config(cases * factor)
    }
}

/// What a reader made of a damaged input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Refused,
}

/// Runs `check` on many damaged inputs. It fails unless at least 2% of them are accepted and 2% are
/// refused, because otherwise the assertions for one of the two verdicts would hardly have run.
#[track_caller]
pub fn fuzz<S: Strategy>(
    cases: u32,
    inputs: S,
    check: impl Fn(S::Value) -> Result<Verdict, TestCaseError>,
) {
    let verdicts = RefCell::new(Vec::new());
    let outcome = TestRunner::new(fuzz_config(cases)).run(&inputs, |input| {
        let verdict = check(input)?;
        verdicts.borrow_mut().push(verdict);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    let verdicts = verdicts.into_inner();
    let total = verdicts.len();
    for wanted in [Verdict::Accepted, Verdict::Refused] {
        let count = verdicts.iter().filter(|&&found| found == wanted).count();
        assert!(
            100 * count >= MIN_PERCENT_OF_EACH_VERDICT * total,
            "only {count} of {total} inputs were {wanted:?}"
        );
    }
}

/// One of the samples after one to three random edits. `words` are those of the samples' format.
pub fn damaged_bytes(
    samples: Vec<Vec<u8>>,
    words: &'static [&'static str],
) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec(any_edit(words), 1..4);
    (0..samples.len(), edits).prop_map(move |(sample_index, edits)| {
        let mut bytes = samples[sample_index].clone();
        for edit in edits {
            edit.apply_to(&mut bytes);
        }
        bytes
    })
}

/// Like `damaged_bytes`, for readers that are given text.
pub fn damaged_text(
    samples: &[&str],
    words: &'static [&'static str],
) -> impl Strategy<Value = String> + use<> {
    let samples = samples.iter().map(|&sample| sample.into()).collect();
    damaged_bytes(samples, words).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

#[derive(Clone, Copy, Debug)]
enum EditKind {
    ChangeByte,
    Cut,
    Repeat,
    InsertWord,
    ReplaceWord,
}

/// Replacing a word is the likeliest, since it most often gets past a format's syntax.
const EDIT_KINDS: [EditKind; 7] = [
    EditKind::ChangeByte,
    EditKind::Cut,
    EditKind::Repeat,
    EditKind::InsertWord,
    EditKind::ReplaceWord,
    EditKind::ReplaceWord,
    EditKind::ReplaceWord,
];

/// Each kind uses only one of `length`, `byte` and `word`.
#[derive(Debug)]
struct Edit {
    kind: EditKind,
    position: Index,
    length: usize,
    byte: u8,
    word: &'static str,
}

fn any_edit(words: &'static [&'static str]) -> impl Strategy<Value = Edit> {
    let kind = (0..EDIT_KINDS.len() as i32).prop_map(|index| EDIT_KINDS[index as usize]);
    let word = prop_oneof![select(AWKWARD_WORDS), select(words)];
    let fields = (kind, any::<Index>(), 1..24usize, any::<u8>(), word);
    fields.prop_map(|(kind, position, length, byte, word)| Edit {
        kind,
        position,
        length,
        byte,
        word,
    })
}

impl Edit {
    fn apply_to(&self, bytes: &mut Vec<u8>) {
        let start = self.position.index(bytes.len() + 1);
        let end = (start + self.length).min(bytes.len());
        let (replaced, replacement) = match self.kind {
            EditKind::ChangeByte => (start..end.min(start + 1), vec![self.byte]),
            EditKind::Cut => (start..end, Vec::new()),
            EditKind::Repeat => (start..start, bytes[start..end].to_vec()),
            EditKind::InsertWord => (start..start, self.word.into()),
            EditKind::ReplaceWord => (word_around(bytes, start), self.word.into()),
        };
        bytes.splice(replaced, replacement);
    }
}

fn word_around(bytes: &[u8], position: usize) -> Range<usize> {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric();
    let before = bytes[..position]
        .iter()
        .rev()
        .take_while(is_in_word)
        .count();
    let after = bytes[position..].iter().take_while(is_in_word).count();
    position - before..position + after
}
