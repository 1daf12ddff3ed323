//! Gives a search its endgame table. A build ends with the search that wanted it.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use dilaram_engine::{Engine, Signals};
use dilaram_tablebase::Supply;
use dilaram_web_core::{Search, Table, TableWish};

/// A table that is there already is opened within this time, and no build need be announced.
const TIME_TO_OPEN: Duration = Duration::from_millis(100);

/// As [`Search::run`].
pub fn search(
    search: &Search,
    engine: &mut Engine,
    supply: &Supply,
    signals: &Signals,
    on_report: &mut (dyn FnMut(String) + Send),
) -> String {
    let (position, started) = (search.game().position(), Instant::now());
    let tables = match search.table_wish() {
        TableWish::Nothing => None,
        TableWish::First(most) => {
            supply.tables(position, &|| signals.is_stopped() || started.elapsed() > most)
        }
        TableWish::Meanwhile if supply.may_build(position) => thread::scope(|scope| {
            let ((sender, receiver), interim) = (mpsc::channel(), Signals::new());
            let stopper = interim.with_new_clock();
            scope.spawn(move || {
                let _ = sender.send(supply.tables(position, &|| signals.is_stopped()));
                stopper.stop();
            });
            receiver.recv_timeout(TIME_TO_OPEN).unwrap_or_else(|_| {
                search.run(engine, Table::Coming, &interim, on_report);
                receiver.recv().unwrap_or_default()
            })
        }),

        TableWish::AtHand | TableWish::Meanwhile => supply.at_hand(position),
    };
    let table = tables.map_or(Table::None, Table::Ready);
    let end = search.run(engine, table, &signals.with_new_clock(), on_report);
    end.table_fault.iter().for_each(|fault| supply.report(fault));
    end.report
}
