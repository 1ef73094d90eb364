//! Keeping whoever was erased in any of the databases from arriving by a merge.

use crate::actions::older_copy::apply_erasures;
use crate::error::Result;
use crate::store::Store;
use hanoi_core::text::quoted;

/// Learns every source's erasures, and then deletes the erased from the sources, which are copies.
///
/// Returns notes for the user.
pub(super) fn pool(ours: &Store, sources: &[Store]) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for source in sources {
        notes.extend(learn_erasures(ours, source)?);
    }
    let markers = ours.erasures().markers()?;
    for source in sources {
        let applied = apply_erasures(source, &markers, Some(ours))?;
        if !applied.records.is_empty() {
            let file = source.given_path().display();
            notes.push(format!("{file}: left out, as erased: {}.", applied.records));
        }
        notes.extend(applied.notes);
    }
    Ok(notes)
}

/// Someone who is here already is only pointed out, since an erasure is always deliberate.
fn learn_erasures(ours: &Store, source: &Store) -> Result<Vec<String>> {
    let file = source.given_path().display();
    let mut markers = source.erasures().markers()?;
    let still_here = ours.erasures().find(&markers)?;
    let mut notes = Vec::new();
    for &id in &still_here.participants {
        let code = quoted(&ours.participants().by_id(id)?.code);
        notes.push(format!(
            "{file}: {code} was erased there, and is still here. Erase them here too."
        ));
    }
    for session in &still_here.misfiled {
        notes.push(format!(
            "{file}: the session {}, filed under {} here, was erased there as someone else's. \
             Move it to that participant, or to a new one, and erase them.",
            session.uid,
            quoted(&session.participant.code)
        ));
    }
    markers.retain(|marker| !still_here.markers.contains(marker));
    ours.erasures().apply(&markers)?;
    Ok(notes)
}
