//! The XBoard commands.

use dilaram_movegen::Variant::{self, Chaturanga, Chess, Shatranj, ShatranjLeap, Transchess};

use crate::MATE_IN_ONE;
use crate::host::*;

/// The numbers and the moves of a line of thinking.
fn thinking(line: &str) -> Option<([i64; 4], &str)> {
    let mut words = line.splitn(5, ' ');
    let numbers: Vec<_> = words.by_ref().take(4).map_while(|word| word.parse().ok()).collect();
    Some((numbers.try_into().ok()?, words.next()?.trim_end_matches([' ', '!', '?'])))
}

#[test]
fn the_features_list_the_games_that_xboard_can_show() {
    let lines = Host::new().xboard_replies("xboard\nprotover 2\naccepted ping\nrejected nps");
    assert_eq!(starting(&lines, "feature ").len(), lines.len());
    assert_eq!(lines.last().unwrap(), "feature done=1");
    assert!(
        lines[0].ends_with("variants=\"normal,shatranj,shahleap,chaturanga,chaturanga-ferz\""),
        "{lines:#?}"
    );
    assert!(lines.contains(&"feature option=\"Skill Level -spin 20 0 20\"".into()));
}

#[test]
fn new_returns_to_the_game_of_the_command_line() {
    let mut host = Host::xboard(Shatranj);
    host.send("new");
    assert_eq!(host.fen(), game(Chess, "", "").position().fen());

    let mut host = Host::playing(Chaturanga);
    let lines = host.xboard_replies("xboard\nprotover 2\nvariant shatranj\nnew");
    assert!(lines[0].ends_with("variants=\"chaturanga,shatranj,shahleap,chaturanga-ferz\""), "{lines:#?}");
    assert_eq!(host.fen(), game(Chaturanga, "", "").position().fen());
}

#[test]
fn what_hosts_send_before_a_game_passes_in_silence() {
    let opening = "memory 8\ncores 1\nnew\nrandom\nvariant shatranj\nlevel 0 0:02 0.02\npost\nhard\neasy\n";
    let script =
        format!("xboard\n{opening}{opening}computer\nname A B\nrating 0 0\ntime 200\notim 200\ndraw");
    assert_eq!(Host::new().xboard_replies(&script), [""; 0]);
}

#[test]
fn it_plays_black_after_new_in_every_game() {
    let mut host = Host::xboard(Chess);
    for &variant in Variant::ALL {
        host.xboard_replies(&format!("new\nvariant {}\nsd 2", variant.xboard_name()));
        let mut game = game(variant, "", "");
        for text in ["a2a3", "h2h3"] {
            let text = game.position().parse_coordinates(text).ok().or(game.position().turns().next());
            let text = text.unwrap().to_string();
            let lines = host.xboard_replies(&format!("usermove {text}"));
            play(&mut game, &text);
            play(&mut game, field(&lines[0], "move"));
        }
        assert_eq!(host.fen(), game.position().fen());
    }
}

#[test]
fn force_undo_remove_and_playother_keep_the_board() {
    let mut host = Host::xboard(Shatranj);
    assert_eq!(host.xboard_replies("usermove e2e3\ne7e6\nNf3\nundo"), [""; 0]);
    let fen = game(Shatranj, "", "e2e3 e7e6").position().fen();
    assert_eq!(host.fen(), fen);
    assert_eq!(host.xboard_replies("sd 1\nplayother"), [""; 0]);
    for _ in 0..2 {
        assert_one_line(&host.xboard_replies("usermove d2d3"), &["move "]);
        assert_eq!(host.xboard_replies("remove"), [""; 0]);
        assert_eq!(host.fen(), fen);
    }
}

