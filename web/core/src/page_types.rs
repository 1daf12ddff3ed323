//! Generates the page's TypeScript declarations from the types of this crate, and tests that they are current.

use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use crate::catalogue::Catalogue;
use crate::claim::Proof;
use crate::composed::{Composition, Ruling, Solutions};
use crate::diagram::DiagramRequest;
use crate::explorer::Explored;
use crate::line::Line;
use crate::listing::{Format, Listing, Loaded};
use crate::progress::Progress;
use crate::question::Question;
use crate::search::Goal;
use crate::view::View;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../page/js/types.d.ts");
const HEAD: &str = "// Made from the types in web/core by `WRITE_TYPES=1 cargo test --lib page_types`.

export type Color = \"white\" | \"black\";
";

/// The declarations of the types visited, and of every type that they contain.
struct Declarations(std::collections::BTreeSet<String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let declare = || format!("export {}\n", T::decl(&Config::new().with_large_int("number")));
        if T::output_path().is_some() && self.0.insert(declare()) {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_declares_the_types_of_the_core() {
    let mut declarations = Declarations(Default::default());
    <(Catalogue, Format, Goal, Line, Listing, Progress<'static>, View)>::visit_generics(&mut declarations);
    <(DiagramRequest, Loaded, Proof, Question)>::visit_generics(&mut declarations);
    <(Composition, Explored, Ruling, Solutions)>::visit_generics(&mut declarations);
    let text =
        declarations.0.iter().fold(HEAD.to_owned(), |text, one| text + "\n" + one).replace(" \n", "\n");
    if env::var_os("WRITE_TYPES").is_some() {
        fs::write(PATH, &text).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap().lines().eq(text.lines()), "out of date: see the top of {PATH}");
}
