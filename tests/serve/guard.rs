//! What the server refuses, and what it serves.

use std::fs;
use std::path::Path;

use crate::server::{Reply, Server, command};

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    let own = format!("Host: {}", server.host);
    for request in ["GET /", "GET /api/catalogue"] {
        let send = |headers: &[&str]| Reply::read(server.open(request, headers, b""));
        assert_eq!(send(&[&own, &format!("Origin: http://{}", server.host)]).status, 200);
        assert_eq!(send(&["Host: localhost:9000", "Origin: http://localhost:9000"]).status, 200);
        send(&[]).assert_refused(403, "Host");
        for host in ["other.test", "127.0.0.1.other.test", "localhost:80@other.test", "é"] {
            send(&[&format!("Host: {host}")]).assert_refused(403, "Host");
        }
        for origin in ["http://other.test", "null", "http://127.0.0.1:1", "é"] {
            send(&[&own, &format!("Origin: {origin}")]).assert_refused(403, "Origin");
        }
    }
}

/// Browsers let any page open a WebSocket, so only its Origin keeps other sites out.
#[test]
fn a_socket_for_a_search_is_refused_to_another_origin() {
    let server = Server::start();
    let headers = [&format!("Host: {}", server.host), "Origin: http://other.test", "Upgrade: websocket"];
    Reply::read(server.open("GET /api/search", &headers, b"")).assert_refused(403, "Origin");
}

#[test]
fn a_request_past_the_limit_is_refused_before_it_is_read() {
    let server = Server::start();
    let headers = [&format!("Host: {}", server.host), "Content-Length: 16777217"];
    Reply::read(server.open("POST /api/pgn/list/chess", &headers, b"")).assert_refused(413, "16 MB");
}

#[test]
fn every_file_of_the_page_is_embedded() {
    let server = Server::start();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page");
    let mut paths = vec![String::new()];
    while let Some(path) = paths.pop() {
        let file = root.join(path.trim_start_matches('/'));
        if file.is_dir() {
            let names = file.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
            paths.extend(names.map(|name| format!("{path}/{}", name.display())));
        } else {
            assert!(server.get(&path).body == fs::read_to_string(file).unwrap(), "{path}");
        }
    }
    assert!(server.get("/").head.contains("content-security-policy: default-src 'self';"));
    server.get("/Cargo.toml").assert_refused(404, "no such page");
}

#[test]
fn a_bad_start_names_its_cause_and_prints_no_address() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    let taken = format!("cannot listen on port {port}");
    for (args, cause) in [(&["--port", port][..], &*taken), (&["--port", "0", "--hash", "0"], "hash")] {
        let output = command().args(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap().to_lowercase();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(message.contains(cause), "{message}");
    }
}
