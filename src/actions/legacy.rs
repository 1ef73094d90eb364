//! The old methods of `Store` and the old names of types, until their callers use the actions.
//!
//! In a note, `store` is `database.store()`, which only an action may call.

use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};

use super::session_setup::{self, SessionSetup};
use super::session_start::{self, Purpose};
use super::{
    allocation, amendments, audit, backups, check, database, enrolment, erasure, merge,
    participants, pin, preferences, references, restore, session_lookup, sessions, studies,
};
use crate::error::Result;
use crate::formats::locale::{Languages, Texts};
use crate::platform::MarkerSetup;
use crate::research::assessment::{ControlGroup, Reference};
use crate::research::study::{
    Administration, AllocationKind, Answers, Design, Details, ImportOrigin, Inclusion, Participant,
    ParticipantId, SessionId, SessionInfo, Study, StudyId,
};
use crate::store::{Assignment, AuditEntry, BackupFolders, BackupReason, Change, Store};
use hanoi_core::progress::Progress;
use hanoi_core::puzzle::SolverCache;
use hanoi_core::scoring::ScoredSession;
use hanoi_core::session::{Event, Session};

#[deprecated(note = "use: actions::amendments::Amendment")]
pub(crate) type Amendment = crate::actions::amendments::Amendment;
#[deprecated(note = "use: actions::merge::Differences")]
pub(crate) type Differences = crate::actions::merge::Differences;
#[deprecated(note = "use: actions::merge::MergeRules")]
pub(crate) type MergeRules = crate::actions::merge::MergeRules;
#[deprecated(note = "use: actions::merge::SameCode")]
pub(crate) type SameCode = crate::actions::merge::SameCode;
#[deprecated(note = "use: actions::live_session::LiveSession")]
pub(crate) type LiveSession = crate::actions::live_session::LiveSession;
#[deprecated(note = "use: actions::sessions::NewSession")]
pub(crate) type NewSession<'a> = crate::actions::sessions::NewSession<'a>;
#[deprecated(note = "use: actions::backups::BackupReason")]
pub(crate) type Occasion = crate::actions::backups::BackupReason;
#[deprecated(note = "use: actions::backups::{location, choose_folder, list, latest}")]
pub(crate) type Shelf = BackupFolders;

pub(crate) mod appointment {
    #[deprecated(note = "use: actions::session_setup::SessionSetup")]
    pub(crate) type Appointment = crate::actions::session_setup::SessionSetup;
    #[deprecated(note = "use: actions::session_start::SessionRequest")]
    pub(crate) type Request = crate::actions::session_start::SessionRequest;
}

pub(crate) mod staging {
    pub(crate) use crate::actions::session_lookup::usual_accommodations;
}

impl SessionSetup {
    #[deprecated(note = "use: actions::session_lookup::due_visit")]
    pub(crate) fn due_visit(
        store: &Store,
        study: Option<&Study>,
        known: Option<Participant>,
    ) -> Result<String> {
        session_lookup::due_visit(store, study, known.as_ref())
    }

    #[deprecated(note = "use: actions::session_setup::check")]
    pub(crate) fn check(&self, store: &Store) -> Result<Vec<String>> {
        session_setup::check(store, self)
    }

    #[deprecated(note = "use: actions::session_start::start or actions::session_start::try_out")]
    pub(crate) fn begin(&self, store: &Store, site: &Store) -> Result<(LiveSession, Texts)> {
        let purpose = if std::ptr::eq(store, site) {
            Purpose::Real
        } else {
            Purpose::TryOut { site }
        };
        let started = session_start::begin(store, self, purpose)?;
        Ok((started.live, started.texts))
    }
}

impl LiveSession {
    #[deprecated(note = "use: actions::session_start::resume")]
    pub(crate) fn resume(
        store: &Store,
        info: SessionInfo,
        now: DateTime<FixedOffset>,
    ) -> Result<Self> {
        Self::reopen(store, info, now)
    }
}

impl BackupFolders {
    #[deprecated(note = "use: actions::backups::list or actions::backups::latest")]
    pub(crate) fn of(database: &Path) -> Self {
        backups::folders_of(database)
    }

    #[deprecated(note = "use: actions::backups::location")]
    pub(crate) fn warning(&self) -> Option<String> {
        backups::missing_folder_warning(self)
    }

    #[deprecated(note = "use: actions::backups::choose_folder")]
    pub(crate) fn choose(self, folder: Option<&Path>) -> Result<String> {
        backups::redirect(self, folder)
    }
}

