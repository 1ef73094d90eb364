//! `hanoi doctor`.

use std::io::{self, Write};

use super::{GlobalArgs, WindowEntryPoints, output};
use crate::actions::computer_check::{self, Finding, LIMITS_OF_THE_CHECK};
use crate::error::Result;

pub(super) fn execute(global: &GlobalArgs, window: &WindowEntryPoints) -> Result<()> {
    let database_path = global.database_path()?;
    // A window that will not open is one of the findings, so it does not stop the check.
    let measurements = (window.measure)();
    let findings = computer_check::run(&measurements, &database_path);
    output::results(|out| write_findings(out, &findings))
}

fn write_findings(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    for finding in findings {
        writeln!(out, "{}: {}", finding.subject, finding.fact)?;
        writeln!(out, "  {}: {}", finding.grade.name(), finding.meaning)?;
    }
    writeln!(out, "{LIMITS_OF_THE_CHECK}")
}
