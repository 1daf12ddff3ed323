//! Decides whether a problem gets an endgame table, and builds it without taking time from the proof.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::budget::{Budget, Timer};
use super::session::TableSlot;
use super::{Effort, Problem, Solution};

/// A problem that is finished within this many nodes is not worth a table.
const NODES_WITHOUT_TABLES: u64 = 50_000;

pub fn solve(problem: &Problem, effort: &Effort, timer: &Timer) -> Solution {
    let slot = TableSlot::new();
    let attempt = |nodes| Solution::attempt(problem, effort, &slot, &Budget::new(timer, nodes));
    let fetch = || {
        let tables = effort.tables.tables(&problem.position, &|| timer.is_out());
        tables.is_some_and(|tables| slot.set(tables).is_ok())
    };
    if !effort.tables.may_build(&problem.position) {
        fetch();
        return attempt(effort.nodes);
    }
    let is_enough = |solution: &Solution| !solution.was_cut_short || !effort.shorten && solution.has_passed();

    let trial = attempt(Some(effort.nodes.unwrap_or(u64::MAX).min(NODES_WITHOUT_TABLES)));
    if is_enough(&trial) {
        return trial;
    }
    let first = match effort.time {
        Some(_) => while_building(problem, effort, timer, &slot, || attempt(effort.nodes), is_enough),
        // Without a clock the result must be the same on every machine, so the search does not race the build.
        None if effort.shorten => {
            fetch();
            return attempt(effort.nodes);
        }
        None => {
            let first = attempt(effort.nodes);
            if !is_enough(&first) {
                fetch();
            }
            first
        }
    };
    if is_enough(&first) || slot.get().is_none() || timer.is_out() {
        return first;
    }
    // Some searches may have reached their limits before the table was ready.
    let second = attempt(effort.nodes);
    if !second.was_cut_short || second.has_passed() && !first.has_passed() { second } else { first }
}

/// Runs `attempt` while other threads build the table and put it in `slot`. If the result is not enough, it
/// waits for the build until the time is up.
fn while_building(
    problem: &Problem,
    effort: &Effort,
    timer: &Timer,
    slot: &TableSlot,
    attempt: impl FnOnce() -> Solution,
    is_enough: impl FnOnce(&Solution) -> bool,
) -> Solution {
    let spare_cores = thread::available_parallelism().map_or(1, NonZero::get) - 1;
    let is_unwanted = AtomicBool::new(false);
    let should_stop = || {
        if spare_cores == 0 {
            // The build takes half of the only core, which is not charged to the problem.
            timer.set_refund(timer.elapsed() / 2);
        }
        is_unwanted.load(Ordering::Relaxed) || timer.is_out()
    };
    let build = || {
        let threads = NonZero::new(spare_cores).unwrap_or(NonZero::<usize>::MIN);
        if let Some(tables) = effort.tables.tables_on_threads(&problem.position, threads, &should_stop) {
            slot.get_or_init(|| tables);
        }
    };
    thread::scope(|scope| {
        if let Err(error) = thread::Builder::new().spawn_scoped(scope, build) {
            effort.tables.report(&format!("cannot start a thread: {error}"));
        }
        let solution = attempt();
        is_unwanted.store(is_enough(&solution), Ordering::Relaxed);
        solution
    })
}
