//! The worker's endgame tables. One worker builds each slice, and the page passes its file to the others.

use std::cell::RefCell;
use std::sync::Arc;

use dilaram_movegen::Position;
use dilaram_tablebase::{MemoryFolder, Tables};
use dilaram_web_core::{Search, Table, TableNeed};
use serde_json::json;

#[derive(Default)]
pub struct WorkerTables {
    pub folder: MemoryFolder,
    /// The tables that were used last, with their cache of blocks, and the slices that they hold.
    latest: RefCell<Option<(Vec<String>, Arc<Tables>)>>,
}

/// The slices that a search can use, and when the page should build them. `TablePlan` in messages.d.ts describes it.
pub fn plan(search: &Search) -> String {
    let slices = MemoryFolder::names_for(search.game().position());
    let plan = match search.table_need() {
        TableNeed::Nothing | TableNeed::IfBuilt => json!({ "slices": slices, "build": "never" }),
        TableNeed::BuildMeanwhile => json!({ "slices": slices, "build": "meanwhile" }),
        TableNeed::BuildFirst(most) => {
            json!({ "slices": slices, "build": "first", "seconds": most.as_secs() })
        }
    };
    plan.to_string()
}

impl WorkerTables {
    pub fn table_for(&self, position: &Position) -> Table {
        let (slices, mut latest) = (MemoryFolder::names_for(position), self.latest.borrow_mut());
        if latest.as_ref().is_none_or(|(held, _)| *held != slices) {
            *latest = self.folder.tables_for(position).map(|tables| (slices, Arc::new(tables)));
        }
        latest.as_ref().map_or(Table::None, |(_, tables)| Table::Ready(tables.clone()))
    }
}
