//! The examiner's pages, and the way between them.

mod accommodations_form;
mod amend_form;
mod answers_form;
mod check_page;
mod editor;
mod erase_form;
mod export_page;
mod import_page;
mod new_session;
mod participant_form;
mod participants;
mod problem_form;
mod protocol_picker;
mod protocols;
mod puzzles;
mod results;
mod sessions;
mod settings;
mod start_check;
mod studies;
mod tools;
mod trial_page;

use eframe::egui::{self, Button, Frame, Margin, RichText, Stroke, Ui, vec2};

use super::{Appointment, Request, theme, widgets};
use crate::error::Error;
use crate::research::study::{Participant, SessionInfo, Study};
use crate::store::Store;
use check_page::CheckPage;
use export_page::ExportPage;
use hanoi_core::micros::Micros;
use import_page::ImportPage;
use new_session::NewSession;
use participants::Participants;
use protocols::Protocols;
use puzzles::Puzzles;
use sessions::Sessions;
#[cfg(feature = "bench")]
pub(crate) use sessions::list as list_sessions;
pub(super) use settings::Restorer;
use settings::Settings;
use start_check::StartCheck;
use studies::Studies;
use tools::Tools;

/// What one page wants of another.
enum Wish {
    Test(Box<Participant>),
    Open(Box<SessionInfo>),
    Start(Box<Appointment>),
    /// With the study's name.
    ImportRoster(String),
    Export(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    NewSession,
    Participants,
    Settings,
    Sessions,
    Studies,
    Import,
    Export,
    Protocols,
    Puzzles,
    Tools,
    Check,
}

const PAGES: &[(Page, &str)] = &[
    (Page::NewSession, "New session"),
    (Page::Participants, "Participants"),
    (Page::Sessions, "Sessions"),
    (Page::Studies, "Studies"),
    (Page::Import, "Import"),
    (Page::Export, "Export"),
    (Page::Protocols, "Protocols"),
    (Page::Puzzles, "Puzzles"),
    (Page::Tools, "Tools"),
    (Page::Settings, "Settings"),
    (Page::Check, "Check this computer"),
];

pub(super) struct Examiner {
    page: Page,
    fitted_zoom: f32,
    new_session: NewSession,
    participants: Participants,
    settings: Settings,
    sessions: Sessions,
    studies: Studies,
    import: ImportPage,
    export: ExportPage,
    protocols: Protocols,
    puzzles: Puzzles,
    tools: Tools,
    check: CheckPage,
    start_check: StartCheck,
    /// Shown above every page until it is dismissed.
    alert: Option<String>,
}

impl Examiner {
    pub(super) fn new(store: &Store, study: Option<&Study>, windowed: bool) -> Self {
        let (participants, settings, sessions, import, export, protocols, puzzles, tools, check) =
            Default::default();
        Self {
            page: if study.is_some() {
                Page::Studies
            } else {
                Page::NewSession
            },
            fitted_zoom: 1.0,
            new_session: NewSession::new(store, study, windowed),
            studies: Studies::new(study),
            import,
            participants,
            settings,
            sessions,
            export,
            protocols,
            puzzles,
            tools,
            check,
            start_check: StartCheck::default(),
            alert: None,
        }
    }

    /// There is no finished session after a protocol was only tried.
    pub(super) fn after_session(&mut self, finished: Option<SessionInfo>) {
        self.fitted_zoom = 1.0;
        if let Some(finished) = finished {
            self.new_session.choose("");
            self.studies.refresh();
            // Whoever started from a study's grid goes on from there.
            if self.page != Page::Studies {
                self.open(finished);
            }
        }
    }

    fn open(&mut self, session: SessionInfo) {
        self.sessions.open(session);
        self.page = Page::Sessions;
    }

    pub(super) fn alert(&mut self, text: String) {
        self.alert = Some(text);
    }

    pub(super) fn could_not_start(&mut self, error: Error) {
        if self.page == Page::Studies {
            return self.studies.refuse(error);
        }
        self.new_session.refuse(error);
        self.page = Page::NewSession;
    }