#[test]
fn setboard_reads_xboards_short_fens() {
    let mut host = Host::xboard(Shatranj);
    host.send("setboard 3k4/p7/8/8/8/8/P7/3K4 w 0 1");
    assert_eq!(host.fen(), "3k4/p7/8/8/8/8/P7/3K4 w - - 0 1");
    host.send("variant shahleap\nsetboard 3k4/p7/8/8/8/8/P7/3K4 w Dd 0 1");
    assert_eq!(host.fen(), "3k4/p7/8/8/8/8/P7/3K4 w Kk - 0 1");
}

#[test]
fn after_a_refused_position_nothing_is_played_until_a_good_one() {
    let mut host = Host::xboard(Shatranj);
    for (line, cause) in [("setboard 8/8/8/8/8/8/8/K7 w", "Black has 0 kings"), ("edit", "use setboard")] {
        assert_one_line(&host.xboard_replies(line), &[cause]);
        assert_one_line(&host.xboard_replies("usermove e2e3"), &["Illegal move"]);
        assert_one_line(&host.xboard_replies("go"), &["Error (", "no position"]);
        assert_eq!(host.xboard_replies(&format!("setboard {MATE_IN_ONE}\nsd 3\ngo"))[0], "move b1b8");
    }
}

#[test]
fn ping_waits_for_the_move_and_a_question_mark_hurries_it() {
    let mut host = Host::xboard(Chess);
    let lines = host.xboard_replies("st 100000\ngo\nping 1\nusermove e2e4\n?");
    assert_eq!([&lines[0], &lines[2]], ["Illegal move (not your turn): e2e4", "pong 1"]);
    replay(&game(Chess, "", ""), field(&lines[1], "move"));
    assert_eq!(host.xboard_replies("?"), [""; 0]);
}

#[test]
fn force_new_and_result_abandon_a_search() {
    let mut host = Host::xboard(Chess);
    for command in ["force", "new", "result 0-1 {White resigns}"] {
        assert_eq!(host.xboard_replies(&format!("st 100000\ngo\n{command}")), [""; 0]);
        assert_eq!(host.fen(), game(Chess, "", "").position().fen());
    }
    host.send("go\nquit");
    assert_eq!(host.await_exit(), [""; 0]);
}

#[test]
fn each_kind_of_time_control_ends_the_search() {
    let mut host = Host::xboard(Shatranj);
    for control in ["st 0.05", "level 0 0:01 0.01", "level 40 0:01 0", "level 0 9999 0\ntime 10", "time -7"] {
        assert_one_line(&host.xboard_replies(&format!("{control}\ngo")), &["move "]);
    }
}

#[test]
fn post_shows_thinking_to_the_depth_set() {
    let mut host = Host::xboard(Shatranj);
    let lines = host.xboard_replies("post\nsd 4\ngo");
    let shown: Vec<_> = lines.iter().filter_map(|line| thinking(line)).collect();
    assert_eq!((shown.len(), shown.last().unwrap().0[0]), (lines.len() - 1, 4));
    shown.iter().for_each(|(_, moves)| drop(replay(&game(Shatranj, "", ""), moves)));
    let lines = host.xboard_replies(&format!("force\nsetboard {MATE_IN_ONE}\ngo"));
    assert_eq!(thinking(&lines[0]).unwrap().0[1], 100_001);
    assert_one_line(&host.xboard_replies("new\nnopost\nsd 2\ngo"), &["move "]);
}

