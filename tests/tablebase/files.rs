//! Table files: reading stored ones, and refusing damaged ones.

use std::fs;
use std::path::Path;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Position, Variant};
use tempfile::tempdir;

use crate::{assert_has, copy_data, prepare, tables, win};

const FILE: &str = "chess.KRvK.dtw";
const FEN: Option<&str> = Some("7k/8/6K1/8/8/8/8/R7 w");
const HEADER_BYTES: usize = 142;

fn built(home: &Path) -> Vec<u8> {
    tables(home, "build KRvK --variant chess --dir .", None).unwrap();
    fs::read(home.join(FILE)).unwrap()
}

/// The files in `data/format-1` must never be made anew.
#[test]
fn files_of_format_1_are_read() {
    let home = tempdir().unwrap();
    copy_data("format-1", home.path());
    for (game, slices) in [("shatranj", 2), ("shatranj-leap", 2), ("chaturanga", 2), ("overload", 1)] {
        let report =
            tables(home.path(), &format!("verify --dir . --every 5 --variant {game}"), None).unwrap();
        assert_eq!(report.matches("positions agree").count(), slices, "{report}");
    }
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let home = tempdir().unwrap();
    let good = built(home.path());
    let flipped = |at: usize| {
        let mut bytes = good.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, message) in [
        (b"[Event \"?\"]".to_vec(), "is not a Dilaram table"),
        (Vec::new(), "is not a Dilaram table"),
        (flipped(8), "has format version 3, and this release reads up to version 2"),
        (flipped(40), "is damaged"),
        (flipped(HEADER_BYTES + 4), "is damaged"),
        (flipped(good.len() / 2), "is damaged"),
        (good[..good.len() - 1].to_vec(), "is damaged or cut short"),
        (good[..20].to_vec(), "is damaged or cut short"),
    ] {
        fs::write(home.path().join(FILE), bytes).unwrap();
        let error = tables(home.path(), "verify --variant chess --dir .", None).unwrap_err();
        assert_has(&error, &format!("{FILE}\" {message}"));
    }
    fs::remove_file(home.path().join(FILE)).unwrap();
    fs::write(home.path().join("chess.KQvK.dtw"), good).unwrap();
    for words in ["stats", "build KQvK"] {
        let error = tables(home.path(), &format!("{words} --variant chess --dir ."), None).unwrap_err();
        assert_has(&error, "chess.KQvK.dtw\" holds another table; its name should be chess.KRvK.dtw");
    }
}

#[test]
fn a_damaged_file_in_the_cache_is_built_again() {
    let home = tempdir().unwrap();
    let answer = tables(home.path(), "probe --variant chess", FEN).unwrap();
    assert_has(&answer, "White wins in 1 (1 ply)\n  Ra8#");
    let path = home.path().join("dilaram/tables").join(FILE);
    let good = fs::read(&path).unwrap();
    fs::write(&path, [&good[..500], &vec![0; good.len() - 500]].concat()).unwrap();
    assert_eq!(tables(home.path(), "probe --variant chess", FEN).unwrap(), answer);
    assert!(fs::read(path).unwrap() == good);
}

#[test]
fn wrong_values_with_right_checksums_fail_the_check() {
    let home = tempdir().unwrap();
    let mut bytes = built(home.path());
    // An empty block is all draws. The last of the distances is cut out, and the offsets after it follow.
    let offset =
        |bytes: &[u8], number: usize| u32::from_le_bytes(bytes[HEADER_BYTES..].as_chunks().0[number]);
    let blocks = (offset(&bytes, 0) as usize - HEADER_BYTES) / 4 - 1;
    let (start, end) = (offset(&bytes, blocks - 2), offset(&bytes, blocks - 1));
    let checksum = crc32fast::hash(&[b"chess", &bytes[30..38], &(blocks as u64 - 2).to_le_bytes()].concat());
    bytes.splice(start as usize..end as usize, checksum.to_le_bytes());
    for number in [blocks - 1, blocks] {
        let moved = offset(&bytes, number) - (end - start - 4);
        bytes[HEADER_BYTES + 4 * number..][..4].copy_from_slice(&moved.to_le_bytes());
    }
    let length = bytes.len() as u64;
    bytes[38..46].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[14..HEADER_BYTES]);
    bytes[10..14].copy_from_slice(&checksum.to_le_bytes());

    fs::write(home.path().join(FILE), bytes).unwrap();
    let error = tables(home.path(), "verify --variant chess --dir .", None).unwrap_err();
    assert_has(&error, "chess.KRvK is wrong at ");
}

#[test]
fn a_probe_of_a_cached_block_allocates_nothing() {
    let folder = tempdir().unwrap();
    let tables = prepare(folder.path(), Variant::Chess, FEN.unwrap());
    let position = Position::from_fen(Variant::Chess, FEN.unwrap()).unwrap();
    let probe = || assert_eq!(tables.probe(Variant::Chess, position.board()).unwrap(), Some(win(1)));
    assert!(allocation_counter::measure(probe).count_total > 0);
    assert_eq!(allocation_counter::measure(probe).count_total, 0);
}
