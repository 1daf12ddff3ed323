//! Draws arrows, rectangles and badges as SVG, for diagrams and for the board in the browser.

use dilaram_movegen::internal::corners;
use dilaram_movegen::{MoveError, Position, Square, Step, Turn};

use crate::canvas::Grid;
use crate::effects::{Effect, Fate, effects};
use crate::palette::{BLACK, WHITE};
use crate::shape::Shape;

/// The width of the paper that parts a black mark from black pieces and hatching.
const RIM: u8 = 7;

/// How a mark is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Added to the mark's own CSS class.
    class: &'static str,
    color: &'static str,
    /// The width of an arrow's shaft.
    width: f32,
    dashes: &'static str,
    opacity: f32,
}

impl Style {
    pub const ARROW: Self = Self { class: "", color: "#14508f", width: 15.0, dashes: "none", opacity: 0.75 };
    pub const EFFECT: Self = Self { color: "#6a2fc0", width: 7.0, opacity: 0.8, ..Self::ARROW };
    pub const LEAP: Self = Self { color: "#1c6558", ..Self::EFFECT };
    const TRANSPORT: Self = Self { dashes: "13 9", ..Self::EFFECT };
    const PREVIEW: Self = Self { class: " considered", ..Self::TRANSPORT };
    const THREAT: Self = Self { class: " threat", color: "#c41e14", ..Self::EFFECT };
    const BEST_MOVE: Self = Self { class: " advice best", width: 17.0, opacity: 0.65, ..Self::ARROW };
    const OTHER_MOVE: Self = Self { class: " advice", width: 9.0, opacity: 0.4, ..Self::ARROW };
    const PLACEMENT: Self = Self { class: " advice placement", width: 7.0, dashes: "7 7", ..Self::BEST_MOVE };
}

/// Three layers of SVG elements, on a board that is 800 units wide. The rectangles go under the pieces.
#[derive(Clone, Default)]
pub struct Marks {
    grid: Grid,
    is_black_and_white: bool,
    pub rectangles: String,
    pub arrows: String,
    pub badges: String,
}

impl Marks {
    pub(crate) fn new(grid: Grid, is_black_and_white: bool) -> Self {
        Self { grid, is_black_and_white, ..Self::default() }
    }

    /// In black and white, a mark is solid and must be thin enough to leave the pieces visible.
    fn inked(&self, style: Style) -> Style {
        let printed = Style { color: BLACK, width: Style::EFFECT.width, opacity: 1.0, ..style };
        if self.is_black_and_white { printed } else { style }
    }

