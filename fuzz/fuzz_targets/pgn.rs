//! A game that is read can be written, and reads back with the same turns and result.

#![no_main]

use dilaram_movegen::{Variant, pgn};

fn reader(bytes: &[u8]) -> pgn::Reader<&[u8]> {
    pgn::Reader::new(bytes, Variant::Shatranj)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in reader(bytes).chain(reader(bytes).keeping_nulls()).flatten() {
        let written = record.to_string();
        let again: Vec<_> = reader(written.as_bytes()).keeping_nulls().collect();
        let [Ok(again)] = &again[..] else { panic!("{written}\nreads back as {again:?}") };
        assert_eq!((again.game(), again.result), (record.game(), record.result), "{written}");
    }
});
