//! Permuted blocks, drawn from a secret seed by SHA-256 so that an auditor can draw them again.

use sha2::{Digest, Sha256};

use super::{Answers, Design, Hand, Participant, Sex};
use crate::error::Result;
use hanoi_core::named_enum;
use hanoi_core::text::quoted;

named_enum! {
    /// What is being allocated.
    Lot {
        Group = "group",
        Forms = "forms",
    }
}

/// One site's sequence for one stratum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sequence {
    pub(crate) lot: Lot,
    pub(crate) seed: String,
    pub(crate) stratum: String,
}

const BETWEEN_FORMS: &str = " > ";

impl Sequence {
    fn number(&self, block: u32, what: &str) -> u64 {
        let digest = Sha256::digest(format!(
            "{}|{}|{}|{block}|{what}",
            self.seed,
            self.lot.name(),
            self.stratum
        ));
        digest
            .iter()
            .take(8)
            .fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    /// The assignment at this position, from 0. None if the design allocates no such thing.
    pub(crate) fn draw(&self, design: &Design, mut position: u32) -> Option<String> {
        let (round, sizes): (Vec<String>, Vec<u32>) = match self.lot {
            Lot::Group => (
                design.group_round().into_iter().map(String::from).collect(),
                design.allocation.clone()?.block_sizes,
            ),
            Lot::Forms => {
                let orders = design.form_orders();
                (
                    orders
                        .iter()
                        .map(|order| order.join(BETWEEN_FORMS))
                        .collect(),
                    vec![orders.len() as u32],
                )
            }
        };
        for block in 0.. {
            let size = *sizes
                .get(self.number(block, "size").checked_rem(sizes.len() as u64)? as usize)
                .filter(|&&size| size > 0)?;
            if position < size {
                let mut slots: Vec<usize> = (0..size as usize).collect();
                slots.sort_by_cached_key(|slot| self.number(block, &slot.to_string()));
                return round
                    .get(slots[position as usize].checked_rem(round.len())?)
                    .cloned();
            }
            position -= size;
        }
        None
    }
}

impl Design {
    /// Williams' design: each form is as often in each place, and as often after each other form.
    pub(crate) fn form_orders(&self) -> Vec<Vec<String>> {
        let count = self.forms.len();
        let zigzag = |step: usize| {
            if step % 2 == 1 {
                step.div_ceil(2)
            } else {
                count - step / 2
            }
        };
        let row = |first: usize| {
            (0..count)
                .map(|step| self.forms[(first + zigzag(step)) % count].clone())
                .collect()
        };
        let mut orders: Vec<Vec<String>> = (0..count).map(row).collect();
        if count % 2 == 1 {
            orders.extend(
                orders
                    .clone()
                    .into_iter()
                    .map(|order| order.into_iter().rev().collect()),
            );
        }
        orders
    }

    /// The forms of an order as it was drawn.
    pub(crate) fn form_order(&self, drawn: &str) -> Vec<String> {
        self.form_orders()
            .into_iter()
            .find(|order| order.join(BETWEEN_FORMS) == drawn)
            .unwrap_or_default()
    }

    /// `sex=female, side=left`. Refused while a value is missing, since a guess would unbalance the groups.
    pub(crate) fn stratum(&self, participant: &Participant, answers: &Answers) -> Result<String> {
        let part = |name: &String| {
            let value = match name.as_str() {
                "sex" => participant.details.sex.map(Sex::name),
                "handedness" => participant.details.handedness.map(Hand::name),
                field => answers.get("", field),
            };
            value.map(|value| format!("{name}={value}")).ok_or_else(|| {
                format!(
                    "{} cannot be allocated without their {name}. Enter it in their details first.",
                    quoted(&participant.code)
                )
            })
        };
        let parts = self
            .allocation
            .iter()
            .flat_map(|allocation| &allocation.stratify_by)
            .map(part);
        Ok(parts.collect::<Result<Vec<_>, _>>()?.join(", "))
    }
}
