//! A game's rule settings as the words of the manual, read from its name.

/// A setting that does not apply is an empty word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReferenceSettings {
    /// White's pieces from a1 to h1.
    pub first_rank: &'static str,
    pub clock: u32,
    pub leap: &'static str,
    pub leap_captures: &'static str,
    pub promotion: &'static str,
    pub baring: &'static str,
    pub stalemate: &'static str,
    pub effect: &'static str,
    pub victims: &'static str,
    pub king: &'static str,
}

fn preset(name: &str) -> (&'static str, &'static str) {
    match name {
        "shatranj" => ("RNBKQBNR", "clock=140,leap=none,promotion=ferz,baring=win,stalemate=loss"),
        "shatranj-leap" => ("RNBQKBNR", "clock=140,leap=once,promotion=ferz,baring=win,stalemate=loss"),
        "chaturanga" => ("RNBQKBNR", "clock=140,leap=until-check,promotion=file,baring=none,stalemate=loss"),
        "chess" => ("RNBQKBNR", "clock=100,effect=none,victims=enemy,king=immune"),
        "conversion" => ("RNBQKBNR", "clock=100,effect=convert,victims=enemy,king=check"),
        "overload" => ("RNBQKBNR", "clock=100,effect=overload,victims=enemy,king=immune"),
        "transchess" => ("RNBQKBNR", "clock=100,effect=transport,victims=both,king=immune"),
        _ => panic!("{name} is no preset"),
    }
}

impl ReferenceSettings {
    pub fn of(name: &'static str) -> Self {
        let (name, changes) = name.split_once(':').unwrap_or((name, ""));
        let (first_rank, usual) = preset(name);
        let pairs = || changes.split(',').chain(usual.split(',')).chain(["leap-captures=yes"]);
        let value = |setting: &str, applies: bool| {
            let mut given = pairs().filter_map(|pair| pair.split_once('='));
            given.find(|&(name, _)| name == setting && applies).map_or("", |(_, value)| value)
        };
        let (leap, effect) = (value("leap", true), value("effect", true));
        let victims = value("victims", ["convert", "remove", "transport"].contains(&effect));
        Self {
            first_rank,
            clock: value("clock", true).parse().unwrap(),
            leap,
            leap_captures: value("leap-captures", ["once", "until-check"].contains(&leap)),
            promotion: value("promotion", true),
            baring: value("baring", true),
            stalemate: value("stalemate", true),
            effect,
            victims,
            king: value("king", ["convert", "remove"].contains(&effect) && victims != "own"),
        }
    }
}

/// A name for every combination of settings but the clock, on every preset.
pub fn all_names() -> Vec<&'static str> {
    let with = |names: Vec<String>, choices: &[&str]| -> Vec<String> {
        names.iter().flat_map(|name| choices.iter().map(move |choice| format!("{name}{choice}"))).collect()
    };
    let presets = |names: &[&str]| with(vec![String::new()], names);

    let leaps =
        with(presets(&["leap=once", "leap=until-check"]), &[",leap-captures=yes", ",leap-captures=no"]);
    let leaps: Vec<_> = leaps.iter().map(String::as_str).chain(["leap=none"]).collect();
    let mut ancient = with(presets(&["shatranj:", "shatranj-leap:", "chaturanga:"]), &leaps);
    ancient = with(ancient, &[",promotion=ferz", ",promotion=file"]);
    ancient = with(ancient, &[",baring=none", ",baring=win", ",baring=medinese"]);
    ancient = with(ancient, &[",stalemate=loss", ",stalemate=draw", ",stalemate=win"]);

    let mut effects = with(presets(&["convert", "remove"]), &[",victims=enemy", ",victims=both"]);
    effects = with(effects, &[",king=immune", ",king=check"]);
    effects.extend(with(presets(&["convert", "remove", "transport"]), &[",victims=own"]));
    effects.extend(presets(&["none", "overload", "transport,victims=enemy", "transport,victims=both"]));
    let effects: Vec<_> = effects.iter().map(String::as_str).collect();
    let modern = with(
        presets(&["chess:effect=", "conversion:effect=", "overload:effect=", "transchess:effect="]),
        &effects,
    );
    ancient.into_iter().chain(modern).map(|name| &*name.leak()).collect()
}
