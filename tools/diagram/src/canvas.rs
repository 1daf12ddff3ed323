//! Writes the board and its pieces as SVG. A square is 100 units wide.

use std::fmt::{self, Formatter};

use dilaram_movegen::{Color, Piece, Square};

use crate::{DRAWINGS, letters};

const MARGIN: i32 = 40;
const PAPER: &str = "#fffefb";
const LETTERS: &str = "#5d5648";
const LIGHT_SQUARE: &str = "#eedfc2";
const DARK_SQUARE: &str = "#b78f68";
const PLAIN_SQUARE: &str = "#e0c595";
const PLAIN_LINE: &str = "#9a7848";
const LAST_MOVE: &str = "#e8d028";
const OUTLINE: &str = "#1c1814";

/// Where the squares lie.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub flipped: bool,
}

impl Grid {
    /// How far a file lies from the left, or a rank from the bottom.
    fn offset(self, line: u8) -> i32 {
        100 * i32::from(if self.flipped { 7 - line } else { line })
    }

    /// The top left corner.
    pub fn corner(self, square: Square) -> (i32, i32) {
        (self.offset(square.file()), 700 - self.offset(square.rank()))
    }

    pub fn centre(self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + 50, y + 50)
    }
}

/// The colours of a piece's body and of its inner lines.
fn paint(color: Color) -> (&'static str, &'static str) {
    match color {
        Color::White => ("#fffcf3", OUTLINE),
        Color::Black => ("#302b27", "#cfc6b6"),
    }
}

pub struct Canvas<'a, 'f> {
    out: &'a mut Formatter<'f>,
    grid: Grid,
}

impl<'a, 'f> Canvas<'a, 'f> {
    /// `title` must hold no markup.
    pub fn begin(
        out: &'a mut Formatter<'f>,
        title: &str,
        size: u32,
        grid: Grid,
        has_margin: bool,
    ) -> Result<Self, fmt::Error> {
        let edge = if has_margin { -MARGIN } else { 0 };
        let span = 800 - 2 * edge;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{size}" height="{size}" viewBox="{edge} {edge} {span} {span}" stroke-linejoin="round">"#
        )?;
        writeln!(out, "<title>{title}</title>\n{DRAWINGS}")?;
        writeln!(out, r#"<rect x="{edge}" y="{edge}" width="{span}" height="{span}" fill="{PAPER}"/>"#)?;
        Ok(Self { out, grid })
    }

    pub fn end(self) -> fmt::Result {
        writeln!(self.out, "</svg>")
    }

    pub fn layer(&mut self, elements: &str) -> fmt::Result {
        self.out.write_str(elements)
    }

    /// The coordinates, and a disc at the end of the side that is to move.
    pub fn margin(&mut self, side: Color) -> fmt::Result {
        writeln!(
            self.out,
            r#"<g fill="none" stroke="{LETTERS}" stroke-width="1.7" stroke-linecap="round">"#
        )?;
        for (line, (file, rank)) in (0..).zip(letters::FILES.iter().zip(letters::RANKS)) {
            let offset = self.grid.offset(line);
            for (path, x, y) in [(*file, offset + 44, 809), (rank, -26, 741 - offset)] {
                writeln!(self.out, r#"<path transform="translate({x} {y}) scale(1.25)" d="{path}"/>"#)?;
            }
        }
        let y = if (side == Color::White) == self.grid.flipped { 14 } else { 786 };
        let fill = paint(side).0;
        writeln!(
            self.out,
            r#"<circle cx="821" cy="{y}" r="11" fill="{fill}" stroke="{OUTLINE}" stroke-width="2.5"/></g>"#
        )
    }

    pub fn squares(&mut self, is_chequered: bool) -> fmt::Result {
        let ground = if is_chequered { LIGHT_SQUARE } else { PLAIN_SQUARE };
        writeln!(self.out, r#"<rect width="800" height="800" fill="{ground}"/>"#)?;
        if is_chequered {
            let dark = Square::all().filter(|square| (square.file() + square.rank()) % 2 == 0);
            let path: String = dark.map(|square| self.outline(square)).collect();
            writeln!(self.out, r#"<path d="{path}" fill="{DARK_SQUARE}"/>"#)?;
        }
        let lines = (0..=800).step_by(if is_chequered { 800 } else { 100 });
        let path: String = lines.map(|at| format!("M{at} 0V800M0 {at}H800")).collect();
        writeln!(
            self.out,
            r#"<path d="{path}" stroke="{PLAIN_LINE}" stroke-width="2" stroke-linecap="square"/>"#
        )
    }

    fn outline(&self, square: Square) -> String {
        let (x, y) = self.grid.corner(square);
        format!("M{x} {y}h100v100h-100z")
    }

    pub fn highlight(&mut self, square: Square) -> fmt::Result {
        let path = self.outline(square);
        writeln!(self.out, r#"<path class="last" d="{path}" fill="{LAST_MOVE}" fill-opacity=".42"/>"#)
    }

    pub fn piece(&mut self, square: Square, piece: Piece, drawing: &str) -> fmt::Result {
        let ((x, y), (fill, lines)) = (self.grid.corner(square), paint(piece.color()));
        let squash = if piece.is_overloaded() { r#" matrix(1 0 0 .84 0 14)" opacity=".72"# } else { "" };
        writeln!(
            self.out,
            r##"<use href="#{drawing}" width="100" height="100" transform="translate({x} {y}){squash}" fill="{fill}" color="{lines}" stroke="{OUTLINE}" stroke-width="3" stroke-linecap="round"/>"##
        )
    }
}
