//! No book makes reading it panic, or gives an illegal move.
//!
//! The input is tried as a file. To get past the checksums it is also tried as a game, a kind of block and the
//! contents of its one page.

#![no_main]

use dilaram_book::Book;
use dilaram_movegen::{Game, Position, Variant};
use dilaram_storage::Envelope;

fn read(file: Vec<u8>) {
    let Ok(book) = Book::from_bytes(file) else { return };
    let game = Game::new(Position::start(book.variant()));
    for known in book.moves(&game).into_iter().flatten() {
        let mut game = game.clone();
        known.line.iter().for_each(|turn| game.play(turn).unwrap());
    }
    let _ = (book.pick(&game, &[], 0), book.variations(&game, 8), book.games(game.position()).count());
}

fn checked(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes.to_vec());

    let Some((&[game, kind], contents)) = bytes.split_first_chunk() else { return };
    let game = Variant::ALL[usize::from(game) % Variant::ALL.len()];
    let envelope = Envelope { magic: b"DLRM-BOK", version: 1, kind: "book" };
    let header = [&[kind][..], &(contents.len() as u32).to_le_bytes()].concat();
    read([envelope.seal(game, &[]), checked(&header), checked(contents)].concat());
});
