//! Sends a search's reports over a WebSocket, and stops the search when the socket closes.
//!
//! Plain HTTP would not do: a browser gives all its tabs just six connections to a server, and searches that
//! held those would keep moves waiting.

use std::pin::pin;

use axum::extract::ws::{Message, WebSocket};
use dilaram_web_core::Error;
use futures_util::future::select;

use crate::search_thread::{SearchThread, refusal};

pub async fn send_reports(search: Result<SearchThread, Error>, mut socket: WebSocket) {
    match search {
        Ok(mut search) => {
            while let Some(report) = next_unless_closed(&mut search, &mut socket).await {
                if socket.send(Message::text(report)).await.is_err() {
                    return;
                }
            }
        }
        Err(error) => drop(socket.send(Message::text(refusal(&error))).await),
    }
    let _ = socket.send(Message::Close(None)).await;
    // A socket that is dropped before the other end has answered may lose the last message.
    closed(&mut socket).await;
}

async fn next_unless_closed(search: &mut SearchThread, socket: &mut WebSocket) -> Option<String> {
    let closed = async {
        closed(socket).await;
        None
    };
    select(pin!(search.next()), pin!(closed)).await.factor_first().0
}

async fn closed(socket: &mut WebSocket) {
    while let Some(Ok(_)) = socket.recv().await {}
}
