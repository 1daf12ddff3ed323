//! States a game's rules in sentences, for someone who knows chess.

use super::*;

impl Settings {
    pub(crate) fn sentences(&self) -> Vec<String> {
        let mut sentences = match self.family() {
            Family::Ancient => self.shatranj_sentences(),
            Family::Chess => vec!["Chess by the FIDE Laws.".into()],
            Family::CoChess => self.co_chess_sentences(),
        };
        sentences.push(format!("A third repetition, or {}, draws without a claim.", self.move_count_rule()));
        sentences
    }

    /// What the half-move clock counts, such as `50 moves without a capture or a pawn move`.
    pub fn move_count_rule(&self) -> String {
        let span = match self.clock_limit {
            2 => "1 move".into(),
            plies if plies % 2 == 0 => format!("{} moves", plies / 2),
            plies => format!("{plies} half-moves"),
        };
        let removal = if self.effect == Effect::Remove { ", a removal" } else { "" };
        format!("{span} without a capture{removal} or a pawn move")
    }

    fn shatranj_sentences(&self) -> Vec<String> {
        let pieces = "The ferz steps one square diagonally. The alfil, the elephant, jumps exactly two.";
        let kings = match self.army {
            Army::Shatranj => "The kings begin on the d-file, and there is no castling.",
            _ => "The kings begin on the e-file, and there is no castling.",
        };
        let pawns = match self.promotion {
            Promotion::Ferz => "Pawns have no double step and promote to a ferz.",
            Promotion::File => {
                "Pawns have no double step. A pawn promotes to the piece that began on the square it reaches, if its \
                 side has fewer of them than at the start. Otherwise it waits."
            }
        };
        let leap = (self.leap != Leap::None).then_some(match self.leap_captures {
            LeapCaptures::Yes => {
                "Once in a game the king may leap as a knight, even to capture. Until then it also gives check as one."
            }
            LeapCaptures::No => "Once in a game the king may leap as a knight to an empty square. The leap gives no check.",
        });
        let lost_leap =
            (self.leap == Leap::UntilCheck).then_some("A king that is checked loses its leap for good.");
        let stalemate = match self.stalemate {
            Stalemate::Loss => "A side that is mated or stalemated loses.",
            Stalemate::Draw => "Mate wins, and stalemate is a draw.",
            Stalemate::Win => "A side that is mated loses, but a side that is stalemated wins.",
        };
        let baring = match self.baring {
            Baring::Win => {
                "Baring the enemy king wins, but it is a draw if the bare king bares yours at once."
            }
            Baring::Medinese => "Baring the enemy king wins, even if the bare king could bare yours at once.",
            Baring::None if self.bare_kings_play_on() => {
                "A bare king plays on, and so do two while either has its leap."
            }
            Baring::None => "A bare king plays on, but two bare kings are a draw.",
        };
        let all = [Some(pieces), Some(kings), Some(pawns), leap, lost_leap, Some(stalemate), Some(baring)];
        all.into_iter().flatten().map(String::from).collect()
    }

    fn co_chess_sentences(&self) -> Vec<String> {
        let pairs = "As chess, but knights, bishops, rooks and queens each pair with their own kind, and the king with \
                     its queens.";
        let co_squares = "A piece that has moved spans a rectangle with each partner. The other two corners are its co-squares.";
        let victim = match self.victims {
            Victims::Enemy => "An enemy piece on a co-square, but never the king,",
            Victims::Own => "A piece of the mover's own on a co-square, but never the king,",
            Victims::Both => "Every piece on a co-square, of either colour but never a king,",
        };
        let mut sentences = vec![pairs.into(), co_squares.into()];
        sentences.push(match self.effect {
            Effect::Convert => format!("{victim} changes colour."),
            Effect::Remove => format!("{victim} is taken off the board."),
            Effect::Transport => format!(
                "{victim} is transported: the mover puts it on any empty square. A pawn cannot be put on an end rank."
            ),
            _ => "An enemy piece on a co-square, even the king, is overloaded: it still moves, but it cannot capture, \
                  check or pair. A friendly overloaded piece on a co-square is restored."
                .into(),
        });
        if self.effect == Effect::Convert && self.victims != Victims::Enemy {
            sentences.push("A move is illegal if a piece that it gives away checks the mover.".into());
        }
        if self.king_threat == KingThreat::Check {
            let verb = if self.effect == Effect::Convert { "convert" } else { "remove" };
            sentences.push(format!("A threat to {verb} the king, by putting it on a co-square, is check."));
        }
        sentences
    }
}
