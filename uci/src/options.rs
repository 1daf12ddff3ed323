//! The options that both protocols offer: their names, their ranges and how their values are read.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use dilaram_engine::internal::{PARAMETERS, Parameter};
use dilaram_engine::{Engine, Limits};
use dilaram_movegen::Variant;
use dilaram_text::excerpt;

use crate::output::spaced;
use crate::tokens::integer;

/// How UCI writes a string option that has no value.
pub const EMPTY: &str = "<empty>";
const MAX_MOVE_OVERHEAD_MS: usize = 5000;
/// Hosts store a spin option's value in 32 bits.
const MAX_SKILL_SEED: usize = i32::MAX as usize;

/// A valid value of one option.
pub enum Setting {
    Engine(EngineSetting),
    MultiPv(usize),
    MoveOverhead(Duration),
    Skill(u8),
    SkillSeed(Option<u64>),
    OwnBook(bool),
    BookFile(Option<PathBuf>),
    AnalyseMode(bool),
    ShowWdl(bool),
    Variant(Variant),
    /// Only tells a UCI host that it may send `go ponder`.
    Ponder,
}

/// A setting that changes the engine, and so must wait until the search has ended.
pub enum EngineSetting {
    Hash(usize),
    Threads(usize),
    Network(Option<PathBuf>),
    Tables(Option<PathBuf>),
    Parameter(&'static Parameter, i32),
    Clear,
}

impl EngineSetting {
    /// Whether this setting overrides `earlier`.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Parameter(one, _), Self::Parameter(other, _)) => one.name == other.name,
            _ => mem::discriminant(self) == mem::discriminant(earlier),
        }
    }
}

/// An option's type, with the function that turns a value into a setting.
pub enum OptionType {
    Button(fn() -> Setting),
    /// A boolean that is false by default.
    Check(fn(bool) -> Setting),
    Spin {
        default: usize,
        min: usize,
        max: usize,
        setting: fn(usize) -> Setting,
    },
    File(fn(Option<PathBuf>) -> Setting),
    Folder(fn(Option<PathBuf>) -> Setting),
    Variant,
    Parameter(&'static Parameter),
}

pub struct OptionSpec {
    pub name: &'static str,
    pub option_type: OptionType,
    /// Whether to hide it from XBoard, which has its own command for it or does not need it.
    pub is_uci_only: bool,
}

pub fn all() -> impl Iterator<Item = OptionSpec> {
    let both = |name, option_type| OptionSpec { name, option_type, is_uci_only: false };
    let uci = |name, option_type| OptionSpec { name, option_type, is_uci_only: true };
    let spin = |default, min, max, setting| OptionType::Spin { default, min, max, setting };
    let hash: fn(_) -> _ = |megabytes| Setting::Engine(EngineSetting::Hash(megabytes));
    let threads = |count| Setting::Engine(EngineSetting::Threads(count));
    let overhead = |milliseconds| Setting::MoveOverhead(Duration::from_millis(milliseconds as u64));
    let default_overhead = Limits::default().move_overhead.as_millis() as usize;
    let full_skill = Limits::FULL_SKILL.into();
    let seed = |seed| Setting::SkillSeed((seed > 0).then_some(seed as u64));
    let parameters = PARAMETERS.iter().filter(|_| cfg!(feature = "tune"));
    [
        uci("Hash", spin(Engine::DEFAULT_HASH_MB, 1, Engine::MAX_HASH_MB, hash)),
        both("Clear Hash", OptionType::Button(|| Setting::Engine(EngineSetting::Clear))),
        uci("Threads", spin(1, 1, Engine::MAX_THREADS, threads)),
        both("MultiPV", spin(1, 1, Limits::MAX_LINES, Setting::MultiPv)),
        uci("Ponder", OptionType::Check(|_| Setting::Ponder)),
        both("Move Overhead", spin(default_overhead, 0, MAX_MOVE_OVERHEAD_MS, overhead)),
        both("Skill Level", spin(full_skill, 0, full_skill, |level| Setting::Skill(level as u8))),
        both("Skill Seed", spin(0, 0, MAX_SKILL_SEED, seed)),
        both("EvalFile", OptionType::File(|path| Setting::Engine(EngineSetting::Network(path)))),
        both("TablePath", OptionType::Folder(|path| Setting::Engine(EngineSetting::Tables(path)))),
        both("OwnBook", OptionType::Check(Setting::OwnBook)),
        both("BookFile", OptionType::File(Setting::BookFile)),
        uci("UCI_AnalyseMode", OptionType::Check(Setting::AnalyseMode)),
        uci("UCI_ShowWDL", OptionType::Check(Setting::ShowWdl)),
        uci("UCI_Variant", OptionType::Variant),
    ]
    .into_iter()
    .chain(parameters.map(move |parameter| uci(parameter.name, OptionType::Parameter(parameter))))
}

/// Reads a value for one of the options `offered`, whose name may be in any letter case.
pub fn read(
    offered: impl IntoIterator<Item = OptionSpec>,
    name: &str,
    value: &str,
) -> Result<Setting, String> {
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

impl OptionSpec {
    fn read(&self, value: &str) -> Result<Setting, String> {
        let shown = excerpt(value);
        let error_message = |valid: &str| format!("{} must be {valid}, not '{shown}'", self.name);
        match self.option_type {
            OptionType::Button(setting) => Ok(setting()),
            // XBoard sends a check box's value as a digit.
            OptionType::Check(setting) if !self.is_uci_only && ["0", "1"].contains(&value) => {
                Ok(setting(value == "1"))
            }
            OptionType::Check(setting) => {
                value.to_ascii_lowercase().parse().map(setting).map_err(|_| error_message("true or false"))
            }
            OptionType::Spin { min, max, setting, .. } => integer(value)
                .and_then(|number| usize::try_from(number).ok())
                .filter(|number| (min..=max).contains(number))
                .map(setting)
                .ok_or_else(|| error_message(&format!("a whole number from {min} to {max}"))),
            OptionType::File(setting) | OptionType::Folder(setting) => {
                Ok(setting((!["", EMPTY].contains(&value)).then(|| value.into())))
            }
            OptionType::Parameter(parameter @ Parameter { range, .. }) => integer(value)
                .and_then(|number| i32::try_from(number).ok())
                .filter(|number| range.contains(number))
                .map(|number| Setting::Engine(EngineSetting::Parameter(parameter, number)))
                .ok_or_else(|| {
                    error_message(&format!("a whole number from {} to {}", range.start(), range.end()))
                }),
            OptionType::Variant => value.parse().map(Setting::Variant).map_err(|error| error.to_string()),
        }
    }
}