#[test]
fn it_ponders_and_answers_both_a_right_and_a_wrong_guess() {
    let (mut host, mut game) = (Host::xboard(Shatranj), game(Shatranj, "", ""));
    let mut lines = host.ask("hard\npost\nsd 4\ngo", "move");
    for guesses_right in [true, false, true] {
        play(&mut game, field(lines.last().unwrap(), "move"));
        let pondered = host.until("4 ").pop().unwrap();
        let guess = replay(&game, thinking(&pondered).unwrap().1).turns()[game.turns().len()].clone();
        assert_eq!(starting(&host.xboard_replies("hint"), "Hint"), [format!("Hint: {guess}")]);
        let turn = game.position().turns().find(|turn| (*turn == guess) == guesses_right).unwrap();
        lines = host.ask(&format!("time 30000\nusermove {turn}"), "move");
        game.play(&turn).unwrap();
        assert_eq!(starting(&lines, "1 ").is_empty(), guesses_right, "a right guess keeps its search");
    }
    play(&mut game, field(lines.last().unwrap(), "move"));
    assert_eq!(host.fen(), game.position().fen());
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut host = Host::xboard(Shatranj);
    for (command, fen, moves) in [
        ("analyze", "", ""),
        ("usermove e2e3", "", "e2e3"),
        ("undo", "", ""),
        ("memory 2", "", ""),
        (&format!("setboard {MATE_IN_ONE}"), MATE_IN_ONE, ""),
    ] {
        let lines = host.ask(&format!("{command}\n.\n?"), "1 ");
        assert!(lines.iter().all(|line| thinking(line).is_some()), "{lines:#?}");
        replay(&game(Shatranj, fen, moves), thinking(lines.last().unwrap()).unwrap().1);
        // Past this, only a new search reports depth 1.
        host.until("2 ");
    }
    assert_eq!(starting(&host.xboard_replies("exit"), "move"), [""; 0]);
    assert_eq!(host.xboard_replies("usermove b1b2"), [""; 0]);
}

#[test]
fn a_hint_is_searched_for_if_none_is_at_hand() {
    let lines = Host::xboard(Shatranj).ask(&format!("setboard {MATE_IN_ONE}\nhint"), "Hint");
    replay(&game(Shatranj, MATE_IN_ONE, ""), field(&lines[0], "Hint:"));
}

#[test]
fn the_leap_games_are_defined_for_xboard() {
    let setup = "setup (PN.R.QB...Kpn.r.qb...k) 8x8+0_shatranj rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk - 0 1";
    let mut host = Host::xboard(Chess);
    for name in ["shahleap", "chaturanga"] {
        assert_eq!(host.xboard_replies(&format!("variant {name}")), [setup, "piece K& KiN"]);
    }
}

#[test]
fn a_lifted_piece_shows_its_legal_targets() {
    let mut host = Host::xboard(ShatranjLeap);
    assert_eq!(host.xboard_replies("lift e1"), ["highlight 8/8/8/8/8/3Y1Y2/8/8"]);
    assert_eq!(host.xboard_replies("lift e8\nput d6"), ["highlight 8/8/8/8/8/8/8/8"]);
    let lines = host.xboard_replies("setboard 4k3/8/8/8/8/p7/8/R3K3 w -\nlift a1\nhover a3\nput a3");
    assert_eq!(lines, ["highlight 8/8/8/8/8/R7/Y7/1YYY4"]);
}

#[test]
fn a_promotion_tells_xboard_the_piece() {
    let script = "setboard 2r4k/1P6/8/8/8/8/8/4K3 w -\nlift b7\nput c8\nput b8";
    let lines = Host::xboard(Chaturanga).xboard_replies(script);
    assert_eq!(lines, ["highlight 1BB5/8/8/8/8/8/8/8", "choice B", "choice N"]);
    let lines = Host::xboard(Chess).xboard_replies(script);
    assert_eq!(lines, ["highlight 1MM5/8/8/8/8/8/8/8", "choice QRBN", "choice QRBN"]);
}

#[test]
fn transchess_is_announced_and_its_transports_follow_commas() {
    let mut host = Host::xboard(Chess);
    assert_one_line(&host.xboard_replies("variant transchess"), &["telluser ", "reconstruction"]);
    assert_eq!(host.xboard_replies("usermove g1f3"), ["Illegal move (transport missing): g1f3"]);
    assert_eq!(host.xboard_replies("usermove g1f3,f1d5"), [""; 0]);
    assert_eq!(host.fen(), game(Transchess, "", "g1f3,f1d5").position().fen());
    assert_one_line(&Host::playing(Transchess).xboard_replies("xboard"), &["telluser ", "reconstruction"]);
}
