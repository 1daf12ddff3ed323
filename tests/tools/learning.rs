//! Tests of `learn` and `tune`.

use std::fs;

use dilaram_eval::Network;
use dilaram_eval::features::Inputs;
use dilaram_movegen::Variant;
use serde_json::Value;

use crate::Folder;

const ROUND: &str = "--variant shatranj-leap --games 6 --nodes 20 --threads 1";
const LEARN: &str = "--variant shatranj-leap --games 6 --nodes 20 --threads 1 --gate-games 8 --gate-nodes 100 \
    --from chaturanga-v1.nnue";

/// The rounds in a folder's journal, without their times.
fn rounds(folder: &Folder, name: &str) -> Vec<Value> {
    let journal: Value = serde_json::from_slice(&folder.read(&format!("{name}/learn.json"))).unwrap();
    let mut rounds = journal["rounds"].as_array().unwrap().clone();
    rounds.iter_mut().for_each(|round| assert!(round["seconds"].take().as_f64().unwrap() > 0.0));
    rounds
}

#[test]
fn a_run_that_is_killed_at_each_stage_ends_as_an_unbroken_one() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    let log = folder.run(&format!("learn whole {LEARN} --rounds 3")).unwrap();
    assert!(log.contains("round 3: 6 games"), "{log}");
    let learn = format!("learn killed {LEARN} --rounds 3");
    for file in ["round-001.games.dat", "round-001.nnue.checkpoint", "round-002.nnue"] {
        folder.kill_at(&learn, &format!("killed/{file}"));
    }
    folder.run(&learn).unwrap();
    assert_eq!(rounds(&folder, "killed"), rounds(&folder, "whole"));
    assert!(folder.read("killed/best.nnue") == folder.read("whole/best.nnue"));
    assert!(!folder.names("killed").iter().any(|name| name.ends_with(".partial")));
}

#[test]
fn only_a_network_that_wins_its_gating_match_is_promoted_and_learning_outlives_its_games() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    let mut best = folder.read("chaturanga-v1.nnue");
    for number in 1..=8 {
        folder.run(&format!("learn run {LEARN} --rounds {number}")).unwrap();
        let round = rounds(&folder, "run").pop().unwrap();
        let points: u64 = round["gate"]
            .as_array()
            .unwrap()
            .iter()
            .zip(0..)
            .map(|(pairs, points)| pairs.as_u64().unwrap() * points)
            .sum();
        let was_best = std::mem::replace(&mut best, folder.read("run/best.nnue"));
        assert_eq!((round["promoted"] == true, best != was_best), (points > 8, points > 8), "{round}");
        if best != was_best {
            assert!(folder.read(&format!("run/round-00{number}.replaced.nnue")) == was_best);
        }
        fs::remove_file(folder.path(&format!("run/round-00{number}.games.dat"))).unwrap();
    }
    let best = Network::from_bytes(&best).unwrap();
    assert_eq!((best.game(), best.inputs()), (Variant::ShatranjLeap, Inputs::PiecesAndLeaps));
    assert!(best.calibration.is_some());
}

#[test]
fn a_round_takes_up_the_games_of_its_shards_and_plays_the_rest() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    folder.assert_refused(&format!("learn parts {ROUND} --shard 1/3"), "make it with --rounds 0");
    folder.run(&format!("learn parts {LEARN} --rounds 0")).unwrap();
    for shard in ["1/3", "3/3"] {
        assert!(
            folder.run(&format!("learn parts {ROUND} --shard {shard}")).unwrap().ends_with(": 2 games\n")
        );
    }
    for name in ["parts", "whole"] {
        folder.run(&format!("learn {name} {LEARN} --rounds 1")).unwrap();
    }
    let counts = |name| ["games", "positions"].map(|count| rounds(&folder, name)[0][count].clone());
    assert_eq!(counts("parts"), counts("whole"));
    assert!(
        folder.run("train parts/round-001.games.dat -o rest.nnue --epochs 1").unwrap().starts_with("2 games")
    );
}

#[test]
fn a_folder_is_not_used_for_another_run() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    folder.run(&format!("learn run {LEARN} --rounds 0")).unwrap();
    folder.assert_refused("learn run --variant chess", "it is learning shatranj-leap");
    folder.assert_refused(&format!("learn run {ROUND} --from plain"), "it began with another network");
    folder.assert_refused(&format!("learn run {ROUND} --width 100"), "a multiple of 64");
    folder.write("run/learn.json", r#"{"version": 2}"#);
    folder.assert_refused(&format!("learn run {ROUND}"), "learn.json: it has format version 2");
}

