//! Draws the diagram of the Share dialog.

use dilaram_diagram::Diagram;
use serde::Deserialize;

use crate::error::Error;
use crate::line::Line;

const MAX_MARKS: usize = 100;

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
        (diagram.flipped, diagram.coordinates) = (self.flipped, self.coordinates);
        Ok(diagram.to_string())
    }
}
