//! Compass search, which finds the best values of a few whole numbers.

/// A local maximum of `merit`. It tries a step up and down in each number, and halves the step when none gains. Make
/// `merit` minus infinity where the numbers are out of range.
pub fn maximise<const N: usize>(start: [i16; N], merit: impl Fn([i16; N]) -> f64) -> [i16; N] {
    let (mut best, mut best_merit, mut step) = (start, merit(start), 128);
    while step > 0 {
        let before = best;
        for index in 0..N {
            for change in [step, -step] {
                let mut other = best;
                other[index] = other[index].saturating_add(change);
                let other_merit = merit(other);
                if other_merit > best_merit {
                    (best, best_merit) = (other, other_merit);
                }
            }
        }
        if best == before {
            step /= 2;
        }
    }
    best
}
