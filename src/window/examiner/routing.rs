//! Which page is shown, and how one page leads to another.

use eframe::egui::{CentralPanel, Key, Modifiers, Ui, Vec2, ViewportCommand, vec2};
use hanoi_core::micros::Micros;

use super::audit_page::AuditPage;
use super::banner::{Banner, BannerAnswer};
use super::check_page::CheckPage;
use super::export_page::ExportPage;
use super::import_page::ImportPage;
use super::lock::Lock;
use super::menu::{self, Menu, MenuChoice, PageId};
use super::new_session::{NewSession, Start};
use super::participants::Participants;
use super::protocols::Protocols;
use super::puzzles::Puzzles;
use super::sessions::Sessions;
use super::settings::Settings;
use super::start_check::StartCheck;
use super::studies::Studies;
use super::tablets::Tablets;
use super::tools::Tools;
use crate::actions::pages::StartServer;
use crate::actions::session_setup::SessionSetup;
use crate::actions::session_start::SessionRequest;
use crate::actions::{Database, protection, unlocking};
use crate::error::Error;
use crate::platform::Clock;
use crate::research::study::{Participant, SessionInfo, Study};
use crate::window::display_fit;
use crate::window::kit::ChartSaver;

/// What a page asks for when the next step is on another page.
pub(super) enum PageRequest {
    /// Opens New session with this participant filled in.
    NewSessionFor(Box<Participant>),
    OpenSession(Box<SessionInfo>),
    /// Starts a session as soon as its warnings have been accepted.
    StartSession(Box<SessionSetup>),
    /// Opens Import for the study of this name.
    ImportRoster(String),
    /// Opens Export for the study of this name.
    ExportStudy(String),
}

/// The examiner's side of the window. Every page keeps its state while another is shown.
pub(in crate::window) struct Examiner {
    page: PageId,
    new_session: NewSession,
    participants: Participants,
    sessions: Sessions,
    tablets: Tablets,
    studies: Studies,
    import: ImportPage,
    export: ExportPage,
    tools: Tools,
    audit: AuditPage,
    protocols: Protocols,
    puzzles: Puzzles,
    settings: Settings,
    check: CheckPage,
    start_check: StartCheck,
    chart_saver: ChartSaver,
    banner: Option<Banner>,
    lock: Lock,
    /// The zoom that was last chosen to suit the window's size.
    fitted_zoom: f32,
}

impl Examiner {
    pub(in crate::window) fn new(
        database: &Database,
        study: Option<&Study>,
        is_windowed: bool,
        start_server: StartServer,
    ) -> Self {
        let page = match study {
            Some(_) => PageId::Studies,
            None => PageId::NewSession,
        };
        Self {
            page,
            new_session: NewSession::new(database, study, is_windowed),
            participants: Participants::default(),
            sessions: Sessions::default(),
            tablets: Tablets::new(start_server),
            studies: Studies::new(study),
            import: ImportPage::default(),
            export: ExportPage::default(),
            tools: Tools::default(),
            audit: AuditPage::default(),
            protocols: Protocols::default(),
            puzzles: Puzzles::default(),
            settings: Settings::default(),
            check: CheckPage::default(),
            start_check: StartCheck::default(),
            chart_saver: ChartSaver::default(),
            banner: None,
            lock: Lock::at_start(database),
            fitted_zoom: 1.0,
        }
    }

    /// Takes the screen back. `finished` is `None` if a protocol was only being tried.
    pub(in crate::window) fn after_session(
        &mut self,
        database: &Database,
        finished: Option<SessionInfo>,
    ) {
        // The participant's screens are never zoomed.
        self.fitted_zoom = 1.0;
        let Some(finished) = finished else {
            return;
        };
        // There is something to protect now, and the participant is no longer waiting.
        if self.banner.is_none() && protection::take_offer(database) == Ok(true) {
            self.banner = Some(Banner::ProtectionOffer);
        }
        self.new_session.clear_participant();
        self.studies.refresh();
        // An examiner who started from a study's grid goes on from there.
        if self.page != PageId::Studies {
            self.open_session(finished);
        }
    }

    pub(in crate::window) fn alert(&mut self, text: String) {
        self.banner = Some(Banner::Warning(text));
    }

