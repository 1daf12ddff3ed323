//! Files made by the first release, which every later one must keep whole. They are never made again.

use serde_json::Value;

use crate::Hall;

/// Three games of six, and the fourth cut short as by a kill.
const HALF_PLAYED: &str = include_str!("released/half-played.pgn");
const TERMS: &str = "--engine name=new nodes=300 --engine name=old nodes=30 option.Hash=2 --games 6 --seed 5 \
                     --resign score=150 movecount=2 --max-moves 20";
/// A whole match, and what `--sprt --json` printed at its end.
const FINISHED: &str = include_str!("released/finished.pgn");
const SUMMARY: &str = include_str!("released/finished.json");

#[test]
fn a_half_played_match_is_resumed_whole() {
    let hall = Hall::new();
    hall.write("out.pgn", HALF_PLAYED);
    let result = hall.json(&format!("{TERMS} --pgn out.pgn --resume"));
    assert!(hall.read("out.pgn").starts_with(&HALF_PLAYED[..HALF_PLAYED.rfind("[Event").unwrap()]));
    let games = hall.games("out.pgn");
    let rounds: Vec<_> = games.iter().map(|game| game.tag("Round").unwrap()).collect();
    assert_eq!(rounds, ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(hall.json("--summarise out.pgn"), result);

    let tag_names = |index: usize| games[index].tags.iter().map(|(name, _)| name).collect::<Vec<_>>();
    assert_eq!(tag_names(5), tag_names(0));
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
            assert!((today.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-9, "{path}: {today}");
        }
        _ => assert_eq!(today, released, "{path}"),
    }
}

#[test]
fn the_json_keeps_every_field() {
    let hall = Hall::new();
    hall.write("in.pgn", FINISHED);
    assert_keeps(&hall.json("--summarise in.pgn --sprt"), &serde_json::from_str(SUMMARY).unwrap(), "");
}
