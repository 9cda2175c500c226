//! What a program printed in the system's code page, as UTF-8.

use encoding_rs::{Encoding, UTF_8};

/// It goes line by line, since a compiler quotes a UTF-8 source among its own messages. A line that
/// is in neither encoding stays as it is.
pub fn to_utf8(printed: &[u8], legacy: &'static Encoding) -> Vec<u8> {
    let mut converted = Vec::with_capacity(printed.len());
    for line in printed.split_inclusive(|&byte| byte == b'\n') {
        let decode =
            |it: &'static Encoding| it.decode_without_bom_handling_and_without_replacement(line);
        match decode(UTF_8).or_else(|| decode(legacy)) {
            Some(text) => converted.extend_from_slice(text.as_bytes()),
            None => converted.extend_from_slice(line),
        }
    }
    converted
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    #[test]
    fn each_line_is_read_in_its_own_encoding() {
        let printed = [b"\xc7\xd1\xb1\xdb\r\n", "한글\n".as_bytes(), b"\xff"].concat();
        let expected = ["한글\r\n한글\n".as_bytes(), b"\xff"].concat();
        assert_eq!(to_utf8(&printed, EUC_KR), expected);
    }
}
