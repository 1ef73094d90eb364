//! What the benchmarks cannot reach from outside. Built only with the `bench` feature.

use std::hint::black_box;
use std::path::Path;

use crate::error::Result;
use crate::formats::report::SessionReport;
use crate::platform::Clock;
use crate::store::Store;
use crate::window::list_sessions;
use hanoi_core::micros::Micros;
use hanoi_core::progress::Progress;

/// The median milliseconds of each thing that the examiner's pages load, by name.
pub fn time_pages(database: &Path, code: &str) -> Result<Vec<(&'static str, f64)>, String> {
    let open = || Store::reopen(database);
    let results = || {
        let store = open()?;
        let participant = store
            .participant(None, code)?
            .ok_or_else(|| format!("there is no participant {code}"))?;
        let sessions = store.sessions_of(participant.id)?;
        let latest = sessions
            .last()
            .ok_or_else(|| format!("{code} has no session"))?;
        SessionReport::load(&store, latest, Vec::new(), &Progress::default()).map(keep)
    };
    let pages: [(&str, &dyn Fn() -> Result<()>); 4] = [
        ("list of sessions", &|| {
            list_sessions(&open()?, "", 0).map(keep)
        }),
        ("list of sessions, searched", &|| {
            list_sessions(&open()?, code, 0).map(keep)
        }),
        ("list of participants", &|| {
            open()?.list_participants("", 50).map(keep)
        }),
        ("one participant's results", &results),
    ];
    let clock = Clock::start();
    let median_ms = |(name, load): (&'static str, &dyn Fn() -> Result<()>)| {
        let times = (0..101).map(|_| {
            let began = clock.now();
            load().map(|()| clock.now() - began)
        });
        Ok((
            name,
            Micros::median(times.collect::<Result<_>>()?)
                .unwrap_or_default()
                .as_s()
                * 1000.0,
        ))
    };
    pages
        .into_iter()
        .map(median_ms)
        .collect::<Result<_>>()
        .map_err(|error| error.to_string())
}

fn keep<T>(loaded: T) {
    black_box(loaded);
}
