//! What the page is to show. `assets/page/types.d.ts` describes the same for the page.
//!
//! Nothing here names the participant, their visit, their protocol or any score of theirs.

mod film;
mod message;
mod offer;
mod table;
mod trial;

use std::collections::BTreeMap;

use egui::TextureId;
use hanoi_core::micros::Micros;
use hanoi_core::protocol::{Accommodations, Entry};
use hanoi_core::puzzle::{Peg, Piece, Problem, State};
use hanoi_core::session::{BOUNCE_TIME, Device, Phase, Session, Topic};
use serde::Serialize;

pub(super) use offer::{invalid_link, offer};
pub(super) use table::Table;

use super::requests::Viewport;
use super::svg::{Canvas, Recorder};
use crate::actions::pages::PageState;
use crate::formats::locale::Texts;
use crate::formats::participant::pacing::TOO_SOON_SHOWN_FOR;
use crate::look::board::{PiecePicture, PiecePictures, Style};
use message::Message;
use trial::TrialScreen;

/// The page needs these even when it has no connection.
const PLAIN_WORDS: [&str; 10] = [
    "cannot-start",
    "continue",
    "listen-again",
    "offline",
    "or-space",
    "paused",
    "paused-continue",
    "paused-saved",
    "too-soon",
    "wait-title",
];
/// The page shows this screen by itself as soon as it is asked to pause.
const HELD_KEY: &str = "held";

#[derive(Serialize)]
pub(super) struct Screen {
    key: String,
    language: String,
    is_right_to_left: bool,
    accommodations: Accommodations,
    /// By each message's id.
    words: BTreeMap<&'static str, String>,
    /// The session's clock stands until the page resumes it.
    is_paused: bool,
    /// The session has ended, so the page has nothing more to send.
    is_last: bool,
    /// Where the pictures of the pieces are, which the page loads before it shows anything.
    pictures: Vec<String>,
    content: Content,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Content {
    Message(Box<Message>),
    Trial(Box<TrialScreen>),
    Reaction(ReactionScreen),
}

/// The page runs the rest of the block by itself, so that the network delays no signal.
#[derive(Serialize)]
struct ReactionScreen {
    since_us: Micros,
    waits_us: Vec<Micros>,
    bounce_us: Micros,
    response_window_us: Micros,
    too_soon_shown_us: Micros,
    devices: Vec<Device>,
}

impl Screen {
    fn new(
        language: &str,
        texts: &Texts,
        accommodations: Accommodations,
        content: Content,
    ) -> Self {
        let mut words = BTreeMap::from(PLAIN_WORDS.map(|id| (id, texts.get(id))));
        words.insert(
            "peg-holds",
            template(texts, "peg-holds", &["peg", "pieces"]),
        );
        words.insert("peg-empty", template(texts, "peg-empty", &["peg"]));
        Self {
            key: String::new(),
            language: language.into(),
            is_right_to_left: texts.is_right_to_left,
            accommodations,
            words,
            is_paused: false,
            is_last: false,
            pictures: Vec::new(),
            content,
        }
    }
}

/// A message in which the page fills in each `{variable}`.
fn template(texts: &Texts, id: &str, variables: &[&str]) -> String {
    texts.get_with(
        id,
        variables.iter().map(|&name| (name, format!("{{{name}}}"))),
    )
}

/// It changes only when the screen does in a way that the page cannot follow by itself.
pub(super) fn key_of(session: &Session, state: PageState, viewport: Viewport) -> String {
    let since = session.screen_since().0;
    let size = format!("{}x{}", viewport.width, viewport.height);
    let ended_count = session
        .trials()
        .iter()
        .filter(|trial| trial.has_ended())
        .count();
    let is_paused = session.is_paused();
    match (session.phase(), session.teaching()) {
        (Phase::Ended(_), _) => "ended".into(),
        _ if state == PageState::Held && session.awaits_practice_decision() => "deciding".into(),
        _ if state == PageState::Held => HELD_KEY.into(),
        (_, Some(teaching)) if teaching.topic == Topic::GuidedMove => {
            format!("guided {since} {} {size}", teaching.is_move_made)
        }
        (_, Some(teaching)) => format!("{} {since}", teaching.topic.name()),
        (Phase::Presenting | Phase::Playing, _) => format!("trial {ended_count} {size}"),
        (Phase::Reacting(_), _) => format!("reaction {}", session.current_entry_index()),
        (phase, None) => format!("{phase:?} {since} {is_paused}"),
    }
}

/// All that a screen of a session is made from.
pub(super) struct SessionView<'a> {
    pub(super) session: &'a Session,
    pub(super) state: PageState,
    pub(super) language: &'a str,
    pub(super) texts: &'a Texts,
    pub(super) viewport: Viewport,
    pub(super) page_secret: &'a str,
    /// It is empty unless the session has ended, and its study has one.
    pub(super) finish_url: &'a str,
    pub(super) recorder: &'a Recorder,
}

