//! Reads and writes the text of comments, so that any text comes back as it was written.

/// In the first column these would begin a tag or an escaped line, so a space is written before them.
const LINE_OPENERS: [char; 2] = ['[', '%'];

fn needs_indent(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with(LINE_OPENERS)
}

/// Only a comment that runs to the end of its line can hold a closing brace.
pub fn needs_semicolons(text: &str) -> bool {
    text.contains('}')
}

/// The comment in braces, or else as lines that begin with `;`.
pub fn write(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
    if needs_semicolons(&text) {
        return text.lines().map(|line| format!("; {line}").trim_end().to_owned() + "\n").collect();
    }
    let indented =
        |(index, line)| format!("{}{line}", if index > 0 && needs_indent(line) { " " } else { "" });
    format!("{{{}}}", text.split('\n').enumerate().map(indented).collect::<Vec<_>>().join("\n"))
}

/// The text of a comment in braces, unless it has none.
pub fn read_braced(token: &str) -> Option<String> {
    let text = token[1..token.len() - 1].trim();
    if memchr::memchr2(b'\r', b'\n', text.as_bytes()).is_none() {
        return (!text.is_empty()).then(|| text.to_owned());
    }
    let lines = text.lines().flat_map(|line| line.split('\r'));
    tidy(
        lines.map(|line| line.strip_prefix(' ').filter(|rest| needs_indent(rest)).unwrap_or(line)),
        text.len(),
    )
}

/// The comments of neighbouring lines that begin with `;`. They are one comment if braces could not hold it.
pub fn read_lines(tokens: &[&str]) -> Vec<String> {
    let lines = tokens.iter().map(|token| token[1..].strip_prefix(' ').unwrap_or(&token[1..]));
    if tokens.iter().any(|token| needs_semicolons(token)) {
        tidy(lines, 0).into_iter().collect()
    } else {
        lines.filter_map(|line| tidy([line].into_iter(), line.len())).collect()
    }
}

/// Joins lines without the space at their ends, or around the whole text.
fn tidy<'a>(lines: impl Iterator<Item = &'a str>, capacity: usize) -> Option<String> {
    let mut text = String::with_capacity(capacity);
    for line in lines {
        if text.is_empty() {
            text.push_str(line.trim());
        } else {
            text.extend(["\n", line.trim_end()]);
        }
    }
    text.truncate(text.trim_end().len());
    (!text.is_empty()).then_some(text)
}
