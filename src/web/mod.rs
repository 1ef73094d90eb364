//! The door for participants: a server of the page in `assets/page`. It has no examiner's function.
//!
//! One thread speaks HTTP, and checks every limit. Another, the `worker`, has the database.

mod assets;
mod backups;
mod drawing;
mod http;
mod limits;
mod reply;
mod requests;
mod screen;
mod svg;
#[cfg(test)]
pub(crate) mod tests;
mod worker;

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::{io, thread};

use tokio::sync::oneshot;

use crate::actions::pages::{Activity, RunningServer, ServerLock};
use crate::actions::{Access, database};
use crate::error::{Result, WebError};

/// Listens at this address, and no other, until the result is dropped.
pub(crate) fn start_server(access: &Access, address: SocketAddr) -> Result<RunningServer> {
    let database = database::reopen(&access.without_examiner())?;
    let lock = ServerLock::take(&database)?;
    let cannot_listen = |cause: io::Error| WebError::CannotListen {
        address,
        cause: cause.to_string(),
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(cannot_listen)?;
    let listener = TcpListener::bind(address).map_err(cannot_listen)?;
    let bound_address = listener.local_addr().map_err(cannot_listen)?;
    listener.set_nonblocking(true).map_err(cannot_listen)?;
    let listener = {
        let _within_runtime = runtime.enter();
        tokio::net::TcpListener::from_std(listener).map_err(cannot_listen)?
    };

    let activity = Arc::new(Activity::default());
    let (jobs, waiting_jobs) = mpsc::sync_channel(limits::WAITING_REQUESTS);
    let worker_activity = Arc::clone(&activity);
    let worker = thread::spawn(move || worker::run(database, worker_activity, &waiting_jobs));
    let (stop, stopped) = oneshot::channel::<()>();
    let http = thread::spawn(move || {
        runtime.spawn(http::accept_connections(listener, jobs));
        let _ = runtime.block_on(stopped);
    });
    Ok(RunningServer::new(bound_address, activity, move || {
        // The worker ends once the connections, which hold its queue, are gone.
        drop(stop);
        let _ = http.join();
        let _ = worker.join();
        drop(lock);
    }))
}
