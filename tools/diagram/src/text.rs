//! Measures, wraps and writes a line of text, either as SVG text or as the strokes of our own typeface.

use std::fmt::{self, Formatter};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::font;

/// These are in the units of the typeface.
const BASELINE: f32 = 14.0;
const LETTER_GAP: f32 = 3.7;
const PEN: f32 = 1.55;
/// The size of a common font whose letters are as large as the typeface's.
const FONT_SIZE: f32 = 20.5;
/// The width that is allowed for a character which the typeface lacks. Chinese needs this much.
const UNKNOWN_WIDTH: f32 = 17.0;
/// How much higher an accent stands on a capital.
const CAPITAL_RISE: f32 = 4.0;
const SMALL_CAPITAL: (f32, f32) = (0.77, 10.0 / BASELINE);

/// How text is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Lettering {
    /// As text in the viewer's font, which can be searched and edited, and may be in any script.
    Text,
    /// As strokes, for a renderer that has no fonts.
    Strokes,
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One path of a line, and where it goes.
struct Stroke {
    path: &'static str,
    at: (f32, f32),
    scale: (f32, f32),
}

/// A line of text as strokes.
#[derive(Default)]
struct Layout {
    strokes: Vec<Stroke>,
    width: f32,
    missing: Option<char>,
}

impl Layout {
    fn of(text: &str) -> Self {
        let parts = |whole: char| match font::glyph(whole) {
            Some(_) => vec![whole],
            None => whole.nfkd().collect(),
        };
        let (mut layout, mut characters) = (Self::default(), text.chars().flat_map(parts).peekable());
        let (mut centre, mut rise) = (0.0, 0.0);
        while let Some(character) = characters.next() {
            if is_combining_mark(character) {
                layout.add_accent(character, centre, &mut rise);
                continue;
            }
            // An accent takes the place of the dot.
            let is_covered = characters.peek().and_then(|&mark| font::accent(mark)).is_some_and(|it| it.1);
            let left = layout.width;
            layout.add(if matches!(character, 'i' | 'і') && is_covered { 'ı' } else { character });
            centre = (left + layout.width - LETTER_GAP) / 2.0;
            rise = if character.is_uppercase() || "bdfhklt".contains(character) { CAPITAL_RISE } else { 0.0 };
        }
        layout.width = (layout.width - LETTER_GAP).max(0.0);
        layout
    }

    fn add(&mut self, character: char) {
        let small_capital = || font::glyph(character.to_uppercase().next()?).map(|it| (it, SMALL_CAPITAL));
        let found = font::glyph(character).map(|glyph| (glyph, (1.0, 1.0))).or_else(small_capital);
        let ((width, path), scale) = found.unwrap_or_else(|| {
            self.missing.get_or_insert(character);
            ((UNKNOWN_WIDTH, ""), (1.0, 1.0))
        });
        if !path.is_empty() {
            self.strokes.push(Stroke { path, at: (self.width, BASELINE * (1.0 - scale.1)), scale });
        }
        self.width += width * scale.0 + LETTER_GAP;
    }

    fn add_accent(&mut self, mark: char, centre: f32, rise: &mut f32) {
        let Some((path, is_above)) = font::accent(mark) else {
            self.missing.get_or_insert(mark);
            return;
        };
        self.strokes.push(Stroke {
            path,
            at: (centre, if is_above { -*rise } else { 0.0 }),
            scale: (1.0, 1.0),
        });
        *rise += if is_above { CAPITAL_RISE } else { 0.0 };
    }
}

/// The first character of `text` that cannot be written as strokes.
pub fn missing_glyph(text: &str) -> Option<char> {
    Layout::of(&tidy(text)).missing
}

/// Text of one size and colour.
#[derive(Clone, Copy)]
pub struct Pen {
    pub lettering: Lettering,
    /// The board's units to one unit of the typeface.
    pub scale: f32,
    pub color: &'static str,
}

