//! The screen that a link opens with, before any session has been begun or taken up.

use hanoi_core::protocol::Accommodations;
use serde::Serialize;

use super::message::Message;
use super::{Content, Screen, template};
use crate::actions::links::{Due, Offer, OpenedLink};
use crate::actions::pages::Admission;
use crate::formats::locale::Texts;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum OfferAction {
    /// A press loads the session.
    Begin,
    /// Only its button does, and not the space bar.
    Agree {
        label: String,
        sha256: String,
    },
    /// The page was reloaded, and goes on at once.
    Resume,
    /// Another device has the session, so the page asks again shortly.
    Wait,
    /// The page writes the day or the time, in ISO 8601 here, as its language does.
    Due {
        at: String,
        has_time: bool,
    },
    None,
}

pub(in crate::web) fn offer(opened: &OpenedLink, admission: Admission, texts: &Texts) -> Screen {
    let worded = |title, body: &str, action| {
        let mut message = Message::new(texts.get(title), body.into());
        message.offer = Some(action);
        message
    };
    let message = match (&opened.offer, opened.information_to_agree_to()) {
        (_, Some(information)) => {
            let label = texts.get("agree");
            let sha256 = opened.information_sha256().unwrap_or_default();
            worded(
                "information-title",
                information,
                OfferAction::Agree { label, sha256 },
            )
        }
        (Offer::New(_), _) if opened.is_for_home() => {
            worded("welcome", &texts.get("welcome-home"), OfferAction::Begin)
        }
        (Offer::New(_), _) => worded("welcome", "", OfferAction::Begin),
        (Offer::Unfinished(_), _) => match admission {
            Admission::SameDevice => worded("wait-title", "", OfferAction::Resume),
            Admission::Free => worded(
                "welcome",
                &texts.get("welcome-unfinished"),
                OfferAction::Begin,
            ),
            Admission::InUseElsewhere => {
                worded("wait-title", &texts.get("other-device"), OfferAction::Wait)
            }
        },
        (Offer::NotYet(due), _) => {
            let at = match due {
                Due::On(day) => day.to_string(),
                Due::At(time) => time.to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
            };
            let has_time = matches!(due, Due::At(_));
            let body = template(texts, "due-on", &["time"]);
            worded("due-title", &body, OfferAction::Due { at, has_time })
        }
        (Offer::Nothing, _) => worded("due-title", &texts.get("nothing-due"), OfferAction::None),
    };
    let content = Content::Message(Box::new(message));
    Screen::new(&opened.language, texts, opened.accommodations, content)
}

/// An unknown, an expired and a withdrawn link all get the same, so that none gives anything away.
pub(in crate::web) fn invalid_link(language: &str, texts: &Texts) -> Screen {
    let mut message = Message::new(texts.get("link-invalid"), String::new());
    message.offer = Some(OfferAction::None);
    let content = Content::Message(Box::new(message));
    Screen::new(language, texts, Accommodations::default(), content)
}
