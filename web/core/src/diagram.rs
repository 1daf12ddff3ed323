//! Draws the diagram of the Share dialog, and a study's arrows and circles.

use dilaram_diagram::{Diagram, Shape};
use serde::Deserialize;

use crate::error::Error;
use crate::line::Line;

const MAX_MARKS: usize = 100;
/// More than there are different arrows and circles of one colour.
const MAX_SHAPES: usize = 5000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DiagramRequest {
    line: Line,
    /// Moves whose effects are shown.
    previews: Vec<String>,
    /// These and the rectangles are each two squares: `e2e4`.
    arrows: Vec<String>,
    rectangles: Vec<String>,
    /// A study's arrows and circles: `Ge2e4`, `Rd5`.
    #[serde(default)]
    shapes: Vec<String>,
    flipped: bool,
    coordinates: bool,
    marks_last_turn: bool,
}

impl DiagramRequest {
    pub fn draw(&self) -> Result<String, Error> {
        if self.previews.len() + self.arrows.len() + self.rectangles.len() > MAX_MARKS {
            return Err(format!("a diagram may have at most {MAX_MARKS} marks").into());
        }
        let mut game = self.line.game()?;
        let mut diagram = Diagram::new(*game.position());
        if let Some(turn) = game.undo().filter(|_| self.marks_last_turn) {
            diagram = Diagram::after(game.position(), &turn)?;
        }
        self.previews.iter().try_for_each(|text| diagram.preview(text))?;
        diagram.arrows = self.arrows.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        diagram.rectangles = self.rectangles.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        diagram.shapes = parse_shapes(&self.shapes)?.flatten().collect();
        (diagram.flipped, diagram.coordinates) = (self.flipped, self.coordinates);
        Ok(diagram.to_string())
    }
}

/// The SVG of each shape. It is empty for a code that names none, since a file's comments may hold anything.
pub fn draw_shapes(codes: &[String]) -> Result<Vec<String>, Error> {
    Ok(parse_shapes(codes)?.map(|shape| shape.map(Shape::to_svg).unwrap_or_default()).collect())
}

fn parse_shapes(codes: &[String]) -> Result<impl Iterator<Item = Option<Shape>>, Error> {
    if codes.len() > MAX_SHAPES {
        return Err(format!("a position may have at most {MAX_SHAPES} arrows and circles").into());
    }
    Ok(codes.iter().map(|code| Shape::parse(code)))
}