impl Pen {
    pub fn width(self, text: &str) -> f32 {
        Layout::of(text).width * self.scale
    }

    /// Breaks `text` into lines of at most `room`, inside a word only if that is too long for a line.
    pub fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in tidy(text).split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => line.push(' '),
                _ => lines.push(String::new()),
            }
            for character in word.chars() {
                let line = lines.last_mut().expect("a line has been begun");
                if self.width(&format!("{line}{character}")) <= room {
                    line.push(character);
                } else {
                    lines.push(character.into());
                }
            }
        }
        lines
    }

    /// Writes one line with its baseline at `y`.
    pub fn write(self, out: &mut Formatter, text: &str, (x, y): (f32, f32), anchor: Anchor) -> fmt::Result {
        let Self { lettering, scale, color } = self;
        let (name, share) = match anchor {
            Anchor::Start => ("start", 0.0),
            Anchor::Middle => ("middle", 0.5),
            Anchor::End => ("end", 1.0),
        };
        if lettering == Lettering::Text {
            let (size, text) = (FONT_SIZE * scale, escape(text));
            return writeln!(
                out,
                r#"<text x="{x}" y="{y}" text-anchor="{name}" font-family="Helvetica, Arial, sans-serif" font-size="{size:.0}" fill="{color}">{text}</text>"#
            );
        }
        self.draw(out, Layout::of(text), (x, y), share)
    }

    /// Centres one letter of the typeface at `at`. Unlike [`Pen::write`] it needs no Unicode tables, which would
    /// make the static site larger.
    pub fn draw_letter(self, out: &mut Formatter, letter: char, at: (f32, f32)) -> fmt::Result {
        let mut layout = Layout::default();
        layout.add(letter);
        layout.width -= LETTER_GAP;
        self.draw(out, layout, at, 0.5)
    }

    /// `share` of the line's width lies to the left of `x`.
    fn draw(self, out: &mut Formatter, layout: Layout, (x, y): (f32, f32), share: f32) -> fmt::Result {
        let Self { scale, color, .. } = self;
        let (left, top) = (x - share * layout.width * scale, y - (BASELINE + PEN / 2.0) * scale);
        write!(
            out,
            r#"<g transform="translate({left:.1} {top:.1}) scale({scale})" fill="none" stroke="{color}" stroke-linecap="round">"#
        )?;
        for Stroke { path, at: (x, y), scale: (across, down) } in layout.strokes {
            let pen = 2.0 * PEN / (across + down);
            write!(
                out,
                r#"<path transform="matrix({across} 0 0 {down} {x:.1} {y:.1})" stroke-width="{pen:.2}" d="{path}"/>"#
            )?;
        }
        writeln!(out, "</g>")
    }
}

/// Puts spaces in the place of the characters that XML forbids, and drops invisible hints about line breaks.
fn tidy(text: &str) -> String {
    let spaced = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    spaced.replace(['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'], "")
}

/// Makes text safe between SVG tags.
pub fn escape(text: &str) -> String {
    tidy(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_typeface_has_ascii_accented_latin_and_cyrillic() {
        let ranges = [' '..='~', 'À'..='ö', 'ø'..='ě', 'А'..='я'];
        assert_eq!(missing_glyph(&ranges.into_iter().flatten().collect::<String>()), None);
        assert_eq!(missing_glyph("al-ʿAdlī, aṣ-Ṣūlī – № 5½ Їжак Ё"), None);
        assert_eq!(missing_glyph("a شطرنج"), Some('ش'));
    }

    #[test]
    fn wrapping_keeps_every_letter_and_fills_no_line_too_far() {
        let pen = Pen { lettering: Lettering::Strokes, scale: 1.0, color: "" };
        let text = format!("one two\tthree {} four", "W".repeat(20));
        let lines = pen.wrap(&text, 100.0);
        assert_eq!(lines[..2], ["one two", "three"]);
        assert!(lines.iter().all(|line| pen.width(line) <= 100.0));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\t'], ""));
    }
}
