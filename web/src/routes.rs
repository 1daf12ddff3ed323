//! Carries the page's requests to the core over HTTP.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, RawQuery, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use dilaram_web_core::{Core, Fault, MAX_REQUEST_BYTES, Refusal, Request};

use crate::engines::Engines;
use crate::guard::guard;
use crate::running::Running;
use crate::{Settings, assets, stream};

pub type Refused = (StatusCode, String);

pub fn router(settings: &Settings) -> Result<Router, Refusal> {
    let core = Arc::new(Core::new(&settings.examples)?);
    Ok(Router::new()
        .route("/api/search", post(search).get(search_by_socket).with_state(Engines::new(settings)?))
        .route("/api/{*route}", get(answer).post(answer).with_state(core))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard)))
}

pub fn refused(Refusal { fault, cause }: Refusal) -> Refused {
    let status = match fault {
        Fault::NoSuchRoute => StatusCode::NOT_FOUND,
        Fault::Malformed => StatusCode::BAD_REQUEST,
        Fault::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Fault::Impossible => StatusCode::UNPROCESSABLE_ENTITY,
        Fault::Busy => StatusCode::SERVICE_UNAVAILABLE,
    };
    (status, cause)
}

/// Works on another thread, so that a long PGN holds up no other request.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await?
}

async fn answer(
    State(core): State<Arc<Core>>,
    Path(route): Path<String>,
    RawQuery(query): RawQuery,
    body: Bytes,
) -> impl IntoResponse {
    let query = query.unwrap_or_default();
    let reply = aside(move || core.answer(&Request { route: &route, query: &query, body: &body })).await;
    reply.map(|reply| ([(CONTENT_TYPE, reply.media_type)], reply.text)).map_err(refused)
}

async fn search(State(engines): State<Arc<Engines>>, request: Bytes) -> impl IntoResponse {
    aside(move || Running::start(&engines, &request)).await.map(stream::as_lines).map_err(refused)
}

/// The socket's first message is the request.
async fn search_by_socket(State(engines): State<Arc<Engines>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_REQUEST_BYTES).on_upgrade(|mut socket| async move {
        let Some(Ok(message)) = socket.recv().await else { return };
        let start = move || Running::start(&engines, &message.into_data());
        stream::as_messages(aside(start).await, socket).await;
    })
}
