//! One study: its header and its tabs.

use std::sync::Arc;

use eframe::egui::Ui;

use super::Destination;
use super::allocation_tab::AllocationTab;
use super::design_form::DesignForm;
use super::home_tab::HomeTab;
use super::list::design_summary;
use super::outcomes::{Analysis, OutcomeTabs};
use super::report_tab::ReportTab;
use super::visits_tab::VisitsTab;
use crate::actions::{Database, outcomes};
use crate::error::Error;
use crate::research::outcomes::Cohort;
use crate::research::study::{Administration, ParticipantId, Study, StudyId};
use crate::window::examiner::PageRequest;
use crate::window::kit::{self, Job, Notice, Page, PageHeader, Tabs};

pub(super) struct StudyPage {
    id: StudyId,
    /// The cohort that was loaded last. It stays on the screen while the next one loads.
    cohort: Option<Arc<Cohort>>,
    /// Whether `cohort` must be loaded again.
    is_stale: bool,
    loading: Job<Cohort>,
    tabs: StudyTabs,
    error: Option<Error>,
}

/// What happened on a tab, if it concerns the whole page.
pub(super) enum TabEvent {
    DataChanged,
    /// Nobody else has changed.
    MemberChanged(ParticipantId),
    Request(PageRequest),
    Failed(Error),
}

#[derive(Default)]
struct StudyTabs {
    current: Tab,
    visits: VisitsTab,
    home: HomeTab,
    outcomes: OutcomeTabs,
    report: ReportTab,
    allocation: AllocationTab,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Visits,
    Outcomes(Analysis),
    Report,
    Home,
    Allocation,
}

enum HeaderAction {
    Back,
    Export,
    EditDesign,
}

impl StudyPage {
    pub(super) fn new(id: StudyId) -> Self {
        Self {
            id,
            cohort: None,
            is_stale: true,
            loading: Job::default(),
            tabs: StudyTabs::default(),
            error: None,
        }
    }

    pub(super) fn refresh(&mut self) {
        self.is_stale = true;
        self.loading.clear();
        self.tabs.home.refresh();
        self.tabs.allocation = AllocationTab::default();
        self.error = None;
    }

    pub(super) fn set_error(&mut self, error: Error) {
        self.error = Some(error);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        setting: &mut Administration,
    ) -> Option<Destination> {
        self.load_if_stale(ui, database);
        // An error goes in the footer, where it is seen however far the grid has been scrolled.
        let error_notice = self.error.as_ref().map(Error::to_string).map(Notice::bad);
        let mut page = Page::new("study");
        if error_notice.is_some() {
            page = page.with_footer();
        }
        let destination = page.show(ui, |ui| self.show_body(ui, database, setting));
        if let Some(notice) = error_notice {
            let is_dismissed = kit::page_footer(ui, |ui| notice.show_dismissible(ui));
            if is_dismissed {
                self.error = None;
            }
        }
        destination
    }

    fn show_body(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        setting: &mut Administration,
    ) -> Option<Destination> {
        let Some(cohort) = &self.cohort else {
            return self.show_loading(ui);
        };
        let destination = show_header(ui, &cohort.study);
        match self.tabs.show(ui, database, cohort, setting, self.is_stale) {
            Some(event) => self.handle(ui, database, event),
            None => destination,
        }
    }

    fn load_if_stale(&mut self, ui: &Ui, database: &Database) {
        if !self.is_stale {
            return;
        }
        let id = self.id;
        self.loading
            .start_if_idle(ui.ctx(), database, move |database, progress| {
                outcomes::cohort(database, id, progress)
            });
        if self.loading.is_running() {
            return;
        }
        // If loading failed or was cancelled, the earlier cohort may be out of date.
        self.cohort = None;
        self.tabs.forget_analyses();
        if self.loading.value().is_some()
            && let Some(Ok(loaded)) = self.loading.take_result()
        {
            self.cohort = Some(Arc::new(loaded));
            self.is_stale = false;
        }
    }

    /// Takes the same time however large the study is.
    fn reload_member(&mut self, database: &Database, id: ParticipantId) {
        if self.is_stale {
            return self.refresh();
        }
        self.tabs.forget_analyses();
        self.tabs.allocation = AllocationTab::default();
        self.error = None;
        // A report that is still being built shares the cohort.
        let cohort = self.cohort.as_mut().and_then(Arc::get_mut);
        let reloaded = cohort.map(|cohort| outcomes::reload_member(database, cohort, id));
        if !matches!(reloaded, Some(Ok(true))) {
            self.refresh();
        }
    }

    /// Shows the progress of loading, or why it failed.
    fn show_loading(&mut self, ui: &mut Ui) -> Option<Destination> {
        let destination = PageHeader::new("Study")
            .back(Destination::List, "All")
            .show(ui);
        self.loading.show(ui);
        destination
    }

    fn handle(&mut self, ui: &Ui, database: &Database, event: TabEvent) -> Option<Destination> {
        ui.request_repaint();
        match event {
            TabEvent::DataChanged => self.refresh(),
            TabEvent::MemberChanged(id) => self.reload_member(database, id),
            TabEvent::Failed(error) => self.error = Some(error),
            TabEvent::Request(request) => {
                // A visit's dialog saves its fields before it asks for another page.
                self.refresh();
                return Some(Destination::OtherPage(request));
            }
        }
        None
    }
}

fn show_header(ui: &mut Ui, study: &Study) -> Option<Destination> {
    let design = &study.design;
    let pressed = PageHeader::new(&design.name)
        .subtitle(design_summary(design))
        .back(HeaderAction::Back, "All")
        .button(HeaderAction::Export, "Export…")
        .button(HeaderAction::EditDesign, "Design…")
        .show(ui)?;
    Some(match pressed {
        HeaderAction::Back => Destination::List,
        HeaderAction::Export => {
            Destination::OtherPage(PageRequest::ExportStudy(design.name.clone()))
        }
        HeaderAction::EditDesign => {
            let form = DesignForm::new(design.clone(), Some(study));
            Destination::DesignForm(Box::new(form))
        }
    })
}

impl StudyTabs {
    fn forget_analyses(&mut self) {
        self.outcomes.forget_analyses();
        self.report.forget_cohort();
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        database: &Database,
        cohort: &Arc<Cohort>,
        setting: &mut Administration,
        is_stale: bool,
    ) -> Option<TabEvent> {
        Tabs::new()
            .tab(Tab::Visits, "Visits")
            .tab(Tab::Outcomes(Analysis::Results), "Results")
            .tab(Tab::Outcomes(Analysis::Learning), "Learning")
            .tab(Tab::Report, "Report")
            .tab(Tab::Home, "At home")
            .tab(Tab::Allocation, "Allocation")
            .show(ui, &mut self.current);
        match self.current {
            Tab::Visits => {
                // Nothing may be started from a grid that is out of date.
                let tab = ui.add_enabled_ui(!is_stale, |ui| {
                    self.visits.show(ui, database, cohort, setting)
                });
                tab.inner
            }
            Tab::Outcomes(analysis) => self.outcomes.show(ui, database, cohort, analysis, is_stale),
            Tab::Report => {
                self.report.show(ui, database, cohort, &mut self.outcomes);
                None
            }
            Tab::Home => {
                self.home.show(ui, database, cohort, setting);
                None
            }
            Tab::Allocation => {
                self.allocation.show(ui, database, &cohort.study);
                None
            }
        }
    }
}