    /// Gives a request when the examiner wants the screen handed over.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &eframe::Frame,
        store: &Store,
        now: Micros,
    ) -> Option<Request> {
        self.fit_zoom(ui);
        if ui.input(|input| input.viewport().close_requested())
            && self.protocols.objects_to_closing()
        {
            ui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.page = Page::Protocols;
        } else if ui.input(|input| input.viewport().close_requested())
            && self.studies.objects_to_closing()
        {
            ui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.page = Page::Studies;
        }
        let sidebar = Frame::new()
            .fill(theme::CARD)
            .inner_margin(Margin::symmetric(8, 20));
        egui::Panel::left("pages")
            .exact_size(198.0)
            .resizable(false)
            .frame(sidebar)
            .show(ui, |ui| self.navigation(ui));
        let page = egui::CentralPanel::no_frame().show(ui, |ui| {
            self.show_alert(ui);
            match self.page {
                Page::NewSession => return self.new_session.show(ui, store),
                Page::Participants => self
                    .participants
                    .show(ui, store)
                    .into_iter()
                    .for_each(|wish| self.grant(wish)),
                Page::Studies => self
                    .studies
                    .show(ui, store, &mut self.new_session.setting)
                    .into_iter()
                    .for_each(|wish| self.grant(wish)),
                Page::Import => self.import.show(ui, store),
                Page::Settings => {
                    if self.settings.show(ui, store) {
                        // What the pages remember of the old file may be someone else's in this one.
                        (self.participants, self.sessions, self.import, self.export) =
                            Default::default();
                        (self.new_session, self.studies) = (
                            NewSession::new(store, None, self.new_session.windowed),
                            Studies::new(None),
                        );
                    }
                }
                Page::Sessions => self.sessions.show(ui, store, now),
                Page::Export => self.export.show(ui, store),
                Page::Protocols => {
                    return self.protocols.show(ui).map(|protocol| {
                        Request::Try(Box::new(Appointment::new("trial run", Some(protocol))))
                    });
                }
                Page::Puzzles => self.puzzles.show(ui, now),
                Page::Check => self.check.show(ui, frame, store, now),
                Page::Tools => self.tools.show(ui, store),
            }
            None
        });
        page.inner
            .or_else(|| self.start_check.show(ui, store).map(Request::Start))
    }

    fn show_alert(&mut self, ui: &mut Ui) {
        let Some(alert) = &self.alert else { return };
        let row = Frame::new()
            .inner_margin(Margin {
                left: 24,
                right: 24,
                top: 12,
                bottom: 0,
            })
            .show(ui, |ui| {
                let text = |ui: &mut Ui| widgets::notice(ui, widgets::Tone::Caution, alert);
                widgets::with_buttons_at_right(ui, "alert", text, |ui| {
                    ui.button("Dismiss").clicked()
                })
            });
        if row.inner {
            self.alert = None;
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Start(appointment) => {
                self.start_check.ask(Appointment {
                    windowed: self.new_session.windowed,
                    ..*appointment
                });
            }
            Wish::Open(session) => self.open(*session),
            Wish::Test(participant) => {
                self.new_session.choose_participant(&participant);
                self.page = Page::NewSession;
            }
            Wish::ImportRoster(study) => {
                (self.import, self.page) = (ImportPage::of_study(study), Page::Import)
            }
            Wish::Export(study) => {
                (self.export, self.page) = (ExportPage::of_study(study), Page::Export)
            }
        }
    }

    /// A large window gets larger pages, not emptier ones. A zoom chosen by hand stays until the window changes.
    fn fit_zoom(&mut self, ui: &Ui) {
        let size = ui.max_rect().size() * ui.zoom_factor();
        let fitting = (((size.x / 1320.0).min(size.y / 760.0) + 0.01) * 8.0)
            .floor()
            .clamp(8.0, 16.0)
            / 8.0;
        if std::mem::replace(&mut self.fitted_zoom, fitting) != fitting {
            ui.set_zoom_factor(fitting);
        }
    }

    fn navigation(&mut self, ui: &mut Ui) {
        Frame::new()
            .inner_margin(Margin::symmetric(14, 2))
            .show(ui, |ui| {
                ui.label(RichText::new("Hanoi Lab").font(theme::strong(20.0)))
            });
        ui.add_space(14.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for &(page, name) in PAGES {
            let current = page == self.page;
            let label = if current {
                RichText::new(name)
                    .font(theme::strong(15.0))
                    .color(theme::ACCENT)
            } else {
                RichText::new(name)
            };
            let button = Button::selectable(current, (label, egui::Atom::grow()))
                .stroke(Stroke::NONE)
                .wrap_mode(egui::TextWrapMode::Extend)
                .gap(0.0);
            if ui
                .add(button.min_size(vec2(ui.available_width(), 36.0)))
                .clicked()
            {
                self.page = page;
                self.sessions.back_to_list();
                self.check = CheckPage::default();
                self.new_session.forget();
                self.participants.open(None);
                self.settings = Settings::default();
                self.studies.refresh();
                self.import.refresh();
                self.export.refresh();
            }
        }
        ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), |ui| {
            Frame::new()
                .inner_margin(Margin::symmetric(14, 0))
                .show(ui, |ui| {
                    widgets::small(ui, concat!("Version ", env!("CARGO_PKG_VERSION")))
                });
        });
    }
}
