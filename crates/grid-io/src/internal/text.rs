//! Helpers for the text of messages.

/// Converts `bytes` to text that is safe to print on a terminal. Control characters, invisible
/// characters and invalid UTF-8 are escaped, so the terminal cannot interpret them as commands.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\'' | '\\' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// Formats a count with its noun in the singular or the plural, such as "1 row" or "2 rows".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
