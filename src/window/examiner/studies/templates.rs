//! Designs to start from, after the kinds of study that use this test.

use crate::research::study::{Allocation, COUNTERBALANCED, Design, Field, FieldKind, Per, Visit};
use hanoi_core::text::comma_list;

pub(super) struct Template {
    pub(super) name: &'static str,
    pub(super) example: &'static str,
    pub(super) design: fn() -> Design,
}

pub(super) static TEMPLATES: &[Template] = &[
    Template {
        name: "Randomised trial",
        example: "Three arms, measured before and after an intervention",
        design: || Design {
            allocation: in_blocks(&[3, 6]),
            ..twice(
                "treatment A, treatment B, control",
                [("pre", None), ("post", None)],
            )
        },
    },
    Template {
        name: "Follow-up",
        example: "Patients at baseline and after four weeks",
        design: || twice("", [("base", Some(0)), ("week4", Some(28))]),
    },
    Template {
        name: "Patients and controls",
        example: "One visit, with pairs matched on age, sex and education",
        design: || Design {
            groups: comma_list("patient, control"),
            visits: vec![visit("visit1", "standard", None)],
            fields: vec![field("pair", "Matched pair", Per::Participant)],
            ..Design::default()
        },
    },
    Template {
        name: "Training and retest",
        example: "A nap or a night's sleep between two sessions of one problem",
        design: || Design {
            groups: comma_list("sleep, wake"),
            allocation: in_blocks(&[2, 4, 6]),
            visits: vec![
                visit("train", "learning", None),
                visit("retest", "learning", None),
            ],
            fields: vec![field("sleepiness", "Sleepiness", Per::Visit)],
            ..Design::default()
        },
    },
    Template {
        name: "Practice",
        example: "28 daily sessions",
        design: || Design {
            visits: (0..28)
                .map(|day| visit(&format!("s{}", day + 1), "learning", Some(day)))
                .collect(),
            ..Design::default()
        },
    },
];

fn visit(name: &str, protocol: &str, day: Option<u32>) -> Visit {
    Visit {
        name: name.into(),
        protocol: protocol.into(),
        day,
    }
}

fn field(name: &str, label: &str, per: Per) -> Field {
    Field {
        name: name.into(),
        label: label.into(),
        per,
        kind: FieldKind::Number,
        choices: Vec::new(),
    }
}

fn in_blocks(sizes: &[u32]) -> Option<Allocation> {
    Some(Allocation {
        block_sizes: sizes.into(),
        ..Allocation::default()
    })
}

fn twice(groups: &str, visits: [(&str, Option<u32>); 2]) -> Design {
    let visits = visits
        .map(|(name, day)| visit(name, COUNTERBALANCED, day))
        .into();
    Design {
        groups: comma_list(groups),
        forms: comma_list("standard-a, standard-b"),
        visits,
        ..Design::default()
    }
}
