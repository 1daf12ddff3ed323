//! What the page can ask for.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State, WebSocketUpgrade};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use dilaram_movegen::pgn;
use serde::Deserialize;

use crate::catalogue::Catalogue;
use crate::engines::Engines;
use crate::guard::{MAX_REQUEST_BYTES, guard};
use crate::line::Line;
use crate::listing::{File, Format};
use crate::record::GameRecord;
use crate::refusal::Refusal;
use crate::search::{Goal, Search};
use crate::view::View;
use crate::{Settings, assets, stream};

pub fn router(settings: &Settings) -> Result<Router, Refusal> {
    let catalogue = Json(Catalogue::new(settings)?);
    let engines = Engines::new(settings)?;
    Ok(Router::new()
        .route("/api/catalogue", get(catalogue))
        .route("/api/begin", post(begin))
        .route("/api/view", post(view))
        .route("/api/search", post(search).get(search_by_socket))
        .route("/api/{format}/list/{variant}", post(list_file))
        .route("/api/{format}/read/{variant}/{index}", post(read_file))
        .route("/api/pgn/write", post(write_pgn))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(engines))
}

/// Works on another thread, so that a long PGN holds up no other request.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await?
}

async fn begin(Json(line): Json<Line>) -> impl IntoResponse {
    aside(move || Ok(Json(GameRecord::new(&pgn::Record::new(&line.game()?))?))).await
}

#[derive(Deserialize)]
struct ViewRequest {
    line: Line,
    /// The steps so far of a turn that is under way.
    made: Vec<String>,
}

async fn view(Json(request): Json<ViewRequest>) -> impl IntoResponse {
    aside(move || Ok(Json(View::new(&request.line.game()?, &request.made)?))).await
}

#[derive(Deserialize)]
struct SearchRequest {
    line: Line,
    goal: Goal,
}

impl SearchRequest {
    fn start(self, engines: &Arc<Engines>) -> Result<Search, Refusal> {
        Search::start(engines, self.line.game()?, self.goal)
    }
}

async fn search(
    State(engines): State<Arc<Engines>>,
    Json(request): Json<SearchRequest>,
) -> impl IntoResponse {
    aside(move || request.start(&engines)).await.map(stream::as_lines)
}

/// The socket's first message is the request.
async fn search_by_socket(State(engines): State<Arc<Engines>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_REQUEST_BYTES).on_upgrade(|mut socket| async move {
        let Some(Ok(message)) = socket.recv().await else { return };
        let start = move || serde_json::from_slice::<SearchRequest>(&message.into_data())?.start(&engines);
        stream::as_messages(aside(start).await, socket).await;
    })
}

#[derive(Deserialize)]
struct FileQuery {
    encoding: Option<String>,
}

impl FileQuery {
    fn file<'a>(&self, bytes: &'a [u8], format: Format, variant: &str) -> Result<File<'a>, Refusal> {
        let encoding = self.encoding.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(File { bytes, format, encoding, assumed: variant.parse()? })
    }
}

async fn list_file(
    Path((format, variant)): Path<(Format, String)>,
    Query(query): Query<FileQuery>,
    bytes: Bytes,
) -> impl IntoResponse {
    aside(move || Ok(Json(query.file(&bytes, format, &variant)?.list()).into_response())).await
}

async fn read_file(
    Path((format, variant, index)): Path<(Format, String, usize)>,
    Query(query): Query<FileQuery>,
    bytes: Bytes,
) -> impl IntoResponse {
    aside(move || Ok(Json(query.file(&bytes, format, &variant)?.read(index)?).into_response())).await
}

async fn write_pgn(Json(record): Json<GameRecord>) -> impl IntoResponse {
    aside(move || Ok(record.to_pgn()?.to_string())).await
}
