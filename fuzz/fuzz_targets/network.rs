//! A network that is read is written as it was, and scores a position whatever its weights.
//!
//! The input is tried as a file. To get past the checksum it is also tried as a version and a game, a length, a shape
//! and weights that are repeated up to that length.

#![no_main]

use std::sync::Arc;

use dilaram_eval::{Evaluator, Network};
use dilaram_movegen::internal::{Cpu, Job, PositionExt, Rules};
use dilaram_movegen::{Position, Variant};
use dilaram_storage::Envelope;

struct Score(Network);

impl Job for Score {
    type Output = i32;

    fn run<R: Rules, C: Cpu>(self, _: C) -> i32 {
        let (start, mut evaluator) = (Position::start(self.0.game()), Evaluator::new(0));
        evaluator.reset(Some(Arc::new(self.0)));
        evaluator.score::<R>(start.board())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Network::from_bytes(bytes);

    let Some((&[game, low, middle, high], rest)) = bytes.split_first_chunk() else { return };
    let Some((shape, weights)) = rest.split_at_checked(6) else { return };
    let envelope = Envelope { magic: b"DLRM-NET", version: 1 + u16::from(game / 128), kind: "network" };
    let game = Variant::ALL[usize::from(game) % Variant::ALL.len()];
    let length = u32::from_le_bytes([low, middle, high % 8, 0]) as usize;
    let mut contents = [shape, &weights.repeat(length.div_ceil(weights.len().max(1)))].concat();
    contents.truncate(shape.len() + length);
    let file = envelope.seal(game, &contents);
    if let Ok(network) = Network::from_bytes(&file) {
        assert!(network.to_bytes() == file);
        Score(network).dispatch(game);
    }
});
