//! The options that change how well the engine plays.

use std::collections::HashSet;
use std::fs;

use dilaram_eval::features::{self, Inputs};
use dilaram_eval::{Network, Weights};
use dilaram_movegen::Variant::Shatranj;

use crate::host::*;

/// A network that gives every position the same large score.
fn constant_network() -> Vec<u8> {
    let zeros = |rows: usize| vec![0.0; rows * Network::WIDTH_STEP];
    let weights = Weights {
        input_weights: &zeros(Inputs::Pieces.count()),
        hidden_biases: &zeros(1),
        output_weights: &zeros(2 * features::BUCKETS),
        output_biases: &[5.0; features::BUCKETS],
    };
    Network::quantise(Shatranj, Inputs::Pieces, &weights).to_bytes()
}

#[test]
fn eval_file_loads_a_network_and_keeps_it_when_the_next_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [good, damaged, absent] =
        ["my  value = net", "damaged", "absent"].map(|name| folder.path().join(name));
    let bytes = constant_network();
    fs::write(&good, &bytes).unwrap();
    fs::write(&damaged, &bytes[..bytes.len() - 1]).unwrap();

    let mut host = Host::playing(Shatranj);
    let score = |host: &mut Host| number(last_info(&host.ask("ucinewgame\ngo depth 1", "bestmove")), "cp");
    let built_in = score(&mut host);
    assert_eq!(host.replies(&format!("setoption name EvalFile value {}", good.display())), [""; 0]);
    let loaded = score(&mut host);
    assert_ne!(loaded, built_in);
    for path in [damaged, absent].map(|path| path.display().to_string()) {
        assert_one_line(&host.replies(&format!("setoption name EvalFile value {path}")), &["error", &path]);
        assert_eq!(score(&mut host), loaded);
    }
    host.send("setoption name EvalFile value plain");
    assert!(![built_in, loaded].contains(&score(&mut host)));
    host.send("setoption name EvalFile value <empty>");
    assert_eq!(score(&mut host), built_in);

    let script = format!("option EvalFile={}\npost\nsd 1\ngo", good.display());
    let lines = Host::xboard(Shatranj).xboard_replies(&script);
    assert_eq!(number(&lines[lines.len() - 2], "1"), loaded);
}

#[test]
fn the_lowest_skill_searches_shallowly_and_varies_its_moves() {
    let mut host = Host::playing(Shatranj);
    host.send("setoption name Skill Level value 0");
    let mut moves = HashSet::new();
    for _ in 0..50 {
        let lines = host.ask("ucinewgame\ngo depth 9", "bestmove");
        assert!(number(last_info(&lines), "depth") < 9);
        assert_legal_search(&game(Shatranj, "", ""), &lines);
        moves.insert(lines.last().unwrap().clone());
    }
    assert!(moves.len() > 1);
}

#[test]
fn analysis_is_at_full_strength_whatever_the_skill_level() {
    const WEAK: &str = "setoption name Skill Level value 3";
    let line_at_depth_7 = |script: &str| {
        let line = Host::playing(Shatranj).ask(script, "info depth 7 ").pop().unwrap();
        (number(&line, "nodes"), line.split_once(" pv ").unwrap().1.to_owned())
    };
    let (nodes, moves) = line_at_depth_7("go infinite");
    for search in ["go infinite", "setoption name UCI_AnalyseMode value true\ngo depth 9"] {
        assert_eq!(line_at_depth_7(&format!("{WEAK}\n{search}")), (nodes, moves.clone()), "{search}");
    }
    let mut host = Host::xboard(Shatranj);
    let line = host.ask("option Skill Level=3\nanalyze", "7 ").pop().unwrap();
    assert!(line.contains(&format!(" {nodes} {moves}")), "{line}");

    // Play is weak again afterwards.
    host.xboard_replies("exit");
    assert_eq!(starting(&host.xboard_replies("post\nsd 7\ngo"), "7 "), [""; 0]);
    let modes = "setoption name UCI_AnalyseMode value true\nsetoption name UCI_AnalyseMode value false";
    let lines = Host::playing(Shatranj).ask(&format!("{WEAK}\n{modes}\ngo depth 7"), "bestmove");
    assert!(number(last_info(&lines), "depth") < 7);
}
