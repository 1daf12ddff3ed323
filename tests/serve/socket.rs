//! Searches as the page does, over a WebSocket.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::server::Server;

/// The reports of one search. Dropping it closes the socket.
pub struct Reports(WebSocket<TcpStream>);

impl Server {
    pub fn stream(&self, route: &str, request: Value) -> Reports {
        let (mut socket, _) =
            tungstenite::client(format!("ws://{}/api/{route}", self.host), self.connect()).unwrap();
        socket.send(Message::text(request.to_string())).unwrap();
        Reports(socket)
    }

    pub fn search(&self, line: Value, goal: Value) -> Reports {
        self.stream("search", json!({ "line": line, "goal": goal }))
    }

    pub fn last_report(&self, line: Value, goal: Value) -> Value {
        self.search(line, goal).last().unwrap()
    }
}

impl Iterator for Reports {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let Message::Text(text) = self.0.read().unwrap() else { return None };
        Some(serde_json::from_str(&text).unwrap())
    }
}
