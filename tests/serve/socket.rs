//! Searches as the page does, over a WebSocket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::server::Server;

/// The first byte of a frame that holds a whole text message.
const TEXT_FRAME: u8 = 0x81;

/// The reports of one search. Dropping it closes the socket.
pub struct Reports(BufReader<TcpStream>);

impl Server {
    pub fn search(&self, line: Value, goal: Value) -> Reports {
        let mut stream = self.connect();
        let upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13";
        let key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        write!(stream, "GET /api/search HTTP/1.1\r\nHost: {}\r\n{upgrade}\r\n{key}\r\n\r\n", self.host)
            .unwrap();
        let mut stream = BufReader::new(stream);
        let head =
            Vec::from_iter(stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()));
        assert!(head[0].contains(" 101 "), "{head:?}");

        // The frame has a 16-bit length, which must be at least 126, and a mask of zeros.
        let request = format!("{:126}", json!({ "line": line, "goal": goal }).to_string());
        let length = u16::try_from(request.len()).unwrap().to_be_bytes();
        let frame = [&[TEXT_FRAME, 0xfe][..], &length, &[0; 4], request.as_bytes()].concat();
        stream.get_mut().write_all(&frame).unwrap();
        Reports(stream)
    }

    pub fn last_report(&self, line: Value, goal: Value) -> Value {
        self.search(line, goal).last().unwrap()
    }
}

impl Reports {
    fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.0.read_exact(&mut bytes).unwrap();
        bytes
    }
}

impl Iterator for Reports {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let head = self.bytes(2);
        let length = match head[1] {
            126 => self.bytes(2),
            127 => self.bytes(8),
            short => vec![short],
        };
        let text = self.bytes(length.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)));
        (head[0] == TEXT_FRAME).then(|| serde_json::from_slice(&text).unwrap())
    }
}
