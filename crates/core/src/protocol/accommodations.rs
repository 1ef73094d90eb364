//! What is changed for one participant's hands and eyes. It is stored with the session's plan.

use serde::{Deserialize, Serialize};

use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;

named_enum! {
    /// Where a narrow board lies, for someone with neglect or a field loss.
    Side {
        Left = "left",
        Centre = "centre",
        Right = "right",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Accommodations {
    /// A press that repeats the last one within this time is ignored, and so are larger wobbles.
    pub tremor_ms: Option<u32>,
    pub narrow_board: Option<Side>,
    pub large_text: bool,
    pub high_contrast: bool,
    pub numbered_disks: bool,
    pub reduced_motion: bool,
}

impl Accommodations {
    pub const TREMOR_MS: core::ops::RangeInclusive<i64> = 50..=3000;

    pub fn tremor_time(self) -> Option<Micros> {
        self.tremor_ms.map(|ms| Micros::from_ms(ms.into()))
    }

    /// In words.
    pub fn in_use(self) -> Vec<String> {
        let switches = [
            (self.large_text, "large text"),
            (self.high_contrast, "high contrast"),
            (self.numbered_disks, "numbered disks"),
            (self.reduced_motion, "reduced motion"),
        ];
        let settings = [
            self.tremor_ms.map(|ms| format!("tremor filter of {ms} ms")),
            self.narrow_board
                .map(|side| format!("narrow board at the {}", side.name())),
        ];
        settings
            .into_iter()
            .chain(switches.map(|(is_on, name)| is_on.then(|| name.into())))
            .flatten()
            .collect()
    }
}
