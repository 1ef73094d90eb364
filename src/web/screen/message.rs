//! A screen that is read, and then left: instructions, teaching, what lies between trials, the end.

use egui::{Vec2, vec2};
use hanoi_core::micros::Micros;
use hanoi_core::protocol::Entry;
use hanoi_core::session::{Delivery, GuidedMove, Phase, Status, Teaching, Topic};
use serde::Serialize;

use super::film::Film;
use super::offer::OfferAction;
use super::{SessionView, template};
use crate::actions::media;
use crate::actions::pages::PageState;
use crate::formats::participant::example_script::Script;
use crate::formats::participant::pacing::continue_button_appears_at;
use crate::formats::participant::screens::{self, BetweenTrials, Opening};
use crate::formats::participant::wording::{Wording, topic_message};
use crate::web::drawing::Picture;
use crate::web::svg::Canvas;

const PICTURE_SIZE: Vec2 = vec2(600.0, 230.0);

#[derive(Default, Serialize)]
pub(super) struct Message {
    pub(super) title: String,
    /// Blank lines part its paragraphs.
    pub(super) body: String,
    hint: Option<String>,
    film: Option<Film>,
    picture: Option<Picture>,
    progress: Option<Progress>,
    /// Where its sound is.
    recording: Option<String>,
    /// When the button to go on appears. There is none on a screen that cannot be left.
    button_at_us: Option<Micros>,
    countdown: Option<Countdown>,
    finish_url: Option<String>,
    /// Only a screen from before the session has one.
    pub(super) offer: Option<OfferAction>,
}

#[derive(Serialize)]
struct Progress {
    done: usize,
    count: usize,
}

#[derive(Serialize)]
struct Countdown {
    until_us: Micros,
    /// It has a `{time}`.
    text: String,
    ends_screen: bool,
}

impl Message {
    pub(super) fn new(title: String, body: String) -> Self {
        Self {
            title,
            body,
            ..Self::default()
        }
    }
}

impl SessionView<'_> {
    pub(super) fn message(&self, canvas: &Canvas<'_>) -> Message {
        let session = self.session;
        let waiting = |body| Message::new(self.texts.get("wait-title"), body);
        let is_held = self.state == PageState::Held;
        let left_by_a_press = match (session.phase(), session.teaching()) {
            (Phase::Ended(status), _) => return self.closing(status),
            (_, None) if session.awaits_practice_decision() => {
                return waiting(self.texts.get("call-examiner"));
            }
            _ if is_held => return waiting(String::new()),
            (_, Some(teaching)) => self.teaching(canvas, teaching),
            (Phase::Delay(since), _) => return self.delay(since),
            (Phase::Instructions, _) => self.opening(canvas),
            (Phase::Demonstrating, _) => Some(Message {
                film: session
                    .current_entry()
                    .and_then(|entry| self.demonstration(canvas, entry)),
                ..Message::new(self.texts.get("demonstration-title"), String::new())
            }),
            _ => session
                .current_entry()
                .map(|next| self.between_trials(canvas, next)),
        };
        let ready = || Message::new(self.texts.get("ready-first"), String::new());
        Message {
            button_at_us: Some(continue_button_appears_at(session)),
            recording: self.recording_url(),
            ..left_by_a_press.unwrap_or_else(ready)
        }
    }

    fn recording_url(&self) -> Option<String> {
        let recording = screens::recording(self.session)?;
        let files = media::files_of(self.session.plan());
        let index = files.iter().position(|file| *file == recording)?;
        Some(self.media_url(index))
    }

    fn teaching(&self, canvas: &Canvas<'_>, teaching: Teaching) -> Option<Message> {
        let entry = self.session.taught_entry()?;
        let wording = Wording::for_entry(self.texts, entry);
        let topic = teaching.topic;
        if topic == Topic::GuidedMove {
            let guided = GuidedMove::for_entry(entry)?;
            let style = self.style(entry);
            let picture =
                Picture::of_state(canvas, &guided.problem, guided.after, style, PICTURE_SIZE);
            return Some(Message {
                picture: Some(picture),
                ..Message::new(wording.get("well-done"), String::new())
            });
        }
        let topics = self.session.lesson_topics();
        let place = topics.iter().position(|other| *other == topic);
        let script = Script::for_topic(topic, &entry.problem);
        let has_captions = false;
        Some(Message {
            hint: (topic == Topic::OneAtATime).then(|| wording.get("how-to-move")),
            film: script.map(|script| self.example(canvas, entry, &script, has_captions)),
            progress: place.map(|index| Progress {
                done: index + 1,
                count: topics.len(),
            }),
            ..Message::new(wording.get(topic_message(topic, entry)), String::new())
        })
    }

    fn opening(&self, canvas: &Canvas<'_>) -> Option<Message> {
        let first = screens::first_puzzle(self.session)?;
        let wording = Wording::for_entry(self.texts, first);
        let needs_how_to_move = false;
        let has_captions = true;
        Some(
            match Opening::of(self.session, first, self.texts, needs_how_to_move) {
                Opening::AfterTeaching(body) => Message::new(wording.get("ready-first"), body),
                Opening::Instructions(body) => Message {
                    hint: Some(wording.get("how-to-move")),
                    film: Script::overview(&first.problem)
                        .map(|script| self.example(canvas, first, &script, has_captions)),
                    ..Message::new(wording.get("instructions-title"), body)
                },
            },
        )
    }

    fn between_trials(&self, canvas: &Canvas<'_>, next: &Entry) -> Message {
        let session = self.session;
        let screen = BetweenTrials::of(session, next, self.texts);
        let entry = screen.title_entry;
        let title = Wording::for_entry(self.texts, entry).get(screen.title);
        Message {
            picture: screen.pictured_trial.map(|trial| {
                Picture::of_state(
                    canvas,
                    &entry.problem,
                    trial.state,
                    self.style(entry),
                    PICTURE_SIZE,
                )
            }),
            progress: next.options.shows_progress.then(|| Progress {
                done: session.entries_done(),
                count: session.plan().entries.len(),
            }),
            countdown: session.break_until().map(|until_us| Countdown {
                until_us,
                text: template(self.texts, "break-remaining", &["time"]),
                ends_screen: false,
            }),
            ..Message::new(title, screen.body)
        }
    }

    fn delay(&self, since: Micros) -> Message {
        Message {
            countdown: Some(Countdown {
                until_us: self.session.delay_until().unwrap_or(since),
                text: template(self.texts, "wait-remaining", &["time"]),
                ends_screen: true,
            }),
            ..Message::new(self.texts.get("wait-title"), String::new())
        }
    }

    fn closing(&self, status: Status) -> Message {
        let session = self.session;
        if !matches!(status, Status::Completed | Status::Discontinued) {
            return Message::new(self.texts.get("over"), self.texts.get("over-saved"));
        }
        let last_entry = session.trials().last().map(|trial| session.entry_of(trial));
        let worded = |id| match last_entry {
            Some(entry) => Wording::for_entry(self.texts, entry).get(id),
            None => self.texts.get(id),
        };
        let last_load = session.delivery.page_loads.last();
        let is_at_home = last_load.is_some_and(|load| load.delivery == Delivery::Home);
        let usual = || {
            worded(if is_at_home {
                "closing-home"
            } else {
                "closing"
            })
        };
        let body = session.plan().closing.clone().unwrap_or_else(usual);
        let has_somewhere_to_go = is_at_home && !self.finish_url.is_empty();
        Message {
            finish_url: has_somewhere_to_go.then(|| self.finish_url.into()),
            ..Message::new(worded("closing-title"), body)
        }
    }
}
