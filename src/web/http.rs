//! Connections and requests, up to the point at which the database is needed.

use std::convert::Infallible;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use super::assets;
use super::limits::{self, Connections, RequestRates};
use super::reply::Reply;
use super::requests::Request;
use super::worker::{Answer, Job};
use crate::actions::media;
use crate::platform::Clock;
use crate::research::study::BaseUrl;

/// After the system has refused a connection, such as for a lack of file handles.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
/// For someone who tries whether the address can be reached.
const GREETING: &str = "Hanoi Lab can be reached from this device. To begin, open your own link.\n";

struct Shared {
    jobs: SyncSender<Job>,
    clock: Clock,
    rates: Mutex<RequestRates>,
    media_readers: Semaphore,
}

pub(super) async fn accept_connections(listener: TcpListener, jobs: SyncSender<Job>) {
    let shared = Arc::new(Shared {
        jobs,
        clock: Clock::start(),
        rates: Mutex::default(),
        media_readers: Semaphore::new(limits::OPEN_MEDIA_FILES),
    });
    let connections = Connections::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        let Some(permit) = connections.admit(peer.ip()) else {
            continue;
        };
        let shared = Arc::clone(&shared);
        tokio::spawn(async move {
            let _ = timeout(limits::CONNECTION_TIME, serve_connection(stream, &shared)).await;
            drop(permit);
        });
    }
}

/// A connection that fails needs nothing done. Its page asks again.
async fn serve_connection(stream: TcpStream, shared: &Shared) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request: hyper::Request<Incoming>| async move {
        let encodings = request.headers().get(header::ACCEPT_ENCODING);
        let encodings = encodings.and_then(|value| value.to_str().ok());
        let accepts_gzip = encodings.is_some_and(|names| names.contains("gzip"));
        let reply = shared.reply_to(request).await.unwrap_or_else(Reply::from);
        Ok::<_, Infallible>(reply.into_response(accepts_gzip))
    });
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::READING_TIME)
        .max_buf_size(limits::HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}

impl Shared {
    async fn reply_to(&self, request: hyper::Request<Incoming>) -> Result<Reply, StatusCode> {
        let (head, body) = request.into_parts();
        if head.uri.path() == "/" && head.method == Method::GET {
            return Ok(Reply::ok("text/plain; charset=utf-8", GREETING.into()));
        }
        let path = head.uri.path().strip_prefix(BaseUrl::FOLDER);
        let path = path.ok_or(StatusCode::NOT_FOUND)?;
        if let Some(name) = path.strip_prefix("page/")
            && head.method == Method::GET
        {
            return assets::named(name).ok_or(StatusCode::NOT_FOUND);
        }
        let reading = Limited::new(body, limits::BODY_BYTES).collect();
        let body = timeout(limits::READING_TIME, reading)
            .await
            .map_err(|_| StatusCode::REQUEST_TIMEOUT)?
            .map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
        let request = Request::parse(&head.method, path, &body.to_bytes())?;
        if !self.is_within_rate(request.secret()) {
            return Err(StatusCode::TOO_MANY_REQUESTS);
        }
        match self.ask_worker(request).await? {
            Answer::Reply(reply) => Ok(reply),
            Answer::MediaFile(path) => self.read_media(path).await,
        }
    }

    fn is_within_rate(&self, secret: &str) -> bool {
        let mut rates = self.rates.lock().unwrap_or_else(PoisonError::into_inner);
        rates.admit(secret, self.clock.now())
    }

    async fn ask_worker(&self, request: Request) -> Result<Answer, StatusCode> {
        let (answer_to, answer) = oneshot::channel();
        let queued = self.jobs.try_send(Job { request, answer_to });
        queued.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
        answer.await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }

    /// A long recording is read on a thread of its own, so that no press waits for it.
    async fn read_media(&self, path: String) -> Result<Reply, StatusCode> {
        let _permit = self.media_readers.acquire().await;
        let read = tokio::task::spawn_blocking(move || media::read(path.as_ref())).await;
        let file = read.ok().flatten().ok_or(StatusCode::NOT_FOUND)?;
        Ok(Reply::ok(file.content_type, file.bytes))
    }
}