#[test]
fn tuning_starts_from_the_game_s_own_values() {
    let folder = Folder::with(&[]);
    let start = |game| folder.run(&format!("tune {game}.json --variant {game} --games 0")).unwrap();
    assert_eq!(start("chaturanga"), start("shatranj"));
    assert_ne!(start("transchess"), start("shatranj"));
}

#[test]
fn tuning_moves_the_parameters_and_goes_on_from_its_file() {
    let folder = Folder::with(&[]);
    let tune = "tune state.json --variant conversion --nodes 200 --threads 1 --only gain_order_weight,Reverse_Futility_Margin --games";
    assert_eq!(folder.run(&format!("{tune} 0")).unwrap().lines().count(), 2);
    let state = || serde_json::from_slice::<Value>(&folder.read("state.json")).unwrap();
    let first = state();
    folder.run(&format!("{tune} 24")).unwrap();
    let tuned = state();
    assert_eq!(tuned["pairs_played"], 12);
    assert_ne!(tuned["values"], first["values"]);

    let margin = tuned["values"]["reverse_futility_margin"].as_f64().unwrap().round();
    assert!(
        folder.run(&format!("{tune} 24")).unwrap().contains(&format!("reverse_futility_margin={margin}\n"))
    );
    let going_on = folder.run("tune state.json --variant conversion --nodes 200 --games 26").unwrap();
    assert_eq!((going_on.lines().count(), &state()["pairs_played"]), (2, &13.into()));
    folder.assert_refused("tune state.json", "--variant conversion --nodes 200");
    folder.assert_refused(&format!("{tune} 24 --only futility_base"), "tunes other parameters");
    folder.assert_refused("tune state.json --only luck", "choose from aspiration_window");
}

#[test]
fn a_network_is_not_narrowed() {
    Folder::with(&[])
        .assert_refused("learn run --width 64 --rounds 1", "cannot be narrowed; leave out --width");
}

#[test]
fn a_folder_that_began_without_a_network_goes_on_without_one() {
    let folder = Folder::with(&[]);
    folder.run("learn run --from plain --rounds 0").unwrap();
    folder.run("learn run --rounds 0").unwrap();
    assert_eq!(folder.names("run"), ["learn.json", "lock"]);
}

#[test]
fn a_lost_first_network_is_not_replaced_by_the_built_in_one() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    folder.run(&format!("learn run {LEARN} --rounds 0")).unwrap();
    fs::remove_file(folder.path("run/best.nnue")).unwrap();
    for option in ["--rounds 1", "--shard 1/2"] {
        folder.assert_refused(&format!("learn run {ROUND} {option}"), "best.nnue is gone");
    }
    folder.run(&format!("learn run {LEARN} --rounds 0")).unwrap();
    assert!(folder.read("run/best.nnue") == folder.read("chaturanga-v1.nnue"));
}

#[test]
fn a_round_that_has_begun_keeps_its_nodes_and_the_next_takes_the_default() {
    let folder = Folder::with(&[]);
    let game = "learn run --variant conversion --games 4 --threads 1";
    folder.run(&format!("{game} --rounds 0")).unwrap();
    folder.run(&format!("{game} --nodes 400 --shard 1/2")).unwrap();
    folder.run(&format!("{game} --gate-games 2 --gate-nodes 10 --rounds 2")).unwrap();
    let nodes: Vec<_> = rounds(&folder, "run").iter().map(|round| round["nodes"].as_u64().unwrap()).collect();
    assert_eq!(nodes, [400, 100]);
}

#[test]
fn the_advice_on_a_round_that_was_begun_with_other_options_works() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    let learn = "learn run --variant chaturanga --from chaturanga-v1.nnue --gate-games 2 --gate-nodes 100 --threads 1";
    let run = |options: &str| folder.run(&format!("{learn} --games 4 {options}"));
    folder.kill_at(&format!("{learn} --nodes 20"), "run/round-001.games.dat");
    for (options, cause) in [
        ("--nodes 30", "--nodes 20"),
        ("--nodes 20 --seed 1", "another --seed"),
        ("--nodes 30 --seed 1", "--nodes 20 and another --seed"),
    ] {
        let error = run(&format!("--rounds 1 {options}")).unwrap_err();
        let advice = format!("round 1 was begun with {cause}; finish it that way first, with --rounds 1.");
        assert!(error.contains(&advice), "{error}");
    }
    run("--nodes 20 --rounds 1").unwrap();

    folder.run("learn run --variant chaturanga --games 4 --nodes 30 --shard 1/2").unwrap();
    let error = run("--nodes 40 --rounds 2").unwrap_err();
    assert!(error.contains("begun with --nodes 30") && error.ends_with("round-002.*\n"), "{error}");
    fs::remove_file(folder.path("run/round-002.shard-1-of-2.dat")).unwrap();
    run("--nodes 40 --rounds 2").unwrap();
}
