//! The evaluations, marks and variations that annotation adds.

use dilaram_engine::Score;
use dilaram_movegen::Variant;
use dilaram_movegen::pgn::{Node, Record};
use serde_json::json;

use crate::{COCHESS, SULI_LAJLAJ, annotate, command, records, run};

const BLUNDER: u8 = 4;

/// Black lets White mate, and White does.
const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn evaluation(node: &Node) -> &str {
    assert_eq!(node.comments.concat().matches("[%eval ").count(), 1, "{node:?}");
    node.comments[0].strip_prefix("[%eval ").unwrap().split_once(']').unwrap().0
}

fn assert_annotated(annotated: &[Record], originals: &[Record]) {
    assert_eq!(annotated.len(), originals.len());
    for (game, original) in annotated.iter().zip(originals) {
        assert_eq!((game.game(), game.result), (original.game(), original.result));
        assert!(original.tags.iter().all(|tag| game.tags.contains(tag)), "{:?}", game.tags);
        for (node, own) in game.moves.nodes.iter().zip(&original.moves.nodes) {
            assert!(evaluation(node).trim_start_matches('#').parse::<f64>().is_ok());
            assert!(node.nags.ends_with(&own.nags) && node.comments.ends_with(&own.comments));
            assert!(node.variations.starts_with(&own.variations));
        }
    }
}

#[test]
fn the_check_that_loses_the_queen_is_a_blunder_with_or_without_its_published_mark() {
    let published = run(&mut command("examples/cochess.pgn --nodes 30000 --shard 2/3"));
    let unmarked = annotate(COCHESS.replace("Qa5+??", "Qa5+"), "--nodes 30000 --shard 2/3");
    for run in [published, unmarked] {
        assert!(run.text().contains("3... Qa5+?? {[%eval #2]}"), "{}", run.text());
        let nodes = &run.games()[0].moves.nodes;
        assert_eq!((&nodes[5].nags[..], nodes[5].variations.len()), (&[BLUNDER][..], 1));
        assert_ne!(nodes[5].variations[0].nodes[0].turn, nodes[5].turn);
        assert!(nodes[6].nags.is_empty() && nodes[6].variations.is_empty());
    }
}

#[test]
fn marks_follow_the_loss_in_expected_points() {
    let run = annotate([COCHESS, SULI_LAJLAJ].concat(), "--nodes 2000 --json");
    let mut marked = 0;
    for game in run.json() {
        let record = &records(game["pgn"].as_str().unwrap().as_bytes())[0];
        for (turn, node) in game["moves"].as_array().unwrap().iter().zip(&record.moves.nodes) {
            let expected = match turn["loss"].as_u64().unwrap() {
                0..100 => None,
                100..200 => Some(("inaccuracy", 6)),
                200..300 => Some(("mistake", 2)),
                _ => Some(("blunder", BLUNDER)),
            };
            assert_eq!(turn["judgement"].as_str(), expected.map(|(name, _)| name));
            assert_eq!(turn["better"].is_object(), expected.is_some());
            let Some((name, nag)) = expected else { continue };
            marked += 1;
            assert!(node.nags == [nag] || node.comments[0].ends_with(name), "{node:?}");
            assert_eq!(turn["better"]["coordinates"][0], node.variations[0].nodes[0].turn.to_string());
            let sign = if turn["side"] == "white" { 1 } else { -1 };
            let points = |eval: &serde_json::Value| match eval["centipawns"].as_i64() {
                Some(lead) => Score::Centipawns(sign * lead as i32).expectation(&record.start),
                None => 1000 * u32::from(eval["winner"] == turn["side"]),
            };
            assert_eq!(turn["loss"], points(&turn["better"]["eval"]) - points(&turn["eval"]));
        }
    }
    assert!(marked >= 3);
}

#[test]
fn what_the_author_wrote_stays() {
    let own = "[Annotator \"Ḥasan\"]\n[Mood \"calm\"]\n\n{Start.} 1. e4! $14 {Best.} (1. d4 d5 (1... f5)) e5 \
               2. Bc4 Nc6 3. Qh5 Nf6!? {[%clk 0:01:00]} (3... a6?) 4. Qxf7# 1-0";
    let games = annotate(own, "--depth 3").games();
    assert_annotated(&games, &records(own.as_bytes()));
    assert_eq!(games[0].moves.comments, ["Start."]);
    let blunder = &games[0].moves.nodes[5];
    assert_eq!((&blunder.nags[..], blunder.variations.len()), (&[5][..], 2));
    assert_eq!(blunder.comments, ["[%eval #1] Dilaram: blunder", "[%clk 0:01:00]"]);
}

