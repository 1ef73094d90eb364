//! Values for tests that need no database.

use hanoi_core::testing::Game;

use super::study::{
    Details, Participant, ParticipantId, SessionId, SessionInfo, Setting, Standing,
};
use crate::testing::at_hour;

/// An included session of a real participant, of whom nothing else is known.
pub(super) fn session_info(game: &Game) -> SessionInfo {
    SessionInfo {
        id: SessionId(1),
        uid: "uid".into(),
        participant: Participant {
            id: ParticipantId(0),
            study: None,
            code: "P".into(),
            group: None,
            simulated: false,
            details: Details::default(),
        },
        visit: "pre".into(),
        protocol: game.protocol.name.clone(),
        protocol_sha256: game.protocol.sha256(),
        seed: 1,
        started_at: at_hour(9),
        language: "en".into(),
        app_version: String::new(),
        system: String::new(),
        setting: Setting::default(),
        standing: Standing::Included,
        chosen: false,
        import: None,
    }
}
