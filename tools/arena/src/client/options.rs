//! Checks settings against the options that an engine declares. Engines ignore a bad setting, which would
//! silently spoil a match.

use anyhow::{Context, ensure};

use crate::ending::excerpt;

pub struct EngineOption {
    pub name: String,
    pub values: Values,
}

pub enum Values {
    Any,
    Range(i64, i64),
    OneOf(Vec<String>),
}

/// Returns the name and the value in the engine's own spelling. Fails if it lacks the option or the value is
/// invalid.
pub fn accepted<'a>(
    declared: &'a [EngineOption],
    name: &str,
    value: &'a str,
) -> anyhow::Result<(&'a str, &'a str)> {
    let option = find(declared, name).with_context(|| {
        format!("it has no option '{name}'; {}", choices(declared.iter().map(|option| &option.name)))
    })?;
    let value = match &option.values {
        Values::Any => value,
        &Values::Range(least, most) => {
            let fits = value.parse().is_ok_and(|number| (least..=most).contains(&number));
            ensure!(fits, "its option '{name}' takes a whole number from {least} to {most}, not '{value}'");
            value
        }
        Values::OneOf(values) => values
            .iter()
            .find(|known| known.eq_ignore_ascii_case(value))
            .with_context(|| format!("its option '{name}' does not take '{value}'; {}", choices(values)))?,
    };
    Ok((&option.name, value))
}

pub fn find<'a>(declared: &'a [EngineOption], name: &str) -> Option<&'a EngineOption> {
    declared.iter().find(|option| option.name.eq_ignore_ascii_case(name))
}

fn choices<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| excerpt(name)).collect();
    if names.is_empty() { "it lists none".to_owned() } else { format!("choose from {}", names.join(", ")) }
}
