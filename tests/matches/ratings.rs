//! Rating lists, from other programs' games.

use serde_json::{Value, json};

use crate::{TestDir, assert_near};

/// Each line gives two players and the first one's wins, draws and losses. Colours alternate.
fn dir_with(pairings: &str) -> TestDir {
    let mut text = String::new();
    for pairing in pairings.split(';') {
        let words: Vec<_> = pairing.split_whitespace().collect();
        let results = (0..3).flat_map(|kind| std::iter::repeat_n(kind, words[2 + kind].parse().unwrap()));
        for (kind, swap) in results.zip([0, 1].into_iter().cycle()) {
            let result = ["1-0", "1/2-1/2", "0-1"][if swap == 0 { kind } else { 2 - kind }];
            text += &format!("[White \"{}\"]\n[Black \"{}\"]\n\n{result}\n\n", words[swap], words[1 - swap]);
        }
    }
    let dir = TestDir::new();
    dir.write("in.pgn", text);
    dir
}

fn column<'a>(table: &'a Value, field: &str) -> Vec<&'a Value> {
    table["engines"].as_array().unwrap().iter().map(|row| &row[field]).collect()
}

const UNEVEN: &str = "a b 30 50 20; a c 12 7 1; c b 5 14 21; d c 9 30 8; b d 40 15 4; e a 1 1 18";

/// The expected figures are what Ordo 1.2.6 makes of the same games, with `-a 0 -z 200.2409`.
#[test]
fn ratings_agree_with_ordo() {
    let table = dir_with(UNEVEN).json("--summarise in.pgn");
    assert_eq!(column(&table, "name"), ["a", "b", "c", "d", "e"]);
    for (elo, expected) in column(&table, "elo").into_iter().zip([187.37, 153.50, -34.62, -57.18, -249.07]) {
        assert_near(&elo["estimate"], expected, 0.1);
    }
}

#[test]
fn against_an_anchor_a_gauntlets_ratings_are_those_of_its_matches() {
    let table = dir_with("a b 300 500 200; a c 100 300 600").json("--summarise in.pgn --anchor a");
    assert_eq!(column(&table, "name"), ["c", "a", "b"]);
    let elos = column(&table, "elo");
    assert_eq!(elos[1], &json!({"estimate": 0.0, "low": 0.0, "high": 0.0}));
    for (elo, alone) in [(elos[2], "b a 200 500 300"), (elos[0], "c a 600 300 100")] {
        let alone = dir_with(alone).json("--summarise in.pgn");
        assert_near(&elo["estimate"], alone["elo"]["estimate"].as_f64().unwrap(), 1e-6);
        for end in ["low", "high"] {
            assert_near(&elo[end], alone["elo"][end].as_f64().unwrap(), 1.5);
        }
    }
}

#[test]
fn the_table_reads_as_text() {
    let expected = "\
3 engines: 60 games of chess

#  Engine    Elo   +/-  Games  Score  Draws  Forfeits
1  new     +65.4  83.4     40  63.7%  42.5%         0
2  old     -23.8  82.4     40  45.0%  45.0%         0
3  rival   -41.6  83.4     40  41.2%  42.5%         0

#  Points against       1        2        3
1  new                  -  12.5/20  13.0/20
2  old             7.5/20        -  10.5/20
3  rival           7.0/20   9.5/20        -

Ending  Games
normal     60
";
    assert_eq!(
        dir_with("old new 3 9 8; new rival 9 8 3; old rival 6 9 5").text("--summarise in.pgn"),
        expected
    );
}

#[test]
fn an_engine_that_scores_everything_or_nothing_has_no_rating_and_moves_no_other() {
    let dir = dir_with("b c 6 2 2; z b 4 0 0; z c 2 0 0; a b 0 0 9; a z 0 0 1");
    let table = dir.json("--summarise in.pgn");
    assert_eq!(column(&table, "name"), ["z", "b", "c", "a"]);
    assert_eq!(column(&table, "group"), [1, 2, 2, 3]);
    let elos = column(&table, "elo");
    assert!(elos[0].is_null() && elos[3].is_null());
    assert_near(&elos[1]["estimate"], 200.0 * (7.0_f64 / 3.0).log10(), 1e-6);
    let text = dir.text("--summarise in.pgn");
    for note in ["z has no rating: it won every game.", "a has no rating: it lost every game.", "Group 2 is"]
    {
        assert!(text.contains(note), "{text}");
    }
}

