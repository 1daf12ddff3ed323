//! Routes the worker's requests: those of the core, and those that give the engine its networks.

use dilaram_engine::{Engine, Limits, Report, Signals};
use dilaram_eval::Shipped;
use dilaram_web_core::{Core, Error, Request, Search, Table};

use crate::examples::EXAMPLES;

/// A worker either searches or answers, so each part is made when it is first needed.
#[derive(Default)]
pub struct Host {
    core: Option<Core>,
    engine: Option<Engine>,
}

impl Host {
    pub fn answer(
        &mut self,
        address: &str,
        body: &[u8],
        on_report: &mut (dyn FnMut(String) + Send),
    ) -> Result<String, Error> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        match path.trim_start_matches('/').split_once('/').unwrap_or_default() {
            ("api", "search") => {
                Ok(Search::new(body)?.run(self.engine(), &|_| Table::None, &Signals::new(), on_report).report)
            }
            ("api", route) => Ok(self.core()?.answer(&Request { route, query, body })?.text),
            ("network-file", game) => Ok(Shipped::of(game.parse()?).map_or("", Shipped::file_name).into()),
            ("network", game) => {
                Shipped::of(game.parse()?).ok_or("this game has no network")?.supply(body)?;
                // Scores that were found without the network are on another scale.
                self.engine.iter_mut().for_each(Engine::clear);
                Ok(String::new())
            }
            ("to-depth", depth) => Ok(self.search_to(depth.parse()?, &Search::new(body)?)),
            _ => Err(format!("there is no {path}").into()),
        }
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
