//! Lazy SMP: every thread searches the same moves, and they help each other only through the transposition table
//! and the correction history. The main thread alone chooses the move.

use std::sync::atomic::Ordering::Relaxed;

use rayon::ThreadPool;

use crate::iterative_deepening::IterativeDeepening;
use crate::params::DEEPER_HELPER_MIN_DEPTH;
use crate::thread_data::ThreadData;
use crate::{Limits, Report};

/// How a helper thread searches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HelperRole {
    /// Deeper and wider than the main thread, so that less of their work is the same.
    Deeper,
    /// As the main thread does.
    Same,
}

impl HelperRole {
    fn depth_after(self, finished: i32, main_depth: i32) -> Option<i32> {
        let (next, most) = (finished + 1, Limits::MAX_DEPTH as i32);
        let least =
            if self == Self::Deeper && next >= DEEPER_HELPER_MIN_DEPTH { main_depth + 1 } else { next };
        (next <= most).then(|| least.clamp(next, most))
    }
}

/// Runs `main` on this thread and the helpers on `pool`, and returns the main thread's lines.
pub fn search(
    mut main: IterativeDeepening,
    helpers: &mut [ThreadData],
    pool: Option<&ThreadPool>,
    on_report: Option<&mut (dyn FnMut(&Report) + Send)>,
) -> Vec<Report> {
    let Some(pool) = pool else { return main.run(on_report) };
    let IterativeDeepening { shared, limits, started, .. } = main;
    pool.in_place_scope(|scope| {
        for (thread, role) in
            helpers.iter_mut().zip([HelperRole::Deeper, HelperRole::Same].into_iter().cycle())
        {
            let helper = IterativeDeepening::new(thread, shared, limits, main.moves.clone(), started);
            scope.spawn(move |_| run_helper(helper, role));
        }
        let reports = main.run(on_report);
        shared.is_over.store(true, Relaxed);
        reports
    })
}

fn run_helper(mut helper: IterativeDeepening, role: HelperRole) {
    if role == HelperRole::Deeper {
        helper.thread.params = helper.thread.params.for_deeper_helper();
    }
    let mut finished = 0;
    while !helper.thread.is_stopped
        && let Some(depth) = role.depth_after(finished, helper.shared.main_depth.load(Relaxed))
    {
        helper.aspiration_search(0, depth, &mut |_| {});
        finished = depth;
    }
    helper.thread.total_nodes(helper.shared);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depths(role: HelperRole, main_depth: i32) -> Vec<i32> {
        std::iter::successors(Some(1), |&finished| role.depth_after(finished, main_depth)).collect()
    }

    #[test]
    fn only_a_deeper_helper_skips_past_the_main_thread() {
        assert_eq!(depths(HelperRole::Deeper, 9)[..6], [1, 2, 3, 4, 10, 11]);
        assert_eq!(depths(HelperRole::Deeper, 2)[..6], [1, 2, 3, 4, 5, 6]);
        assert_eq!(depths(HelperRole::Same, 9)[..6], [1, 2, 3, 4, 5, 6]);
    }

    #[test]
    fn helpers_end_at_the_greatest_depth() {
        let most = Limits::MAX_DEPTH as i32;
        assert_eq!(depths(HelperRole::Deeper, most), [1, 2, 3, 4, most]);
        assert_eq!(depths(HelperRole::Same, most), Vec::from_iter(1..=most));
    }
}
