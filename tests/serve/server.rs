//! The real binary, and just enough of an HTTP client to send it anything.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a server that hangs takes this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Server {
    child: Child,
    /// `127.0.0.1:PORT`.
    pub host: String,
    /// Its cache folder, in the place of the user's.
    pub cache: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
    command.args(["serve", "--no-open", "--threads", "1"]);
    command
}

pub fn line(variant: &str, fen: &str, turns: &[&str]) -> Value {
    json!({ "variant": variant, "fen": fen, "turns": turns })
}

pub fn sans(turns: &Value) -> Vec<&str> {
    turns.as_array().unwrap().iter().map(|turn| turn["san"].as_str().unwrap()).collect()
}

impl Server {
    pub fn start() -> Self {
        let (mut command, cache) = (command(), tempfile::tempdir().unwrap());
        command.envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, cache.path())));
        command.args(["--port", "0", "--hash", "1"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Self { child: command.spawn().unwrap(), host: String::new(), cache };
        let mut first_line = String::new();
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut first_line).unwrap();
        server.host = first_line.trim_end().strip_prefix("http://").unwrap().to_owned();
        server
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
    }

    /// Sends a request, and leaves its reply unread. With HTTP/1.0 the server closes the connection after it.
    pub fn open(&self, request: &str, headers: &[&str], body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = self.connect();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        stream
            .write_all(&[format!("{request} HTTP/1.0\r\n{headers}\r\n").as_bytes(), body].concat())
            .unwrap();
        BufReader::new(stream)
    }

    pub fn open_post(&self, path: &str, body: &[u8]) -> BufReader<TcpStream> {
        let (host, length) = (format!("Host: {}", self.host), format!("Content-Length: {}", body.len()));
        self.open(&format!("POST {path}"), &[&host, &length, "Content-Type: application/json"], body)
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.open(&format!("GET {path}"), &[&format!("Host: {}", self.host)], b""))
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Reply {
        Reply::read(self.open_post(path, body.to_string().as_bytes()))
    }

    pub fn view(&self, line: Value, made: &[&str]) -> Reply {
        self.post("/api/view", json!({ "line": line, "made": made }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Reply {
    pub fn read(mut stream: impl Read) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    /// The body of a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, cause: &str) {
        assert!(self.status == status && self.body.contains(cause), "{} {}", self.status, self.body);
    }
}
