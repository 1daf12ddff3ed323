//! The registry of games. Each preset is a type, and the other games share three.

mod custom;
pub mod presets;

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

pub use custom::CustomRules;

use crate::rules::cochess::CoChess;
use crate::rules::shatranj_family::ShatranjFamily;
use crate::rules::{AnyRules, Definition, Erased, WithRules};
use crate::settings::{Army, Settings};

/// The names and the rules of a game.
#[derive(Debug)]
pub struct Info {
    /// The game itself, if it is a preset.
    preset: Option<Variant>,
    pub name: &'static str,
    pub xboard_name: &'static str,
    /// The name to display.
    pub title: &'static str,
    pub settings: Settings,
}

impl Info {
    #[inline]
    pub fn variant(&'static self) -> Variant {
        self.preset.unwrap_or(Variant::Custom(CustomRules(self)))
    }
}

impl PartialEq for Info {
    fn eq(&self, other: &Self) -> bool {
        self.settings == other.settings
    }
}

impl Eq for Info {}

impl Hash for Info {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.settings.hash(state);
    }
}

/// Stands for any game of a family. Its settings are read from the board.
struct AnyGame<const IS_MULTI_STEP: bool>;

impl<const IS_MULTI_STEP: bool> Definition for AnyGame<IS_MULTI_STEP> {
    const IS_MULTI_STEP: bool = IS_MULTI_STEP;
    const PRESET: Option<&'static Settings> = None;
}

macro_rules! games {
    ($($variant:ident: $family:ident = $info:ident,)*) => {
        /// A game that Dilaram plays: one of seven presets, or a preset with some of its rules changed.
        ///
        /// ```
        /// use dilaram_movegen::{Family, Variant};
        ///
        /// let variant: Variant = "conversion".parse()?;
        /// assert_eq!((variant, variant.family()), (Variant::Conversion, Family::CoChess));
        ///
        /// let medinese: Variant = "shatranj:baring=medinese".parse()?;
        /// assert_eq!(medinese.preset(), Variant::Shatranj);
        /// assert_eq!("chess:effect=convert,king=check".parse(), Ok(Variant::Conversion));
        /// # Ok::<(), dilaram_movegen::UnknownName>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($variant,)*
            /// A game whose rule settings differ from those of every preset.
            Custom(CustomRules),
        }

        $(
            struct $variant;

            impl Definition for $variant {
                const PRESET: Option<&'static Settings> = Some(&presets::$info.settings);
                const IS_MULTI_STEP: bool = presets::$info.settings.multi_step();
            }
        )*

        impl Variant {
            /// Every preset. Later releases may add more.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];

            #[inline]
            pub(crate) fn definition(self) -> &'static Info {
                match self {
                    $(Self::$variant => &presets::$info,)*
                    Self::Custom(CustomRules(info)) => info,
                }
            }

            pub(crate) fn with_rules<F: WithRules>(self, function: F) -> F::Output {
                match self {
                    $(Self::$variant => function.call::<$family<$variant>>(),)*
                    _ if self.definition().settings.multi_step() => function.call::<CoChess<AnyGame<true>>>(),
                    _ if self.definition().settings.army == Army::Chess => function.call::<CoChess<AnyGame<false>>>(),
                    _ => function.call::<ShatranjFamily<AnyGame<false>>>(),
                }
            }

            #[inline]
            pub(crate) fn rules(self) -> &'static dyn AnyRules {
                match self {
                    $(Self::$variant => &Erased::<$family<$variant>>(PhantomData),)*
                    _ if self.definition().settings.multi_step() => &Erased::<CoChess<AnyGame<true>>>(PhantomData),
                    _ if self.definition().settings.army == Army::Chess => &Erased::<CoChess<AnyGame<false>>>(PhantomData),
                    _ => &Erased::<ShatranjFamily<AnyGame<false>>>(PhantomData),
                }
            }
        }
    };
}

games! {
    Shatranj: ShatranjFamily = SHATRANJ,
    ShatranjLeap: ShatranjFamily = SHATRANJ_LEAP,
    Chaturanga: ShatranjFamily = CHATURANGA,
    Chess: CoChess = CHESS,
    Conversion: CoChess = CONVERSION,
    Overload: CoChess = OVERLOAD,
    Transchess: CoChess = TRANSCHESS,
}
