//! The thread that has the database, and answers the pages' requests.

use std::collections::HashMap;
use std::iter;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use hanoi_core::micros::Micros;
use hanoi_core::session::Delivery;
use hyper::StatusCode;
use serde::Serialize;
use tokio::sync::oneshot;

use super::assets;
use super::backups::Backups;
use super::reply::Reply;
use super::requests::{LoadBody, OfferBody, Request, SyncBody};
use super::screen::{self, Screen, SessionView, Table};
use super::svg::Recorder;
use crate::actions::links::{self, Offer};
use crate::actions::pages::{
    self, Activity, Admission, LoadResult, PageSessions, PageState, SyncRequest, Synced,
};
use crate::actions::{Access, Database, languages, studies};
use crate::error::{Result, panic};
use crate::formats::locale::Texts;
use crate::platform::SteadyTime;

/// The pages of one batch share a sync of the disk, and the first waits for the last.
const MAX_BATCH: usize = 64;
const CHORE_INTERVAL: Duration = Duration::from_secs(30);

pub(super) struct Job {
    pub(super) request: Request,
    pub(super) answer_to: oneshot::Sender<Answer>,
}

pub(super) enum Answer {
    Reply(Reply),
    /// The path of a file to send.
    MediaFile(String),
}

#[derive(Serialize)]
struct LoadReply {
    clock_us: Micros,
    /// How often the page reports when it has nothing to send.
    heartbeat_ms: u32,
}

#[derive(Serialize)]
struct SyncReply {
    press_count: u32,
    state: PageState,
    clock_us: Micros,
    screen: Option<Screen>,
    table: Option<Table>,
}

struct Worker {
    database: Database,
    activity: Arc<Activity>,
    sessions: PageSessions,
    time: SteadyTime,
    /// By each language's code.
    texts: HashMap<String, Rc<Texts>>,
    recorder: Recorder,
    backups: Backups,
}

