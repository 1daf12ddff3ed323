//! Routes the worker's requests: those of the core, those that give the engine its networks, books and tables,
//! and the benchmarks.

use std::sync::atomic::AtomicBool;

use dilaram_book::Shipped as ShippedBook;
use dilaram_engine::internal::bench;
use dilaram_engine::{Engine, Limits, Report, Signals};
use dilaram_eval::Shipped;
use dilaram_movegen::Position;
use dilaram_movegen::internal::perft;
use dilaram_web_core::{Core, Error, Question, Request, Search, Table, TableNeed};

use crate::examples::EXAMPLES;
use crate::tables::{self, WorkerTables};

/// The site has two modules, so that a visitor fetches the solver only when it is needed. The compiler drops from each
/// the code that its routes do not reach.
const IS_SOLVER: bool = cfg!(feature = "solver");

/// A worker either searches or answers, so each part is made when it is first needed.
#[derive(Default)]
pub struct Host {
    core: Option<Core>,
    engine: Option<Engine>,
    tables: WorkerTables,
}

pub enum Reply {
    Text(String),
    File(Vec<u8>),
}

impl Host {
    pub fn answer(
        &mut self,
        address: &str,
        body: &[u8],
        on_report: &mut (dyn FnMut(String) + Send),
    ) -> Result<Reply, Error> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let text = match path.trim_start_matches('/').split_once('/').unwrap_or_default() {
            ("slice", name) => self.tables.folder.insert(name, body).map(|()| String::new())?,
            ("build-slice", name) if IS_SOLVER => return Ok(Reply::File(self.tables.folder.build(name)?)),
            ("api", "prove") if IS_SOLVER => Question::new(body)?.answer(&Signals::new(), on_report)?,
            ("perft", depth) if IS_SOLVER => {
                let count = perft(&Position::start(query.parse()?), depth.parse()?, &AtomicBool::new(false));
                count.ok_or("the depth is over the limit")?.to_string()
            }
            _ if IS_SOLVER => return Err(format!("the solver has no {path}").into()),
            ("api", "search") => {
                let engine = self.engine.get_or_insert_default();
                let search = Search::new(body)?;
                let table_for = |position: &_| match search.table_need() {
                    TableNeed::Nothing => Table::None,
                    _ if query == "building" => Table::Building,
                    _ => self.tables.table_for(position),
                };
                search.run(engine, &table_for, &Signals::new(), on_report).report
            }
            ("api", "prove") => Question::new(body)?.answer_claim(&Signals::new())?,
            ("api", route) => self.core()?.answer(&Request { route, query, body })?.text,
            ("network-file", game) => Shipped::of(game.parse()?).map_or("", Shipped::file_name).into(),
            ("network", game) => {
                Shipped::of(game.parse()?).ok_or("this game has no network")?.supply(body)?;
                // Scores that were found without the network are on another scale.
                self.engine.iter_mut().for_each(Engine::clear);
                String::new()
            }
            ("book-file", game) => ShippedBook::of(game.parse()?).map_or("", ShippedBook::file_name).into(),
            ("book", game) => {
                ShippedBook::of(game.parse()?).ok_or("this game has no book")?.supply(body)?;
                String::new()
            }
            ("table", "plan") => tables::plan(&Search::new(body)?),
            ("bench", depth) => bench(self.engine(), query.parse()?, depth.parse()?).to_string(),
            ("to-depth", depth) => self.search_to(depth.parse()?, &Search::new(body)?),
            _ => return Err(format!("there is no {path}").into()),
        };
        Ok(Reply::Text(text))
    }

    /// The move, the nodes and the milliseconds, to be compared with those of the native engine.
    fn search_to(&mut self, depth: u32, search: &Search) -> String {
        let mut limits = Limits::default();
        limits.depth = Some(depth);
        self.engine().clear();
        let answer = self.engine().search_silently(search.game(), &limits);
        let figures = |line: &Report| format!("{} {} {}", line.turns[0], line.nodes, line.time.as_millis());
        answer.lines.first().map(figures).unwrap_or_default()
    }

    fn engine(&mut self) -> &mut Engine {
        self.engine.get_or_insert_default()
    }

    fn core(&mut self) -> Result<&Core, Error> {
        let core = self.core.take().map_or_else(|| Core::new(&EXAMPLES, None), Ok)?;
        Ok(self.core.insert(core))
    }
}