impl Store {
    #[deprecated(note = "use: actions::database::default_path")]
    pub(crate) fn default_path() -> Result<PathBuf> {
        database::default_path()
    }

    #[deprecated(note = "use: actions::database::open")]
    pub(crate) fn open(path: &Path) -> Result<Self> {
        database::open(path)
    }

    #[deprecated(note = "use: actions::database::open_existing")]
    pub(crate) fn open_existing(path: &Path) -> Result<Self> {
        database::open_existing(path)
    }

    #[deprecated(note = "use: actions::database::reopen")]
    pub(crate) fn reopen(path: &Path) -> Result<Self> {
        database::reopen(path)
    }

    #[deprecated(note = "use: actions::database::in_memory")]
    pub(crate) fn in_memory() -> Result<Self> {
        database::in_memory()
    }

    #[deprecated(note = "use: actions::restore::restore")]
    pub(crate) fn restore(database: &Path, backup: &Path) -> Result<String> {
        restore::restore(database, backup)
    }

    #[deprecated(note = "use: actions::database::location_warning")]
    pub(crate) fn location_warning(&self) -> Option<String> {
        database::location_warning(self)
    }

    #[deprecated(note = "use: actions::database::storage_warnings")]
    pub(crate) fn storage_warnings(&self) -> Vec<String> {
        database::storage_warnings(self)
    }

    #[deprecated(note = "use: actions::database::site_folder")]
    pub(crate) fn site_folder(&self, name: &str) -> PathBuf {
        database::site_folder(self, name)
    }

    #[deprecated(note = "use: actions::database::languages")]
    pub(crate) fn languages(&self) -> Languages {
        database::languages(self)
    }

