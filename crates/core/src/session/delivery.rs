//! Where a session was given: in the program's own window, or on a page in a browser.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::micros::Micros;
use crate::named_enum;
use crate::prelude::*;

named_enum! {
    /// How the test reached the participant.
    #[derive(Default)]
    Delivery {
        #[default]
        Window = "window",
        /// On a page, which an examiner follows.
        AcrossTable = "across_table",
        /// On a page, with no examiner.
        Home = "home",
        Mixed = "mixed",
    }
}

named_enum! {
    /// What the participant played on. Scores are compared only within one kind.
    #[derive(Default)]
    DeviceKind {
        #[default]
        Window = "window",
        Phone = "phone",
        Tablet = "tablet",
        /// A browser on a computer whose main pointer is no finger.
        Computer = "computer",
        Mixed = "mixed",
    }
}

named_enum! {
    /// A browser's engine. Every browser on an iPad or an iPhone has Safari's.
    Browser {
        Chromium = "chromium",
        Firefox = "firefox",
        Safari = "safari",
        Other = "other",
    }
}

/// One load of the page that took the session up. It is stored in this form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageLoad {
    pub delivery: Delivery,
    pub device: DeviceKind,
    pub browser: Browser,
    /// The smallest step of the browser's clock.
    pub clock_resolution_us: Micros,
    /// The hash of the study's information, if the participant has agreed to any.
    pub consent_sha256: Option<String>,
}

/// How and on what a session is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Medium {
    pub delivery: Delivery,
    pub device: DeviceKind,
}

/// What a log says about where its session was given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeliveryRecord {
    pub page_loads: Vec<PageLoad>,
    /// Presses that a page sent, and that were not played.
    pub presses_refused: u32,
    /// The last of `page_loads` has the session now.
    pub is_on_page: bool,
    /// It is `None` until a trial has begun, and for an import whose export does not say.
    pub used: Option<Medium>,
}

impl DeliveryRecord {
    pub fn delivery(&self) -> Delivery {
        self.used.unwrap_or(self.current()).delivery
    }

    pub fn device(&self) -> DeviceKind {
        self.used.unwrap_or(self.current()).device
    }

    /// The coarsest of all the pages' clocks.
    pub fn clock_resolution(&self) -> Option<Micros> {
        let loads = self.page_loads.iter();
        loads.map(|load| load.clock_resolution_us).max()
    }

    fn current(&self) -> Medium {
        match self.page_loads.last() {
            Some(load) if self.is_on_page => Medium {
                delivery: load.delivery,
                device: load.device,
            },
            _ => Medium::default(),
        }
    }

    pub(super) fn add_page_load(&mut self, load: &PageLoad) {
        self.page_loads.push(load.clone());
        self.is_on_page = true;
    }

    /// A session that is taken up again is in the window, until a page says otherwise.
    pub(super) fn leave_page(&mut self) {
        self.is_on_page = false;
    }

    pub(super) fn note_use(&mut self) {
        let current = self.current();
        let used = self.used.get_or_insert(current);
        if used.delivery != current.delivery {
            used.delivery = Delivery::Mixed;
        }
        if used.device != current.device {
            used.device = DeviceKind::Mixed;
        }
    }
}

/// A browser may hand over a key and a touch in another order than that of their times.
const ALLOWED_DISORDER: Micros = Micros::from_ms(1000);

impl Session {
    /// Whether a press at this moment would come well before one that the open trial already has.
    pub fn would_run_backwards(&self, at: Micros) -> bool {
        let trial = self.open_trial();
        trial.is_some_and(|trial| at + ALLOWED_DISORDER < trial.earliest_input)
    }
}