    /// Marks an empty square with a cross, and an occupied one with a ring.
    pub(crate) fn square(&mut self, square: Square, is_occupied: bool) {
        let (color, (x, y)) = (self.inked(Style::ARROW).color, self.grid.centre(square));
        let (path, width) = if is_occupied {
            ("M-45 0a45 45 0 0 0 90 0a45 45 0 0 0-90 0", 4)
        } else {
            ("M-19-19 19 19M19-19-19 19", 8)
        };
        let rim = if is_occupied { width } else { width + RIM };
        let paper = format!(r#"<path d="{path}" fill="{WHITE}" stroke="{WHITE}" stroke-width="{rim}"/>"#);
        let paper = if self.is_black_and_white { &paper } else { "" };
        self.rectangles += &format!(
            r#"<g data-mark="square" data-square="{square}" transform="translate({x} {y})" fill="none" stroke-linecap="round">
{paper}<path d="{path}" stroke="{color}" stroke-width="{width}"/></g>
"#
        );
    }

    /// Marks the effects of a move that has been played from `position`, and the rectangles that caused them.
    pub fn played(&mut self, position: &Position, steps: &[Step]) -> Result<(), MoveError> {
        let effects = effects(position, steps)?;
        for rectangle in position.rectangles(steps[0]) {
            if effects.iter().any(|effect| corners(rectangle).contains(&effect.from)) {
                self.rectangle(rectangle, Style::EFFECT);
            }
        }
        // An overloaded piece already has its badge.
        effects
            .iter()
            .filter(|effect| effect.fate != Fate::Overloaded)
            .for_each(|effect| self.effect(effect));
        Ok(())
    }

    /// Marks what a move would do, with all of its rectangles.
    pub fn preview(&mut self, position: &Position, steps: &[Step]) -> Result<(), MoveError> {
        effects(position, steps)?.iter().for_each(|effect| self.effect(effect));
        position.rectangles(steps[0]).into_iter().for_each(|corners| self.rectangle(corners, Style::PREVIEW));
        Ok(())
    }

    pub fn effect(&mut self, &Effect { fate, from, to, .. }: &Effect) {
        if from != to {
            self.arrow(from, to, Style::TRANSPORT);
        }
        self.badge(to, fate.name(), Style::EFFECT);
    }

    /// Marks the king if it is in check.
    pub fn check(&mut self, position: &Position) {
        if position.in_check() {
            self.badge(position.king(position.side_to_move()), "check", Style::THREAT);
        }
    }

    /// Marks each attack on the king, and each threat to convert it.
    pub fn threats(&mut self, position: &Position) {
        for step in position.checks() {
            self.arrow(step.from(), step.to(), Style::THREAT);
            for corners in position.threat_rectangles(step) {
                self.rectangle(corners, Style { dashes: Style::PREVIEW.dashes, ..Style::THREAT });
            }
        }
    }

    /// Marks the first move of one of the engine's lines. Only the best line shows its placements.
    pub fn advice(&mut self, turn: &Turn, is_best: bool) {
        let first = turn.first();
        self.arrow(first.from(), first.to(), if is_best { Style::BEST_MOVE } else { Style::OTHER_MOVE });
        for step in turn.steps().iter().skip(1).filter(|_| is_best) {
            self.arrow(step.from(), step.to(), Style::PLACEMENT);
        }
    }

    pub(crate) fn shape(&mut self, Shape { color, from, to }: Shape) {
        let style = Style { class: " drawn", color, ..Style::ARROW };
        if from != to {
            return self.arrow(from, to, style);
        }
        let ((x, y), opacity) = (self.grid.centre(from), style.opacity);
        self.arrows += &format!(
            r#"<circle class="drawn" cx="{x}" cy="{y}" r="45" fill="none" stroke="{color}" stroke-width="8" opacity="{opacity}"/>
"#
        );
    }

    /// The partner is circled, and the co-squares are framed.
    pub(crate) fn rectangle(&mut self, (piece, partner): (Square, Square), style: Style) {
        let Style { class, color, dashes, opacity, .. } = self.inked(style);
        let tint = if self.is_black_and_white { "0" } else { ".2" };
        let ((x, y), (far_x, far_y)) = (self.grid.centre(piece), self.grid.centre(partner));
        let frame = |square| {
            let (x, y) = self.grid.corner(square);
            let (x, y) = (x + 5, y + 5);
            format!(
                r#"<rect class="co-square" data-square="{square}" x="{x}" y="{y}" width="90" height="90" rx="10" fill="{color}" fill-opacity="{tint}"/>"#
            )
        };
        let frames = corners((piece, partner)).map(frame).concat();
        self.rectangles += &format!(
            r#"<g class="rectangle{class}" fill="none" stroke="{color}" stroke-width="4" opacity="{opacity}">
<path d="M{x} {y}H{far_x}V{far_y}H{x}z" stroke-dasharray="{dashes}"/>
<circle cx="{far_x}" cy="{far_y}" r="45"/>{frames}</g>
"#
        );
    }

    pub(crate) fn arrow(&mut self, from: Square, to: Square, style: Style) {
        let Style { class, color, width, dashes, opacity } = self.inked(style);
        let ((x, y), (far_x, far_y)) = (self.grid.centre(from), self.grid.centre(to));
        let (across, down) = ((far_x - x) as f32, (far_y - y) as f32);
        let (tip, degrees) = (across.hypot(down) - 12.0, down.atan2(across).to_degrees());
        let head = 16.0 + 1.4 * width;
        let (neck, wing) = (tip - head, 0.62 * head);
        let end = neck + 1.0;
        let tip = format!("M{tip:.0} 0L{neck:.0} {wing:.0}V-{wing:.0}z");
        let rim = format!(
            r#"<path d="M25 0H{end:.0}" stroke="{WHITE}" stroke-width="{}"/><path d="{tip}" stroke="{WHITE}" stroke-width="{RIM}"/>"#,
            width + f32::from(RIM)
        );
        let rim = if self.is_black_and_white { &rim } else { "" };
        self.arrows += &format!(
            r#"<g class="arrow{class}" transform="translate({x} {y}) rotate({degrees:.1})" opacity="{opacity}">
{rim}<path d="M25 0H{end:.0}" stroke="{color}" stroke-width="{width}" stroke-dasharray="{dashes}"/>
<path d="{tip}" fill="{color}"/></g>
"#
        );
    }

    /// The check badge goes on the left, since the king may have another. The page flips its board by
    /// rotating the layers, and then rotates each `upright` group back about the centre of its square.
    pub(crate) fn badge(&mut self, square: Square, drawing: &str, style: Style) {
        let (color, (x, y)) = (self.inked(style).color, self.grid.centre(square));
        let across = if drawing == "check" { -30 } else { 30 };
        self.badges += &format!(
            r##"<g data-mark="{drawing}" data-square="{square}" transform="translate({x} {y})"><g class="upright">
<g transform="translate({across} -30) scale(1.15)" stroke="#fff" color="#fff"><circle r="15" fill="{color}" stroke-width="1.5"/>
<use href="#{drawing}" x="-12" y="-12" width="24" height="24" fill="none" stroke-width="2.6" stroke-linecap="round"/></g></g></g>
"##
        );
    }
}
