//! The core of Dilaram's board as a WebAssembly module. `worker.js` is the other half of this file.
//!
//! It exports one function and imports two, which is too few to be worth a generator of bindings.
#![allow(unsafe_code)]

#[path = "../../../src/serve/examples.rs"]
mod examples;
mod host;
mod tables;

use std::cell::RefCell;

use dilaram_web_core::{Error, check_size};

use crate::host::{Host, Reply};

#[repr(u32)]
enum Message {
    Report,
    Reply,
    Refusal,
    File,
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Fills both with as many bytes as [`serve`] was told of.
    fn receive(address: *mut u8, body: *mut u8);
    /// Copies the bytes, which are text unless they are a file.
    fn send(message: Message, bytes: *const u8, length: usize);
}

thread_local! {
    static HOST: RefCell<Host> = RefCell::default();
}

/// Answers one request. The body's length is a float because a file can be larger than the module's memory.
#[unsafe(no_mangle)]
pub extern "C" fn serve(address_length: usize, body_length: f64) {
    match answer(address_length, body_length as u64) {
        Ok(Reply::Text(text)) => say(Message::Reply, text),
        Ok(Reply::File(bytes)) => say(Message::File, bytes),
        Err(refusal) => say(Message::Refusal, refusal.cause),
    }
}

fn answer(address_length: usize, body_length: u64) -> Result<Reply, Error> {
    check_size(body_length)?;
    let (mut address, mut body) = (vec![0; address_length], vec![0; body_length as usize]);
    // SAFETY: both are as long as the worker said that they must be.
    unsafe { receive(address.as_mut_ptr(), body.as_mut_ptr()) };
    let address = String::from_utf8(address)?;
    HOST.with_borrow_mut(|host| host.answer(&address, &body, &mut |report| say(Message::Report, report)))
}

fn say(message: Message, contents: impl AsRef<[u8]>) {
    let bytes = contents.as_ref();
    // SAFETY: the worker reads just these bytes, and only during the call.
    unsafe { send(message, bytes.as_ptr(), bytes.len()) }
}
