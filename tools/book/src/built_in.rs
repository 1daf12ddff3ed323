//! The books that come with Dilaram. `tools/book/grow-built-in` makes them.

use dilaram_movegen::Variant;
use dilaram_storage::FormatError;
use once_cell::sync::OnceCell;

use crate::Book;

/// A book that comes with Dilaram. It is embedded, and read on first use, except in WebAssembly, where the page
/// fetches and supplies just those that it needs.
pub struct Shipped {
    file_name: &'static str,
    embedded: Option<&'static [u8]>,
    book: OnceCell<Book>,
}

macro_rules! embedded {
    ($name:literal) => {{
        static SHIPPED: Shipped = Shipped {
            file_name: $name,
            embedded: if cfg!(target_family = "wasm") {
                None
            } else {
                Some(include_bytes!(concat!("../books/", $name)))
            },
            book: OnceCell::new(),
        };
        Some(&SHIPPED)
    }};
}

/// The book that ships for `variant`. A game with rule settings has none, since they may refute its lines.
pub fn built_in(variant: Variant) -> Option<&'static Book> {
    let shipped = Shipped::of(variant)?;
    if let Some(bytes) = shipped.embedded {
        shipped.supply(bytes).expect("the embedded book is sound");
    }
    shipped.book.get()
}

impl Shipped {
    pub fn of(variant: Variant) -> Option<&'static Self> {
        match variant {
            Variant::Shatranj => embedded!("shatranj.book"),
            Variant::ShatranjLeap => embedded!("shatranj-leap.book"),
            Variant::Chaturanga => embedded!("chaturanga.book"),
            Variant::Chess => embedded!("chess.book"),
            Variant::Conversion => embedded!("conversion.book"),
            Variant::Overload => embedded!("overload.book"),
            Variant::Transchess => embedded!("transchess.book"),
            _ => None,
        }
    }

    /// Its name in `tools/book/books`.
    pub fn file_name(&self) -> &'static str {
        self.file_name
    }

    /// Gives the book its bytes. Once a valid book has been supplied, later calls change nothing.
    pub fn supply(&self, bytes: &[u8]) -> Result<(), FormatError> {
        self.book.get_or_try_init(|| Book::from_bytes(bytes.to_vec())).map(drop)
    }
}
