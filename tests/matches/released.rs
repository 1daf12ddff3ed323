//! Files written by the first release, which every later release must read. Never regenerate them.

use serde_json::Value;

use crate::TestDir;

/// Three games of six, and the fourth cut short as by a kill.
const HALF_PLAYED: &str = include_str!("released/half-played.pgn");
const OPTIONS: &str = "--engine name=new nodes=300 --engine name=old nodes=30 option.Hash=2 --games 6 --seed 5 \
                     --resign score=150 movecount=2 --max-moves 20";
/// A whole match, and what `--sprt --json` printed at its end.
const FINISHED: &str = include_str!("released/finished.pgn");
const SUMMARY: &str = include_str!("released/finished.json");
/// Seven games of twelve, the eighth cut short, and what `--summarise --json` printed for them.
const TOURNAMENT: &str = include_str!("released/half-played-tournament.pgn");
const TOURNAMENT_SUMMARY: &str = include_str!("released/half-played-tournament.json");
const TOURNAMENT_OPTIONS: &str = "--engine name=deep nodes=400 --engine name=middle nodes=40 \
    --engine name=shallow depth=1 proto=xboard --variant chess --games 4 --seed 3 \
    --resign score=100 movecount=2 --draw score=10 movecount=3 movenumber=10 --max-moves 12";

#[test]
fn a_half_played_match_is_resumed_whole() {
    let dir = TestDir::new();
    dir.write("out.pgn", HALF_PLAYED);
    let result = dir.json(&format!("{OPTIONS} --pgn out.pgn --resume"));
    assert!(dir.read("out.pgn").starts_with(&HALF_PLAYED[..HALF_PLAYED.rfind("[Event").unwrap()]));
    let games = dir.games("out.pgn");
    let rounds: Vec<_> = games.iter().map(|game| game.tag("Round").unwrap()).collect();
    assert_eq!(rounds, ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(dir.json("--summarise out.pgn"), result);

    for (name, _) in &games[0].tags {
        assert!(games[5].tag(name).is_some(), "new games lack the tag {name}");
    }
}

#[test]
fn a_half_played_tournament_is_summarised_and_resumed_whole() {
    let dir = TestDir::new();
    dir.write("out.pgn", TOURNAMENT);
    assert_keeps(&dir.json("--summarise out.pgn"), &serde_json::from_str(TOURNAMENT_SUMMARY).unwrap(), "");

    let table = dir.json(&format!("{TOURNAMENT_OPTIONS} --pgn out.pgn --resume"));
    assert!(dir.read("out.pgn").starts_with(&TOURNAMENT[..TOURNAMENT.rfind("[Event").unwrap()]));
    assert_eq!(table["games"], 12);
    for row in table["engines"].as_array().unwrap() {
        let pairs =
            |results: &Value| results["pentanomial"].as_array().unwrap().iter().flat_map(Value::as_u64).sum();
        assert_eq!(row["opponents"].as_object().unwrap().values().map(pairs).collect::<Vec<u64>>(), [2, 2]);
    }
    assert_eq!(dir.json("--summarise out.pgn"), table);
}

#[track_caller]
fn assert_keeps(today: &Value, released: &Value, path: &str) {
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                let kept = today.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                assert_keeps(kept, value, &format!("{path}.{name}"));
            }
        }
        Value::Number(number) if number.is_f64() => {
            // Student's t is approximated, and releases may differ in its sixth decimal.
            let tolerance = if path.ends_with(".low") || path.ends_with(".high") { 1e-3 } else { 1e-9 };
            assert!(
                (today.as_f64().unwrap() - number.as_f64().unwrap()).abs() < tolerance,
                "{path}: {today}"
            );
        }
        Value::Array(items) => {
            assert_eq!(today.as_array().unwrap().len(), items.len(), "{path}");
            items
                .iter()
                .enumerate()
                .for_each(|(at, item)| assert_keeps(&today[at], item, &format!("{path}.{at}")));
        }
        _ => assert_eq!(today, released, "{path}"),
    }
}

#[test]
fn the_json_keeps_every_field() {
    let dir = TestDir::new();
    dir.write("in.pgn", FINISHED);
    assert_keeps(&dir.json("--summarise in.pgn --sprt"), &serde_json::from_str(SUMMARY).unwrap(), "");
}
