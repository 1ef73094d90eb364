//! Random allocation in permuted blocks, within strata.
//!
//! Every draw is made from a secret seed by SHA-256, so that an auditor can make it again. Running
//! studies depend on these exact draws, so they must never change.

use hanoi_core::named_enum;
use sha2::{Digest, Sha256};

use super::counterbalancing::form_order_text;
use super::{Answers, Design, FieldKind, Hand, Participant, Per, Sex};
use crate::error::{Result, StudyError};

/// The participant's details that can stratify, besides a study's own fields.
const STRATIFYING_DETAILS: [&str; 2] = ["sex", "handedness"];

named_enum! {
    /// What is being allocated: a group, or an order of the parallel forms.
    AllocationKind {
        Group = "group",
        Forms = "forms",
    }
}

/// One site's sequence of assignments for one stratum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AllocationSequence {
    pub(crate) kind: AllocationKind,
    pub(crate) seed: String,
    pub(crate) stratum: String,
}

/// What the blocks of a sequence are made of.
struct BlockScheme {
    /// The assignments of the smallest balanced block. A larger block repeats them.
    assignments: Vec<String>,
    /// Each block's size is drawn from these.
    sizes: Vec<u32>,
}

impl AllocationSequence {
    /// The assignment at a position, counted from 0. It is `None` if the design does not allocate
    /// this kind of thing.
    pub(crate) fn draw(&self, design: &Design, position: u32) -> Option<String> {
        let scheme = design.block_scheme(self.kind)?;
        if scheme.assignments.is_empty() {
            return None;
        }
        let mut block = 0;
        let mut offset = position;
        loop {
            let size = self.block_size(block, &scheme.sizes)?;
            if offset < size {
                let slot = self.shuffled_slots(block, size)[offset as usize];
                return Some(scheme.assignments[slot % scheme.assignments.len()].clone());
            }
            offset -= size;
            block += 1;
        }
    }

    /// It is `None` if there is no size to draw, or the size is 0.
    fn block_size(&self, block: u32, sizes: &[u32]) -> Option<u32> {
        let index = self
            .random_number(block, "size")
            .checked_rem(sizes.len() as u64)?;
        let size = sizes[index as usize];
        (size > 0).then_some(size)
    }

    /// The numbers below `size`, in the block's random order.
    fn shuffled_slots(&self, block: u32, size: u32) -> Vec<usize> {
        let mut slots: Vec<usize> = (0..size as usize).collect();
        slots.sort_by_cached_key(|slot| self.random_number(block, &slot.to_string()));
        slots
    }

    /// The first eight bytes of a hash, as a big-endian number. `purpose` tells apart the numbers
    /// of one block.
    fn random_number(&self, block: u32, purpose: &str) -> u64 {
        let input = format!(
            "{}|{}|{}|{block}|{purpose}",
            self.seed,
            self.kind.name(),
            self.stratum
        );
        let digest = Sha256::digest(input);
        let mut first_bytes = [0; 8];
        first_bytes.copy_from_slice(&digest[..8]);
        u64::from_be_bytes(first_bytes)
    }
}

impl Design {
    fn block_scheme(&self, kind: AllocationKind) -> Option<BlockScheme> {
        match kind {
            AllocationKind::Group => {
                let sizes = self.allocation.as_ref()?.block_sizes.clone();
                let groups = self.smallest_balanced_block();
                let assignments = groups.into_iter().map(String::from).collect();
                Some(BlockScheme { assignments, sizes })
            }
            AllocationKind::Forms => {
                let orders = self.form_orders();
                let sizes = vec![orders.len() as u32];
                let assignments = orders.iter().map(|order| form_order_text(order)).collect();
                Some(BlockScheme { assignments, sizes })
            }
        }
    }

    /// Each group, as many times as the ratio says.
    pub(super) fn smallest_balanced_block(&self) -> Vec<&str> {
        let ratio: &[u32] = match &self.allocation {
            Some(allocation) => &allocation.ratio,
            None => &[],
        };
        let mut block = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let share = ratio.get(index).copied().unwrap_or(1);
            block.extend(std::iter::repeat_n(group.as_str(), share as usize));
        }
        block
    }

    /// Whether both designs would draw the same groups from the same seeds.
    pub(crate) fn has_same_allocation(&self, other: &Self) -> bool {
        let has_same_rules = match (&self.allocation, &other.allocation) {
            (Some(ours), Some(theirs)) => {
                ours.block_sizes == theirs.block_sizes && ours.stratify_by == theirs.stratify_by
            }
            (None, None) => true,
            _ => false,
        };
        has_same_rules && self.smallest_balanced_block() == other.smallest_balanced_block()
    }

    /// The names that `stratify_by` may list.
    pub(crate) fn stratification_factors(&self) -> impl Iterator<Item = &str> {
        let choice_fields = self
            .fields_per(Per::Participant)
            .filter(|field| field.kind == FieldKind::Choice)
            .map(|field| field.name.as_str());
        STRATIFYING_DETAILS.into_iter().chain(choice_fields)
    }

    /// A participant's stratum, such as `sex=female, side=left`. A missing value is refused,
    /// because a guess would unbalance the groups.
    pub(crate) fn stratum(&self, participant: &Participant, answers: &Answers) -> Result<String> {
        let Some(allocation) = &self.allocation else {
            return Ok(String::new());
        };
        let mut parts = Vec::new();
        for factor in &allocation.stratify_by {
            let level = match factor.as_str() {
                "sex" => participant.details.sex.map(Sex::name),
                "handedness" => participant.details.handedness.map(Hand::name),
                field => answers.get("", field),
            };
            let level = level.ok_or_else(|| StudyError::StratumUnknown {
                code: participant.code.clone(),
                factor: factor.clone(),
            })?;
            parts.push(format!("{factor}={level}"));
        }
        Ok(parts.join(", "))
    }
}
