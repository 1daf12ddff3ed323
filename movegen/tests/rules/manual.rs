//! Each diagram in docs/rules.md follows a comment, `<!-- game; FEN; what it shows -->`, and must be what
//! the library draws from that.

use dilaram_movegen::internal::corners;
use dilaram_movegen::{Position, Square, Step};

use crate::position;
use crate::reference::square;

fn board(title: &str, position: &Position, marked: &[Square]) -> Vec<String> {
    let cell = |at: Square| match (position.piece_at(at), marked.contains(&at)) {
        (Some(piece), is_marked) => format!("{piece}{}", if is_marked { "*" } else { "" }),
        (None, is_marked) => if is_marked { "*" } else { "." }.into(),
    };
    let row = |rank| {
        (0..8).fold(format!("{}  ", rank + 1), |row, file| format!("{row}{:3}", cell(square(file, rank))))
    };
    let title = (!title.is_empty()).then(|| format!("   {title}"));
    title.into_iter().chain((0..8).rev().map(row)).chain(["   a  b  c  d  e  f  g  h".into()]).collect()
}

fn side_by_side(left: Vec<String>, right: Vec<String>) -> Vec<String> {
    left.iter().zip(right).map(|(left, right)| format!("{left:34}{right}")).collect()
}

fn targets(steps: impl IntoIterator<Item = Step>) -> Vec<Square> {
    steps.into_iter().map(Step::to).collect()
}

fn diagram(comment: &str) -> Vec<String> {
    let (start, shown) = comment.rsplit_once("; ").unwrap();
    let before = position(&start.replace(';', ""));
    if shown == "checks" {
        board("", &before, &targets(before.checks()))
    } else if let Some(origins) = shown.strip_prefix("from ") {
        let steps = before.next_steps(&[]).unwrap().into_iter();
        board("", &before, &targets(steps.filter(|step| origins.contains(&step.from().to_string()))))
    } else {
        let turn = before.parse_san(shown).unwrap();
        assert_eq!(before.san(&turn).unwrap(), shown);
        let co_squares: Vec<_> = before.rectangles(turn.first()).into_iter().flat_map(corners).collect();
        let after = board(&format!("after {shown}"), &before.play(&turn).unwrap(), &co_squares);
        side_by_side(board("before", &before, &[]), after)
    }
}

#[test]
fn the_diagrams_are_true() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md")).unwrap();
    let page = page.replace('\r', "");
    let mut checked = 0;
    for section in page.split("<!-- ").skip(1) {
        let (comment, rest) = section.split_once(" -->\n").unwrap();
        let lines: String = diagram(comment).iter().map(|line| format!("{}\n", line.trim_end())).collect();
        let block = format!("```text\n{lines}```\n");
        assert!(rest.starts_with(&block), "'{comment}' should be followed by\n{block}");
        checked += 1;
    }
    assert_eq!(checked, page.matches("```text").count(), "a diagram has no comment");
    assert!(checked > 0);
}
