//! Results that the rules or the endgame tables make certain.

use std::process::Command;

use dilaram_movegen::Variant::{Chess, Shatranj};

use crate::host::*;

const SHOW_WDL: &str = "setoption name UCI_ShowWDL value true";

fn wdl(host: &mut Host, position: &str) -> [u32; 3] {
    let lines = host.ask(&format!("{SHOW_WDL}\nposition {position}\ngo depth 4"), "bestmove");
    let mut numbers = last_info(&lines).split_once(" wdl ").unwrap().1.split(' ');
    [(); 3].map(|()| numbers.next().unwrap().parse().unwrap())
}

#[test]
fn a_game_that_is_drawn_has_no_other_chances() {
    let repetition = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(2));
    for (variant, position) in [
        (Chess, "fen 7k/5Q2/8/8/8/8/8/K7 b"),
        (Chess, "fen 7k/8/8/8/8/8/8/K7 w"),
        (Chess, &repetition),
        (Shatranj, "fen 7k/8/8/8/8/8/8/K7 w"),
        (Shatranj, "fen r2k4/8/8/8/8/8/8/1R1K4 w - - 140 90"),
    ] {
        assert_eq!(wdl(&mut Host::playing(variant), position), [0, 1000, 0], "{variant} {position}");
    }
}

#[test]
fn a_side_that_cannot_win_has_no_chance_to() {
    let fen = |side| format!("fen 8/4k3/8/8/8/8/P6P/4K3 {side}");
    let ([win, _, loss], black) = (wdl(&mut Host::new(), &fen('w')), wdl(&mut Host::new(), &fen('b')));
    assert!(win > 0 && loss == 0 && black[0] == 0 && black[2] > 0, "{win} {loss} {black:?}");
}

#[test]
fn with_tables_every_multipv_line_comes_during_an_infinite_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut build = Command::new(BINARY);
    build.args(["tables", "build", "KPvK", "--variant", "chess", "--dir"]).arg(folder.path());
    assert!(build.output().unwrap().status.success());

    let mut host = Host::new();
    host.send(&format!("setoption name TablePath value {}", folder.path().display()));
    host.send(&format!("{SHOW_WDL}\nsetoption name MultiPV value 3"));
    host.send("position fen 8/4k3/4P3/4K3/8/8/8/8 b\ngo infinite");
    let mut lines = host.until("info depth");
    while number(last_info(&lines), "multipv") < 3 {
        lines.extend(host.until("info depth"));
    }
    // Only Ke8 draws.
    let [.., first, second, third] = &lines[..] else { panic!("{lines:#?}") };
    assert_eq!([first, second, third].map(|line| number(line, "multipv")), [1, 2, 3]);
    assert!(first.contains(" cp 0 wdl 0 1000 0 ") && field(first, "pv") == "e7e8", "{first}");
    assert!(number(second, "mate") < 0 && number(third, "mate") < 0, "{lines:#?}");

    lines.extend(host.ask("stop", "bestmove"));
    assert_eq!(field(lines.last().unwrap(), "bestmove"), "e7e8");
    assert!(
        starting(&lines, "info depth").iter().all(|line| number(line, "nps") < 100_000_000),
        "{lines:#?}"
    );
}