    #[deprecated(note = "use: store.dry_run")]
    pub(crate) fn rehearse<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.dry_run(work)
    }

    #[deprecated(note = "use: actions::participants::find")]
    pub(crate) fn participant(
        &self,
        study: Option<StudyId>,
        code: &str,
    ) -> Result<Option<Participant>> {
        participants::find(self, study, code)
    }

    #[deprecated(note = "use: store.participants().with_code_in_any_study")]
    pub(crate) fn namesakes(&self, code: &str) -> Result<Vec<Participant>> {
        self.participants().with_code_in_any_study(code)
    }

    #[deprecated(note = "use: actions::participants::by_id")]
    pub(crate) fn participant_by_id(&self, id: ParticipantId) -> Result<Participant> {
        participants::by_id(self, id)
    }

    #[deprecated(note = "use: actions::session_lookup::look_up")]
    pub(crate) fn search_participants(
        &self,
        study: Option<StudyId>,
        part: &str,
        limit: u32,
    ) -> Result<Vec<Participant>> {
        self.participants().recent_matches(study, part, limit)
    }

    #[deprecated(note = "use: store.participants().for_each")]
    pub(crate) fn for_each_participant(
        &self,
        study: Option<StudyId>,
        work: impl FnMut(Participant) -> Result<()>,
    ) -> Result<()> {
        self.participants().for_each(study, work)
    }

    #[deprecated(note = "use: actions::participants::search")]
    pub(crate) fn list_participants(&self, part: &str, limit: u32) -> Result<Vec<Participant>> {
        participants::search(self, part, limit)
    }

    #[deprecated(note = "use: store.participants().in_group")]
    pub(crate) fn members_of(&self, group: &str) -> Result<Vec<Participant>> {
        self.participants().in_group(group)
    }

    #[deprecated(
        note = "use: store.participants().groups, or in a door actions::participants::visible_groups"
    )]
    pub(crate) fn groups(
        &self,
        study: Option<StudyId>,
        include_blinded: bool,
    ) -> Result<Vec<String>> {
        self.participants().groups(study, include_blinded)
    }

    #[deprecated(note = "use: store.participants().unblinded_group")]
    pub(crate) fn sealed_group(&self, id: ParticipantId) -> Result<Option<String>> {
        self.participants().unblinded_group(id)
    }

    #[deprecated(note = "use: actions::enrolment::add or actions::enrolment::add_simulated")]
    pub(crate) fn add_participant(
        &self,
        study: Option<StudyId>,
        code: &str,
        is_simulated: bool,
    ) -> Result<Participant> {
        if is_simulated {
            enrolment::add_simulated(self, study, code)
        } else {
            enrolment::add(self, study, code)
        }
    }

    #[deprecated(note = "use: actions::participant_edits::edit, which also audits")]
    pub(crate) fn update_participant(
        &self,
        participant: &Participant,
        code: &str,
        details: &Details,
    ) -> Result<()> {
        self.atomically(|| {
            let code =
                enrolment::free_code(self, participant.study_id(), code, Some(participant.id))?;
            self.participants().update(participant.id, &code, details)
        })
    }

    #[deprecated(note = "use: actions::enrolment::group_name")]
    pub(crate) fn group_name(&self, study: Option<StudyId>, typed: &str) -> Result<String> {
        enrolment::group_name(self, study, typed)
    }

    #[deprecated(
        note = "use: actions::participant_edits::edit, or for a first group actions::enrolment::set_group"
    )]
    pub(crate) fn set_group(&self, participant: &Participant, group: Option<&str>) -> Result<()> {
        enrolment::set_group(self, participant, group)
    }

    #[deprecated(note = "use: actions::enrolment::check")]
    pub(crate) fn check_enrolment(
        &self,
        study: Option<StudyId>,
        code: &str,
        group: Option<&str>,
    ) -> Result<Option<Participant>> {
        enrolment::check(self, study, code, group)
    }

    #[deprecated(note = "use: actions::enrolment::check_study_is_meant")]
    pub(crate) fn check_study_is_meant(&self, study: Option<StudyId>, code: &str) -> Result<()> {
        enrolment::check_study_is_meant(self, study, code)
    }

    #[deprecated(note = "use: actions::enrolment::enrol")]
    pub(crate) fn enrol(
        &self,
        study: Option<StudyId>,
        code: &str,
        group: Option<&str>,
    ) -> Result<Participant> {
        enrolment::enrol(self, study, code, group)
    }

    #[deprecated(note = "use: actions::participants::answers")]
    pub(crate) fn answers(&self, id: ParticipantId) -> Result<Answers> {
        participants::answers(self, id)
    }

    #[deprecated(note = "use: actions::participant_edits::edit, which also audits")]
    pub(crate) fn set_answer(
        &self,
        id: ParticipantId,
        visit: &str,
        field: &str,
        value: Option<&str>,
    ) -> Result<()> {
        self.participants().set_answer(id, visit, field, value)
    }

    #[deprecated(note = "use: actions::studies::all")]
    pub(crate) fn studies(&self) -> Result<Vec<Study>> {
        studies::all(self)
    }

    #[deprecated(note = "use: store.study_rows().by_id")]
    pub(crate) fn study_by_id(&self, id: StudyId) -> Result<Study> {
        self.study_rows().by_id(id)
    }

    #[deprecated(note = "use: actions::studies::find")]
    pub(crate) fn find_study(&self, name: &str) -> Result<Option<Study>> {
        studies::find(self, name)
    }

    #[deprecated(note = "use: actions::studies::by_name")]
    pub(crate) fn study(&self, name: &str) -> Result<Study> {
        studies::by_name(self, name)
    }

    #[deprecated(note = "use: actions::studies::save")]
    pub(crate) fn save_study(&self, id: Option<StudyId>, design: &Design) -> Result<Study> {
        studies::save(self, id, design)
    }

    #[deprecated(note = "use: store.allocations().drawn_for")]
    pub(crate) fn allocated(
        &self,
        id: ParticipantId,
        lot: AllocationKind,
    ) -> Result<Option<String>> {
        self.allocations().drawn_for(id, lot)
    }

    #[deprecated(note = "use: store.allocations().of_study")]
    pub(crate) fn assignments(&self, study: StudyId) -> Result<Vec<Assignment>> {
        self.allocations().of_study(study)
    }

    #[deprecated(note = "use: actions::allocation::awaits_group")]
    pub(crate) fn awaits_group(&self, study: &Study, participant: &Participant) -> Result<bool> {
        allocation::awaits_group(self, study, participant)
    }

    #[deprecated(note = "use: actions::allocation::allocate_group")]
    pub(crate) fn allocate_group(
        &self,
        study: &Study,
        participant: &Participant,
        site: &str,
    ) -> Result<()> {
        allocation::allocate_group(self, study.id, participant, site).map(drop)
    }

    #[deprecated(note = "use: actions::sessions::add")]
    pub(crate) fn add_session(&self, new: &NewSession<'_>) -> Result<SessionInfo> {
        sessions::add(self, new)
    }

    #[deprecated(note = "use: actions::sessions::add_imported")]
    pub(crate) fn add_imported_session(
        &self,
        new: &NewSession<'_>,
        import: ImportOrigin,
        standing: Inclusion,
    ) -> Result<SessionInfo> {
        sessions::add_imported(self, new, import, standing)
    }

    #[deprecated(note = "use: store.sessions().by_import")]
    pub(crate) fn imported_session(
        &self,
        study: Option<StudyId>,
        import: &ImportOrigin,
    ) -> Result<Option<SessionInfo>> {
        self.sessions().by_import(study, import)
    }

    #[deprecated(note = "use: actions::sessions::of_participant")]
    pub(crate) fn sessions_of(&self, id: ParticipantId) -> Result<Vec<SessionInfo>> {
        sessions::of_participant(self, id)
    }

    #[deprecated(note = "use: actions::sessions::page")]
    pub(crate) fn search_sessions(
        &self,
        part: &str,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<SessionInfo>> {
        self.sessions().search(part, offset, limit)
    }

    #[deprecated(note = "use: store.sessions().by_uid, or in a door actions::sessions::by_uid")]
    pub(crate) fn session(&self, uid: &str) -> Result<Option<SessionInfo>> {
        self.sessions().by_uid(uid)
    }

    #[deprecated(note = "use: actions::sessions::by_uid")]
    pub(crate) fn required_session(&self, uid: &str) -> Result<SessionInfo> {
        sessions::by_uid(self, uid)
    }

    #[deprecated(note = "use: actions::session_start::resumable")]
    pub(crate) fn resume_offers(&self) -> Result<Vec<SessionInfo>> {
        session_start::resumable(self)
    }

    #[deprecated(note = "use: actions::session_start::decline_resume")]
    pub(crate) fn withdraw_offer(&self, id: SessionId) -> Result<()> {
        session_start::decline_resume(self, id)
    }

    #[deprecated(note = "use: actions::session_lookup::usual_setting")]
    pub(crate) fn usual_setting(&self) -> Result<Administration> {
        session_lookup::usual_setting(self)
    }

    #[deprecated(note = "use: actions::sessions::count")]
    pub(crate) fn session_count(&self) -> Result<u32> {
        sessions::count(self)
    }

    #[deprecated(note = "use: store.sessions().visits")]
    pub(crate) fn visits(
        &self,
        study: Option<StudyId>,
        include_simulated: bool,
        include_excluded: bool,
    ) -> Result<Vec<String>> {
        self.sessions()
            .visits(study, include_simulated, include_excluded)
    }

    #[deprecated(note = "use: store.events().append")]
    pub(crate) fn append(&self, id: SessionId, events: &[Event]) -> Result<()> {
        self.events().append(id, events)
    }

    #[deprecated(note = "use: store.events().replay")]
    pub(crate) fn replay(&self, info: &SessionInfo) -> Result<Session> {
        self.events().replay(info)
    }

    #[deprecated(note = "use: store.events().score, or in a door actions::sessions::score")]
    pub(crate) fn score(
        &self,
        info: &SessionInfo,
        solvers: &mut SolverCache,
    ) -> Result<ScoredSession> {
        self.events().score(info, solvers)
    }

    #[deprecated(note = "use: actions::sessions::check_none_is_running")]
    pub(crate) fn check_no_session_runs(&self, work: &'static str) -> Result<()> {
        sessions::check_none_is_running(self, work)
    }

    #[deprecated(note = "use: actions::sessions::page, which does this itself")]
    pub(crate) fn close_abandoned_sessions(&self) -> Result<()> {
        sessions::close_abandoned(self)
    }

    #[deprecated(note = "use: actions::amendments::add_note")]
    pub(crate) fn add_note(&self, info: &SessionInfo, text: &str) -> Result<()> {
        amendments::add_note(self, info, text)
    }

    #[deprecated(note = "use: actions::amendments::amend")]
    pub(crate) fn amend(
        &self,
        uid: &str,
        amendment: &Amendment,
        reason: &str,
    ) -> Result<SessionInfo> {
        amendments::amend(self, uid, amendment, reason).map(|amended| amended.session)
    }

    #[deprecated(note = "use: actions::amendments::visit_name")]
    pub(crate) fn visit_name(&self, participant: &Participant, typed: &str) -> Result<String> {
        amendments::visit_name(self, participant, typed)
    }

    #[deprecated(note = "use: actions::audit::record")]
    pub(crate) fn audit(&self, change: Change) -> Result<()> {
        audit::record(self, &change)
    }

    #[deprecated(note = "use: actions::audit::trail")]
    pub(crate) fn audit_trail(&self) -> Result<Vec<AuditEntry>> {
        audit::trail(self)
    }

    #[deprecated(note = "use: actions::audit::of_session")]
    pub(crate) fn audit_of(&self, id: SessionId) -> Result<Vec<AuditEntry>> {
        audit::of_session(self, id)
    }

    #[deprecated(note = "use: actions::backups::{location, choose_folder, list, latest}")]
    pub(crate) fn shelf(&self) -> BackupFolders {
        self.backup_folders()
    }

    #[deprecated(note = "use: actions::backups::back_up")]
    pub(crate) fn back_up(&self, reason: BackupReason) -> Result<PathBuf> {
        backups::back_up(self, reason)
    }

    #[deprecated(note = "use: actions::backups::copy_to")]
    pub(crate) fn copy_to(&self, path: &Path) -> Result<()> {
        backups::copy_to(self, path)
    }

    #[deprecated(note = "use: actions::check::check")]
    pub(crate) fn check(&self, progress: &Progress) -> Result<String> {
        check::check(self, progress)
    }

    #[deprecated(note = "use: actions::erasure::erase")]
    pub(crate) fn erase(&self, participant: &Participant, typed_code: &str) -> Result<String> {
        erasure::erase(self, participant, typed_code)
    }

    #[deprecated(note = "use: store.erasures().covers")]
    pub(crate) fn was_erased(&self, uid: &str) -> Result<bool> {
        self.erasures().covers(uid)
    }

    #[deprecated(note = "use: actions::merge::merge")]
    pub(crate) fn merge(
        &self,
        files: &[PathBuf],
        rules: &MergeRules,
        progress: &Progress,
    ) -> Result<String> {
        merge::merge(self, files, rules, progress)
    }

    #[deprecated(note = "use: actions::pin::path")]
    pub(crate) fn pin_path(&self) -> PathBuf {
        pin::path(self)
    }

    #[deprecated(note = "use: actions::pin::is_set")]
    pub(crate) fn has_pin(&self) -> bool {
        pin::is_set(self)
    }

    #[deprecated(note = "use: actions::pin::accepts")]
    pub(crate) fn accepts_pin(&self, typed: &str) -> bool {
        pin::accepts(self, typed)
    }

    #[deprecated(note = "use: actions::pin::set")]
    pub(crate) fn set_pin(&self, typed: &str) -> Result<()> {
        pin::set(self, typed, typed)
    }

    #[deprecated(note = "use: actions::pin::remove")]
    pub(crate) fn remove_pin(&self) -> Result<()> {
        pin::remove(self)
    }

    #[deprecated(note = "use: actions::preferences::marker_setup")]
    pub(crate) fn preference(&self) -> Result<MarkerSetup> {
        preferences::marker_setup(self)
    }

    #[deprecated(note = "use: actions::preferences::set_marker_setup")]
    pub(crate) fn set_preference(&self, setup: &MarkerSetup) -> Result<()> {
        preferences::set_marker_setup(self, setup)
    }

    #[deprecated(note = "use: actions::references::load_file")]
    pub(crate) fn load_reference_file(&self, path: &Path) -> Result<usize> {
        references::load_file(self, path)
    }

    #[deprecated(note = "use: actions::references::file_names")]
    pub(crate) fn reference_files(&self) -> Result<Vec<(String, String)>> {
        let files = self.references().files()?;
        Ok(files
            .into_iter()
            .map(|file| (file.name, file.text))
            .collect())
    }

    #[deprecated(note = "use: actions::references::from_files")]
    pub(crate) fn file_references(&self) -> Result<Vec<Reference>> {
        references::from_files(self)
    }

    #[deprecated(note = "use: actions::references::remove_file")]
    pub(crate) fn remove_reference_file(&self, name: &str) -> Result<()> {
        references::remove_file(self, name)
    }

    #[deprecated(note = "use: actions::references::control_groups")]
    pub(crate) fn control_groups(&self) -> Result<Vec<ControlGroup>> {
        references::control_groups(self)
    }

    #[deprecated(note = "use: actions::references::set_control_group")]
    pub(crate) fn set_control_group(&self, controls: &ControlGroup) -> Result<()> {
        references::set_control_group(self, controls)
    }

    #[deprecated(note = "use: actions::references::remove_control_group")]
    pub(crate) fn remove_control_group(&self, group: &str) -> Result<()> {
        references::remove_control_group(self, group)
    }
}
