//! Reads and writes rule settings: `baring=medinese,clock=100` for people, and a row of digits for binary files.

use std::ops::RangeInclusive;

use dilaram_text::excerpt;

use super::*;
use crate::UnknownName;

const CLOCK: &str = "clock";
const CLOCK_LIMITS: RangeInclusive<u16> = 2..=1000;

/// A setting that has a list of values, which is any but the clock.
struct Field {
    name: &'static str,
    label: &'static str,
    values: &'static [(&'static str, &'static str)],
    get: fn(&Settings) -> usize,
    set: fn(&mut Settings, usize),
    is_for_chess: bool,
    /// What the other settings must be for this one to apply, in words and as a test. Where it does not apply, it has
    /// its first value.
    needs: (&'static str, fn(&Settings) -> bool),
}

macro_rules! field {
    ($name:literal, $label:literal, $field:ident: $values:ident, is_for_chess: $is_for_chess:literal) => {
        field!($name, $label, $field: $values, is_for_chess: $is_for_chess, ("", |_| true))
    };
    ($name:literal, $label:literal, $field:ident: $values:ident, is_for_chess: $is_for_chess:literal, $needs:expr) => {
        Field {
            name: $name,
            label: $label,
            values: $values::NAMES,
            get: |settings| settings.$field as usize,
            set: |settings, index| settings.$field = $values::ALL[index],
            is_for_chess: $is_for_chess,
            needs: $needs,
        }
    };
}

/// In the order in which they are written. Files store that order, so add new settings at the end.
const FIELDS: [Field; 8] = [
    field!("leap", "The king leaps", leap: Leap, is_for_chess: false),
    field!("leap-captures", "The leap", leap_captures: LeapCaptures, is_for_chess: false,
        ("leap=once or leap=until-check", |it| it.leap != Leap::None)),
    field!("promotion", "A pawn promotes", promotion: Promotion, is_for_chess: false),
    field!("baring", "Baring the king", baring: Baring, is_for_chess: false),
    field!("stalemate", "A stalemated side", stalemate: Stalemate, is_for_chess: false),
    field!("effect", "Effect on co-squares", effect: Effect, is_for_chess: true),
    field!("victims", "It acts on", victims: Victims, is_for_chess: true,
        ("effect=convert, effect=remove or effect=transport",
        |it| matches!(it.effect, Effect::Convert | Effect::Remove | Effect::Transport))),
    field!("king", "A threat to the king", king_threat: KingThreat, is_for_chess: true,
        ("effect=convert or effect=remove, with victims=enemy or victims=both",
        |it| matches!(it.effect, Effect::Convert | Effect::Remove) && it.victims != Victims::Own)),
];

impl Field {
    fn value(&self, settings: &Settings) -> &'static str {
        self.values[(self.get)(settings)].0
    }

    fn applies(&self, settings: &Settings) -> bool {
        self.needs.1(settings)
    }

    fn value_names(&self) -> Vec<&'static str> {
        self.values.iter().map(|&(name, _)| name).collect()
    }
}

/// One setting that a user can change in a game.
pub struct Choice {
    pub name: &'static str,
    /// A few words to put before a menu of the values.
    pub label: &'static str,
    pub value: String,
    /// Each value's name, and a phrase for a menu. The clock has none, but a range.
    pub values: &'static [(&'static str, &'static str)],
    pub range: Option<RangeInclusive<u16>>,
}

