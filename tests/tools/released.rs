//! The files in `data/` were made by the first release, and must open whole in every later one.

use std::fs;

use dilaram_eval::Network;

use crate::Folder;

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

/// The stored network is what the first release made of the stored checkpoint, with no epoch left to do.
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
