//! Writes a composed problem's solution as JSON, in the format that docs/composing.md describes.

use std::io::{self, Write};

use dilaram_engine::internal::composed::{Attack, Defence, MatingPiece, Play};
use dilaram_movegen::Position;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::Solution;
use super::notation::{Line, Move, passed};
use super::report::{attack_move, defence_move};
use crate::json::VERSION;
use crate::solve::row::{length, uniqueness};

impl Solution {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    pub fn to_json(&self) -> Value {
        json!(self)
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (problem, task, answer) = (&self.problem, &self.problem.task, &self.answer);
        let (position, play, conditions) = (task.position, task.stipulation.play, &task.conditions);
        let fields = json!({
            "version": VERSION,
            "name": problem.name,
            "variant": position.variant().to_string(),
            "fen": position.fen(),
            "stipulation": task.stipulation.to_string(),
            "conditions": {
                "mate_with": conditions.mate_with.map(|piece| match piece {
                    MatingPiece::Any(kind) => kind.letter().to_string(),
                    MatingPiece::On(square) => square.to_string(),
                }),
                "mate_on": conditions.mate_on.map(|square| square.to_string()),
                "uncapturable": conditions.uncapturable.iter().map(ToString::to_string).collect::<Value>(),
            },
            "intended": problem.intended,
            "count": self.count,
            "verdict": self.soundness(),
            "complete": self.is_complete(),
            "unique": uniqueness(self.count, self.is_complete()),
            "passed": self.has_passed(),
            "grade": self.grade().name(),
            "short_solution": self.has_short_solution(),
            "unchecked_cooks": self.has_unchecked_cooks(),
            "unchecked_opcodes": problem.unchecked,
            "keys": attacks(play, position, &answer.keys),
            "tries": attacks(play, position, &answer.tries),
            "set_play": answer.set_play.iter().map(|it| defence(play, passed(position), it)).collect::<Value>(),
            "remarks": self.remarks(),
            "nodes": answer.nodes,
            "milliseconds": answer.time.as_millis() as u64,
        });
        let mut map = serializer.serialize_map(None)?;
        fields
            .as_object()
            .into_iter()
            .flatten()
            .try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        map.serialize_entry("solutions", &Lines(self))?;
        map.end()
    }
}

/// Serialises the solutions one at a time, since all at once could take more memory than the search.
struct Lines<'a>(&'a Solution);

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.lines().map(|it| line(&it)))
    }
}

fn line(line: &Line) -> Value {
    json!({
        "san": line.moves.iter().map(|played| played.san.as_str()).collect::<Value>(),
        "coordinates": line.moves.iter().map(|played| played.turn.to_string()).collect::<Value>(),
        "moves": length(&Some(line.length), serde_json::value::Serializer).unwrap_or_default(),
        "text": line.to_string(),
    })
}

fn names(played: &Move) -> Value {
    json!({ "san": played.san, "coordinates": played.turn.to_string() })
}

fn attacks(play: Play, position: Position, all: &[Attack]) -> Value {
    let one = |attack: &Attack| {
        let played = attack_move(play, position, attack);
        let (mut value, after) = (names(&played), played.after());
        value["moves"] = attack.moves.into();
        value["zugzwang"] = attack.is_zugzwang.into();
        value["threats"] =
            if attack.threats.is_empty() { json!([]) } else { attacks(play, passed(after), &attack.threats) };
        value["variations"] = attack.variations.iter().map(|it| defence(play, after, it)).collect();
        if let Some(turn) = &attack.refutation {
            value["refutation"] = names(&Move::new(after, turn, false));
        }
        value
    };
    all.iter().map(one).collect()
}

fn defence(play: Play, position: Position, defence: &Defence) -> Value {
    let played = defence_move(position, defence);
    let mut value = names(&played);
    value["answers"] = attacks(play, played.after(), &defence.answers);
    value
}
