//! No command loses the user's work to a file in its way, a second run, a full disk or an interruption.

use std::fs;

use crate::Folder;

const LEARN: &str = "learn run --variant chaturanga --from chaturanga-v1.nnue --nodes 20 --threads 1";
const DATAGEN: &str = "datagen games.dat --nodes 20 --threads 1";
const TRAIN: &str = "train self-play-v1.dat --width 64 --threads 1 -o net.nnue";
const TUNE: &str = "tune state.json --nodes 20 --threads 1";

fn folder() -> Folder {
    Folder::with(&["chaturanga-v1.nnue", "self-play-v1.dat"])
}

/// Commands that run until they are stopped, each with a file that shows it is under way.
fn endless_commands() -> [(String, &'static str); 4] {
    [
        (LEARN.into(), "run/round-001.games.dat"),
        (format!("{DATAGEN} --games 100000000"), "games.dat"),
        (format!("{TRAIN} --epochs 100000000"), "net.nnue.checkpoint"),
        (format!("{TUNE} --games 100000000"), "state.json"),
    ]
}

#[test]
fn a_file_in_the_way_is_refused_and_kept() {
    for (command, name, cause) in [
        (LEARN, "run/best.nnue", "would overwrite its best.nnue"),
        ("learn run --from run/best.nnue", "run/best.nnue", "would overwrite its best.nnue"),
        ("learn run", "run/best.nnue", "would overwrite its best.nnue"),
        (LEARN, "run/round-001.nnue", "would overwrite its round-001.nnue"),
        (LEARN, "run/learn.json", "cannot read"),
        (LEARN, "run", "cannot learn in run"),
        (DATAGEN, "games.dat", "not a Dilaram self-play file"),
        (TRAIN, "net.nnue", "net.nnue exists"),
        (TRAIN, "net.nnue.checkpoint", "not a Dilaram checkpoint"),
        (&format!("{TRAIN} --from net.nnue.checkpoint"), "net.nnue.checkpoint", "both read and written"),
        (TUNE, "state.json", "cannot read state.json"),
    ] {
        let folder = folder();
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, folder.read("chaturanga-v1.nnue"));
        let before = folder.names("");
        folder.assert_refused(command, cause);
        assert!(folder.read(name) == folder.read("chaturanga-v1.nnue"), "{command}");
        assert_eq!(folder.names(""), before, "{command}");
    }
}

#[test]
fn a_second_run_is_refused_while_the_first_lives() {
    for (command, name) in endless_commands() {
        let folder = folder();
        let mut first = folder.start_until(&command, name);
        folder.assert_refused(&command, "another run is writing to it");
        assert!(first.0.try_wait().unwrap().is_none(), "{command}");
    }
}

#[test]
fn diagrams_drawn_at_once_leave_one_whole_file() {
    let (folder, sizes) = (Folder::with(&[]), [100, 200, 300, 400]);
    let children = sizes.map(|size| folder.command(&format!("diagram --size {size} -o board.svg")).spawn());
    assert!(children.into_iter().all(|child| child.unwrap().wait().unwrap().success()));
    let wholes = sizes.map(|size| folder.run(&format!("diagram --size {size}")).unwrap().into_bytes());
    assert!(wholes.contains(&folder.read("board.svg")));
    assert_eq!(folder.names(""), ["board.svg"]);
}

#[cfg(unix)]
mod unix {
    use std::process::Command;

    use super::*;
    use crate::{DILARAM, Running, outcome};

    fn signal(running: &Running, name: &str) {
        outcome(Command::new("sh").args(["-c", &format!("kill -{name} {}", running.0.id())])).unwrap();
    }

    /// Runs a command that must fail because no file may grow beyond `blocks` of 512 bytes.
    fn fill_disk(folder: &Folder, blocks: u32, words: &str) {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {words}");
        let error = outcome(Command::new("sh").current_dir(folder.path("")).args(["-c", &script, DILARAM]));
        assert!(error.as_ref().is_err_and(|error| error.contains("File too large")), "{words}: {error:?}");
    }