impl SessionView<'_> {
    pub(super) fn screen(&self, key: String) -> Screen {
        let session = self.session;
        let content = self
            .recorder
            .record(&self.media_folder(), |canvas| self.content(canvas));
        let is_waiting_on_page = self.state != PageState::Held && session.teaching().is_none();
        Screen {
            key,
            is_paused: session.is_paused() && is_waiting_on_page,
            pictures: Vec::from_iter(
                (0..session.plan().pictures.len()).map(|index| self.media_url(index)),
            ),
            is_last: matches!(session.phase(), Phase::Ended(_)),
            ..Screen::new(
                self.language,
                self.texts,
                session.plan().accommodations,
                content,
            )
        }
    }

    fn content(&self, canvas: &Canvas<'_>) -> Content {
        let interactive = match self.session.teaching() {
            _ if self.state == PageState::Held => None,
            Some(teaching) => self.guided_move(canvas, teaching).map(Content::Trial),
            None => self.trial(canvas).map(Content::Trial).or(self.reaction()),
        };
        interactive.unwrap_or_else(|| Content::Message(Box::new(self.message(canvas))))
    }

    fn reaction(&self) -> Option<Content> {
        let session = self.session;
        if !matches!(session.phase(), Phase::Reacting(_)) {
            return None;
        }
        Some(Content::Reaction(ReactionScreen {
            since_us: session.screen_since(),
            waits_us: session.remaining_waits().into(),
            bounce_us: BOUNCE_TIME,
            response_window_us: session.response_window()?,
            too_soon_shown_us: TOO_SOON_SHOWN_FOR,
            devices: allowed_devices(session.current_entry()?),
        }))
    }

    fn media_folder(&self) -> String {
        format!("media/{}", self.page_secret)
    }

    fn media_url(&self, index: usize) -> String {
        format!("{}/{index}", self.media_folder())
    }

    fn style(&self, entry: &Entry) -> Style {
        let plan = self.session.plan();
        let pictures = (0..plan.pictures.len() as u64).map(|index| {
            Some(PiecePicture {
                texture: TextureId::User(index),
                aspect_ratio: None,
            })
        });
        let pictures = PiecePictures::new(pictures);
        Style::for_participant(
            plan.look_version,
            entry.options.look,
            plan.accommodations,
            pictures,
        )
    }
}

fn allowed_devices(entry: &Entry) -> Vec<Device> {
    let mut devices = vec![Device::Mouse, Device::Touch, Device::Keyboard];
    devices.retain(|device| device.is_allowed_by(entry.options.input));
    devices
}

/// Each peg's pieces, from the bottom up.
type Stacks = Vec<Vec<Piece>>;

fn stacks_of(problem: &Problem, state: State) -> Stacks {
    let pegs = problem.puzzle.all_pegs();
    pegs.map(|peg| state.stack(peg)).collect()
}

/// Pegs count from 0 on the page.
#[derive(Clone, Copy, Serialize)]
struct PegPair {
    from: usize,
    to: usize,
}

impl From<(Peg, Peg)> for PegPair {
    fn from((from, to): (Peg, Peg)) -> Self {
        Self {
            from: from.index(),
            to: to.index(),
        }
    }
}
