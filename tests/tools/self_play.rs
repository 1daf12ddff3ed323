//! Tests of `datagen` and its files.

use std::collections::HashSet;

use dilaram_movegen::internal::PositionExt;
use dilaram_movegen::{Game, Variant};
use dilaram_tablebase::{Tables, Verdict};
use dilaram_train::GameReader;

use crate::{Folder, outcome};

const PLAY: &str = "datagen games.dat --variant transchess --games 4 --nodes 50 --threads 1";
const HEADER_BYTES: usize = 54;

#[test]
fn a_file_that_a_kill_or_a_power_cut_spoilt_keeps_its_whole_games_and_resumes() {
    let folder = Folder::with(&[]);
    folder.run(PLAY).unwrap();
    let whole = folder.read("games.dat");
    let zeroed = |lost: usize, more: usize| [&whole[..whole.len() - lost], &vec![0; lost + more]].concat();
    let cut = whole[..whole.len() - 9].to_vec();
    for (index, (bytes, games)) in
        [(cut, 3), (zeroed(9, 0), 3), (zeroed(3, 4096), 3), (zeroed(0, 5), 4), (zeroed(0, 4096), 4)]
            .into_iter()
            .enumerate()
    {
        folder.write("games.dat", bytes);
        let log = folder.run(&format!("train games.dat -o {index}.nnue --width 64 --epochs 1")).unwrap();
        assert!(log.starts_with(&format!("{games} games")), "{index}: {log}");
        folder.run(PLAY).unwrap();
        assert!(folder.read("games.dat") == whole, "{index}");
    }
}

#[test]
fn damage_before_the_end_is_refused_and_nothing_is_cut() {
    let folder = Folder::with(&[]);
    folder.run(PLAY).unwrap();
    let whole = folder.read("games.dat");
    let flipped = |index: usize| [&whole[..index], &[whole[index] ^ 1], &whole[index + 1..]].concat();
    let hole = [&whole[..HEADER_BYTES], &[0; 64], &whole[HEADER_BYTES + 64..]].concat();
    // One bit in the first game's length, and one in its FEN.
    for damaged in [flipped(HEADER_BYTES + 2), flipped(HEADER_BYTES + 24), hole] {
        folder.write("games.dat", &damaged);
        folder.assert_refused(PLAY, "the game at byte 54 is damaged");
        assert!(folder.read("games.dat") == damaged);
    }
}

#[test]
fn other_games_are_not_mixed_into_a_file() {
    let (folder, play) = (Folder::with(&["chaturanga-v1.nnue"]), "datagen games.dat --nodes 20 --games");
    folder.run(&format!("{play} 1")).unwrap();
    let before = folder.read("games.dat");
    for (option, cause) in [
        ("--seed 5", "--seed 0"),
        ("--variant chess", "--variant shatranj"),
        ("--start mujannah", "another start"),
        ("--network plain", "another network"),
        ("--network chaturanga-v1.nnue", "another network"),
    ] {
        folder.assert_refused(&format!("{play} 2 {option}"), cause);
        assert!(folder.read("games.dat") == before);
    }
    assert!(folder.run(&format!("{play} 2 --start standard")).unwrap().contains("2 games"));
}

#[test]
fn the_games_in_the_file_are_counted_though_fewer_were_asked_for() {
    let (folder, play) = (Folder::with(&[]), "datagen games.dat --nodes 20 --games");
    let whole = folder.run(&format!("{play} 4")).unwrap();
    assert!(whole.starts_with("games.dat: 4 games"), "{whole}");
    assert_eq!(folder.run(&format!("{play} 2")).unwrap(), whole);
}

#[test]
fn shards_play_the_games_of_the_whole_between_them() {
    let folder = Folder::with(&[]);
    let positions = |name: &str, shard: &str| {
        let summary = folder.run(&format!("datagen {name} --games 5 --nodes 30 --shard {shard}")).unwrap();
        summary.split(' ').nth(3).unwrap().parse::<u64>().unwrap()
    };
    assert_eq!(positions("first", "1/2") + positions("second", "2/2"), positions("whole", "1/1"));
}

#[test]
fn games_from_endings_begin_from_few_pieces_and_do_not_mix_with_others() {
    for variant in Variant::ALL {
        let (folder, play) = (Folder::with(&[]), format!("datagen games.dat --variant {variant} --nodes 20"));
        folder.run(&format!("{play} --games 6 --endings")).unwrap();
        let bytes = folder.read("games.dat");
        let starts =
            GameReader::new(&bytes[..]).unwrap().map(|stored| stored.unwrap().record().unwrap().start);
        let fens: HashSet<String> = starts.map(|start| start.fen()).collect();
        let pieces = |fen: &String| fen.split(' ').next().unwrap().matches(char::is_alphabetic).count();
        assert!(
            fens.len() == 6 && fens.iter().map(pieces).all(|count| (5..=10).contains(&count)),
            "{fens:?}"
        );
        folder.assert_refused(&format!("{play} --games 7"), "its games begin from another start");
    }
}

#[test]
fn tables_end_a_game_with_their_result() {
    let folder = Folder::with(&[]);
    folder.run("tables build KQvKB --dir tables").unwrap();
    let tables = Tables::open(&folder.path("tables")).unwrap();
    let datagen = |more: &str| {
        let mut command = folder.command(&format!("datagen games.dat --games 60 --nodes 20{more}"));
        outcome(command.args(["--fen", "8/8/2b1k3/8/2Q5/2b1K3/8/8 w"]))
    };
    datagen(" --tables tables").unwrap();
    let mut verdicts = 0;
    for stored in GameReader::new(&folder.read("games.dat")[..]).unwrap() {
        let record = stored.unwrap().record().unwrap();
        let mut game = Game::new(record.start);
        for (played, (turn, _)) in (1..).zip(&record.turns) {
            game.play(turn).unwrap();
            let (position, side) = (game.position(), game.position().side_to_move());
            let verdict = tables.probe(Variant::Shatranj, position.board()).unwrap();
            let winner = match verdict.filter(|_| game.outcome().is_none()) {
                Some(Verdict::Win { .. }) => Some(side),
                Some(Verdict::Loss { .. }) => Some(!side),
                Some(Verdict::Draw) => None,
                None => continue,
            };
            assert_eq!((record.turns.len(), record.winner), (played, winner), "{}", position.fen());
            verdicts += 1;
        }
    }
    assert!(verdicts >= 5, "{verdicts}");
    assert!(datagen("").unwrap_err().contains("adjudicated by other tables"));
    assert!(datagen(" --tables absent").unwrap_err().contains("absent"));
}