    #[test]
    fn a_full_disk_leaves_a_file_that_was_to_be_replaced_as_it_was() {
        let (folder, train) = (folder(), format!("{TRAIN} --epochs 100000000"));
        folder.write("old.png", "mine");
        folder.write("old.svg", "mine");
        folder.run(&format!("{TUNE} --games 2")).unwrap();
        folder.kill_at(&train, "net.nnue.checkpoint");
        for (command, name) in [
            (train.as_str(), "net.nnue.checkpoint"),
            ("diagram -o old.png", "old.png"),
            ("diagram -o old.svg", "old.svg"),
            (TUNE, "state.json"),
        ] {
            let before = folder.read(name);
            fill_disk(&folder, 1, command);
            assert!(folder.read(name) == before, "{command}");
            assert!(!folder.names("").iter().any(|name| name.ends_with(".partial")), "{command}");
        }
    }

    #[test]
    fn self_play_that_fills_the_disk_fails_and_later_resumes() {
        let (full, roomy, command) = (folder(), folder(), format!("{DATAGEN} --games 12"));
        fill_disk(&full, 4, &command);
        assert_eq!(full.run(&command).unwrap(), roomy.run(&command).unwrap());
        assert!(full.read("games.dat") == roomy.read("games.dat"));
    }

    #[test]
    fn learning_that_fills_the_disk_at_each_stage_fails_and_later_resumes() {
        let (full, begun) = (folder(), folder());
        let command = format!("{LEARN} --games 12 --gate-games 4 --gate-nodes 100 --rounds 1");
        // These stop the writing of the journal, the first network and the checkpoint in turn.
        for blocks in [0, 4, 500] {
            fill_disk(&full, blocks, &command);
        }
        begun.run(&format!("{LEARN} --rounds 0")).unwrap();
        fill_disk(&begun, 4, &command);
        let unbroken = folder();
        for folder in [&full, &begun, &unbroken] {
            folder.run(&command).unwrap();
        }
        for folder in [&full, &begun] {
            assert_eq!(folder.names("run"), unbroken.names("run"));
            for name in ["run/best.nnue", "run/round-001.games.dat"] {
                assert!(folder.read(name) == unbroken.read(name), "{name}");
            }
        }
    }

    #[test]
    fn a_file_that_appears_during_training_is_kept_and_so_is_the_training() {
        let (folder, train) = (folder(), format!("{TRAIN} --epochs 60"));
        let mut running = folder.start_until(&train, "net.nnue.checkpoint");
        folder.write("net.nnue", "mine");
        let (status, error) = running.finish();
        assert!(status == Some(1) && error.contains("net.nnue appeared during training"), "{error}");
        assert_eq!(folder.read("net.nnue"), b"mine");
        fs::remove_file(folder.path("net.nnue")).unwrap();
        assert!(folder.run(&train).unwrap().contains("resuming after epoch 60"));
        assert_eq!(folder.names(""), ["chaturanga-v1.nnue", "net.nnue", "self-play-v1.dat"]);
    }

    #[test]
    fn an_interrupted_run_says_how_to_resume() {
        for (command, name) in endless_commands() {
            let folder = folder();
            let mut running = folder.start_until(&command, name);
            signal(&running, "TERM");
            let (status, log) = running.finish();
            assert!(status == Some(143) && log.ends_with("Run the same command to resume.\n"), "{log}");
        }
    }

    #[test]
    fn learning_says_what_it_will_do_and_after_ctrl_c_what_it_saved() {
        let (folder, games) = (folder(), "run/round-001.games.dat");
        let mut running = folder.start_until(LEARN, games);
        running.wait_until(|| folder.read(games).len() > 5000);
        signal(&running, "INT");
        let (status, log) = running.finish();
        assert_eq!(status, Some(130));
        assert!(log.contains("Learning chaturanga in run until interrupted"), "{log}");
        assert!(log.contains("games of round 1. The best network is run/best.nnue."), "{log}");
        let claimed = log.split("Saved in run: ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        let saved = dilaram_train::GameReader::open(&folder.path(games)).unwrap().count();
        assert!((1..=saved).contains(&claimed), "{saved} games: {log}");
    }

    #[test]
    fn a_diagram_is_written_through_a_link() {
        let folder = Folder::with(&[]);
        std::os::unix::fs::symlink("/dev/stdout", folder.path("out.svg")).unwrap();
        assert_eq!(folder.run("diagram -o out.svg").unwrap(), folder.run("diagram").unwrap());
    }
}
