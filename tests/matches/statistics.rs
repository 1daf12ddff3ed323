//! Elo and the SPRT.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::{TestDir, assert_near};

/// Another program's PGN, in which `new` scores from 0 to 2 points in so many pairs.
fn write_pairs(dir: &TestDir, counts: [usize; 5]) {
    const DRAW: &str = "1/2-1/2";
    let pairs = [("0-1", "1-0"), (DRAW, "1-0"), ("1-0", "1-0"), ("1-0", DRAW), ("1-0", "0-1")];
    let mut text = String::new();
    for ((first, second), count) in pairs.into_iter().zip(counts) {
        let game = |white, black, result| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{result}\n\n");
        write!(text, "{}", (game("new", "old", first) + &game("old", "new", second)).repeat(count)).unwrap();
    }
    dir.write("in.pgn", text);
}

/// The expected figures are what OpenBench computes from the same counts.
#[test]
fn elo_and_llr_agree_with_openbench() {
    let dir = TestDir::new();
    for (counts, hypotheses, llr, elos) in [
        ([39, 8843, 26675, 9240, 44], "elo0=0.5 elo1=2.5", 2.941_675, [0.546, 1.577, 2.607]),
        ([3, 21, 60, 30, 6], "", 0.618_373, [-4.733, 21.743, 48.474]),
        ([12, 30, 40, 15, 3], "elo0=-10 elo1=0", -1.225_554, [-92.920, -57.856, -23.926]),
        ([0, 1, 2, 3, 1], "elo1=30", 0.414_298, [-46.162, 102.109, 303.739]),
    ] {
        write_pairs(&dir, counts);
        let result = dir.json(&format!("--summarise in.pgn --sprt {hypotheses}"));
        assert_eq!(result["pentanomial"], json!(counts));
        assert_near(&result["sprt"]["llr"], llr, 1e-5);
        for (key, elo) in ["low", "estimate", "high"].into_iter().zip(elos) {
            assert_near(&result["elo"][key], elo, 0.1);
        }
    }
}

/// OpenBench gives these an interval of no width.
#[test]
fn pairs_that_are_all_alike_leave_a_wide_interval() {
    let dir = TestDir::new();
    for (counts, elos) in [
        ([0, 0, 4, 0, 0], [-242.1, 0.0, 242.1]),
        ([0, 0, 0, 4, 0], [-148.7, 190.8, 382.8]),
        ([0, 0, 50, 0, 0], [-24.8, 0.0, 24.8]),
    ] {
        write_pairs(&dir, counts);
        let result = dir.json("--summarise in.pgn");
        for (key, elo) in ["low", "estimate", "high"].into_iter().zip(elos) {
            assert_near(&result["elo"][key], elo, 0.1);
        }
    }
    assert_near(&dir.json("--summarise in.pgn --sprt")["sprt"]["llr"], -0.078_194, 1e-5);
    write_pairs(&dir, [0, 0, 0, 0, 2]);
    assert!(dir.text("--summarise in.pgn").contains("(95%: -290.5 to +inf)"));
}

#[test]
fn names_stay_text_in_any_encoding() {
    let dir = TestDir::new();
    dir.write(
        "in.pgn",
        b"[White \"\x1b[2JM\xfcller\x07\"]\n[Black \"b\x81\"]\n[Termination \"\x1b[5m\"]\n\n1. e3 1-0\n",
    );
    dir.refuses("--summarise in.pgn", "--encoding latin1");
    for form in ["", "--json"] {
        let text = dir.text(&format!("--summarise in.pgn --encoding latin1 {form}"));
        assert!(text.contains("[2JMüller") && !text.replace('\n', "").contains(char::is_control), "{text:?}");
    }
}

/// With many pairs the ratio tends to that of two normal distributions with the variance seen.
#[test]
fn the_logistic_llr_is_near_its_normal_approximation() {
    let dir = TestDir::new();
    write_pairs(&dir, [30, 210, 600, 300, 60]);
    let (mean, variance) = (0.531_25, 0.044_336);
    let [null, alternative] = [15.0, 25.0].map(|elo: f64| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
    let expected = 1200.0 * (alternative - null) * (2.0 * mean - null - alternative) / (2.0 * variance);
    let result = dir.json("--summarise in.pgn --sprt model=logistic elo0=15 elo1=25");
    assert_near(&result["sprt"]["llr"], expected, 0.02);
}

#[test]
fn the_summary_reads_as_text() {
    let dir = TestDir::new();
    write_pairs(&dir, [3, 21, 60, 30, 6]);
    let expected = "\
new vs old: 240 games of chess
Score:     +102 =51 -87 (53.1%)
Elo:       +21.7 +/- 26.6 (95%: -4.7 to +48.5)
Pairs 0-2: [3, 21, 60, 30, 6]
SPRT:      LLR 0.62 (-2.94, 2.94) for [0, 10] normalized Elo: undecided
Forfeits:  none

Ending                    won  drawn   lost
normal                    102     51     87
";
    assert_eq!(dir.text("--summarise in.pgn --sprt"), expected);
    dir.write("in.pgn", dir.read("in.pgn") + "[White \"new\"]\n[Black \"old\"]\n\n1. e3 *\n");
    assert_eq!(dir.text("--summarise in.pgn --sprt"), expected);
    write_pairs(&dir, [0, 0, 0, 0, 5]);
    assert!(dir.text("--summarise in.pgn").contains("Elo:       +inf +/- inf"));
    assert_eq!(dir.json("--summarise in.pgn")["elo"]["estimate"], Value::Null);
}

#[test]
fn an_sprt_stops_as_soon_as_it_decides() {
    for (first, second, accepted) in [("score:900", "score:-900", "H1"), ("score:-900", "score:900", "H0")] {
        let dir = TestDir::scripted(first, second);
        let test = "--sprt elo0=0 elo1=100";
        let lines =
            ('a'..='h').flat_map(|white| ('a'..='h').map(move |black| format!("1. {white}3 {black}6 *\n\n")));
        dir.write("book.pgn", lines.collect::<String>());
        let options =
            format!("{test} --openings book.pgn --nodes 1 --resign score=1 movecount=1 --pgn out.pgn");
        let result = dir.json(&options);
        assert_eq!(result["sprt"]["accepted"], accepted);
        assert_eq!(dir.json(&format!("{options} --resume")), result);
        dir.expect_no_engine_left();

        let games = dir.read("out.pgn");
        dir.write("fewer.pgn", &games[..games.rfind("[Event").unwrap()]);
        assert_eq!(dir.json(&format!("--summarise fewer.pgn {test}"))["sprt"]["accepted"], Value::Null);
    }
}
