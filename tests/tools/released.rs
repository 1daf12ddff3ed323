//! Files that earlier releases wrote must open whole, and their runs must resume.
//!
//! `data/` holds files of format version 1. `data/0.1.0/` holds what that release left of three runs in
//! Conversion, of which `learn` and `train` were killed after their first epoch.

use std::fs;

use dilaram_eval::Network;
use dilaram_train::GameReader;
use serde_json::Value;

use crate::Folder;
use crate::training::loss;

fn files_of_0_1_0() -> Folder {
    Folder::with(&[
        "0.1.0/net.nnue.checkpoint",
        "0.1.0/tuning.json",
        "0.1.0/run/best.nnue",
        "0.1.0/run/learn.json",
        "0.1.0/run/lock",
        "0.1.0/run/round-001.games.dat",
        "0.1.0/run/round-002.games.dat",
        "0.1.0/run/round-002.nnue.checkpoint",
    ])
}

fn json(folder: &Folder, name: &str) -> Value {
    serde_json::from_slice(&folder.read(name)).unwrap()
}

#[test]
fn a_network_of_0_1_0_is_read_exactly_and_adds_to_its_self_play() {
    let (folder, network, games) = (files_of_0_1_0(), "0.1.0/run/best.nnue", "0.1.0/run/round-002.games.dat");
    let (bytes, before) = (folder.read(network), folder.read(games));
    assert!(Network::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    let records = GameReader::new(&before[..]).unwrap().map(|stored| stored.unwrap().record().unwrap());
    assert_eq!(records.map(|record| record.turns.len()).sum::<usize>(), 94);

    let learn = "learn 0.1.0/run --variant conversion --nodes 20 --games 5 --gate-games 2 --gate-nodes 100 --rounds 2";
    fs::remove_file(folder.path("0.1.0/run/round-002.nnue.checkpoint")).unwrap();
    assert!(folder.run(learn).unwrap().contains("round 2: 5 games"));
    assert!(folder.read(games).starts_with(&before));
}

#[test]
fn a_checkpoint_of_0_1_0_resumes_as_it_did_then() {
    let train = "train 0.1.0/run/round-001.games.dat --from 0.1.0/run/best.nnue -o 0.1.0/net.nnue";
    let log = files_of_0_1_0().run(train).unwrap();
    assert!(log.contains("resuming after epoch 1 from"), "{log}");
    for (epoch, then) in [(2, 0.014245), (10, 0.001822)] {
        assert!((loss(&log, epoch) / then - 1.0).abs() < 0.01, "{log}");
    }
}

#[test]
fn a_learning_folder_of_0_1_0_resumes_from_its_games_and_its_checkpoint() {
    let folder = files_of_0_1_0();
    let before = json(&folder, "0.1.0/run/learn.json");
    let learn = "learn 0.1.0/run --variant conversion --nodes 20 --games 4 --gate-games 4 --gate-nodes 100 --rounds 3";
    let log = folder.run(learn).unwrap();
    for line in ["round 1: 4 games, 158 positions", "round 2: 4 games, 94 positions", "round 3: 4 games"] {
        assert!(log.contains(line), "{log}");
    }
    assert_eq!(json(&folder, "0.1.0/run/learn.json")["rounds"][0], before["rounds"][0]);
    assert!(!folder.path("0.1.0/run/round-002.nnue.checkpoint").exists());
}

#[test]
fn a_round_of_0_1_0_that_was_stopped_in_training_plays_no_more_games() {
    let learn = "learn 0.1.0/run --variant conversion --gate-games 2 --gate-nodes 10 --rounds 2";
    let output = files_of_0_1_0().command(learn).output().unwrap();
    let [log, notes] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(log.contains("round 2: 4 games, 94 positions"), "{log}{notes}");
    assert!(notes.contains("The interrupted round keeps its 20 nodes a move."), "{notes}");
}

/// Parameters may be renamed, so this compares the values alone.
#[test]
fn every_value_in_a_tuning_file_of_0_1_0_is_taken_up() {
    let (folder, tune) = (files_of_0_1_0(), "tune 0.1.0/tuning.json --variant conversion --nodes 50 --games");
    let sorted = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values
    };
    let stored = || {
        let values = json(&folder, "0.1.0/tuning.json")["values"].take();
        sorted(values.as_object().unwrap().values().map(|value| value.as_f64().unwrap()).collect())
    };
    let before = stored();
    let log = folder.run(&format!("{tune} 40")).unwrap();
    let printed = sorted(log.lines().map(|line| line.split_once('=').unwrap().1.parse().unwrap()).collect());
    assert_eq!(printed, before.iter().map(|value| value.round()).collect::<Vec<_>>());
    assert_eq!((before.len(), stored().len()), (65, 65));
    assert!(stored().iter().zip(&before).all(|(now, then)| (now - then).abs() < 1e-9));

    assert_eq!(folder.run(&format!("{tune} 42")).unwrap().lines().count(), before.len());
    assert_eq!(json(&folder, "0.1.0/tuning.json")["pairs_played"], 21);
}

#[test]
fn a_network_of_version_1_is_read_exactly_and_plays() {
    let folder = Folder::with(&["chaturanga-v1.nnue"]);
    let bytes = folder.read("chaturanga-v1.nnue");
    assert!(Network::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    let play = "datagen games.dat --variant chaturanga --games 1 --nodes 20 --network chaturanga-v1.nnue";
    assert!(folder.run(play).unwrap().starts_with("games.dat: 1 games"));
}

#[test]
fn self_play_of_version_1_is_trained_on_and_added_to() {
    let folder = Folder::with(&["chaturanga-v1.dat"]);
    let (before, play) =
        (folder.read("chaturanga-v1.dat"), "datagen chaturanga-v1.dat --variant chaturanga --nodes 40");
    assert_eq!(
        folder.run(&format!("{play} --games 4")).unwrap(),
        "chaturanga-v1.dat: 4 games, 519 positions\n"
    );
    let output = folder.command(&format!("{play} --games 5")).output().unwrap();
    assert!(
        String::from_utf8(output.stderr).unwrap().contains("its start and its network cannot be checked")
    );
    assert!(folder.read("chaturanga-v1.dat").starts_with(&before));
    assert!(folder.run("train chaturanga-v1.dat -o net.nnue --epochs 1").unwrap().starts_with("5 games"));
}

/// The stored network is what an earlier release made of the stored checkpoint, with no epoch left to do.
#[test]
fn a_checkpoint_of_version_1_gives_the_weights_that_it_gave_then() {
    let folder = Folder::with(&["chaturanga-v1.dat", "chaturanga-v1.checkpoint", "chaturanga-v1.nnue"]);
    fs::rename(folder.path("chaturanga-v1.checkpoint"), folder.path("net.nnue.checkpoint")).unwrap();
    let log = folder.run("train chaturanga-v1.dat -o net.nnue --width 64 --epochs 5").unwrap();
    assert!(
        log.contains("resuming after epoch 5 from net.nnue.checkpoint, whose format does not say"),
        "{log}"
    );

    let [then, mut now] = ["chaturanga-v1.nnue", "net.nnue"]
        .map(|name| Network::read(&folder.path(name)).unwrap().unquantised());
    let leaps: Vec<f32> = now.drain(768 * 64..896 * 64).collect();
    assert!(now == then && leaps.iter().all(|&weight| weight == 0.0));
}
