//! The games whose settings are not those of a preset.

use std::collections::HashMap;
use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::presets::{self, FERZ_CHATURANGA, FERZ_CHATURANGA_NAME};
use super::{Info, Variant};
use crate::internal::VariantExt;
use crate::settings::Settings;

/// The rules of a [`Variant::Custom`]. To make one, parse a name such as `shatranj:baring=medinese`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CustomRules(pub(super) &'static Info);

impl fmt::Debug for CustomRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

impl Variant {
    /// The game that has these settings, which may be a preset.
    pub(crate) fn with(settings: Settings) -> Self {
        /// Each game is described once and never freed, which lets a `Variant` be copied. There are finitely many.
        static KNOWN: LazyLock<Mutex<HashMap<Settings, &'static Info>>> = LazyLock::new(Mutex::default);

        let preset = presets::nearest(&settings);
        if *preset.settings() == settings {
            return preset;
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let info =
            known.entry(settings).or_insert_with(|| Box::leak(describe(settings, preset.info()).into()));
        Self::Custom(CustomRules(info))
    }
}

fn describe(settings: Settings, preset: &Info) -> Info {
    let changes = settings.changes_from(&preset.settings);
    let name = &*format!("{}:{}", preset.name, changes.join(",")).leak();
    Info {
        preset: None,
        name,
        xboard_name: if settings == FERZ_CHATURANGA { FERZ_CHATURANGA_NAME } else { name },
        title: format!("{} ({})", preset.title, changes.join(", ")).leak(),
        settings,
    }
}
