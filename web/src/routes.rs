//! Carries the page's requests to the core over HTTP.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, RawQuery, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use dilaram_web_core::{Core, Error, ErrorKind, MAX_REQUEST_BYTES, Request};

use crate::engine_pool::EnginePool;
use crate::guard::guard;
use crate::search_thread::SearchThread;
use crate::{Settings, assets, socket};

pub type Refused = (StatusCode, String);
type Start = fn(&Arc<EnginePool>, &[u8]) -> Result<SearchThread, Error>;

pub fn router(settings: &Settings) -> Result<Router, Error> {
    let core = Arc::new(Core::new(&settings.examples, settings.notice.clone())?);
    let engines = EnginePool::new(settings)?;
    Ok(Router::new()
        .route("/api/search", get(stream).with_state((engines.clone(), SearchThread::search as Start)))
        .route("/api/prove", get(stream).with_state((engines, SearchThread::prove as Start)))
        .route("/api/{*route}", get(answer).post(answer).with_state(core))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard)))
}

pub fn refused(Error { kind, cause }: Error) -> Refused {
    let status = match kind {
        ErrorKind::NoSuchRoute => StatusCode::NOT_FOUND,
        ErrorKind::Malformed => StatusCode::BAD_REQUEST,
        ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorKind::Impossible => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::Busy => StatusCode::SERVICE_UNAVAILABLE,
    };
    (status, cause)
}

/// Works on another thread, so that a long PGN holds up no other request.
async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await?
}

async fn answer(
    State(core): State<Arc<Core>>,
    Path(route): Path<String>,
    RawQuery(query): RawQuery,
    body: Bytes,
) -> impl IntoResponse {
    let query = query.unwrap_or_default();
    let reply =
        in_background(move || core.answer(&Request { route: &route, query: &query, body: &body })).await;
    reply.map(|reply| ([(CONTENT_TYPE, reply.media_type)], reply.text)).map_err(refused)
}

/// The socket's first message is the request.
async fn stream(
    State((engines, start)): State<(Arc<EnginePool>, Start)>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.max_message_size(MAX_REQUEST_BYTES).on_upgrade(move |mut socket| async move {
        let Some(Ok(message)) = socket.recv().await else { return };
        let begin = move || start(&engines, &message.into_data());
        socket::send_reports(in_background(begin).await, socket).await;
    })
}
