//! The JSON of `analyse` keeps every field, with its type and its meaning.

use std::process::Command;

use serde_json::Value;

/// Takes out the version number that annotations carry.
fn unsigned(text: &str) -> String {
    text.replace(concat!("Dilaram ", env!("CARGO_PKG_VERSION")), "Dilaram")
        .replace("Dilaram 0.1.0", "Dilaram")
}

fn objects(text: &str) -> Vec<Value> {
    unsigned(text).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// New fields are allowed. The inputs leave the engine no choice, so the old ones must be equal, unless
/// their name is among `estimates`.
fn assert_kept(old: &Value, new: &Value, path: &str, estimates: &[&str]) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, old) in old {
                let new = new.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone"));
                if estimates.contains(&name.as_str()) {
                    assert!(is_like(old, new), "{path}.{name} was {old}, and is {new}");
                } else {
                    assert_kept(old, new, &format!("{path}.{name}"), estimates);
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, &format!("{path}[]"), estimates));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

/// Whether two estimates say the same: a number's sign, the likeliest result, or a line's first move.
fn is_like(old: &Value, new: &Value) -> bool {
    let likeliest = |chances: &Value| {
        let chances: [u64; 3] = serde_json::from_value(chances.clone()).ok()?;
        (0..3).max_by_key(|&index| chances[index]).filter(|_| chances.iter().sum::<u64>() == 1000)
    };
    match old {
        Value::Number(old) => new.as_i64().map(i64::signum) == old.as_i64().map(i64::signum),
        _ if old[0].is_number() => likeliest(new).is_some() && likeliest(new) == likeliest(old),
        _ => old[0] == new[0] && new.as_array().is_some_and(|line| line.iter().all(Value::is_string)),
    }
}

fn compare(stored: &str, args: &[&str], estimates: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dilaram"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/data"));
    command.args("analyse --depth 5 --threads 1 --hash 1 --json".split(' ')).args(args);
    let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert_kept(&objects(stored).into(), &objects(&output).into(), "", estimates);
}

#[test]
fn a_game_and_a_bad_game() {
    compare(include_str!("data/analyse-games.json"), &["games.pgn"], &["depth"]);
}

#[test]
fn a_won_position() {
    let fen = "6K1/3r4/5kR1/5p1r/5P2/8/8/4R3 b - - 0 2";
    compare(include_str!("data/analyse-win.json"), &["--fen", fen], &["depth"]);
}

#[test]
fn a_finished_position() {
    compare(include_str!("data/analyse-finished.json"), &["--fen", "3k4/8/8/8/8/8/R7/3K4 b"], &[]);
}

#[test]
fn a_lead_in_centipawns() {
    let args = ["--variant", "chess", "--fen", "rnbkQ3/ppp5/8/8/8/8/PPP5/1K6 b"];
    compare(include_str!("data/analyse-lead.json"), &args, &["centipawns", "chances", "san", "coordinates"]);
}
