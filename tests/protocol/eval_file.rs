//! A network file that does not suit the game never gives way to the built-in network in silence.

use dilaram_movegen::Variant::{Conversion, Shatranj};

use crate::host::*;

const CONVERSION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/eval/networks/conversion.nnue");
const SHATRANJ: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/eval/networks/shatranj.nnue");
const NOT_FOR_SHATRANJ: [&str; 3] = ["error", CONVERSION, "is for conversion, not for shatranj"];
const NOT_FOR_CHESS: [&str; 3] = ["error", SHATRANJ, "is for shatranj, not for chess"];

fn eval_file(path: &str) -> String {
    format!("setoption name EvalFile value {path}")
}

fn variant(name: &str) -> String {
    format!("setoption name UCI_Variant value {name}")
}

/// The messages that a new UCI engine sends for `commands` and two searches after them.
fn uci_messages(commands: &[&str]) -> Vec<String> {
    let mut host = Host::new();
    host.send(&format!("{}\ngo depth 1\nucinewgame\ngo depth 1", commands.join("\n")));
    host.finish().into_iter().filter(|line| line.starts_with("info string")).collect()
}

#[test]
fn uci_gives_one_message_in_every_order() {
    let (network, shatranj) = (&eval_file(CONVERSION), &variant("shatranj"));
    for commands in [
        &[network.as_str(), shatranj][..],
        &[shatranj, network],
        &[&variant("conversion"), network, "go depth 1", shatranj, shatranj],
        &["go infinite", network, shatranj, "stop"],
    ] {
        assert_one_line(&uci_messages(commands), &NOT_FOR_SHATRANJ);
    }
    assert_one_line(&Host::new().replies(&format!("{network}\n{shatranj}")), &NOT_FOR_SHATRANJ);
}

#[test]
fn chess_gets_the_message_once_it_is_known_to_be_the_game() {
    let (network, chess) = (eval_file(SHATRANJ), variant("chess"));
    assert_one_line(&uci_messages(&[&network]), &NOT_FOR_CHESS);
    assert_one_line(&Host::new().replies(&format!("{chess}\n{network}")), &NOT_FOR_CHESS);
    let lines = Host::new().xboard_replies(&format!("xboard\noption EvalFile={SHATRANJ}\nnew\nsd 1\ngo"));
    assert_one_line(&lines[..lines.len() - 1], &NOT_FOR_CHESS);
}

#[test]
fn a_network_that_suits_or_was_replaced_gets_no_message() {
    let shatranj = variant("shatranj");
    assert_eq!(uci_messages(&[&eval_file(SHATRANJ), "isready", &shatranj]), [""; 0]);
    for replacement in [SHATRANJ, "plain", "<empty>"] {
        assert_eq!(uci_messages(&[&eval_file(CONVERSION), &eval_file(replacement), &shatranj]), [""; 0]);
    }
    let script =
        format!("xboard\noption EvalFile={SHATRANJ}\nnew\nvariant shatranj\nnew\nvariant shatranj\nsd 1\ngo");
    assert_one_line(&Host::new().xboard_replies(&script), &["move "]);
}

#[test]
fn xboard_gives_one_message_in_either_order() {
    let network = format!("option EvalFile={CONVERSION}");
    assert_one_line(&Host::xboard(Shatranj).xboard_replies(&network), &NOT_FOR_SHATRANJ);
    let script = format!("{network}\nnew\nvariant shatranj\nnew\nvariant shatranj\nsd 1\ngo");
    let lines = Host::xboard(Conversion).xboard_replies(&script);
    assert_one_line(&lines[..lines.len() - 1], &NOT_FOR_SHATRANJ);
}
