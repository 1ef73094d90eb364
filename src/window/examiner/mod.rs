//! The examiner's pages. `menu` lists them, and `routing` leads from one to another.

mod amend_form;
mod answers_form;
mod audit_page;
mod banner;
mod check_page;
mod editor;
mod export_page;
mod goal_cards_dialog;
mod import_page;
mod lock;
mod menu;
mod new_session;
mod participant_form;
mod participants;
mod problem_form;
mod protocol_list;
mod protocol_picker;
mod protocols;
mod puzzles;
mod results;
mod routing;
mod sessions;
mod settings;
mod start_check;
mod studies;
mod table_form;
mod tablets;
mod tools;
mod trial_page;

pub(super) use routing::Examiner;
use routing::PageRequest;
pub(super) use settings::Restorer;
