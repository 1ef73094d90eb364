//! Which peg-to-peg routes are open, and what each costs.

use crate::collections::{BTreeMap, BTreeSet};
use crate::prelude::*;
use core::fmt;

use super::Peg;
use crate::text::quoted;

const MAX_COST: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Routes {
    Any,
    Adjacent,
    Cyclic,
    Listed(BTreeSet<(Peg, Peg)>),
}

impl Routes {
    pub fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "" | "any" => Ok(Self::Any),
            "adjacent" => Ok(Self::Adjacent),
            "cyclic" => Ok(Self::Cyclic),
            _ => items(text)
                .map(|item| route(item, pegs))
                .collect::<Option<BTreeSet<_>>>()
                .filter(|listed| !listed.is_empty())
                .map(Self::Listed)
                .ok_or_else(|| {
                    format!(
                        "{} is not a set of routes. Use any, adjacent, cyclic, or pairs of two \
                         different pegs from A to {}, as in AB,BC,CA.",
                        quoted(text),
                        Peg::last(pegs)
                    )
                }),
        }
    }

    pub(super) fn allows(&self, from: Peg, to: Peg, pegs: u8) -> bool {
        match self {
            Self::Any => from != to,
            Self::Adjacent => from.index().abs_diff(to.index()) == 1,
            Self::Cyclic => (from.index() + 1) % usize::from(pegs) == to.index(),
            Self::Listed(listed) => listed.contains(&(from, to)),
        }
    }
}

impl fmt::Display for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::Adjacent => f.write_str("adjacent"),
            Self::Cyclic => f.write_str("cyclic"),
            Self::Listed(listed) => {
                write_list(f, listed.iter().map(|(from, to)| format!("{from}{to}")))
            }
        }
    }
}

/// The listed costs of routes. Any other route costs 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Costs(BTreeMap<(Peg, Peg), u64>);

impl Costs {
    pub fn parse(text: &str, pegs: u8) -> Result<Self, String> {
        let mut costs = BTreeMap::new();
        for item in items(text) {
            let parsed = item.split_once('=').and_then(|(pair, cost)| {
                let cost = cost
                    .trim()
                    .parse()
                    .ok()
                    .filter(|cost| (1..=MAX_COST).contains(cost))?;
                Some((route(pair.trim(), pegs)?, cost))
            });
            let ((from, to), cost) = parsed.ok_or_else(|| {
                format!(
                    "{} is not a cost. Give two different pegs from A to {} and a whole number \
                     from 1 to {MAX_COST}, as in AC=5,CA=5.",
                    quoted(item),
                    Peg::last(pegs)
                )
            })?;
            if costs
                .insert((from, to), cost)
                .is_some_and(|earlier| earlier != cost)
            {
                return Err(format!("the route {from}{to} has two costs. Keep one."));
            }
        }
        Ok(Self(costs))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, from: Peg, to: Peg) -> u64 {
        self.0.get(&(from, to)).copied().unwrap_or(1)
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_list(
            f,
            self.0
                .iter()
                .map(|((from, to), cost)| format!("{from}{to}={cost}")),
        )
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, items: impl Iterator<Item = String>) -> fmt::Result {
    f.write_str(&items.collect::<Vec<_>>().join(","))
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

fn route(text: &str, pegs: u8) -> Option<(Peg, Peg)> {
    let mut ends = text.chars().map(|letter| Peg::from_letter(letter, pegs));
    let (from, to) = (ends.next()??, ends.next()??);
    (from != to && ends.next().is_none()).then_some((from, to))
}
