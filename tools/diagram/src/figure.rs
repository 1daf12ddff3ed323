//! Lays out diagrams for print, each with its caption, its stipulation and its piece count.

use std::fmt::{self, Formatter};

use dilaram_text::excerpt;

use crate::Diagram;
use crate::canvas::{BOARD, MARGIN, document};
use crate::text::{Anchor, Lettering, Pen, missing_glyph};

/// These are in the board's units, in which a square is 100 wide.
const WIDTH: i32 = BOARD + 2 * MARGIN;
const LINE_HEIGHT: i32 = 50;
/// From the top of a line to its baseline.
const ASCENT: i32 = 38;
/// Above the caption and below the last line.
const PADDING: i32 = 16;
/// Between the board and any text that has no coordinates before it.
const CLEARANCE: i32 = 12;
/// Between the figures of a sheet.
const GUTTER: i32 = 30;
/// The least space between the stipulation and the piece count.
const COUNT_GAP: f32 = 40.0;
const TEXT_SCALE: f32 = 1.8;

/// A diagram with its texts, any of which may be empty. Its pieces are counted under the board.
pub struct Figure {
    pub diagram: Diagram,
    /// Above the board.
    pub caption: String,
    /// Under the board, on the left.
    pub stipulation: String,
    /// Under the stipulation, each on a line of its own.
    pub conditions: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum FigureError {
    #[error("'{0}' is longer than the limit of {max} characters", max = Figure::MAX_CHARACTERS)]
    TooLong(String),
    #[error("{character:?} in '{text}' cannot be drawn in a PNG; write SVG, which takes any script")]
    NoGlyph { character: char, text: String },
}

/// A figure's texts, broken into lines.
struct Lines {
    above: Vec<String>,
    below: Vec<String>,
    count: String,
}

impl Figure {
    pub const MAX_CHARACTERS: usize = 400;

    /// Fails if a text is too long, or cannot be written in this way.
    pub fn check(&self, lettering: Lettering) -> Result<(), FigureError> {
        for text in [&self.caption, &self.stipulation].into_iter().chain(&self.conditions) {
            if text.chars().count() > Self::MAX_CHARACTERS {
                return Err(FigureError::TooLong(excerpt(text)));
            }
            if let Some(character) = missing_glyph(text).filter(|_| lettering == Lettering::Strokes) {
                return Err(FigureError::NoGlyph { character, text: excerpt(text) });
            }
        }
        Ok(())
    }

    fn pen(&self, lettering: Lettering) -> Pen {
        Pen { lettering, scale: TEXT_SCALE, color: self.diagram.palette().outline }
    }

    fn lines(&self) -> Lines {
        let (pen, room, [white, black]) =
            (self.pen(Lettering::Strokes), BOARD as f32, self.diagram.piece_counts());
        let count = format!("({white}+{black})");
        let mut below = pen.wrap(&self.stipulation, room - pen.width(&count) - COUNT_GAP);
        // The count needs a line even without a stipulation.
        below.resize(below.len().max(1), String::new());
        below.extend(self.conditions.iter().flat_map(|condition| pen.wrap(condition, room)));
        Lines { above: pen.wrap(&self.caption, room), below, count }
    }

    /// From the bottom of the board to the top of the text under it.
    fn foot(&self) -> i32 {
        if self.diagram.coordinates { MARGIN } else { CLEARANCE }
    }

    /// Draws with the board's top left corner at the origin.
    fn draw(&self, out: &mut Formatter, lines: &Lines, lettering: Lettering) -> fmt::Result {
        let (pen, right) = (self.pen(lettering), BOARD as f32);
        let baselines = |top: i32| (top + ASCENT..).step_by(LINE_HEIGHT as usize).map(|y| y as f32);
        for (line, y) in lines.above.iter().zip(baselines(-CLEARANCE - height(&lines.above))) {
            pen.write(out, line, (right / 2.0, y), Anchor::Middle)?;
        }
        self.diagram.draw(out)?;
        let top = BOARD + self.foot();
        for (line, y) in lines.below.iter().zip(baselines(top)).filter(|(line, _)| !line.is_empty()) {
            pen.write(out, line, (0.0, y), Anchor::Start)?;
        }
        pen.write(out, &lines.count, (right, (top + ASCENT) as f32), Anchor::End)
    }
}

fn height(lines: &[String]) -> i32 {
    LINE_HEIGHT * lines.len() as i32
}

/// One figure, or several in rows with their boards level. Displays as an SVG document.
pub struct Sheet<'a> {
    /// Each figure, with its lines and the top left corner of its board.
    placed: Vec<(&'a Figure, Lines, (i32, i32))>,
    span: (i32, i32),
    lettering: Lettering,
}

impl<'a> Sheet<'a> {
    /// There must be a figure and a column. The first figure's diagram gives the paper, and each figure's
    /// width in pixels.
    pub fn new(figures: &'a [Figure], columns: usize, lettering: Lettering) -> Self {
        let (mut placed, mut top) = (Vec::new(), 0);
        for row in figures.chunks(columns) {
            let lines: Vec<Lines> = row.iter().map(Figure::lines).collect();
            let board =
                top + lines.iter().fold(0, |most, it| most.max(height(&it.above))) + PADDING + CLEARANCE;
            for ((figure, lines), left) in
                row.iter().zip(lines).zip((MARGIN..).step_by((WIDTH + GUTTER) as usize))
            {
                top = top.max(board + BOARD + figure.foot() + height(&lines.below) + PADDING + GUTTER);
                placed.push((figure, lines, (left, board)));
            }
        }
        let across = columns.min(figures.len()) as i32 * (WIDTH + GUTTER);
        Self { placed, span: (across - GUTTER, top - GUTTER), lettering }
    }

    /// The width and the height.
    pub fn pixels(&self) -> (u32, u32) {
        let size = u64::from(self.placed[0].0.diagram.size);
        let pixels =
            |units: i32| u32::try_from((units as u64 * size).div_ceil(WIDTH as u64)).unwrap_or(u32::MAX);
        (pixels(self.span.0), pixels(self.span.1))
    }
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let first = &self.placed[0].0.diagram;
        let title =
            if self.placed.len() == 1 { first.title() } else { format!("{} diagrams", self.placed.len()) };
        document(f, &title, (self.pixels(), 0, self.span), first.palette().paper, |out| {
            self.placed.iter().try_for_each(|(figure, lines, (x, y))| {
                writeln!(out, r#"<g class="figure" transform="translate({x} {y})">"#)?;
                figure.draw(out, lines, self.lettering)?;
                writeln!(out, "</g>")
            })
        })
    }
}
