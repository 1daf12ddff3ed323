//! Results by colour, by starting position and by opening.

use serde_json::json;

use crate::{TestDir, assert_near};

const MUJANNAH: &str = "1rbqkbr1/p6p/1pnppnp1/2p2p2/2P2P2/1PNPPNP1/P6P/1RBQKBR1 w Kk - 0 1";

/// `a` has White, then `b`, and so on.
fn dir_with(games: &[(&str, &str)]) -> TestDir {
    let game = |((tags, moves), [white, black]): (&(&str, &str), [&str; 2])| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Variant \"chaturanga\"]\n{tags}\n\n{moves}\n\n")
    };
    let dir = TestDir::new();
    dir.write(
        "in.pgn",
        games.iter().zip([["a", "b"], ["b", "a"]].into_iter().cycle()).map(game).collect::<String>(),
    );
    dir
}

#[test]
fn whites_results_are_given_by_colour_start_and_opening() {
    let mujannah = format!("[FEN \"{MUJANNAH}\"]");
    let dir = dir_with(&[
        ("", "1. e3 {book} e6 {book} 2. a3 1-0"),
        ("", "1. e3 {book} e6 {book} 2. b3 1-0"),
        ("[Opening \"Sayyal\u{1b}\"]", "1. g3 1/2-1/2"),
        (&mujannah, "1. a3 0-1"),
        ("[FEN \"4k3/p7/8/8/8/8/P7/4K3 b - -\"]", "1... a6 {book} 1-0"),
    ]);
    let plain = dir.text("--summarise in.pgn");
    let expected = "
Games  White's results  Score             95%  Draws
    5         +3 =1 -1  70.0%  0.0% to 100.0%  20.0%

Engine  As White  Score  As Black  Score
a       +2 =1 -0  83.3%  +1 =0 -1  50.0%
b       +1 =0 -1  50.0%  +0 =1 -2  16.7%

Games  White's results   Score             95%  Draws  Start
    3         +2 =1 -0   83.3%  0.0% to 100.0%  33.3%  standard
    1         +1 =0 -0  100.0%               -   0.0%  4k3/p7/8/8/8/8/P7/4K3 b - - 0 1
    1         +0 =0 -1    0.0%               -   0.0%  mujannah

Games  White's results   Score  95%   Draws  Opening
    2         +2 =0 -0  100.0%    -    0.0%  standard: 1. e3 e6
    1         +1 =0 -0  100.0%    -    0.0%  4k3/p7/8/8/8/8/P7/4K3 b - - 0 1: 1... a6
    1         +0 =1 -0   50.0%    -  100.0%  Sayyal
    1         +0 =0 -1    0.0%    -    0.0%  mujannah
";
    assert_eq!(dir.text("--summarise in.pgn --by colour,start,opening"), plain + expected);

    let result = dir.json("--summarise in.pgn --by start --by color");
    assert_eq!(result["colours"]["a"]["black"], json!({"wins": 1, "draws": 0, "losses": 1}));
    assert_eq!(result["white"]["score"], 0.7);
    assert_eq!(
        (&result["starts"][0]["name"], &result["starts"][0]["games"]),
        (&json!("standard"), &json!(3))
    );
    assert_eq!((result.get("openings"), dir.json("--summarise in.pgn").get("white")), (None, None));
}

#[test]
fn games_from_one_opening_are_one_sample_of_whites_score() {
    let lines = ["a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3"];
    let lines: Vec<_> = lines
        .iter()
        .zip(["1-0", "0-1"].iter().cycle())
        .map(|(first, result)| format!("1. {first} {{book}} a6 {result}"))
        .collect();
    for repeats in [1, 6] {
        let games: Vec<_> = lines.iter().flat_map(|line| vec![("", line.as_str()); repeats]).collect();
        let white = &dir_with(&games).json("--summarise in.pgn --by colour")["white"];
        // Student's t for 7 degrees of freedom, times the standard error of eight tosses.
        assert_near(&white["interval"][1], 0.5 + 2.3646 * 0.5 / 7_f64.sqrt(), 1e-3);
    }
}

#[test]
fn a_match_gives_what_its_file_gives() {
    let dir = TestDir::scripted("greedy", "");
    let by = "--by colour start opening";
    let result = dir.json(&format!("--games 4 --nodes 1 --start mujannah --pgn out.pgn {by}"));
    assert_eq!(result["starts"][0]["name"], "mujannah");
    assert_eq!(
        result["openings"].as_array().unwrap().iter().map(|row| &row["games"]).collect::<Vec<_>>(),
        [2, 2]
    );
    assert_eq!(dir.json(&format!("--summarise out.pgn {by}")), result);
}
