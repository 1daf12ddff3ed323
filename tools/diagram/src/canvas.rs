//! Writes the board and its pieces as SVG. A square is 100 units wide.

use std::fmt::{self, Formatter};

use dilaram_movegen::{Color, Piece, Square};

use crate::DRAWINGS;
use crate::palette::Palette;
use crate::text::{Lettering, Pen, escape};

pub const BOARD: i32 = 800;
pub const MARGIN: i32 = 40;
const COORDINATE_SCALE: f32 = 1.45;
/// The distance between the lines of a hatched square, along its side.
const HATCHING: usize = 14;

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

/// Writes an SVG document of `pixels`, which shows `span` units from (`edge`, `edge`).
pub fn document(
    out: &mut Formatter,
    title: &str,
    (pixels, edge, span): ((u32, u32), i32, (i32, i32)),
    paper: &str,
    contents: impl FnOnce(&mut Formatter) -> fmt::Result,
) -> fmt::Result {
    let ((width, height), (across, down)) = (pixels, span);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="{edge} {edge} {across} {down}" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<title>{}</title>\n{DRAWINGS}", escape(title))?;
    // The paper overhangs, so that rounding to whole pixels leaves no transparent edge.
    let (corner, across, down) = (edge - MARGIN, across + 2 * MARGIN, down + 2 * MARGIN);
    writeln!(out, r#"<rect x="{corner}" y="{corner}" width="{across}" height="{down}" fill="{paper}"/>"#)?;
    contents(out)?;
    writeln!(out, "</svg>")
}

pub struct Canvas<'a, 'f> {
    pub out: &'a mut Formatter<'f>,
    pub grid: Grid,
    pub palette: &'static Palette,
    pub is_chequered: bool,
}

impl Canvas<'_, '_> {
    pub fn layer(&mut self, elements: &str) -> fmt::Result {
        self.out.write_str(elements)
    }

    pub fn coordinates(&mut self) -> fmt::Result {
        let pen = Pen { lettering: Lettering::Strokes, scale: COORDINATE_SCALE, color: self.palette.letters };
        for (line, (file, rank)) in (0..).zip(('a'..='h').zip('1'..='8')) {
            let offset = self.grid.offset(line) as f32;
            for (name, at) in [(file, (offset + 50.0, 831.0)), (rank, (-20.0, 761.0 - offset))] {
                pen.draw_letter(self.out, name, at)?;
            }
        }
        Ok(())
    }

    /// A disc in the margin, at the end of the side that is to move.
    pub fn side_to_move(&mut self, side: Color) -> fmt::Result {
        let y = if (side == Color::White) == self.grid.flipped { 14 } else { 786 };
        let (fill, outline) = (self.palette.piece(side).0, self.palette.outline);
        writeln!(
            self.out,
            r#"<circle cx="821" cy="{y}" r="11" fill="{fill}" stroke="{outline}" stroke-width="2.5"/>"#
        )
    }

    pub fn squares(&mut self) -> fmt::Result {
        let Palette { light_square, plain_square, dark_square, line, frame, .. } = *self.palette;
        let ground = if self.is_chequered { light_square } else { plain_square };
        writeln!(self.out, r#"<rect width="800" height="800" fill="{ground}"/>"#)?;
        let dark = Square::all().filter(|square| (square.file() + square.rank()) % 2 == 0);
        let (path, paint): (String, _) = match dark_square {
            _ if !self.is_chequered => (
                (100..BOARD).step_by(100).map(|at| format!("M{at} 0V800M0 {at}H800")).collect(),
                format!(r#"stroke="{line}" stroke-width="2""#),
            ),
            Some(color) => (dark.map(|square| self.outline(square)).collect(), format!(r#"fill="{color}""#)),
            None => (
                dark.map(|square| self.hatching(square)).collect(),
                format!(r#"stroke="{line}" stroke-width="2.2""#),
            ),
        };
        writeln!(self.out, r#"<path d="{path}" {paint}/>"#)?;
        writeln!(
            self.out,
            r#"<rect width="800" height="800" fill="none" stroke="{line}" stroke-width="{frame}" stroke-linejoin="miter"/>"#
        )
    }

    fn outline(&self, square: Square) -> String {
        let (x, y) = self.grid.corner(square);
        format!("M{x} {y}h100v100h-100z")
    }

    fn hatching(&self, square: Square) -> String {
        let (x, y) = self.grid.corner(square);
        let line = |sum: i32| {
            let (near, far) = ((sum - 100).max(0), sum.min(100));
            format!("M{} {}L{} {}", x + near, y + far, x + far, y + near)
        };
        (100 % HATCHING as i32..200).step_by(HATCHING).map(line).collect()
    }

    pub fn highlight(&mut self, square: Square) -> fmt::Result {
        let (path, (x, y)) = (self.outline(square), self.grid.corner(square));
        match self.palette.last_move {
            Some(color) => {
                writeln!(self.out, r#"<path class="last" d="{path}" fill="{color}" fill-opacity=".42"/>"#)
            }
            None => writeln!(
                self.out,
                r#"<path class="last" d="M{x} {y}m3 3h94v94h-94z" fill="none" stroke="{}" stroke-width="5"/>"#,
                self.palette.line
            ),
        }
    }

    pub fn piece(&mut self, square: Square, piece: Piece, drawing: &str) -> fmt::Result {
        let ((x, y), (fill, lines)) = (self.grid.corner(square), self.palette.piece(piece.color()));
        let Palette { paper, outline, overloaded_opacity, .. } = *self.palette;
        let squash = format!(r#" matrix(1 0 0 .84 0 14)" opacity="{overloaded_opacity}"#);
        let squash = if piece.is_overloaded() { &squash } else { "" };
        let place =
            format!(r##"href="#{drawing}" width="100" height="100" transform="translate({x} {y}){squash}""##);
        // A rim of paper keeps the hatching away from the piece.
        if self.is_chequered && self.palette.dark_square.is_none() {
            writeln!(
                self.out,
                r#"<use class="rim" {place} fill="{paper}" stroke="{paper}" stroke-width="11"/>"#
            )?;
        }
        writeln!(
            self.out,
            r#"<use {place} fill="{fill}" color="{lines}" stroke="{outline}" stroke-width="3" stroke-linecap="round"/>"#
        )
    }
}
