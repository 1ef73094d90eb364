//! Counts the exported sessions of each version of a protocol.

use std::collections::{BTreeSet, HashMap};

use hanoi_core::protocol::Plan;
use hanoi_core::scoring::ScoredSession;
use hanoi_core::session::Delivery;

use crate::formats::export::UsedProtocol;
use crate::research::study::SessionInfo;

#[derive(Default)]
pub(super) struct ProtocolTally {
    /// In the order of their first sessions.
    pub(super) used: Vec<UsedProtocol>,
    indices_by_sha256: HashMap<String, usize>,
}

impl ProtocolTally {
    pub(super) fn count(&mut self, info: &SessionInfo, plan: &Plan, scored: &ScoredSession) {
        let index = match self.indices_by_sha256.get(&info.protocol_sha256) {
            Some(&index) => index,
            None => self.add(info, plan),
        };
        let protocol = &mut self.used[index];
        protocol.session_count += 1;
        protocol.input_methods.extend(scored.input_method);
        let delivery = scored.delivery.delivery();
        protocol.in_browser_count += u64::from(delivery != Delivery::Window);
        protocol.at_home_count += u64::from(delivery == Delivery::Home);
    }

    /// Returns its index.
    fn add(&mut self, info: &SessionInfo, plan: &Plan) -> usize {
        let task = plan.task();
        let plan = match info.import {
            Some(_) => None,
            None => Some(plan.clone()),
        };
        let index = self.used.len();
        self.indices_by_sha256
            .insert(info.protocol_sha256.clone(), index);
        self.used.push(UsedProtocol {
            name: info.protocol.clone(),
            sha256: info.protocol_sha256.clone(),
            session_count: 0,
            task,
            plan,
            input_methods: BTreeSet::new(),
            in_browser_count: 0,
            at_home_count: 0,
        });
        index
    }
}
