//! Reading and writing PGN and EPD.

use dilaram_movegen::{Variant, pgn};
use serde_json::json;

use crate::server::{Reply, Server};

const ANNOTATED: &str = r#"[White "Zoë <b>"] [Annotator "A"] [Variant "overload"]
[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 7"]

{First} 7... e5!? $14 {[%clk 0:01:00]} ({Or} 7... c5 8. Nf3 (8. c3 d5) 8... d6 {Last}) (7... e6) 8. Qh5 0-1"#;

#[test]
fn a_game_comes_back_as_it_went_in() {
    let server = Server::start();
    let record = server.post("/api/pgn/read/chess/0", ANNOTATED).json();
    assert_eq!(record["firstPly"], 13);
    let direct = pgn::Reader::new(ANNOTATED.as_bytes(), Variant::Chess).next().unwrap().unwrap();
    assert_eq!(server.post("/api/pgn/write", record).body, direct.to_string());
}

#[test]
fn forfeits_draw_offers_and_null_moves_come_back_too() {
    let server = Server::start();
    for (text, result) in [
        ("[Result \"0-0\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-0", "0-0"),
        ("[Result \"0-0\"] 0-0", "0-0"),
        ("[Result \"+/-\"] 1. e4 1-0", "1-0"),
        ("1. e4 e5 2. Nf3 (=) Nc6 1/2-1/2", "1/2-1/2"),
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 (3... -- {Threat} 4. Qxf7# (4. Z0 d6)) *", "*"),
    ] {
        let record = server.post("/api/pgn/read/chess/0", text).json();
        assert_eq!(record["result"], result);
        let direct =
            pgn::Reader::new(text.as_bytes(), Variant::Chess).keeping_nulls().next().unwrap().unwrap();
        assert_eq!(server.post("/api/pgn/write", record).body, direct.to_string());
    }
}

#[test]
fn a_bad_game_does_not_hide_the_others() {
    let server = Server::start();
    let file = "1. e4 e4 *\n\n[White \"Lucena, Luis\"]\n1. d4 1-0";
    let games = &server.post("/api/pgn/list/chess", file).json()["games"];
    assert!(games[0]["error"].as_str().unwrap().contains("illegal move 'e4'"));
    assert_eq!(
        games[1],
        json!({ "title": "2. Lucena – ?, 1-0", "error": null, "warning": null, "id": null, "comment": null })
    );
    server.post("/api/pgn/read/chess/0", file).assert_refused(422, "game 1, line 1");
    assert_eq!(server.post("/api/pgn/read/chess/1", file).json()["nodes"][0]["turn"], "d2d4");
    server.post("/api/pgn/read/chess/0", " ").assert_refused(422, "no game");
    Reply::read(server.open_post("/api/pgn/read/chess/0", b"{\xff} *"))
        .assert_refused(422, "save the file as UTF-8");
    let listing = Reply::read(server.open_post("/api/pgn/list/chess", b"{\xff} *")).json();
    assert!(listing["games"][0]["error"].as_str().unwrap().ends_with("save the file as UTF-8"));
}

#[test]
fn a_file_is_read_in_the_encoding_that_is_named() {
    let server = Server::start();
    let send = |path, file: &[u8]| Reply::read(server.open_post(path, file));
    let pgn = b"[White \"Zo\xeb\"] *";
    assert_eq!(send("/api/pgn/read/chess/0?encoding=latin1", pgn).json()["tags"], json!([["White", "Zoë"]]));
    send("/api/pgn/read/chess/0?encoding=klingon", pgn).assert_refused(422, "unknown encoding");
    let epd = b"7k/8/6K1/8/8/8/8/R7 w - - dm 1; id \"Zo\xeb\";";
    let listing = send("/api/epd/list/chess?encoding=latin1", epd).json();
    assert_eq!(listing["games"][0]["title"], "1. Zoë: White wins in 1");
    send("/api/epd/read/chess/0", epd).assert_refused(422, "choose its encoding");
}

#[test]
fn a_tree_that_is_no_game_is_refused() {
    let server = Server::start();
    let record = server.post("/api/pgn/read/chess/0", "1. e4 e5 *").json();
    for (field, value, cause) in [("parent", json!(1), "comes before"), ("turn", json!("e7e3"), "illegal")] {
        let mut broken = record.clone();
        broken["nodes"][1][field] = value;
        server.post("/api/pgn/write", broken).assert_refused(422, cause);
    }
}

#[test]
fn any_text_in_a_comment_or_a_tag_comes_back_unchanged() {
    const PIECES: [&str; 16] = [
        "{",
        "}",
        ";",
        "\n",
        "\n\n",
        " ",
        "[",
        "]",
        "%",
        "\"",
        "\\",
        "<script>",
        "1. e4 *",
        "(",
        "[Event \"é\"]",
        "x",
    ];
    let server = Server::start();
    let mut record = server.post("/api/pgn/read/chess/0", "1. e4 (1. d4) e5 *").json();
    let mut seed = 1_u64;
    let mut text = || {
        let pieces = (0..6).map(|_| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            PIECES[(seed >> 60) as usize]
        });
        // Reading drops the space at the end of a line, and around a comment.
        let text = pieces.collect::<String>() + "x";
        text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    };
    for _ in 0..200 {
        record["tags"] = json!([["Event", text().replace('\n', " ")]]);
        record["comments"] = json!([text(), text()]);
        record["nodes"][1]["before"] = json!([text()]);
        for index in 0..3 {
            record["nodes"][index]["after"] = json!([text(), text()]);
        }
        let written = server.post("/api/pgn/write", record.clone()).body;
        let back = server.post("/api/pgn/read/chess/0", written.as_str()).json();
        assert_eq!(back["tags"][0], record["tags"][0], "{written}");
        assert_eq!((&back["comments"], &back["nodes"]), (&record["comments"], &record["nodes"]), "{written}");
    }
}

#[test]
fn arrows_and_circles_are_drawn_and_other_codes_are_passed_over() {
    let server = Server::start();
    let drawn = server.post("/api/shapes", json!(["Ge2e4", "Rd5", "rD5d5", "Ge2e9", "<b>", "é", ""])).json();
    let drawn: Vec<_> = drawn.as_array().unwrap().iter().map(|svg| svg.as_str().unwrap()).collect();
    assert!(drawn[0].contains("translate(450 650) rotate(-90.0)"), "{}", drawn[0]);
    assert!(drawn[1].starts_with(r#"<circle class="drawn" cx="350" cy="350""#), "{}", drawn[1]);
    assert_eq!(drawn[2..], [drawn[1], "", "", "", ""]);
    server.post("/api/shapes", json!(vec!["Ge4"; 5001])).assert_refused(422, "at most 5000");
}

#[test]
fn the_chapters_of_a_study_are_listed_by_name() {
    let file = r#"[Event "S: One"] [ChapterName "One"] * [Event "S: Two"] * [Event "Open"] [White "Ann"] *"#;
    let listing = Server::start().post("/api/pgn/list/chess", file).json();
    let titles = [0, 1, 2].map(|index| listing["games"][index]["title"].as_str().unwrap());
    assert_eq!(titles, ["1. One", "2. S: Two", "3. Ann – ?, *"]);
}
