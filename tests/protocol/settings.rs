//! Games with rule settings, in both protocols.

use dilaram_movegen::Variant;

use crate::host::Host;

const BARING: &str = "8/8/4k3/3n4/8/2N5/8/K7 w";

#[test]
fn uci_takes_settings_and_names_the_network() {
    let mut host = Host::new();
    let said = host.replies("setoption name UCI_Variant value shatranj:baring=medinese").join("\n");
    assert!(
        said.starts_with(
            "info string The built-in network for shatranj:baring=medinese is that of shatranj,"
        )
    );
    let lines = host.ask(&format!("position fen {BARING}\ngo depth 3"), "bestmove").join("\n");
    assert!(lines.contains("score mate 1") && lines.ends_with("bestmove c3d5"), "{lines}");

    let said = host.replies("setoption name UCI_Variant value shatranj:baring=yes").join("\n");
    assert!(said.starts_with("info string error") && said.contains("none, win, medinese"), "{said}");
}

#[test]
fn hosts_are_offered_the_other_chaturanga() {
    let lines = Host::new().ask("uci", "uciok").join("\n");
    assert!(lines.contains("var transchess var chaturanga-ferz\n"), "{lines}");
    let lines = Host::playing("chess:clock=60".parse().unwrap()).ask("uci", "uciok").join("\n");
    assert!(
        lines.contains("default chess:clock=60 var") && lines.contains("var chess:clock=60\n"),
        "{lines}"
    );

    let mut host = Host::new();
    assert!(
        host.ask("xboard\nprotover 2", "feature done").join("\n").contains(",chaturanga,chaturanga-ferz\"")
    );
    let setup = host.xboard_replies("variant chaturanga-ferz").pop().unwrap();
    assert!(setup.starts_with("setup (") && setup.ends_with("/RNBQKBNR w - - 0 1"), "{setup}");
}

#[test]
fn xboard_plays_and_claims_by_the_settings() {
    let mut host = Host::xboard(Variant::Chess);
    host.xboard_replies("new\nvariant shatranj:stalemate=win");
    let said = host.xboard_replies("setboard k7/p7/P1K5/8/8/8/8/2R5 w\nusermove c1b1");
    assert_eq!(said, ["0-1 {Black wins by stalemate}"]);
    host.xboard_replies("new\nvariant shatranj:baring=medinese");
    let said = host.xboard_replies(&format!("setboard {BARING}\nusermove c3d5"));
    assert_eq!(said, ["1-0 {White wins by baring the king}"]);
    let said = host.xboard_replies("variant chess:effect=melt").join("\n");
    assert!(
        said.starts_with("Error (the setting 'effect' cannot be 'melt'; its values are none, convert"),
        "{said}"
    );
}