#[test]
fn annotating_again_piles_nothing_up() {
    let once = annotate([COCHESS, &SCHOLAR.replace("Nf6", "Nf6!")].concat(), "--nodes 2000");
    assert_eq!(annotate(once.text(), "--nodes 2000").text(), once.text());

    let games = annotate("1. e4 { Good. [%eval 9.99,20] [%clk 0:01:00] } *", "--depth 1").games();
    assert_ne!(evaluation(&games[0].moves.nodes[0]), "9.99,20");
    assert_eq!(games[0].moves.nodes[0].comments[1], "Good. [%clk 0:01:00]");
}

#[test]
fn the_end_of_a_game_is_scored_by_the_rules() {
    let shatranj = |fen: &str, moves: &str| format!("[Variant \"shatranj\"]\n[FEN \"{fen}\"]\n{moves}");
    let shuffle = "Rb2 Kd7 Ra2 Kd8 ";
    for (game, last) in [
        (SCHOLAR.to_owned(), &["#1", "#0"][..]),
        ("1. f3 e5 2. g4 Qh4#".to_owned(), &["#-1", "#-0"]),
        (shatranj("3k4/8/8/8/8/8/r7/R2K4 w", "Rxa2"), &["#0"]),
        // Some play on after the king is bare.
        (shatranj("3k4/8/8/8/8/8/r7/R2K4 w", "Rxa2 Kd7 Kd2"), &["#0", "#0", "#0"]),
        (shatranj("3k4/7p/8/8/8/8/R6P/3K4 w", &shuffle.repeat(2)), &["0.00"]),
    ] {
        let games = annotate(&game, "--depth 3").games();
        let scores: Vec<_> = games[0].moves.nodes.iter().map(evaluation).collect();
        assert!(scores.ends_with(last), "{game}: {scores:?}");
    }
    // A repetition that nobody claimed has not ended the game.
    let games =
        annotate(shatranj("3k4/7p/8/8/8/8/R6P/3K4 w", &(shuffle.repeat(2) + "h3")), "--depth 3").games();
    assert_ne!(evaluation(&games[0].moves.nodes[7]), "0.00");
}

#[test]
fn all_seven_games_are_annotated_and_transchess_gets_its_notice_once() {
    let game = |variant: &Variant| match variant {
        Variant::Transchess => format!("[Variant \"{variant}\"]\n1. Nf3/Bf1-d5 e6 *\n"),
        _ => format!("[Variant \"{variant}\"]\n1. e3 e6 2. Nc3 *\n"),
    };
    let file = Variant::ALL.iter().map(game).collect::<String>().repeat(2);
    let run = annotate(&file, "--nodes 500");
    assert_annotated(&run.games(), &records(file.as_bytes()));
    assert_eq!(run.err, format!("note: {}\n", Variant::Transchess.notice().unwrap()));
}

#[test]
fn games_saved_by_xboard_and_cute_chess_are_read() {
    for file in [include_str!("data/xboard.pgn"), include_str!("data/cutechess.pgn")] {
        let games = annotate(file, "--depth 1").games();
        let kinds: Vec<_> =
            games.iter().map(|game| (game.start.variant(), game.tag("FEN").is_some())).collect();
        assert_eq!(kinds, [(Variant::Shatranj, true), (Variant::Chess, false)]);
        assert!(games.iter().all(|game| game.game().outcome().map(Into::into) == Some(game.result)));
        let mut originals = records(file.as_bytes());
        // XBoard's FEN has fewer fields than ours.
        originals[0].tags.retain(|(name, _)| name != "FEN");
        assert_annotated(&games, &originals);
    }
}

#[test]
fn the_order_and_the_result_do_not_depend_on_threads_or_shards() {
    let file = [SULI_LAJLAJ, COCHESS, SCHOLAR].concat();
    let whole = annotate(&file, "--nodes 500 --threads 1").games();
    assert_annotated(&whole, &records(file.as_bytes()));
    assert_eq!(annotate(&file, "--nodes 500 --threads 5").games(), whole);
    for part in 0..2 {
        let shard = annotate(&file, &format!("--nodes 500 --shard {}/2", part + 1)).games();
        assert!(shard.iter().eq(whole.iter().skip(part).step_by(2)));
    }
    assert_eq!(annotate(&file, "--shard 9/9").text(), "");
}

#[test]
fn json_describes_the_game_and_each_move() {
    let game = &annotate(format!("[White \"Réti\"]\n{SCHOLAR}"), "--depth 3 --json").json()[0];
    let annotator = concat!("Dilaram ", env!("CARGO_PKG_VERSION"));
    let header = ["version", "game", "variant", "tags", "result"].map(|field| game[field].clone());
    assert_eq!(json!(header), json!([1, 1, "chess", {"White": "Réti", "Annotator": annotator}, "1-0"]));
    let turn =
        ["number", "side", "san", "coordinates", "judgement"].map(|field| game["moves"][5][field].clone());
    assert_eq!(json!(turn), json!([3, "black", "Nf6", "g8f6", "blunder"]));
}
