//! Puts generated items into a shader file's text, in place of any of the same names.
//!
//! Folders unpacked from older releases spell out `struct Scene` and the vertex unpacking. Those
//! would no longer match the game, so they are blanked in memory. The new items go at the end,
//! and so every line keeps its number for error messages.

use std::ops::Range;

/// `text` without its own versions of the structs and functions in `items`, followed by `items`.
pub fn supersede(text: &str, items: &str) -> String {
    let (mut text, superseding) = (text.to_owned(), declarations(items));
    for (name, range) in declarations(&text).into_iter().rev() {
        if superseding.iter().any(|(new, _)| *new == name) {
            // Directives stay, since an `#ifdef` may open inside an item and close outside it.
            let lines = text[range.clone()].split('\n');
            let blanked: Vec<_> =
                lines.map(|line| if line.trim().starts_with('#') { line } else { "" }).collect();
            text.replace_range(range, &blanked.join("\n"));
        }
    }
    format!("{text}\n{items}")
}

/// The name of each struct and function, and its bytes from the keyword to the closing brace.
fn declarations(text: &str) -> Vec<(String, Range<usize>)> {
    let (mut found, mut open, mut depth) = (Vec::new(), None, 0);
    let mut tokens = tokens(text);
    while let Some((at, token)) = tokens.next() {
        match token {
            "struct" | "fn" => (open, depth) = (tokens.next().map(|(_, name)| (name, at)), 0),
            "{" => depth += 1,
            "}" if depth == 1 => {
                found.extend(open.take().map(|(name, start)| (name.to_owned(), start..at + 1)));
                depth = 0;
            }
            "}" => depth -= 1,
            _ => {}
        }
    }
    found
}

/// Words and single marks, each with its offset. Space and comments are left out.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut at, mut comment_depth) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            if rest.starts_with("/*") {
                (at, comment_depth) = (at + 2, comment_depth + 1);
            } else if rest.starts_with("*/") && comment_depth > 0 {
                (at, comment_depth) = (at + 2, comment_depth - 1);
            } else if comment_depth > 0 || first.is_whitespace() {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                at += rest.find('\n').unwrap_or(rest.len());
            } else {
                let word = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
                at += word.max(first.len_utf8());
                return Some((start, &text[start..at]));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const ITEMS: &str = "struct Scene { new: f32 }\nfn unpack() {}\n";

    #[test]
    fn old_items_go_however_they_are_typed_and_all_else_keeps_its_line() {
        let text = "#import a::{b, c}\n\
                    // struct Scene {\n\
                    struct\n  Scene{ // é }\n old: f32, /* } /* nested } */ */\n}\n\
                    struct SceneExtra { a: f32 }\n\
                    fn  unpack (a: f32) {\n#ifdef FINE\n if a { unpack(); }\n#endif\n}\n\
                    fn unpack_more() { }";
        let kept = "#import a::{b, c}\n// struct Scene {\n\n\n\n\n\
                    struct SceneExtra { a: f32 }\n\n#ifdef FINE\n\n#endif\n\nfn unpack_more() { }";
        assert_eq!(supersede(text, ITEMS), format!("{kept}\n{ITEMS}"));
    }

    #[test]
    fn broken_text_is_left_for_the_compiler_to_explain() {
        for text in ["", "struct", "struct Scene {", "}} fn", "/* fn unpack() {}"] {
            assert_eq!(supersede(text, ITEMS), format!("{text}\n{ITEMS}"));
        }
    }
}
