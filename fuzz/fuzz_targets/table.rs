//! No table file makes opening, counting, checking or probing panic.
//!
//! The input is tried as a file. To get past the checksums it is also tried as a game, the words of a
//! header, and one block that stands for all.

#![no_main]

use std::fs;
use std::path::Path;

use dilaram_movegen::Variant;
use dilaram_tablebase::{Error, Tables};

const HEADER_BYTES: usize = 142;
/// Enough for the smaller slices.
const BLOCKS: usize = 16;

fn read(folder: &Path, file: &[u8]) {
    let draft = folder.join("draft.dtw");
    fs::write(&draft, file).unwrap();
    let Err(Error::Misnamed { name, .. }) = Tables::open(folder) else { return };
    let path = folder.join(name);
    fs::rename(draft, &path).unwrap();
    let tables = Tables::open(folder).unwrap();
    for &variant in Variant::ALL {
        for side in tables.stats(variant).into_iter().flatten().flat_map(|stats| stats.sides) {
            let _ = side.longest.map(|(_, position)| tables.moves(&position));
        }
        tables.slices(variant).for_each(|slice| drop(tables.verify(slice, 9973)));
    }
    fs::remove_file(path).unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    read(folder.path(), bytes);

    let Some((&game, rest)) = bytes.split_first() else { return };
    let Some((key, rest)) = rest.split_first_chunk::<8>() else { return };
    let Some((tallies, block)) = rest.split_at_checked(96) else { return };
    let game = Variant::ALL[usize::from(game) % Variant::ALL.len()].name();
    let offset = |number: usize| HEADER_BYTES + 4 * (BLOCKS + 1) + number * (4 + block.len());
    let length = (offset(BLOCKS) as u64).to_le_bytes();
    let body = [format!("{game:\0<16}").as_bytes(), key, &length, tallies].concat();
    let mut file = [b"DLRM-TAB\x01\0", &crc32fast::hash(&body).to_le_bytes()[..], &body].concat();
    file.extend((0..=BLOCKS).flat_map(|number| (offset(number) as u32).to_le_bytes()));
    for number in 0..BLOCKS as u64 {
        file.extend(
            crc32fast::hash(&[game.as_bytes(), key, &number.to_le_bytes(), block].concat()).to_le_bytes(),
        );
        file.extend(block);
    }
    read(folder.path(), &file);
});
