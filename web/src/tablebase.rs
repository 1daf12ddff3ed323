//! Opens or builds the endgame table that a search needs. A build stops with the search that wanted it.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use dilaram_engine::{Engine, Signals};
use dilaram_tablebase::TableProvider;
use dilaram_web_core::{Search, Table, TableNeed};

/// A table that is there already is opened within this time, and no build need be announced.
const TIME_TO_OPEN: Duration = Duration::from_millis(100);

/// As [`Search::run`].
pub fn search(
    search: &Search,
    engine: &mut Engine,
    table_provider: &TableProvider,
    signals: &Signals,
    on_report: &mut (dyn FnMut(String) + Send),
) -> String {
    let (position, started) = (search.game().position(), Instant::now());
    let tables = match search.table_need() {
        TableNeed::BuildFirst(most) => {
            table_provider.tables(position, &|| signals.is_stopped() || started.elapsed() > most)
        }
        TableNeed::BuildMeanwhile if table_provider.may_build(position) => thread::scope(|scope| {
            let ((sender, receiver), interim) = (mpsc::channel(), Signals::new());
            let stopper = interim.with_new_clock();
            scope.spawn(move || {
                let _ = sender.send(table_provider.tables(position, &|| signals.is_stopped()));
                stopper.stop();
            });
            receiver.recv_timeout(TIME_TO_OPEN).unwrap_or_else(|_| {
                search.run(engine, &|_| Table::Building, &interim, on_report);
                receiver.recv().unwrap_or_default()
            })
        }),
        _ => None,
    };
    let table_for = |position: &_| match search.table_need() {
        TableNeed::Nothing => Table::None,
        _ => tables.clone().or_else(|| table_provider.at_hand(position)).map_or(Table::None, Table::Ready),
    };
    let end = search.run(engine, &table_for, &signals.with_new_clock(), on_report);
    end.table_fault.iter().for_each(|fault| table_provider.report(fault));
    end.report
}
