//! Tests of `diagram` for print: files of problems, captions, black and white, and boards without kings.

use resvg::tiny_skia::Pixmap;

use crate::{Folder, dilaram};

const NAIM: &str = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1";

fn texts(svg: &str) -> Vec<&str> {
    svg.split("</text>")
        .filter(|part| part.contains("<text"))
        .map(|part| part.rsplit_once('>').unwrap().1)
        .collect()
}

fn with_problems(lines: &[&str]) -> Folder {
    let folder = Folder::with(&[]);
    folder.write("p.epd", lines.iter().map(|line| format!("{NAIM} {line}\r\n")).collect::<String>());
    folder
}

#[test]
fn each_problem_has_its_caption_stipulation_and_count() {
    for (line, expected) in [
        ("w dm 3; id \"Abū Naʿīm\";", &["Abū Naʿīm", "White to play and win in 3", "(5+5)"][..]),
        ("w dm 3; stipulation mate; id a; caption \"<b> & c\";", &["&lt;b&gt; &amp; c", "#3", "(5+5)"]),
        ("b bm #2; variant chess;", &["1", "#2, Black to play", "(5+5)"]),
        ("b dm -2;", &["1", "Black to play; White wins in 2", "(5+5)"]),
        ("b stipulation H#2; solutions 2;", &["1", "h#2, 2 solutions", "(5+5)"]),
        ("w stipulation h#2;", &["1", "h#2, White to play", "(5+5)"]),
        (
            "w dm 3; c0 \"Nh5+ Ka1\"; variant shatranj:baring=none,stalemate=draw;",
            &["1", "#3", "Shatranj (baring=none, stalemate=draw)", "(5+5)"],
        ),
        (
            "w dm 3; mate_with R; mate_on g6; uncapturable f4;",
            &[
                "1",
                "#3",
                "Mate with the rook",
                "The king ends on g6",
                "Not to be captured: pawn on f4",
                "(5+5)",
            ],
        ),
        ("w stipulation draw;", &["1", "White to play and draw", "(5+5)"]),
        ("w stipulation \"r#2\"; variant chaturanga;", &["1", "r#2", "Chaturanga", "(5+5)"]),
    ] {
        assert_eq!(texts(&with_problems(&[line]).run("diagram p.epd").unwrap()), expected);
    }
}

