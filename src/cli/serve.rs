//! `hanoi serve`, which serves the participant's page until it is stopped.

use std::thread;
use std::time::Duration;

use clap::Args;

use super::{GlobalArgs, output};
use crate::actions::pages::StartServer;
use crate::actions::{Access, database};
use crate::error::Result;
use crate::platform::network;

const REPORT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Args)]
pub(super) struct ServeArgs {
    /// Where to listen, such as 127.0.0.1:8340 behind a proxy for HTTPS
    #[arg(long, value_name = "HOST:PORT")]
    address: String,
}

/// Every press is on the disk before it is acknowledged, so the process may be ended in any way.
pub(super) fn execute(
    global: &GlobalArgs,
    args: &ServeArgs,
    start_server: StartServer,
) -> Result<()> {
    let address = network::listening_address(&args.address)?;
    let database = global.open_or_create_database()?;
    output::messages(database::location_warning(&database));
    output::messages(database::storage_warnings(&database));
    let server = start_server(&Access::to(&database), address)?;
    drop(database);
    output::message(format!(
        "Listening at http://{}. Press Ctrl+C to stop.",
        server.address
    ));
    if !address.ip().is_loopback() {
        output::message(
            "This is plain HTTP, which others on the network can read. For the internet, listen at \
             127.0.0.1 behind a proxy for HTTPS.",
        );
    }
    loop {
        thread::sleep(REPORT_INTERVAL);
        output::messages(server.activity.take_failures());
    }
}
