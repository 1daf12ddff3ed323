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
mod letters;
mod marks;
mod names;

use std::fmt;

use dilaram_movegen::internal::{PositionExt, VariantExt, corners};
use dilaram_movegen::{Family, Kind, MoveError, Position, Square, Step, Turn};

use canvas::{Canvas, Ink};
pub use marks::{Arrow, MarkError, Rectangle};
pub use names::{Fate, kind_name};

/// The pieces and the badges, as SVG symbols.
pub const DRAWINGS: &str = include_str!("drawings.svg");

/// Displays as an SVG document.
pub struct Diagram {
    position: Position,
    last: Option<Action>,
    previews: Vec<Action>,
    pub arrows: Vec<Arrow>,
    pub rectangles: Vec<Rectangle>,
    /// With Black at the bottom.
    pub flipped: bool,
    /// With a margin for the files' letters, the ranks' numbers and the side to move.
    pub coordinates: bool,
    /// The width and height in pixels.
    pub size: u32,
}

/// A turn, or its first steps.
struct Action {
    step: Step,
    rectangles: Vec<(Square, Square)>,
    /// What befalls a piece, where it stands and where it goes.
    effects: Vec<(Fate, Square, Square)>,
}

impl Action {
    fn new(position: &Position, steps: &[Step]) -> Result<Self, MoveError> {
        let (board, affected) = position.walk(steps)?;
        let done = affected.iter().map(|piece| (Fate::of(piece), piece.from, piece.to));
        let due = board.waiting().into_iter().map(|square| (Fate::Transported, square, square));
        Ok(Self {
            step: steps[0],
            rectangles: position.rectangles(steps[0]),
            effects: done.chain(due).collect(),
        })
    }

    fn acts_through(&self, rectangle: (Square, Square)) -> bool {
        self.effects.iter().any(|(_, from, _)| corners(rectangle).contains(from))
    }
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
            flipped: false,
            coordinates: true,
            size: Self::DEFAULT_SIZE,
        }
    }

    /// The position that `turn` leads to, with that turn and its effects marked.
    pub fn after(position: &Position, turn: &Turn) -> Result<Self, MoveError> {
        let last = Some(Action::new(position, turn.steps())?);
        Ok(Self { last, ..Self::new(position.play(turn)?) })
    }

    /// Shows what a turn in SAN or coordinates would do: its arrow, its rectangles and its effects.
    pub fn preview(&mut self, text: &str) -> Result<(), MoveError> {
        let turn = match self.position.parse_turn(text) {
            // Where the pieces are to go may be left open.
            Err(MoveError::MissingTransport { turn, square }) => {
                let first = self.position.next_steps(&[])?.into_iter().find(|step| step.to_string() == turn);
                first.ok_or(MoveError::MissingTransport { turn, square })?.into()
            }
            parsed => parsed?,
        };
        self.previews.push(Action::new(&self.position, turn.steps())?);
        Ok(())
    }

    fn draw_under_pieces(&self, canvas: &mut Canvas) -> fmt::Result {
        if let Some(last) = &self.last {
            canvas.highlight(last.step.from())?;
            canvas.highlight(last.step.to())?;
            for &rectangle in last.rectangles.iter().filter(|&&rectangle| last.acts_through(rectangle)) {
                canvas.rectangle(rectangle, Ink::EFFECT)?;
            }
        }
        for &rectangle in self.previews.iter().flat_map(|action| &action.rectangles) {
            canvas.rectangle(rectangle, Ink::DASHED_EFFECT)?;
        }
        self.rectangles
            .iter()
            .try_for_each(|&Rectangle(piece, partner)| canvas.rectangle((piece, partner), Ink::EFFECT))
    }

    fn draw_pieces(&self, canvas: &mut Canvas) -> fmt::Result {
        let position = &self.position;
        for (square, piece) in Square::all().filter_map(|square| Some((square, position.piece_at(square)?))) {
            canvas.piece(square, piece, kind_name(piece.kind(), position.variant()))?;
            if piece.is_overloaded() {
                canvas.badge(square, Fate::Overloaded.name(), Ink::EFFECT)?;
            }
            if piece.kind() == Kind::King && position.has_leap(piece.color()) {
                canvas.badge(square, "leap", Ink::LEAP)?;
            }
        }
        Ok(())
    }

    fn draw_over_pieces(&self, canvas: &mut Canvas) -> fmt::Result {
        let previewed = self.previews.iter().map(|action| Arrow(action.step.from(), action.step.to()));
        for Arrow(from, to) in previewed.chain(self.arrows.iter().copied()) {
            canvas.arrow(from, to, Ink::ARROW)?;
        }
        for &(fate, from, to) in self.last.iter().chain(&self.previews).flat_map(|action| &action.effects) {
            if from != to {
                canvas.arrow(from, to, Ink::DASHED_EFFECT)?;
            }
            canvas.badge(to, fate.name(), Ink::EFFECT)?;
        }
        if self.position.in_check() {
            canvas.badge(self.position.board().king(self.position.side_to_move()), "check", Ink::THREAT)?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let variant = self.position.variant();
        let title = format!("{}: {}", variant.info().title, self.position.fen());
        let mut canvas = Canvas::begin(f, &title, self.size, self.flipped, self.coordinates)?;
        if self.coordinates {
            canvas.margin(self.position.side_to_move())?;
        }
        canvas.squares(variant.family() != Family::Ancient)?;
        self.draw_under_pieces(&mut canvas)?;
        self.draw_pieces(&mut canvas)?;
        self.draw_over_pieces(&mut canvas)?;
        canvas.end()
    }
}
