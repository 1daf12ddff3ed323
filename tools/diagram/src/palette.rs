//! The colours of a diagram: for a screen, or in black and white for print.

use dilaram_movegen::Color;

pub const BLACK: &str = "#000";
pub const WHITE: &str = "#fff";

pub struct Palette {
    pub paper: &'static str,
    pub letters: &'static str,
    pub light_square: &'static str,
    /// Without a colour, the dark squares are hatched.
    pub dark_square: Option<&'static str>,
    /// The squares of the shatranj family, which are not chequered.
    pub plain_square: &'static str,
    pub line: &'static str,
    /// The width of the line around the board.
    pub frame: u8,
    /// Without a colour, the squares of the last move are framed.
    pub last_move: Option<&'static str>,
    pub outline: &'static str,
    /// The colours of the body and of the inner lines, for White's pieces and for Black's.
    pieces: [(&'static str, &'static str); 2],
    pub overloaded_opacity: f32,
}

impl Palette {
    pub const SCREEN: Self = Self {
        paper: "#fffefb",
        letters: "#5d5648",
        light_square: "#eedfc2",
        dark_square: Some("#b78f68"),
        plain_square: "#e0c595",
        line: "#9a7848",
        frame: 2,
        last_move: Some("#e8d028"),
        outline: "#1c1814",
        pieces: [("#fffcf3", "#1c1814"), ("#302b27", "#cfc6b6")],
        overloaded_opacity: 0.72,
    };

    pub const PRINT: Self = Self {
        paper: WHITE,
        letters: BLACK,
        light_square: WHITE,
        dark_square: None,
        plain_square: WHITE,
        line: BLACK,
        frame: 5,
        last_move: None,
        outline: BLACK,
        pieces: [(WHITE, BLACK), (BLACK, WHITE)],
        overloaded_opacity: 1.0,
    };

    pub fn piece(&self, color: Color) -> (&'static str, &'static str) {
        self.pieces[usize::from(color == Color::Black)]
    }
}