#[test]
fn groups_that_never_met_or_never_shared_a_point_are_rated_apart() {
    for (pairings, groups, note) in [
        (
            "a b 3 0 1; c d 2 1 1",
            [1, 1, 2, 2],
            "Group 1 is rated only within itself: it never met the others.",
        ),
        (
            "a b 3 0 1; c d 2 1 1; b c 5 0 0",
            [1, 1, 2, 2],
            "Group 1 is rated only within itself: it won every",
        ),
        ("a b 1 0 0; b c 1 0 0; c d 1 0 0", [1, 2, 3, 4], "a has no rating: it won every game."),
    ] {
        let table = dir_with(pairings).json("--summarise in.pgn");
        assert_eq!(column(&table, "name"), ["a", "b", "c", "d"]);
        assert_eq!(column(&table, "group"), groups);
        assert!(table["notes"][0].as_str().unwrap().starts_with(note), "{table}");
    }
}

#[test]
fn few_games_or_only_draws_leave_wide_intervals() {
    for pairings in
        ["a b 0 4 0; b c 0 4 0; c a 0 4 0", "a b 1 0 0; b c 1 0 0; c a 1 0 0", "a b 0 1 0; b c 0 1 0"]
    {
        let table = dir_with(pairings).json("--summarise in.pgn");
        for elo in column(&table, "elo") {
            assert_near(&elo["estimate"], 0.0, 1e-6);
            assert!(elo["high"].as_f64().unwrap() > 60.0, "{table}");
        }
    }
}

#[test]
fn a_long_chain_of_wide_gaps_is_fitted_and_too_many_players_are_refused() {
    let chain = |players: usize| {
        let links: Vec<_> = (1..players).map(|player| format!("p{} p{player} 49 1 0", player - 1)).collect();
        dir_with(&links.join(";"))
    };
    let dir = chain(40);
    let last = &dir.json("--summarise in.pgn --anchor p0")["engines"][39];
    assert_near(&last["elo"]["estimate"], -39.0 * 400.0 * 99_f64.log10(), 1e-3);
    assert!(dir.text("--summarise in.pgn").contains("given only by --json"));
    chain(251).refuses("--summarise in.pgn", "limit of 250 players");
}

#[test]
fn a_tournament_of_cutechess_is_read() {
    let game = |white, black, result, last: &str| {
        format!(
            "[Event \"?\"]\r\n[Round \"1\"]\r\n[White \"{white}\"]\r\n[Black \"{black}\"]\r\n[Result \"{result}\"]\r\n\
             {last}\r\n\r\n1. e4 {{book}} e5 {{+0.10/9 0.05s}} {result}\r\n\r\n"
        )
    };
    let games = [
        game("a", "b", "1-0", "[Termination \"time forfeit\"]"),
        game("c", "a", "1/2-1/2", "[Termination \"adjudication\"]"),
        game("b", "a", "1/2-1/2", "[PlyCount \"2\"]"),
        game("a", "c", "*", "[Termination \"unterminated\"]"),
        game("c", "c", "1-0", "[PlyCount \"2\"]"),
    ];
    let dir = TestDir::new();
    dir.write("in.pgn", games.concat());
    let options = "--summarise in.pgn";
    let table = dir.json(options);
    let last = &table["engines"][2];
    assert_eq!((&table["games"], &last["name"], &last["forfeits"]), (&json!(3), &json!("b"), &json!(1)));
    assert_eq!(
        last["opponents"],
        json!({"a": {"wins": 0, "draws": 1, "losses": 1, "pentanomial": [0, 1, 0, 0, 0]}})
    );
    let warnings = dir.warnings(options);
    assert!(
        warnings.contains("unfinished games left out: 1") && warnings.contains("one name: 1"),
        "{warnings}"
    );
    dir.refuses(&format!("{options} --sprt"), "compares two engines");
}

#[test]
fn a_game_without_a_variant_tag_is_chess_unless_another_is_named() {
    let dir = TestDir::new();
    dir.write("in.pgn", "[White \"a\"]\n[Black \"b\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n");
    let result = dir.json("--summarise in.pgn");
    assert_eq!((&result["variant"], &result["endings"]["mate"]["losses"]), (&json!("chess"), &json!(1)));

    dir.write("in.pgn", "[White \"a\"]\n[Black \"b\"]\n\n1. Be3 1-0\n");
    dir.refuses("--summarise in.pgn", "give --variant");
    assert_eq!(dir.json("--summarise in.pgn --variant shatranj")["variant"], "shatranj");
}
