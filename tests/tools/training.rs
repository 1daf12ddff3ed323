//! Tests of `train`.

use dilaram_engine::Engine;
use dilaram_engine::internal::EngineExt;
use dilaram_eval::Network;
use dilaram_movegen::Variant;

use crate::Folder;

/// The training loss that the output of `train` gives for an epoch.
pub fn loss(log: &str, epoch: u32) -> f64 {
    let line = log.lines().find(|line| line.starts_with(&format!("epoch {epoch}/"))).expect(log);
    line.split([' ', ',']).nth(3).unwrap().parse().unwrap()
}

#[test]
fn training_lowers_the_loss_and_gives_a_network_that_the_engine_takes() {
    let folder = Folder::with(&["self-play-v1.dat"]);
    let log = folder.run("train self-play-v1.dat -o net.nnue --width 64 --epochs 30").unwrap();
    assert!(loss(&log, 30) < loss(&log, 1) / 2.0, "{log}");
    folder.assert_refused("train self-play-v1.dat -o net.nnue", "net.nnue exists");

    let (path, mut engine) = (folder.path("net.nnue"), Engine::new());
    engine.set_network(Some(&path), Some(Variant::Chaturanga)).unwrap();
    let error = engine.set_network(Some(&path), Some(Variant::Conversion)).unwrap_err().to_string();
    assert!(error.ends_with("it is for shatranj, not for conversion"), "{error}");
    let sound = folder.read("net.nnue");
    let changed = |index: usize| [&sound[..index], &[sound[index] ^ 1], &sound[index + 1..]].concat();
    for (bytes, cause) in [
        (changed(0), "not a Dilaram network"),
        (changed(8), "format version 3"),
        (changed(5000), "damaged"),
        (sound[..5000].to_vec(), "cut short"),
        (Vec::new(), "not a Dilaram network"),
    ] {
        folder.write("net.nnue", bytes);
        let error = engine.set_network(Some(&path), None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_network_that_learns_only_from_itself_has_nothing_to_learn() {
    let folder = Folder::with(&["self-play-v1.dat"]);
    folder.run("train self-play-v1.dat -o first.nnue --width 64 --epochs 3").unwrap();
    let loss_at = |weight: &str| {
        let options =
            format!("--from first.nnue --teacher first.nnue --teacher-weight {weight} --epochs 1 --rate 0");
        loss(&folder.run(&format!("train self-play-v1.dat -o {weight}.nnue {options}")).unwrap(), 1)
    };
    let [none, half, all] = ["0", "0.5", "1"].map(loss_at);
    assert!(none > 0.001 && (half - none / 4.0).abs() < 1e-5 && all == 0.0, "{none}, {half}, {all}");

    folder.run("datagen chess.dat --variant chess --games 2 --nodes 30 --network plain").unwrap();
    folder.run("datagen leap.dat --variant shatranj-leap --games 2 --nodes 30 --network plain").unwrap();
    for game in ["chess", "leap"] {
        let command = format!("train {game}.dat -o new.nnue --teacher first.nnue");
        folder.assert_refused(
            &command,
            "cannot learn from first.nnue: it is for shatranj, and the games are of",
        );
    }
}

#[test]
fn training_from_a_network_goes_on_where_it_left_off() {
    let folder = Folder::with(&["self-play-v1.dat"]);
    folder.run("train self-play-v1.dat -o first.nnue --width 64 --epochs 3").unwrap();
    folder.run("train self-play-v1.dat -o same.nnue --from first.nnue --epochs 1 --rate 0").unwrap();
    assert!(folder.read("same.nnue") == folder.read("first.nnue"));

    folder.run("train self-play-v1.dat -o wide.nnue --from first.nnue --epochs 1 --width 128").unwrap();
    assert_eq!(Network::read(&folder.path("wide.nnue")).unwrap().width(), 128);
    folder.assert_refused(
        "train self-play-v1.dat -o thin.nnue --from wide.nnue --width 64",
        "cannot be narrowed",
    );

    folder.run("datagen chess.dat --variant chess --games 2 --nodes 30 --network plain").unwrap();
    folder.assert_refused(
        "train chess.dat -o chess.nnue --from first.nnue",
        "it is for shatranj, and the games are of chess",
    );
}

#[test]
fn fine_tuning_on_a_few_games_keeps_what_a_strong_network_knew() {
    let folder = Folder::with(&[]);
    folder.write("strong.nnue", Engine::new().network(Variant::Conversion).unwrap().to_bytes());
    for (name, seed) in [("few", 1), ("other", 2)] {
        folder
            .run(&format!("datagen {name} --variant conversion --games 60 --nodes 30 --seed {seed}"))
            .unwrap();
    }
    folder.run("train few --from strong.nnue -o tuned.nnue").unwrap();
    folder.run("train few --from strong.nnue -o spoilt.nnue --epochs 10 --rate 0.005 --decay 0.3").unwrap();
    let [strong, tuned, spoilt] = ["strong", "tuned", "spoilt"].map(|name| {
        loss(
            &folder
                .run(&format!("train other --from {name}.nnue -o {name}.copy --epochs 1 --rate 0"))
                .unwrap(),
            1,
        )
    });
    assert!(tuned < 1.02 * strong && spoilt > 1.1 * strong, "{strong} {tuned} {spoilt}");
    let calibration = |name| Network::read(&folder.path(name)).unwrap().calibration;
    assert!(calibration("tuned.nnue") == calibration("strong.nnue"));
}

#[test]
fn a_killed_run_is_taken_up_by_the_same_command_and_by_no_other() {
    let folder = Folder::with(&["self-play-v1.dat", "chaturanga-v1.nnue"]);
    folder.run("datagen other.dat --games 2 --nodes 20").unwrap();
    let train = "train self-play-v1.dat --width 64 --threads 1 --epochs 100 -o";
    folder.kill_at(&format!("{train} net.nnue"), "net.nnue.checkpoint");
    let checkpoint = folder.read("net.nnue.checkpoint");

    let others =
        ["other.dat", "--rate 0.001", "--decay 0.1", "--lambda 0.5", "--seed 1", "--from chaturanga-v1.nnue"];
    let others = others.map(|change| format!("{train} net.nnue {change}"));
    for other in others.into_iter().chain([train.replace("100", "101") + " net.nnue"]) {
        folder.assert_refused(&other, "cannot resume from net.nnue.checkpoint");
        assert!(folder.read("net.nnue.checkpoint") == checkpoint && !folder.path("net.nnue").exists());
    }

    assert!(folder.run(&format!("{train} net.nnue")).unwrap().contains("resuming after epoch"));
    folder.run(&format!("{train} unbroken.nnue")).unwrap();
    assert!(folder.read("net.nnue") == folder.read("unbroken.nnue"));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_games_are_read() {
    Folder::with(&[]).assert_refused("train absent.dat -o nodir/x.nnue", "cannot write nodir/x.nnue");
}
