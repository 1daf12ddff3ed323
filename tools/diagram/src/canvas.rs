//! Writes shapes on a board as SVG. A square is 100 units wide.

use std::fmt::{self, Formatter};

use dilaram_movegen::internal::corners;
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

/// How a mark is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Ink {
    color: &'static str,
    /// Of an arrow's shaft.
    width: f32,
    dashes: &'static str,
}

impl Ink {
    pub const ARROW: Self = Self { color: "#14508f", width: 15.0, dashes: "none" };
    pub const EFFECT: Self = Self { color: "#6a2fc0", width: 7.0, dashes: "none" };
    pub const DASHED_EFFECT: Self = Self { dashes: "13 9", ..Self::EFFECT };
    pub const LEAP: Self = Self { color: "#1c6558", ..Self::EFFECT };
    pub const THREAT: Self = Self { color: "#c41e14", ..Self::EFFECT };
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
    flipped: bool,
}

impl<'a, 'f> Canvas<'a, 'f> {
    /// `title` must hold no markup.
    pub fn begin(
        out: &'a mut Formatter<'f>,
        title: &str,
        size: u32,
        flipped: bool,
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
        Ok(Self { out, flipped })
    }

    pub fn end(self) -> fmt::Result {
        writeln!(self.out, "</svg>")
    }

    /// How far from the left a file lies, or from the bottom a rank.
    fn offset(&self, line: u8) -> i32 {
        100 * i32::from(if self.flipped { 7 - line } else { line })
    }

    /// The top left one.
    fn corner(&self, square: Square) -> (i32, i32) {
        (self.offset(square.file()), 700 - self.offset(square.rank()))
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + 50, y + 50)
    }

    /// The coordinates, and a disc at the end of the side that is to move.
    pub fn margin(&mut self, side: Color) -> fmt::Result {
        writeln!(
            self.out,
            r#"<g fill="none" stroke="{LETTERS}" stroke-width="1.7" stroke-linecap="round">"#
        )?;
        for (line, (file, rank)) in (0..).zip(letters::FILES.iter().zip(letters::RANKS)) {
            let offset = self.offset(line);
            for (path, x, y) in [(*file, offset + 44, 809), (rank, -26, 741 - offset)] {
                writeln!(self.out, r#"<path transform="translate({x} {y}) scale(1.25)" d="{path}"/>"#)?;
            }
        }
        let y = if (side == Color::White) == self.flipped { 14 } else { 786 };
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
        let (x, y) = self.corner(square);
        format!("M{x} {y}h100v100h-100z")
    }

    pub fn highlight(&mut self, square: Square) -> fmt::Result {
        let path = self.outline(square);
        writeln!(self.out, r#"<path class="last" d="{path}" fill="{LAST_MOVE}" fill-opacity=".42"/>"#)
    }

    pub fn piece(&mut self, square: Square, piece: Piece, drawing: &str) -> fmt::Result {
        let ((x, y), (fill, lines)) = (self.corner(square), paint(piece.color()));
        let burden = if piece.is_overloaded() { r#" matrix(1 0 0 .84 0 14)" opacity=".72"# } else { "" };
        writeln!(
            self.out,
            r##"<use href="#{drawing}" width="100" height="100" transform="translate({x} {y}){burden}" fill="{fill}" color="{lines}" stroke="{OUTLINE}" stroke-width="3" stroke-linecap="round"/>"##
        )
    }

    /// The partner is circled, and the co-squares are framed.
    pub fn rectangle(&mut self, (piece, partner): (Square, Square), ink: Ink) -> fmt::Result {
        let Ink { color, dashes, .. } = ink;
        let ((x, y), (far_x, far_y)) = (self.centre(piece), self.centre(partner));
        writeln!(
            self.out,
            r#"<g class="rectangle" fill="none" stroke="{color}" stroke-width="4" opacity=".8">"#
        )?;
        writeln!(self.out, r#"<path d="M{x} {y}H{far_x}V{far_y}H{x}z" stroke-dasharray="{dashes}"/>"#)?;
        writeln!(self.out, r#"<circle cx="{far_x}" cy="{far_y}" r="45"/>"#)?;
        for square in corners((piece, partner)) {
            let (x, y) = self.corner(square);
            let (x, y) = (x + 5, y + 5);
            writeln!(
                self.out,
                r#"<rect x="{x}" y="{y}" width="90" height="90" rx="10" fill="{color}" fill-opacity=".2"/>"#
            )?;
        }
        writeln!(self.out, "</g>")
    }

    pub fn arrow(&mut self, from: Square, to: Square, Ink { color, width, dashes }: Ink) -> fmt::Result {
        let ((x, y), (far_x, far_y)) = (self.centre(from), self.centre(to));
        let (across, down) = ((far_x - x) as f32, (far_y - y) as f32);
        let (tip, degrees) = (across.hypot(down) - 12.0, down.atan2(across).to_degrees());
        let head = 16.0 + 1.4 * width;
        let (neck, wing) = (tip - head, 0.62 * head);
        writeln!(
            self.out,
            r#"<g class="arrow" transform="translate({x} {y}) rotate({degrees:.1})" opacity=".75">"#
        )?;
        let end = neck + 1.0;
        writeln!(
            self.out,
            r#"<path d="M25 0H{end:.0}" stroke="{color}" stroke-width="{width}" stroke-dasharray="{dashes}"/>"#
        )?;
        writeln!(self.out, r#"<path d="M{tip:.0} 0L{neck:.0} {wing:.0}V-{wing:.0}z" fill="{color}"/></g>"#)
    }

    /// A threat's goes on the left, since a king may wear another.
    pub fn badge(&mut self, square: Square, drawing: &str, ink: Ink) -> fmt::Result {
        let (x, y) = self.corner(square);
        let (x, y, color) = (x + if ink == Ink::THREAT { 20 } else { 80 }, y + 20, ink.color);
        writeln!(
            self.out,
            r##"<g transform="translate({x} {y}) scale(1.15)" stroke="#fff" color="#fff"><circle r="15" fill="{color}" stroke-width="1.5"/><use href="#{drawing}" x="-12" y="-12" width="24" height="24" fill="none" stroke-width="2.6" stroke-linecap="round"/></g>"##
        )
    }
}
