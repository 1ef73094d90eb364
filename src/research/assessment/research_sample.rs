//! The one comparison sample that comes with the program: summary figures for `london-12-timed`.
//!
//! They were computed from the Self Regulation Ontology's data (CC BY 4.0). `docs/references.md`
//! gives the credit, and says who the people were.

use hanoi_core::protocol::Headline;
use hanoi_core::scoring::InputMethod;

use super::{Band, Measure, Reference, ReferenceProtocol, Retest, SessionWithScores};
use crate::research::statistics::{RetestStatistics, SampleSummary};

const PROTOCOL: &str = "london-12-timed";
const SOURCE: &str = "Eisenberg and colleagues (2019)";
const AGES: Band = Band {
    min: 20.0,
    max: 59.0,
};
const FIRST_VISIT: SampleSummary = SampleSummary {
    n: 522,
    mean: 7.4272,
    sd: 1.9728,
};
/// The first visit of those who came twice.
const RETESTED: SampleSummary = SampleSummary {
    n: 150,
    mean: 7.6733,
    sd: 1.8663,
};
const RETEST_DAYS: Band = Band {
    min: 60.0,
    max: 232.0,
};
const RETEST: RetestStatistics = RetestStatistics {
    first_sd: RETESTED.sd,
    reliability: 0.3993,
    practice_gain: Some(0.26),
    second_sd: Some(1.9340),
};
const CAVEAT: &str = "This is one research sample, not norms: paid volunteers who clicked through \
    another program online, on unknown devices, only 21 of them over 49. \
    The score's reliability is low (alpha .49).";

/// One for a single session, and one for change. There are none for any other protocol.
pub(super) fn references_for(session: &SessionWithScores) -> Vec<Reference> {
    if session.info.protocol != PROTOCOL {
        return Vec::new();
    }
    // The sample's devices were not recorded, so only what is not on a screen is ruled out.
    let input = match session.scored.input_method {
        None | Some(InputMethod::Wooden | InputMethod::Simulated) => InputMethod::Mouse,
        Some(on_screen) => on_screen,
    };
    let protocol = ReferenceProtocol::named(PROTOCOL.into(), None);
    let single = Reference {
        source: SOURCE.into(),
        protocol: protocol.clone(),
        input,
        device: session.device(),
        measure: Measure::of_headline(Headline::SolvedOptimally),
        sample: FIRST_VISIT,
        skew: None,
        ages: Some(AGES),
        education: None,
        adjustment: None,
        retest: None,
        sample_caveat: Some(CAVEAT),
    };
    let change = Reference {
        sample: RETESTED,
        retest: Some(Retest {
            protocol,
            days: RETEST_DAYS,
            statistics: RETEST,
        }),
        ..single.clone()
    };
    vec![single, change]
}
