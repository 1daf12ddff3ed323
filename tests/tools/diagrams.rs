//! Tests of `diagram`.

use resvg::tiny_skia::Pixmap;

use crate::{Folder, dilaram};

const OPENING: &str = "1. e4 d6 2.d4 c6 3. Bg5 3... Qa5+";

fn svg(arguments: &[&str]) -> String {
    dilaram(&[&["diagram"], arguments].concat()).unwrap()
}

fn count(svg: &str, drawing: &str) -> usize {
    svg.matches(&format!("<use href=\"#{drawing}\"")).count()
}

#[test]
fn each_game_has_its_own_pieces_and_badges_and_no_text() {
    let old = svg(&["--variant", "chaturanga"]);
    assert_eq!(["ferz", "alfil", "leap", "queen"].map(|name| count(&old, name)), [2, 4, 2, 0]);
    let overload = svg(&["--variant", "overload", "--fen", "4k3/8/8/q~7/8/8/8/4K2R b"]);
    assert_eq!(["queen", "overloaded", "leap"].map(|name| count(&overload, name)), [1, 1, 0]);
    assert!(!old.contains("<text") && !old.contains("<style"));
}

#[test]
fn a_move_shows_its_rectangle_before_and_after() {
    let before = svg(&["--variant", "conversion", "--moves", OPENING, "--preview", "Ba6"]);
    let after = svg(&["--variant", "conversion", "--moves", &format!("{OPENING} f1a6")]);
    for (diagram, dashes, arrows) in [(before, "13 9", 1), (after, "none", 0)] {
        assert!(diagram.contains(&format!(r#"d="M50 250H650V350H50z" stroke-dasharray="{dashes}""#)));
        assert_eq!((count(&diagram, "converted"), count(&diagram, "check")), (1, 1));
        assert_eq!(diagram.matches(r#"class="arrow""#).count(), arrows);
    }
}

#[test]
fn a_removed_piece_is_marked_before_and_after() {
    let game = ["--variant", "chess:effect=remove", "--moves"];
    let before = svg(&[&game[..], &[OPENING, "--preview", "Ba6"]].concat());
    let after = svg(&[&game[..], &[&format!("{OPENING} Ba6")]].concat());
    assert_eq!([&before, &after].map(|svg| (count(svg, "removed"), count(svg, "queen"))), [(1, 2), (1, 1)]);
}

#[test]
fn a_transport_is_previewed_with_or_without_its_placing() {
    for (text, arrows) in [("Nf3", 1), ("g1f3", 1), ("Nf3/Bf1-d5", 2)] {
        let diagram = svg(&["--variant", "transchess", "--preview", text]);
        assert_eq!(
            (count(&diagram, "transported"), diagram.matches(r#"class="arrow""#).count()),
            (1, arrows)
        );
    }
}

#[test]
fn a_png_shows_the_pieces_and_the_marks_where_they_belong() {
    let folder = Folder::with(&[]);
    for (flip, turned) in [("", 0), (" --flip", 159)] {
        let marks = "--arrow a3-a6 --rectangle h3f6 --no-coordinates --size 160 -o board.PNG";
        folder.run(&format!("diagram --variant chess {marks}{flip}")).unwrap();
        let image = Pixmap::decode_png(&folder.read("board.PNG")).unwrap();
        let at = |x: u32, y: u32| {
            let pixel = image.pixel(x.abs_diff(turned), y.abs_diff(turned)).unwrap();
            [pixel.red(), pixel.green(), pixel.blue()]
        };
        assert_eq!((image.width(), image.height()), (160, 160));
        assert_eq!(
            [at(10, 150), at(10, 10), at(70, 90)],
            [[0xff, 0xfc, 0xf3], [0x30, 0x2b, 0x27], [0xb7, 0x8f, 0x68]]
        );
        let ([red, _, blue], co_square) = (at(10, 85), at(155, 45));
        assert!(blue > red, "the arrow is blue");
        assert!(co_square[2] > 0x70 && co_square[1] < 0x88, "h6 is tinted: {co_square:?}");
    }
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let folder = Folder::with(&[]);
    folder.write("kept.svg", "mine");
    for (words, cause) in [
        ("--arrow e2e9", "'e2e9' is not two different squares"),
        ("--arrow e2e2", "'e2e2' is not two different squares"),
        ("--arrow aé4", "is not two different squares"),
        ("--rectangle a1a8", "share a rank or a file"),
        ("--moves e4", "bad --moves: illegal move 'e4'"),
        ("--preview Nf6", "bad --preview: illegal move 'Nf6'"),
        ("--size 100000", "64..=4096"),
    ] {
        folder.assert_refused(&format!("diagram -o kept.svg {words}"), cause);
    }
    assert_eq!(folder.read("kept.svg"), b"mine");
    folder.assert_refused("diagram -o board.jpg", "must end in .svg or .png");
    folder.assert_refused("diagram -o nowhere/board.svg", "cannot write");
}
