//! The orders in which participants are given a study's parallel forms.

use super::Design;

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
