//! Which routes from peg to peg are open, and what each costs.

use core::fmt;

use super::{NotationError, Peg};
use crate::collections::{BTreeMap, BTreeSet};
use crate::prelude::*;

pub(super) const MAX_COST: u64 = 1_000_000_000;
const UNLISTED_COST: u64 = 1;

/// The pegs that a route leads from and to.
type Route = (Peg, Peg);

#[derive(Clone, Copy)]
pub(crate) struct OpenRoute {
    pub(super) from: Peg,
    pub(super) to: Peg,
    pub(super) cost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Routes {
    Any,
    /// To a neighbouring peg, in either direction.
    Adjacent,
    /// To the next peg on the right, and from the last peg to the first.
    Cyclic,
    Listed(BTreeSet<Route>),
}

impl Routes {
    /// Reads a name, or a list such as `AB,BC,CA`. An empty text means `any`.
    pub fn parse(text: &str, peg_count: u8) -> Result<Self, NotationError> {
        match text.to_ascii_lowercase().as_str() {
            "" | "any" => Ok(Self::Any),
            "adjacent" => Ok(Self::Adjacent),
            "cyclic" => Ok(Self::Cyclic),
            _ => Self::parse_list(text, peg_count),
        }
    }

    fn parse_list(text: &str, peg_count: u8) -> Result<Self, NotationError> {
        let routes = list_items(text).map(|item| parse_route(item, peg_count));
        match routes.collect::<Option<BTreeSet<Route>>>() {
            Some(listed) if !listed.is_empty() => Ok(Self::Listed(listed)),
            _ => Err(NotationError::InvalidRoutes {
                text: text.into(),
                last_peg: Peg::last(peg_count),
            }),
        }
    }

    pub(super) fn allows(&self, from: Peg, to: Peg, peg_count: u8) -> bool {
        match self {
            Self::Any => from != to,
            Self::Adjacent => from.index().abs_diff(to.index()) == 1,
            Self::Cyclic => (from.index() + 1) % usize::from(peg_count) == to.index(),
            Self::Listed(listed) => listed.contains(&(from, to)),
        }
    }
}

impl fmt::Display for Routes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => out.write_str("any"),
            Self::Adjacent => out.write_str("adjacent"),
            Self::Cyclic => out.write_str("cyclic"),
            Self::Listed(listed) => {
                let items = listed.iter().map(|(from, to)| format!("{from}{to}"));
                out.write_str(&items.collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// The listed costs of routes. Any other route costs 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Costs(BTreeMap<Route, u64>);

impl Costs {
    /// Reads a list such as `AC=5,CA=5`.
    pub(super) fn parse(text: &str, peg_count: u8) -> Result<Self, NotationError> {
        let mut costs = BTreeMap::new();
        for item in list_items(text) {
            let Some(OpenRoute { from, to, cost }) = parse_cost(item, peg_count) else {
                return Err(NotationError::InvalidCost {
                    text: item.into(),
                    last_peg: Peg::last(peg_count),
                });
            };
            let earlier_cost = costs.insert((from, to), cost);
            if earlier_cost.is_some_and(|earlier| earlier != cost) {
                return Err(NotationError::ConflictingCosts { from, to });
            }
        }
        Ok(Self(costs))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, from: Peg, to: Peg) -> u64 {
        self.0.get(&(from, to)).copied().unwrap_or(UNLISTED_COST)
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self
            .0
            .iter()
            .map(|((from, to), cost)| format!("{from}{to}={cost}"));
        out.write_str(&items.collect::<Vec<_>>().join(","))
    }
}

fn list_items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Reads `AB`.
fn parse_route(text: &str, peg_count: u8) -> Option<Route> {
    let mut letters = text.chars();
    let from = Peg::from_letter(letters.next()?, peg_count)?;
    let to = Peg::from_letter(letters.next()?, peg_count)?;
    if from == to || letters.next().is_some() {
        return None;
    }
    Some((from, to))
}

/// Reads `AB=5`.
fn parse_cost(text: &str, peg_count: u8) -> Option<OpenRoute> {
    let (route, cost) = text.split_once('=')?;
    let (from, to) = parse_route(route.trim(), peg_count)?;
    let cost = cost.trim().parse().ok()?;
    if !(1..=MAX_COST).contains(&cost) {
        return None;
    }
    Some(OpenRoute { from, to, cost })
}
