//! The coloured arrows and circles of a study, as PGN's `[%cal]` and `[%csl]` write them: `Ge2e4` and `Rd5`.

use dilaram_movegen::Square;

use crate::marks::Marks;

const GREEN: &str = "#1a7a2e";
const COLORS: [(&str, &str); 3] = [("r", "#b3261e"), ("b", "#1749b8"), ("y", "#e08600")];

/// An arrow, or a circle if its two squares are the same.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) color: &'static str,
    pub(crate) from: Square,
    pub(crate) to: Square,
}

impl Shape {
    /// Some programs have more colours than these four, and the others are drawn in green.
    pub fn parse(code: &str) -> Option<Self> {
        let code = code.to_ascii_lowercase();
        let (letter, squares) = code.split_at_checked(1)?;
        let (from, to) = squares.split_at_checked(2)?;
        let from = Square::parse(from)?;
        let to = if to.is_empty() { from } else { Square::parse(to)? };
        let color = COLORS.iter().find(|(known, _)| *known == letter).map_or(GREEN, |&(_, color)| color);
        Some(Self { color, from, to })
    }

    /// As an SVG element, for a board that is seen from White's side.
    pub fn to_svg(self) -> String {
        let mut marks = Marks::default();
        marks.shape(self);
        marks.arrows
    }
}
