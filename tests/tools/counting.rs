//! Tests of `perft`, `bench`, and the options that subcommands share.

use dilaram_movegen::Variant;

use crate::dilaram as run;

#[test]
fn version_and_help() {
    assert_eq!(run(&["--version"]).unwrap(), concat!("dilaram ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(run(&["--help"]).unwrap().contains("perft"));
}

#[test]
fn perft_divides_and_counts_on_threads() {
    let divided = run(&["perft", "4", "--divide", "--threads", "2"]).unwrap();
    let counts: Vec<u64> =
        divided.lines().map(|line| line.split_once(": ").unwrap().1.parse().unwrap()).collect();
    assert_eq!((counts.len(), counts[..16].iter().sum(), counts[16]), (17, 68_122, 68_122));
    let mujannah = run(&["perft", "3", "--variant", "chaturanga", "--start", "mujannah"]);
    assert_eq!(mujannah.unwrap(), "Nodes searched: 24360\n");
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, cause) in [
        (&["perft", "2", "--variant", "shogi"][..], "unknown game 'shogi'; choose from shatranj,"),
        (&["perft", "2", "--fen", "8/8/8/8/8/8/8/K7 w"], "Black has 0 kings"),
        (&["perft", "2", "--variant", "chess", "--start", "mujannah"], "unknown starting array"),
        (&["perft", "999"], "999 is not in 1..=32"),
        (&["bench", "--threads", "0"], "from 1 to 512"),
    ] {
        let error = run(arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn bench_counts_the_same_nodes_each_time_in_every_game() {
    for variant in Variant::ALL {
        let nodes = || {
            let output = run(&["bench", "4", "--variant", variant.name()]).unwrap();
            let [nodes, "nodes", _, "nps"] = output.split_whitespace().collect::<Vec<_>>()[..] else {
                panic!("{output}")
            };
            nodes.parse::<u64>().unwrap()
        };
        assert_eq!(nodes(), nodes());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_the_address_space_cannot_hold_are_refused() {
    let folder = crate::Folder::with(&["self-play-v1.dat"]);
    folder
        .write("commands", "setoption name Threads value 512\nsetoption name Threads value 2\ngo depth 3\n");
    let limited = |words: &str| {
        let script = format!("ulimit -v 2097152 && exec \"$0\" {words}");
        crate::outcome(std::process::Command::new("sh").current_dir(folder.path("")).args([
            "-c",
            &script,
            crate::DILARAM,
        ]))
    };
    let replies = limited("< commands").unwrap();
    assert!(replies.starts_with("info string error: no room for 511 more threads"), "{replies}");
    assert!(replies.contains("\nbestmove ") && replies.matches("error:").count() == 1, "{replies}");
    for command in [
        "bench",
        "perft 3",
        "datagen games.dat",
        "train self-play-v1.dat -o a.nnue",
        "learn run",
        "tune a.json",
    ] {
        let error = limited(&format!("{command} --threads 512")).unwrap_err();
        assert!(error.contains("no room for"), "{command}: {error}");
    }
}
