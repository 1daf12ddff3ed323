//! The options that an engine offers. Engines ignore a bad setting, which would spoil a whole match unseen.

use anyhow::{Context, ensure};

use crate::ending::excerpt;

pub struct Offer {
    pub name: String,
    pub values: Values,
}

pub enum Values {
    Any,
    Range(i64, i64),
    OneOf(Vec<String>),
}

/// The option's name and the value as the engine spells them, if it has the one and takes the other.
pub fn accepted<'a>(offers: &'a [Offer], name: &str, value: &'a str) -> anyhow::Result<(&'a str, &'a str)> {
    let offer = find(offers, name).with_context(|| {
        format!("it has no option '{name}'; {}", choices(offers.iter().map(|offer| &offer.name)))
    })?;
    let value = match &offer.values {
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
    Ok((&offer.name, value))
}

pub fn find<'a>(offers: &'a [Offer], name: &str) -> Option<&'a Offer> {
    offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
}

fn choices<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| excerpt(name)).collect();
    if names.is_empty() { "it lists none".to_owned() } else { format!("choose from {}", names.join(", ")) }
}
