//! Draws a position as SVG, for `dilaram diagram`, the board and notebooks. It needs no fonts and no styles.
//!
//! This crate serves Dilaram's other crates. It has no public interface: any release may change it.
//!
//! ```
//! use dilaram_diagram::Diagram;
//! use dilaram_movegen::{Position, Variant};
//!
//! let start = Position::start(Variant::Conversion);
//! let mut diagram = Diagram::after(&start, &start.parse_san("e4")?)?;
//! diagram.arrows.push("g8f6".parse()?);
//! assert!(diagram.to_string().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod effects;
mod letters;
mod marks;
mod shape;
mod user_marks;

use std::fmt;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Family, Kind, MoveError, Position, Turn};

use canvas::{Canvas, Grid};
pub use effects::{Effect, Fate, effects, kind_name};
pub use marks::Marks;
use marks::Style;
pub use shape::Shape;
pub use user_marks::{Arrow, MarkError, Rectangle};

/// The pieces and the badges, as SVG symbols.
pub const DRAWINGS: &str = include_str!("drawings.svg");

/// Displays as an SVG document.
pub struct Diagram {
    position: Position,
    /// The move that led here, and the position before it.
    last: Option<(Position, Turn)>,
    previews: Vec<Turn>,
    pub arrows: Vec<Arrow>,
    pub rectangles: Vec<Rectangle>,
    pub shapes: Vec<Shape>,
    /// With Black at the bottom.
    pub flipped: bool,
    /// With a margin for the files' letters, the ranks' numbers and the side to move.
    pub coordinates: bool,
    /// The width and height in pixels.
    pub size: u32,
}

impl Diagram {
    pub const DEFAULT_SIZE: u32 = 480;

    pub fn new(position: Position) -> Self {
        Self {
            position,
            last: None,
            previews: Vec::new(),
            arrows: Vec::new(),
            rectangles: Vec::new(),
            shapes: Vec::new(),
            flipped: false,
            coordinates: true,
            size: Self::DEFAULT_SIZE,
        }
    }

    /// The position that `turn` leads to, with that move and its effects marked.
    pub fn after(position: &Position, turn: &Turn) -> Result<Self, MoveError> {
        let last = Some((*position, turn.clone()));
        Ok(Self { last, ..Self::new(position.play(turn)?) })
    }

    /// Shows what a move in SAN or coordinates would do: its arrow, its rectangles and its effects.
    pub fn preview(&mut self, text: &str) -> Result<(), MoveError> {
        let turn = match self.position.parse_turn(text) {
            // In Transchess the placements may be left out.
            Err(MoveError::MissingTransport { turn, square }) => {
                let first = self.position.next_steps(&[])?.into_iter().find(|step| step.to_string() == turn);
                first.ok_or(MoveError::MissingTransport { turn, square })?.into()
            }
            parsed => parsed?,
        };
        self.previews.push(turn);
        Ok(())
    }

    fn marks(&self, grid: Grid) -> Result<Marks, MoveError> {
        let (position, mut marks) = (&self.position, Marks::new(grid));
        for (square, piece) in position.pieces() {
            if piece.is_overloaded() {
                marks.badge(square, Fate::Overloaded.name(), Style::EFFECT);
            }
            if piece.kind() == Kind::King && position.has_leap(piece.color()) {
                marks.badge(square, "leap", Style::LEAP);
            }
        }
        for &Arrow(from, to) in &self.arrows {
            marks.arrow(from, to, Style::ARROW);
        }
        self.shapes.iter().for_each(|&shape| marks.shape(shape));
        if let Some((before, turn)) = &self.last {
            marks.played(before, turn.steps())?;
        }
        for turn in &self.previews {
            marks.arrow(turn.first().from(), turn.first().to(), Style::ARROW);
            marks.preview(position, turn.steps())?;
        }
        for &Rectangle(piece, partner) in &self.rectangles {
            marks.rectangle((piece, partner), Style::EFFECT);
        }
        marks.check(position);
        Ok(marks)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let variant = self.position.variant();
        let title = format!("{}: {}", variant.info().title, self.position.fen());
        let grid = Grid { flipped: self.flipped };
        let marks = self.marks(grid).expect("the moves were checked when they were added");
        let mut canvas = Canvas::begin(f, &title, self.size, grid, self.coordinates)?;
        if self.coordinates {
            canvas.margin(self.position.side_to_move())?;
        }
        canvas.squares(variant.family() != Family::Ancient)?;
        if let Some((_, turn)) = &self.last {
            canvas.highlight(turn.first().from())?;
            canvas.highlight(turn.first().to())?;
        }
        canvas.layer(&marks.rectangles)?;
        for (square, piece) in self.position.pieces() {
            canvas.piece(square, piece, kind_name(piece.kind(), variant))?;
        }
        canvas.layer(&marks.arrows)?;
        canvas.layer(&marks.badges)?;
        canvas.end()
    }
}
