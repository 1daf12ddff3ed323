//! The options that both protocols offer: their names, their ranges and how their values are read.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use dilaram_engine::internal::{PARAMETERS, Parameter};
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::Variant;
use dilaram_text::excerpt;

use crate::output::spaced;
use crate::words::integer;

/// How UCI writes a string option that has no value.
pub const EMPTY: &str = "<empty>";
const MAX_MOVE_OVERHEAD_MS: usize = 5000;
/// Hosts keep a number in 32 bits.
const MAX_SKILL_SEED: usize = i32::MAX as usize;

/// A valid value of one option.
pub enum Setting {
    Engine(EngineSetting),
    Lines(usize),
    MoveOverhead(Duration),
    Skill(u8),
    SkillSeed(Option<u64>),
    AnalyseMode(bool),
    ShowChances(bool),
    Variant(Variant),
    /// Only tells a UCI host that it may send `go ponder`.
    Ponder,
}

/// A setting that cannot be made during a search.
pub enum EngineSetting {
    Hash(usize),
    Threads(usize),
    Network(Option<PathBuf>),
    Tables(Option<PathBuf>),
    Parameter(&'static Parameter, i32),
    Clear,
}

impl EngineSetting {
    /// Whether making this one leaves nothing of `earlier`.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Parameter(one, _), Self::Parameter(other, _)) => one.name == other.name,
            _ => mem::discriminant(self) == mem::discriminant(earlier),
        }
    }
}

/// What an option takes, and how that becomes a setting.
pub enum Values {
    Button(fn() -> Setting),
    /// Off by default.
    Switch(fn(bool) -> Setting),
    Number {
        default: usize,
        min: usize,
        max: usize,
        setting: fn(usize) -> Setting,
    },
    File(fn(Option<PathBuf>) -> EngineSetting),
    Folder(fn(Option<PathBuf>) -> EngineSetting),
    Games,
    Parameter(&'static Parameter),
}

pub struct Declared {
    pub name: &'static str,
    pub values: Values,
    /// XBoard has a command of its own for it, or no use.
    pub is_uci_only: bool,
}

pub fn all() -> impl Iterator<Item = Declared> {
    let both = |name, values| Declared { name, values, is_uci_only: false };
    let uci = |name, values| Declared { name, values, is_uci_only: true };
    let number = |default, min, max, setting| Values::Number { default, min, max, setting };
    let hash: fn(_) -> _ = |megabytes| Setting::Engine(EngineSetting::Hash(megabytes));
    let threads = |count| Setting::Engine(EngineSetting::Threads(count));
    let overhead = |milliseconds| Setting::MoveOverhead(Duration::from_millis(milliseconds as u64));
    let usual_overhead = Limits::default().move_overhead.as_millis() as usize;
    let full_skill = Limits::FULL_SKILL.into();
    let seed = |seed| Setting::SkillSeed((seed > 0).then_some(seed as u64));
    let parameters = PARAMETERS.iter().filter(|_| cfg!(feature = "tune"));
    [
        uci("Hash", number(Engine::DEFAULT_HASH_MB, 1, Engine::MAX_HASH_MB, hash)),
        both("Clear Hash", Values::Button(|| Setting::Engine(EngineSetting::Clear))),
        uci("Threads", number(1, 1, Engine::MAX_THREADS, threads)),
        both("MultiPV", number(1, 1, Limits::MAX_LINES, Setting::Lines)),
        uci("Ponder", Values::Switch(|_| Setting::Ponder)),
        both("Move Overhead", number(usual_overhead, 0, MAX_MOVE_OVERHEAD_MS, overhead)),
        both("Skill Level", number(full_skill, 0, full_skill, |level| Setting::Skill(level as u8))),
        both("Skill Seed", number(0, 0, MAX_SKILL_SEED, seed)),
        both("EvalFile", Values::File(EngineSetting::Network)),
        both("TablePath", Values::Folder(EngineSetting::Tables)),
        uci("UCI_AnalyseMode", Values::Switch(Setting::AnalyseMode)),
        uci("UCI_ShowWDL", Values::Switch(Setting::ShowChances)),
        uci("UCI_Variant", Values::Games),
    ]
    .into_iter()
    .chain(parameters.map(move |parameter| uci(parameter.name, Values::Parameter(parameter))))
}

/// Reads a value for one of the options `offered`, whose name may be in any letter case.
pub fn read(offered: impl IntoIterator<Item = Declared>, name: &str, value: &str) -> Result<Setting, String> {
    let offered: Vec<_> = offered.into_iter().collect();
    let name = spaced(name.split_whitespace());
    match offered.iter().find(|option| option.name.eq_ignore_ascii_case(&name)) {
        Some(option) => option.read(value),
        None => {
            let names: Vec<_> = offered.iter().map(|option| option.name).collect();
            Err(format!("unknown option '{}'; choose from {}", excerpt(&name), names.join(", ")))
        }
    }
}

impl Declared {
    fn read(&self, value: &str) -> Result<Setting, String> {
        let shown = excerpt(value);
        let refusal = |valid: &str| format!("{} must be {valid}, not '{shown}'", self.name);
        match self.values {
            Values::Button(setting) => Ok(setting()),
            Values::Switch(setting) => {
                value.to_ascii_lowercase().parse().map(setting).map_err(|_| refusal("true or false"))
            }
            Values::Number { min, max, setting, .. } => integer(value)
                .and_then(|number| usize::try_from(number).ok())
                .filter(|number| (min..=max).contains(number))
                .map(setting)
                .ok_or_else(|| refusal(&format!("a whole number from {min} to {max}"))),
            Values::File(setting) | Values::Folder(setting) => {
                Ok(Setting::Engine(setting((!["", EMPTY].contains(&value)).then(|| value.into()))))
            }
            Values::Parameter(parameter @ Parameter { range, .. }) => integer(value)
                .and_then(|number| i32::try_from(number).ok())
                .filter(|number| range.contains(number))
                .map(|number| Setting::Engine(EngineSetting::Parameter(parameter, number)))
                .ok_or_else(|| refusal(&format!("a whole number from {} to {}", range.start(), range.end()))),
            Values::Games => value.parse().map(Setting::Variant).map_err(|error| error.to_string()),
        }
    }
}
