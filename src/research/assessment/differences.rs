//! What differed in how two sessions were given.

use super::SessionWithScores;

const NOT_RECORDED: &str = "not recorded";

/// A circumstance that may itself change a score.
struct Condition {
    name: &'static str,
    /// It is `None` where nothing is known of it.
    value: fn(&SessionWithScores) -> Option<String>,
}

const CONDITIONS: &[Condition] = &[
    Condition {
        name: "protocol",
        value: |session| Some(session.info.protocol.clone()),
    },
    Condition {
        name: "hand",
        value: |session| Some(session.info.administration.hand?.name().into()),
    },
    Condition {
        name: "input",
        value: |session| Some(session.scored.input_method?.name().into()),
    },
    Condition {
        name: "device",
        value: |session| Some(session.device().name().into()),
    },
    Condition {
        name: "delivery",
        value: |session| Some(session.scored.delivery.delivery().name().replace('_', " ")),
    },
    Condition {
        name: "language",
        value: |session| non_empty(&session.info.language),
    },
    Condition {
        name: "accommodations",
        value: accommodations,
    },
    Condition {
        name: "look",
        value: |session| {
            Some(format!(
                "version {}",
                session.scored.screens?.look_version.name()
            ))
        },
    },
    Condition {
        name: "teaching",
        value: |session| Some(on_or_off(session.scored.screens?.has_teaching)),
    },
    Condition {
        name: "reminder of the rules",
        value: |session| Some(on_or_off(session.scored.screens?.has_rule_reminder)),
    },
    Condition {
        name: "examiner",
        value: |session| non_empty(&session.info.administration.examiner),
    },
    Condition {
        name: "site",
        value: |session| non_empty(&session.info.administration.site),
    },
];

fn accommodations(session: &SessionWithScores) -> Option<String> {
    let in_use = session.scored.accommodations.descriptions().join(" and ");
    Some(non_empty(&in_use).unwrap_or("none".into()))
}

fn non_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.into()
}

/// For example, `What differed: protocol (standard-a, now standard-b); hand (right, now left).`
pub(super) fn describe_differences(before: &SessionWithScores, now: &SessionWithScores) -> String {
    let mut differences = Vec::new();
    if before.info.protocol == now.info.protocol
        && before.info.protocol_sha256 != now.info.protocol_sha256
    {
        differences.push("the version of the protocol".to_owned());
    }
    for condition in CONDITIONS {
        let values = [before, now].map(condition.value);
        if values[0] != values[1] {
            let [old, new] = values.map(|value| value.unwrap_or(NOT_RECORDED.into()));
            differences.push(format!("{} ({old}, now {new})", condition.name));
        }
    }
    if differences.is_empty() {
        return "Nothing that is recorded differed in how the two sessions were given.".into();
    }
    format!("What differed: {}.", differences.join("; "))
}
