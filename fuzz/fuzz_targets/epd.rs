//! The best turns of a record that is read are legal in its position, and a book has that position too.
//! Reading its solution never panics.

#![no_main]

use dilaram_movegen::{Variant, epd};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = || epd::Reader::new(bytes, Variant::Shatranj);
    for (record, in_book) in reader().zip(reader().positions_only()) {
        let Ok(record) = record else { continue };
        assert_eq!(in_book.unwrap().position, record.position);
        let _ = (record.check_spelling(), record.solution());
        for turn in &record.best_turns {
            record.position.play(turn).unwrap();
        }
    }
});