impl Settings {
    /// The settings of this game's family.
    fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        let is_chess = self.army == Army::Chess;
        FIELDS.iter().filter(move |field| field.is_for_chess == is_chess)
    }

    /// The settings that apply to this game, with their present values.
    pub fn choices(&self) -> Vec<Choice> {
        let listed = self.fields().filter(|field| field.applies(self)).map(|field| {
            let Field { name, label, values, .. } = *field;
            Choice { name, label, value: field.value(self).into(), values, range: None }
        });
        let (label, value) =
            ("Half-moves that draw with no capture or pawn move", self.clock_limit.to_string());
        listed.chain([Choice { name: CLOCK, label, value, values: &[], range: Some(CLOCK_LIMITS) }]).collect()
    }

    /// These settings, changed as `text` says: `baring=medinese,clock=100`.
    pub(crate) fn changed_by(mut self, text: &str) -> Result<Self, UnknownName> {
        let mut given = Vec::new();
        for pair in text.split(',') {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let name = self.set(name.trim(), value.trim())?;
            if given.contains(&name) {
                return Err(UnknownName(format!(
                    "the setting '{name}' is given twice; {}",
                    self.values_of(name)
                )));
            }
            given.push(name);
        }
        for field in self.fields() {
            if !field.applies(&self) {
                if given.contains(&field.name) {
                    let (name, needs, values) = (field.name, field.needs.0, self.values_of(field.name));
                    return Err(UnknownName(format!(
                        "the setting '{name}' applies only with {needs}; {values}"
                    )));
                }
                (field.set)(&mut self, 0);
            }
        }
        Ok(self)
    }

    /// Sets one setting, and returns its name as we spell it.
    fn set(&mut self, name: &str, value: &str) -> Result<&'static str, UnknownName> {
        let refusal = |settings: &Self, name| {
            let values = settings.values_of(name);
            UnknownName(match value {
                "" => format!("the setting '{name}' has no value after '='; {values}"),
                _ => format!("the setting '{name}' cannot be '{}'; {values}", excerpt(value)),
            })
        };
        if name.eq_ignore_ascii_case(CLOCK) {
            let plies = value.parse().ok().filter(|plies| CLOCK_LIMITS.contains(plies));
            self.clock_limit = plies.ok_or_else(|| refusal(self, CLOCK))?;
            return Ok(CLOCK);
        }
        let Some(field) = self.fields().find(|field| field.name.eq_ignore_ascii_case(name)) else {
            return Err(self.unknown_setting(name));
        };
        let index = field.values.iter().position(|(known, _)| known.eq_ignore_ascii_case(value));
        (field.set)(self, index.ok_or_else(|| refusal(self, field.name))?);
        Ok(field.name)
    }

    fn values_of(&self, name: &str) -> String {
        match self.fields().find(|field| field.name == name) {
            Some(field) => format!("its values are {}", field.value_names().join(", ")),
            None => {
                format!("it is a number of plies from {} to {}", CLOCK_LIMITS.start(), CLOCK_LIMITS.end())
            }
        }
    }

    fn unknown_setting(&self, name: &str) -> UnknownName {
        let cause = match FIELDS.iter().find(|field| field.name.eq_ignore_ascii_case(name)) {
            Some(field) if field.is_for_chess => {
                format!("the setting '{}' is for chess and co-chess", field.name)
            }
            Some(field) => format!("the setting '{}' is for the shatranj family", field.name),
            None if name.is_empty() => "a setting is missing after ':' or ','".into(),
            None => format!("unknown setting '{}'", excerpt(name)),
        };
        let own = self.fields().map(|field| format!("{}={}", field.name, field.value_names().join("|")));
        let clock = format!("{CLOCK}={}..{}", CLOCK_LIMITS.start(), CLOCK_LIMITS.end());
        UnknownName(format!("{cause}; choose from {}", own.chain([clock]).collect::<Vec<_>>().join(", ")))
    }

    /// The changes that turn `base` into these settings, each as `name=value`.
    pub(crate) fn changes_from(&self, base: &Self) -> Vec<String> {
        let changed =
            self.fields().filter(|field| field.applies(self) && field.value(self) != field.value(base));
        let clock = (self.clock_limit != base.clock_limit).then(|| format!("{CLOCK}={}", self.clock_limit));
        changed.map(|field| format!("{}={}", field.name, field.value(self))).chain(clock).collect()
    }

    /// The clock's limit in four digits, then a digit for the army and one for each other setting.
    pub(crate) fn digits(&self) -> String {
        let values: String = FIELDS.iter().map(|field| (field.get)(self).to_string()).collect();
        format!("{:04}{}{values}", self.clock_limit, self.army as u8)
    }

    /// The inverse of [`Settings::digits`]. `of_army` gives the settings of some game that has an army.
    pub(crate) fn from_digits(digits: &str, of_army: fn(Army) -> Self) -> Option<Self> {
        let (clock, rest) = digits.split_at_checked(4)?;
        let mut indices = rest.chars().map(|digit| Some(digit.to_digit(10)? as usize));
        let base = of_army(*Army::ALL.get(indices.next()??)?);
        let mut read = Self { clock_limit: clock.parse().ok()?, ..base };
        for field in &FIELDS {
            (field.set)(&mut read, indices.next()?.filter(|&index| index < field.values.len())?);
        }
        // Going by way of the names refuses digits that no game has.
        let changes = read.changes_from(&base);
        let valid = if changes.is_empty() { base } else { base.changed_by(&changes.join(",")).ok()? };
        (valid.digits() == digits).then_some(valid)
    }
}