#[test]
fn black_begins_a_helpmate_that_is_given_as_lists() {
    let pieces = "white Kb4 Sd8e6 black Ka8 Sc8 Ad4";
    let solved = dilaram(&["solve", "--pieces", pieces, "--stipulation", "h#2", "--json"]).unwrap();
    assert!(solved.contains(r#"["c8d6","d8c6","d6b7","e6c7"]"#), "{solved}");
    let drawn = dilaram(&["diagram", "--pieces", pieces, "--stipulation", "h#2"]).unwrap();
    assert!(drawn.contains("k1nN4/8/4N3/8/1K1b4/8/8/8 b"));
    assert_eq!(texts(&drawn), ["h#2", "(3+3)"]);
    for (stipulation, side) in [("h#2*", 'b'), ("ser-h==8 Circe", 'b'), ("h#2.5*", 'w'), ("r#2", 'w')] {
        let drawn = dilaram(&["diagram", "--pieces", pieces, "--stipulation", stipulation]).unwrap();
        assert!(drawn.contains(&format!("/8/8/8 {side}")), "{stipulation}");
        assert_eq!(texts(&drawn), [stipulation, "(3+3)"]);
    }
}

#[test]
fn a_transchess_figure_says_that_the_game_is_a_reconstruction() {
    let svg = with_problems(&["w variant transchess;"]).run("diagram p.epd").unwrap();
    assert!(texts(&svg).join(" ").contains("effect is a reconstruction"), "{svg}");
    with_problems(&["w variant transchess;"]).run("diagram p.epd --size 64 -o sheet.png").unwrap();
}

#[test]
fn a_sheet_replaces_another_only_when_asked() {
    let folder = with_problems(&["w", "b"]);
    folder.run("diagram p.epd -o sheet.svg").unwrap();
    folder.run("diagram p.epd -o sheet.svg").unwrap();
    folder.write("sheet.svg", "retouched");
    folder.assert_refused("diagram p.epd -o sheet.svg", "exists with other contents");
    assert_eq!(folder.read("sheet.svg"), b"retouched");
    folder.run("diagram p.epd -o sheet.svg --overwrite").unwrap();
    assert!(folder.read("sheet.svg").starts_with(b"<svg"));
}

#[test]
fn a_folder_gets_a_safe_name_for_each_and_keeps_what_it_had() {
    let folder = with_problems(&["w id \"../Up: 1\";", "w id \"up 1\";", "w id \"***\";", "w id con;", "w"]);
    folder.run("diagram p.epd -o out").unwrap();
    assert_eq!(folder.names("out"), ["3.svg", "5.svg", "Up-1.svg", "con-4.svg", "up-1-2.svg"]);
    folder.run("diagram p.epd -o out").unwrap();

    let first = folder.read("out/Up-1.svg");
    folder.write("out/5.svg", "retouched");
    folder.assert_refused("diagram p.epd -o out --flip", "exists with other contents");
    folder.assert_refused("diagram p.epd -o out", "5.svg exists with other contents");
    assert_eq!((folder.read("out/Up-1.svg"), folder.read("out/5.svg")), (first, b"retouched".to_vec()));
    folder.run("diagram p.epd -o out --overwrite").unwrap();
    assert!(folder.read("out/5.svg").starts_with(b"<svg"));
}

#[test]
fn a_png_for_print_shows_its_texts_and_has_no_colour() {
    let folder = with_problems(&["w id \"Élan\"; dm 3; mark a1 g8; variant overload;"]);
    folder.run("diagram p.epd --black-and-white --arrow g3h5 --size 440 --format png -o out").unwrap();
    let image = Pixmap::decode_png(&folder.read("out/Élan.png")).unwrap();
    assert!(
        image.pixels().iter().all(|it| it.red() == it.green() && it.red() == it.blue() && it.is_opaque())
    );
    let has_ink = |xs: std::ops::Range<u32>, ys: std::ops::Range<u32>| {
        ys.flat_map(|y| xs.clone().map(move |x| (x, y))).any(|(x, y)| image.pixel(x, y).unwrap().red() < 100)
    };
    let (caption, under) = (0..34, 462..482);
    assert!(has_ink(190..250, caption.clone()) && !has_ink(0..190, caption));
    assert!(has_ink(20..60, under.clone()) && has_ink(370..420, under.clone()) && !has_ink(80..350, under));
}

#[test]
fn a_board_needs_no_kings_and_its_squares_can_be_marked() {
    let folder = Folder::with(&[]);
    folder.write("alfil.epd", "8/8/8/8/3B4/8/8/8 w - - id alfil; mark b2 f6, D4;");
    for svg in [
        folder.run("diagram alfil.epd"),
        dilaram(&["diagram", "--fen", "8/8/8/8/3B4/8/8/8", "--mark", "b2,f6", "--mark", "d4"]),
        dilaram(&["diagram", "--pieces", "white Ad4", "--mark", "b2 f6 d4"]),
    ] {
        let svg = svg.unwrap();
        assert_eq!(svg.matches("<use href=\"#alfil\"").count(), 1);
        assert!(["b2", "d4", "f6"].iter().all(|name| svg.contains(&format!("data-square=\"{name}\""))));
    }
    let refusal = |arguments: &[&str]| dilaram(&[&["diagram", "--pieces"], arguments].concat()).unwrap_err();
    assert!(refusal(&["white Ad4", "--moves", "Bf6"]).contains("White has 0 kings"));
    assert!(refusal(&["white Kd4 Ka1"]).contains("White has 2 kings"));
}

#[test]
fn a_bad_record_is_named_and_the_others_are_drawn() {
    let long = format!("w id {};", "x".repeat(401));
    let folder =
        with_problems(&["w id a;", "w bm Ka1;", "w id شطرنج;", "w mark e9;", "w stipulaton draw;", &long]);
    let errors = folder.run("diagram p.epd --format png --size 64 -o out").unwrap_err();
    for cause in ["2: bm: illegal", "3: 'ش' in", "4: mark: 'e9'", "5: unknown opcode", "limit of 400"] {
        assert!(errors.contains(cause), "{cause}: {errors}");
    }
    assert_eq!(folder.names("out"), ["a.png"]);

    let folder = with_problems(&["w id شطرنج;"; 9]);
    assert_eq!(texts(&folder.run("diagram p.epd").unwrap())[0], "شطرنج");
    let folder = with_problems(&["w"; 9]);
    folder.write("empty.epd", "");
    folder.assert_refused("diagram p.epd --size 4096 -o big.png", "limit of 100 million");
    folder.assert_refused("diagram empty.epd -o out", "holds no problem");
    folder.assert_refused("diagram p.epd -o sheet.pdf", "must end in .svg or .png");
    folder.assert_refused("diagram p.epd --format png -o sheet.svg", "does not match");
    assert_eq!(folder.names(""), ["empty.epd", "p.epd"]);
}
