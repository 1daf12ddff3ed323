//! The two ways in which a search's reports travel. Each stops the search when its connection closes.

use std::convert::Infallible;
use std::pin::pin;

use axum::body::Body;
use axum::extract::ws::{Message, WebSocket};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use dilaram_web_core::Refusal;
use futures_util::future::select;
use serde_json::json;

use crate::running::Running;

/// A line of JSON for each report.
pub fn as_lines(search: Running) -> impl IntoResponse {
    let reports = futures_util::stream::unfold(search, |mut search| async move {
        Some((Ok::<_, Infallible>(search.next().await? + "\n"), search))
    });
    ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(reports))
}

/// A message for each report. The page uses this way, because a browser gives all its tabs just six HTTP
/// connections to a server, and searches that held those would keep moves waiting.
pub async fn as_messages(search: Result<Running, Refusal>, mut socket: WebSocket) {
    match search {
        Ok(mut search) => {
            while let Some(report) = next_unless_closed(&mut search, &mut socket).await {
                if socket.send(Message::text(report)).await.is_err() {
                    return;
                }
            }
        }
        Err(refusal) => {
            drop(socket.send(Message::text(json!({ "refusal": refusal.cause }).to_string())).await)
        }
    }
    let _ = socket.send(Message::Close(None)).await;
    // A socket that is dropped before the other end has answered may lose the last message.
    closed(&mut socket).await;
}

async fn next_unless_closed(search: &mut Running, socket: &mut WebSocket) -> Option<String> {
    let closed = async {
        closed(socket).await;
        None
    };
    select(pin!(search.next()), pin!(closed)).await.factor_first().0
}

async fn closed(socket: &mut WebSocket) {
    while let Some(Ok(_)) = socket.recv().await {}
}
