//! Lists the EPD opcodes that Dilaram interprets, and recognises misspellings of them.

/// The operations that are part of the position.
pub const POSITION: [&str; 3] = ["variant", "hmvc", "fmvn"];
/// The operations that say what a problem asks for.
const PROBLEM: [&str; 5] = ["dm", "bm", "am", "pv", "stipulation"];
/// The opcodes of the EPD standard that differ from one of the above by a single letter.
const STANDARD_LOOKALIKES: [&str; 3] = ["pm", "sm", "sv"];

/// An opcode of at least this many letters is still recognised with two typing errors, or abbreviated.
const LONG_OPCODE: usize = 7;
const SHORTEST_ABBREVIATION: usize = 4;

/// `name` must be in lower case.
pub fn is_interpreted(name: &str) -> bool {
    POSITION.contains(&name) || PROBLEM.contains(&name) || matches!(name, "id" | "c0")
}

/// The opcode that `name`, in lower case, is probably a misspelling of.
pub fn near_miss(name: &str) -> Option<&'static str> {
    if is_interpreted(name) || STANDARD_LOOKALIKES.contains(&name) {
        return None;
    }
    if name == "co" {
        return Some("c0");
    }
    // The space is missing in `dm12`.
    let without_number = name.trim_end_matches(|c: char| c.is_ascii_digit());
    PROBLEM.into_iter().chain(POSITION).find(|&opcode| {
        let allowed_errors = if opcode.len() >= LONG_OPCODE { 2 } else { 1 };
        without_number == opcode
            || name.len() >= SHORTEST_ABBREVIATION && opcode.starts_with(name)
            || strsim::osa_distance(name, opcode) <= allowed_errors
    })
}

/// The condition that `word`, in lower case, stands for with other punctuation, as `mate-with` does.
pub fn miswritten_condition(word: &str) -> Option<&'static str> {
    let letters = |text: &str| text.replace(['-', '_'], "");
    ["mate_with", "mate_on"].into_iter().find(|&opcode| opcode != word && letters(opcode) == letters(word))
}
