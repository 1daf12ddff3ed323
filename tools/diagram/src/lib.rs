//! Draws a position as SVG, for `dilaram diagram`, the board and notebooks. It needs no other files.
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
mod figure;
mod font;
mod marks;
mod palette;
mod shape;
mod text;
mod user_marks;

use std::fmt;

use dilaram_movegen::internal::VariantExt;
use dilaram_movegen::{Color, Family, FenError, Kind, MoveError, Piece, Position, Setup, Square, Turn};
use dilaram_text::excerpt;

use canvas::{BOARD, Canvas, Grid, MARGIN};
pub use dilaram_movegen::internal::kind_name;
pub use effects::{Effect, Fate, effects};
pub use figure::{Figure, FigureError, Sheet};
pub use marks::Marks;
use marks::Style;
use palette::Palette;
pub use shape::Shape;
pub use text::Lettering;
pub use user_marks::{Arrow, MarkError, Rectangle, read_squares};

/// The pieces and the badges, as SVG symbols.
pub const DRAWINGS: &str = include_str!("drawings.svg");

/// Displays as an SVG document.
pub struct Diagram {
    setup: Setup,
    /// `None` if a king is missing.
    position: Option<Position>,
    /// The move that led here, and the position before it.
    last: Option<(Position, Turn)>,
    previews: Vec<Turn>,
    pub arrows: Vec<Arrow>,
    pub rectangles: Vec<Rectangle>,
    pub shapes: Vec<Shape>,
    pub marked: Vec<Square>,
    pub black_and_white: bool,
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
        Self::unmarked(position.into(), Some(position))
    }

    /// The board must be a valid position, unless it lacks a king, as one that shows how a piece moves does.
    pub fn of_setup(setup: Setup) -> Result<Self, FenError> {
        let diagram = Self::unmarked(setup, None);
        let kings =
            Color::ALL.map(|color| diagram.count(|it| it.color() == color && it.kind() == Kind::King));
        let variant = diagram.setup.variant();
        if let Some((color, count)) = Color::ALL.into_iter().zip(kings).find(|&(_, count)| count > 1) {
            Err(FenError::KingCount { color, count })
        } else if !kings.contains(&0) {
            diagram.setup.position().map(Self::new)
        } else if diagram.count(Piece::is_overloaded) > 0 && !variant.settings().has_overloaded_pieces() {
            Err(FenError::OverloadedMan(variant))
        } else {
            Ok(diagram)
        }
    }

    fn unmarked(setup: Setup, position: Option<Position>) -> Self {
        Self {
            setup,
            position,
            last: None,
            previews: Vec::new(),
            arrows: Vec::new(),
            rectangles: Vec::new(),
            shapes: Vec::new(),
            marked: Vec::new(),
            black_and_white: false,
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
        let position = self.position.ok_or_else(|| MoveError::Illegal(excerpt(text)))?;
        let turn = match position.parse_turn(text) {
            // In Transchess the placements may be left out.
            Err(MoveError::MissingTransport { turn, square }) => {
                let first = position.next_steps(&[])?.into_iter().find(|step| step.to_string() == turn);
                first.ok_or(MoveError::MissingTransport { turn, square })?.into()
            }
            parsed => parsed?,
        };
        self.previews.push(turn);
        Ok(())
    }

    /// The pieces, and the side to move.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.setup.piece_at(square)?)))
    }

    fn count(&self, is_counted: impl Fn(Piece) -> bool) -> u32 {
        self.pieces().filter(|&(_, piece)| is_counted(piece)).count() as u32
    }

    fn piece_counts(&self) -> [u32; 2] {
        Color::ALL.map(|color| self.count(|piece| piece.color() == color))
    }

    fn palette(&self) -> &'static Palette {
        if self.black_and_white { &Palette::PRINT } else { &Palette::SCREEN }
    }

    fn title(&self) -> String {
        let game = self.setup.variant().info().title;
        self.position.map_or(game.into(), |position| format!("{game}: {}", position.fen()))
    }

    fn marks(&self, grid: Grid) -> Result<Marks, MoveError> {
        let mut marks = Marks::new(grid, self.black_and_white);
        for (square, piece) in self.pieces() {
            if piece.is_overloaded() {
                marks.badge(square, Fate::Overloaded.name(), Style::EFFECT);
            }
            if piece.kind() == Kind::King && self.position.is_some_and(|it| it.has_leap(piece.color())) {
                marks.badge(square, "leap", Style::LEAP);
            }
        }
        for square in Square::all().filter(|square| self.marked.contains(square)) {
            marks.square(square, self.setup.piece_at(square).is_some());
        }
        for &Arrow(from, to) in &self.arrows {
            marks.arrow(from, to, Style::ARROW);
        }
        self.shapes.iter().for_each(|&shape| marks.shape(shape));
        for &Rectangle(piece, partner) in &self.rectangles {
            marks.rectangle((piece, partner), Style::EFFECT);
        }
        let Some(position) = &self.position else { return Ok(marks) };
        if let Some((before, turn)) = &self.last {
            marks.played(before, turn.steps())?;
        }
        for turn in &self.previews {
            marks.arrow(turn.first().from(), turn.first().to(), Style::ARROW);
            marks.preview(position, turn.steps())?;
        }
        marks.check(position);
        Ok(marks)
    }

    /// Writes the SVG elements, with the board's top left corner at the origin.
    fn draw(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (variant, grid) = (self.setup.variant(), Grid { flipped: self.flipped });
        let marks = self.marks(grid).expect("the moves were checked when they were added");
        let is_chequered = variant.family() != Family::Ancient;
        let mut canvas = Canvas { out, grid, palette: self.palette(), is_chequered };
        if self.coordinates {
            canvas.coordinates()?;
            self.position.iter().try_for_each(|position| canvas.side_to_move(position.side_to_move()))?;
        }
        canvas.squares()?;
        if let Some((_, turn)) = &self.last {
            canvas.highlight(turn.first().from())?;
            canvas.highlight(turn.first().to())?;
        }
        canvas.layer(&marks.rectangles)?;
        for (square, piece) in self.pieces() {
            canvas.piece(square, piece, kind_name(piece.kind(), variant))?;
        }
        canvas.layer(&marks.arrows)?;
        canvas.layer(&marks.badges)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let edge = if self.coordinates { -MARGIN } else { 0 };
        let frame = ((self.size, self.size), edge, (BOARD - 2 * edge, BOARD - 2 * edge));
        canvas::document(f, &self.title(), frame, self.palette().paper, |out| self.draw(out))
    }
}
