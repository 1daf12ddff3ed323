//! The registry of games. Each has a file here that exports its rules as `Definition`.

use std::marker::PhantomData;

use crate::rules::{AnyRules, Erased, WithRules};

macro_rules! games {
    ($($(#[$only:meta])? $variant:ident in $module:ident,)*) => {
        $($(#[$only])? mod $module;)*

        /// A game that Dilaram plays.
        ///
        /// ```
        /// use dilaram_movegen::{Family, Variant};
        ///
        /// let variant: Variant = "conversion".parse()?;
        /// assert_eq!((variant, variant.family()), (Variant::Conversion, Family::CoChess));
        /// # Ok::<(), dilaram_movegen::UnknownName>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Variant {
            $($(#[$only])? $variant,)*
        }

        impl Variant {
            /// Every game. Later releases may add more.
            pub const ALL: &'static [Self] = &[$($(#[$only])? Self::$variant,)*];

            pub(crate) fn with_rules<F: WithRules>(self, function: F) -> F::Output {
                match self {
                    $($(#[$only])? Self::$variant => function.call::<$module::Definition>(),)*
                }
            }

            pub(crate) fn rules(self) -> &'static dyn AnyRules {
                match self {
                    $($(#[$only])? Self::$variant => &Erased::<$module::Definition>(PhantomData),)*
                }
            }
        }
    };
}

mod conversion_check;
#[cfg(test)]
mod example_tests;

games! {
    Shatranj in shatranj,
    ShatranjLeap in shatranj_leap,
    Chaturanga in chaturanga,
    Chess in chess,
    Conversion in conversion,
    Overload in overload,
    Transchess in transchess,
    #[cfg(test)]
    Example in example,
}
