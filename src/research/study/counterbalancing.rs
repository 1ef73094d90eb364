//! The orders in which participants are given a study's parallel forms.

use sha2::{Digest, Sha256};

use super::{Design, SessionInfo};

/// A form that someone has had at a counterbalanced visit.
pub(crate) struct GivenForm {
    /// The visit's position in an order of forms, from 0.
    position: usize,
    form: String,
}

impl Design {
    /// The rows of a Williams design: each form is equally often in each position, and equally
    /// often after each other form.
    pub(crate) fn form_orders(&self) -> Vec<Vec<String>> {
        let count = self.forms.len();
        let mut orders = Vec::new();
        for first in 0..count {
            orders.push(williams_row(&self.forms, first));
        }
        // An odd number of forms is balanced only if each row is also used backwards.
        if count % 2 == 1 {
            for row in 0..count {
                let mut backwards = orders[row].clone();
                backwards.reverse();
                orders.push(backwards);
            }
        }
        orders
    }

    /// The forms of an order that was drawn and stored as text. It is empty for an unknown order.
    pub(crate) fn parse_form_order(&self, drawn: &str) -> Vec<String> {
        self.form_orders()
            .into_iter()
            .find(|order| form_order_text(order) == drawn)
            .unwrap_or_default()
    }

    /// For each counterbalanced visit, the form of its first session that had one.
    pub(crate) fn given_forms(&self, earliest_first: &[SessionInfo]) -> Vec<GivenForm> {
        let visits = self
            .visits
            .iter()
            .filter(|visit| visit.is_counterbalanced());
        let mut given = Vec::new();
        for (position, visit) in visits.take(self.forms.len()).enumerate() {
            let mut sessions = earliest_first
                .iter()
                .filter(|session| session.visit == visit.name);
            if let Some(session) = sessions.find(|session| self.forms.contains(&session.protocol)) {
                given.push(GivenForm {
                    position,
                    form: session.protocol.clone(),
                });
            }
        }
        given
    }

    /// An order that agrees with the forms that were given, so that none of them comes again early.
    ///
    /// It is the drawn order if that agrees. Otherwise the participant's code chooses among the
    /// orders of the Williams design that do.
    pub(crate) fn form_order_after(
        &self,
        given: &[GivenForm],
        drawn: Option<&str>,
        code: &str,
    ) -> Vec<String> {
        let agrees = |order: &Vec<String>| {
            given
                .iter()
                .all(|given| order.get(given.position) == Some(&given.form))
        };
        if let Some(drawn) = drawn.map(|drawn| self.parse_form_order(drawn))
            && agrees(&drawn)
        {
            return drawn;
        }
        let mut orders = self.form_orders();
        orders.retain(agrees);
        if !orders.is_empty() {
            let index = usize::from(Sha256::digest(code)[0]) % orders.len();
            return orders.swap_remove(index);
        }
        // The forms were given in no order of the design. Those that are left fill the free places.
        let mut order = self.forms.clone();
        for given in given.iter().rev() {
            if let Some(index) = order.iter().position(|form| *form == given.form) {
                order.swap(index, given.position);
            }
        }
        order
    }
}

/// An order as it is stored and exported, such as `standard-a > standard-b`.
pub(super) fn form_order_text(order: &[String]) -> String {
    order.join(" > ")
}

/// Takes the forms at the offsets 0, 1, −1, 2, −2 and so on from the first, wrapping round.
fn williams_row(forms: &[String], first: usize) -> Vec<String> {
    let count = forms.len();
    let mut row = Vec::new();
    for position in 0..count {
        let offset = if position % 2 == 1 {
            position.div_ceil(2)
        } else {
            count - position / 2
        };
        row.push(forms[(first + offset) % count].clone());
    }
    row
}