    /// Shows why a session could not start, on a page from which it can be started again.
    pub(in crate::window) fn could_not_start(&mut self, error: Error) {
        if self.page == PageId::Studies {
            self.studies.refuse(error);
        } else {
            self.new_session.refuse(error);
            self.page = PageId::NewSession;
        }
    }

    /// Returns a request when the screen should be handed to a participant.
    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &eframe::Frame,
        database: &mut Database,
        clock: &Clock,
    ) -> Option<SessionRequest> {
        self.fit_zoom(ui);
        self.keep_open_for_unsaved_work(ui, database);
        self.lock_if_due(ui, database, clock);
        if self.lock.is_locked() {
            self.show_lock(ui, database);
            return None;
        }
        self.show_menu(ui, database);
        let panel = CentralPanel::no_frame().show(ui, |ui| {
            self.show_banner(ui);
            self.show_page(ui, frame, database, clock.now())
        });
        self.chart_saver.show(ui, database);
        if panel.inner.is_some() {
            return panel.inner;
        }
        self.start_check
            .show(ui, database)
            .map(SessionRequest::Start)
    }

    fn lock_if_due(&mut self, ui: &Ui, database: &Database, clock: &Clock) {
        let is_asked_for = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::L));
        let has_been_left = self
            .lock
            .has_been_left(ui, database, clock.now_with_sleep());
        // An examiner who only watches a tablet must still be able to step in at once.
        let is_watching = self.page == PageId::Tablets && self.tablets.is_following_session();
        if (has_been_left && !is_watching) || (is_asked_for && Lock::is_available(database)) {
            self.lock(ui, database);
        }
    }

    fn lock(&mut self, ui: &Ui, database: &Database) {
        self.lock.lock(database);
        self.settings.forget_passphrases();
        ui.request_repaint();
    }

    fn show_lock(&mut self, ui: &mut Ui, database: &mut Database) {
        let is_unlocked = self.lock.show(ui, database);
        if is_unlocked && let Some(name) = unlocking::signed_in_examiner(database) {
            self.new_session.setting_mut().examiner = name.into();
        }
    }

    fn show_menu(&mut self, ui: &mut Ui, database: &Database) {
        let menu = Menu {
            current: self.page,
            is_listening: self.tablets.is_listening(),
            can_lock: Lock::is_available(database),
        };
        match menu::show(ui, menu) {
            Some(MenuChoice::Page(page)) => self.open_from_menu(page),
            Some(MenuChoice::Lock) => self.lock(ui, database),
            None => {}
        }
    }

    fn show_page(
        &mut self,
        ui: &mut Ui,
        frame: &eframe::Frame,
        database: &mut Database,
        now: Micros,
    ) -> Option<SessionRequest> {
        match self.page {
            PageId::NewSession => match self.new_session.show(ui, database)? {
                Start::Here(request) => return Some(request),
                Start::OnTablet(setup) => self.start_on_tablet(database, *setup),
            },
            PageId::Participants => {
                if let Some(request) = self.participants.show(ui, database) {
                    self.follow(request);
                }
            }
            PageId::Sessions => self.sessions.show(ui, database, now),
            PageId::Tablets => {
                let setting = self.new_session.setting_mut();
                if let Some(request) = self.tablets.show(ui, database, setting, now) {
                    self.follow(request);
                }
            }
            PageId::Studies => {
                let setting = self.new_session.setting_mut();
                if let Some(request) = self.studies.show(ui, database, setting) {
                    self.follow(request);
                }
            }
            PageId::Import => self.import.show(ui, database),
            PageId::Export => self.export.show(ui, database),
            PageId::Tools => self.tools.show(ui, database),
            PageId::Audit => self.audit.show(ui, database),
            PageId::Protocols => {
                let protocol = self.protocols.show(ui, database)?;
                let trial_run = SessionSetup::new("trial run", Some(protocol));
                return Some(SessionRequest::Try(Box::new(trial_run)));
            }
            PageId::Puzzles => self.puzzles.show(ui, now),
            PageId::Settings => {
                let was_restored = self.settings.show(ui, database);
                if was_restored {
                    self.forget_records(database);
                }
            }
            PageId::Check => self.check.show(ui, frame, database, now),
        }
        None
    }

    fn start_on_tablet(&mut self, database: &Database, setup: SessionSetup) {
        match self.tablets.invite(database, setup) {
            Ok(()) => {
                self.new_session.clear_participant();
                self.page = PageId::Tablets;
            }
            Err(error) => self.new_session.refuse(error),
        }
    }

    fn show_banner(&mut self, ui: &mut Ui) {
        let Some(answer) = self.banner.as_ref().and_then(|banner| banner.show(ui)) else {
            return;
        };
        self.banner = None;
        if answer == BannerAnswer::Protect {
            self.open_from_menu(PageId::Settings);
            self.settings.begin_protecting();
        }
    }

    /// A page that is chosen in the menu starts from its list, and reads the database again.
    fn open_from_menu(&mut self, page: PageId) {
        self.page = page;
        self.new_session.refresh();
        self.participants.back_to_list();
        self.sessions.back_to_list();
        self.tablets.open(None);
        self.studies.refresh();
        self.import.refresh();
        self.export.refresh();
        // The offer is made only once, and going elsewhere declines it.
        self.banner
            .take_if(|banner| matches!(banner, Banner::ProtectionOffer));
        self.audit = AuditPage::default();
        self.settings = Settings::default();
        self.check = CheckPage::default();
    }

    fn follow(&mut self, request: PageRequest) {
        match request {
            PageRequest::NewSessionFor(participant) => {
                self.new_session.choose_participant(&participant);
                self.page = PageId::NewSession;
            }
            PageRequest::OpenSession(session) => self.open_session(*session),
            PageRequest::StartSession(mut setup) => {
                setup.is_windowed = self.new_session.is_windowed();
                self.start_check.ask(*setup);
            }
            PageRequest::ImportRoster(study) => {
                self.import = ImportPage::of_study(study);
                self.page = PageId::Import;
            }
            PageRequest::ExportStudy(study) => {
                self.export = ExportPage::of_study(study);
                self.page = PageId::Export;
            }
        }
    }

    fn open_session(&mut self, session: SessionInfo) {
        self.sessions.open(session);
        self.page = PageId::Sessions;
    }

    /// After a restore, a record that a page remembers may be someone else's in the new file.
    fn forget_records(&mut self, database: &Database) {
        self.new_session = NewSession::new(database, None, self.new_session.is_windowed());
        self.participants = Participants::default();
        self.sessions = Sessions::default();
        self.studies = Studies::new(None);
        self.import = ImportPage::default();
        self.export = ExportPage::default();
    }

    /// If the window is being closed on unsaved work, keeps it open and shows that work.
    fn keep_open_for_unsaved_work(&mut self, ui: &Ui, database: &Database) {
        if !ui.input(|input| input.viewport().close_requested()) {
            return;
        }
        if self.protocols.objects_to_closing() {
            self.page = PageId::Protocols;
        } else if self.studies.objects_to_closing() {
            self.page = PageId::Studies;
        } else if self.tablets.objects_to_closing(database) {
            self.page = PageId::Tablets;
        } else {
            return;
        }
        self.lock.warn_of_unsaved_work();
        ui.send_viewport_cmd(ViewportCommand::CancelClose);
    }

    /// Gives a large window larger pages, not emptier ones.
    ///
    /// A zoom that the user has chosen stays until the window's size calls for another.
    fn fit_zoom(&mut self, ui: &Ui) {
        let zoom = zoom_for(ui.max_rect().size() * ui.zoom_factor());
        if zoom != self.fitted_zoom {
            self.fitted_zoom = zoom;
            ui.set_zoom_factor(zoom);
        }
    }
}

/// The largest zoom up to 2, in eighths, that still leaves the pages a comfortable size.
///
/// It is below 1 only where they would not fit otherwise.
fn zoom_for(window_size: Vec2) -> f32 {
    const COMFORTABLE_SIZE: Vec2 = vec2(1320.0, 760.0);
    const STEP: f32 = 0.125;
    /// Keeps rounding in the window's size from costing a whole step.
    const TOLERANCE: f32 = 0.01;
    let exact = (window_size / COMFORTABLE_SIZE).min_elem();
    let steps = ((exact + TOLERANCE) / STEP).floor();
    (steps * STEP).clamp(display_fit::zoom_for(window_size), 2.0)
}