/// Returns when nobody can send a job any more.
pub(super) fn run(database: Database, activity: Arc<Activity>, jobs: &Receiver<Job>) {
    let mut worker = Worker::new(database, activity);
    let mut chores_done_at = worker.time.now();
    loop {
        let first = match jobs.recv_timeout(CHORE_INTERVAL) {
            Ok(job) => Some(job),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let batch = Vec::from_iter(first.into_iter().chain(jobs.try_iter()).take(MAX_BATCH));
        // The batch's pages get an error, and ask again.
        if let Err(panic) = panic::catch(|| worker.answer_all(batch)) {
            worker.sessions = PageSessions::new(Arc::clone(&worker.activity));
            worker.activity.note_failure(panic.into());
        }
        let now = worker.time.now();
        worker.backups.begin_if_due(now);
        if (now - chores_done_at).to_std().unwrap_or_default() >= CHORE_INTERVAL {
            chores_done_at = now;
            worker.sessions.forget_unused(now);
            // A site may have corrected its language file.
            worker.texts.clear();
            if let Err(failure) = pages::close_expired(&worker.database) {
                worker.activity.note_failure(failure);
            }
        }
    }
}

impl Worker {
    fn new(database: Database, activity: Arc<Activity>) -> Self {
        Self {
            backups: Backups::new(Access::to(&database), Arc::clone(&activity)),
            sessions: PageSessions::new(Arc::clone(&activity)),
            database,
            activity,
            time: SteadyTime::start(),
            texts: HashMap::new(),
            recorder: Recorder::new(),
        }
    }

    fn answer_all(&mut self, batch: Vec<Job>) {
        if batch.is_empty() {
            return;
        }
        self.activity.note_reached();
        let mut syncs = Vec::new();
        let mut others = Vec::new();
        for job in batch {
            match job.request {
                Request::Sync(body) => syncs.push((body, job.answer_to)),
                _ => others.push(job),
            }
        }
        // Presses go first, since someone is waiting on each.
        let requests: Vec<SyncRequest> = syncs
            .iter_mut()
            .map(|(body, _)| take_request(body))
            .collect();
        let now = self.time.now();
        let results = self.sessions.sync_all(&self.database, &requests, now);
        for ((body, answer_to), (request, synced)) in
            syncs.into_iter().zip(iter::zip(&requests, results))
        {
            let reply = synced.and_then(|synced| self.sync_reply(&body, request, synced));
            let _ = answer_to.send(self.or_failure(reply.map(Answer::Reply)));
        }
        for job in others {
            let answer = self.answer(job.request);
            let _ = job.answer_to.send(self.or_failure(answer));
        }
    }

    /// An error may name a participant, so a page gets none of its words.
    fn or_failure(&self, answer: Result<Answer>) -> Answer {
        answer.unwrap_or_else(|failure| {
            self.activity.note_failure(failure);
            Answer::Reply(StatusCode::INTERNAL_SERVER_ERROR.into())
        })
    }

    fn answer(&mut self, request: Request) -> Result<Answer> {
        let reply = match request {
            Request::Page { link } => self.page(&link)?,
            Request::Offer(body) => self.offer(&body)?,
            Request::Load(body) => self.load(body)?,
            Request::Media { page, index } => {
                match pages::media_path(&self.database, &page, index)? {
                    Some(path) => return Ok(Answer::MediaFile(path)),
                    None => StatusCode::NOT_FOUND.into(),
                }
            }
            Request::Sync(_) => StatusCode::BAD_REQUEST.into(),
        };
        Ok(Answer::Reply(reply))
    }

    /// It is the same for every link, and begins nothing: a mail filter may open a link too.
    fn page(&mut self, link: &str) -> Result<Reply> {
        let mut reply = Reply::ok("text/html; charset=utf-8", assets::PAGE.into());
        if !links::is_valid(&self.database, link, self.time.now())? {
            reply.status = StatusCode::NOT_FOUND;
        }
        Ok(reply)
    }

    fn offer(&mut self, body: &OfferBody) -> Result<Reply> {
        let now = self.time.now();
        let Some(opened) = links::open(&self.database, &body.link, now)? else {
            let language = languages::built_in_for_browser(&body.browser_language);
            let texts = self.texts_of(language)?;
            return Ok(Reply::json(&screen::invalid_link(language, &texts)));
        };
        let admission = match &opened.offer {
            Offer::Unfinished(info) => {
                self.sessions
                    .admission(&self.database, info, &body.earlier_pages, now)?
            }
            _ => Admission::Free,
        };
        let texts = self.texts_of(&opened.language)?;
        Ok(Reply::json(&screen::offer(&opened, admission, &texts)))
    }

    fn load(&mut self, body: LoadBody) -> Result<Reply> {
        let now = self.time.now();
        Ok(
            match self.sessions.load(&self.database, &body.into(), now)? {
                LoadResult::Loaded { clock, delivery } => Reply::json(&LoadReply {
                    clock_us: clock,
                    // Across the table, this is how long the examiner's pause takes to arrive.
                    heartbeat_ms: if delivery == Delivery::Home {
                        5000
                    } else {
                        300
                    },
                }),
                LoadResult::NotLoaded => StatusCode::CONFLICT.into(),
            },
        )
    }

    fn sync_reply(
        &mut self,
        body: &SyncBody,
        request: &SyncRequest,
        synced: Option<Synced>,
    ) -> Result<Reply> {
        let Some(synced) = synced else {
            return Ok(StatusCode::NOT_FOUND.into());
        };
        self.backups.is_due |= synced.state == PageState::Ended && !request.presses.is_empty();
        let mut reply = SyncReply {
            press_count: synced.press_count,
            state: synced.state,
            clock_us: synced.clock,
            screen: None,
            table: None,
        };
        let (Some(showing), Some(replayed)) = (&body.showing, &synced.replayed) else {
            return Ok(Reply::json(&reply));
        };
        let key = screen::key_of(&replayed.session, synced.state, showing.viewport);
        if key != showing.key {
            let mut finish_url = String::new();
            if let (PageState::Ended, Some(study)) =
                (synced.state, replayed.info.participant.study_id())
            {
                finish_url = studies::by_id(&self.database, study)?.design.finish_url;
            }
            let texts = self.texts_of(&replayed.info.language)?;
            let view = SessionView {
                session: &replayed.session,
                state: synced.state,
                language: &replayed.info.language,
                texts: &texts,
                viewport: showing.viewport,
                page_secret: &request.page_secret,
                finish_url: &finish_url,
                recorder: &self.recorder,
            };
            reply.screen = Some(view.screen(key));
        } else if showing.wants_table {
            reply.table = Table::of_session(&replayed.session);
        }
        Ok(Reply::json(&reply))
    }

    fn texts_of(&mut self, language: &str) -> Result<Rc<Texts>> {
        if let Some(texts) = self.texts.get(language) {
            return Ok(Rc::clone(texts));
        }
        let texts = Rc::new(languages::load_texts(&self.database, language)?);
        self.texts.insert(language.into(), Rc::clone(&texts));
        Ok(texts)
    }
}

fn take_request(body: &mut SyncBody) -> SyncRequest {
    SyncRequest {
        page_secret: mem::take(&mut body.page),
        first_number: body.first_number,
        presses: mem::take(&mut body.presses),
        clock: body.clock_us,
        is_hidden: body.is_hidden,
    }
}
