//! The paths of assets, which are spelt alike on every platform.

/// `path` with forward slashes, and with no needless `/`, `.` or `..`.
pub(crate) fn normal(path: &str) -> String {
    let mut bytes = vec![0; path.len()];
    let length = write_normal(path.as_bytes(), &mut bytes);
    String::from_utf8_lossy(&bytes[..length]).into_owned()
}

/// The [`normal`] path of what the file `from` calls `written`.
#[cfg(feature = "documents")]
pub(crate) fn resolve(from: &str, written: &str) -> String {
    let folder = if root_length(written.as_bytes()) > 0 { 0 } else { from.rfind('/').map_or(0, |slash| slash + 1) };
    normal(&format!("{}{written}", &from[..folder]))
}

pub(crate) const fn is_slash(byte: u8) -> bool {
    byte == b'/' || byte == b'\\'
}

const fn root_length(path: &[u8]) -> usize {
    match *path {
        [drive, b':', slash, ..] if drive.is_ascii_alphabetic() && is_slash(slash) => 3,
        // Two slashes start a Windows network path.
        [first, second, ..] if is_slash(first) => 1 + is_slash(second) as usize,
        _ => 0,
    }
}

/// As [`normal`], for constants. `out` must be as long as `path`. Returns how much of it is used.
pub(crate) const fn write_normal(path: &[u8], out: &mut [u8]) -> usize {
    let root = root_length(path);
    // What a `..` cannot take back: the root, and each earlier `..` that had nothing to take.
    let mut fixed = root;
    let (mut length, mut start, mut index) = (0, root, 0);
    while index < path.len() {
        let ends_part = is_slash(path[index]);
        out[length] = if ends_part { b'/' } else { path[index] };
        length += 1;
        index += 1;
        if !ends_part || index <= root {
            continue;
        }
        match out.split_at(length).0.split_at(start).1 {
            b"/" | b"./" => length = start,
            b"../" if start > fixed => {
                length = start - 1;
                while length > fixed && out[length - 1] != b'/' {
                    length -= 1;
                }
            }
            b"../" if root > 0 => length = start,
            b"../" => fixed = length,
            _ => {}
        }
        start = length;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_normalised_alike_on_every_platform() {
        for (from, written, expected) in [
            ("a/b.tmx", "../../c.png", "../c.png"),
            ("../a/b.tmx", "../../c.png", "../../c.png"),
            ("/a/b.tmx", "../../c.png", "/c.png"),
            ("a/b.tmx", "/art//c.png", "/art/c.png"),
            ("a/b.tmx", r"C:\art\..\..\c.png", "C:/c.png"),
            ("a/b.tmx", r"\\server\art\c.png", "//server/art/c.png"),
            ("b.tmx", "./é/.//..ü/../.c", "é/.c"),
        ] {
            assert_eq!(resolve(from, written), expected);
        }
    }
}
