//! No self-play file or checkpoint makes the trainer panic as it reads it.
//!
//! The input is tried as a file. To get past the checksums it is also tried as a version and a game, followed by the
//! contents of a checkpoint or of one record.

#![no_main]

use dilaram_movegen::Variant;
use dilaram_storage::Envelope;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    dilaram_train::parse(bytes);

    let Some((&game, contents)) = bytes.split_first() else { return };
    let version = 1 + u16::from(game / 128);
    let game = Variant::ALL[usize::from(game) % Variant::ALL.len()];
    let seal = |magic, contents: &[u8]| Envelope { magic, version, kind: "" }.seal(game, contents);
    dilaram_train::parse(&seal(b"DLRM-CKP", contents));
    let prefix = [contents.len() as u32, crc32fast::hash(contents)].map(u32::to_le_bytes);
    dilaram_train::parse(&[&seal(b"DLRM-DAT", &vec![0; 8 + 8 * usize::from(version)]), prefix.as_flattened(), contents].concat());
});
