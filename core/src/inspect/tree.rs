//! The `Debug` text of a value, read as a tree.

const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// The parts of a value, each with its field's name, its key or its place. A plain value has none.
pub(super) fn branches(text: &str) -> Vec<(String, &str)> {
    let Some(content) = inside(text) else { return Vec::new() };
    let parts = split(content, ", ");
    // So that `Some(..)` and a newtype add no level.
    if let [only] = parts[..]
        && text.ends_with(')')
    {
        return branches_of_wrapped(only);
    }
    let is_named = text.ends_with('}');
    let is_vector = ["Vec2(", "Vec4(", "IVec2(", "UVec2("].iter().any(|start| text.starts_with(start));
    let named =
        parts.into_iter().filter(|&part| part != "..").enumerate().map(|(index, part)| match split(part, ": ")[..] {
            [name, _, ..] if is_named => (name.to_owned(), &part[name.len() + 2..]),
            _ if is_vector && index < AXES.len() => (AXES[index].to_owned(), part),
            _ => (index.to_string(), part),
        });
    named.collect()
}

/// Unwraps in a loop, since a linked list is as deep as it is long.
fn branches_of_wrapped(mut text: &str) -> Vec<(String, &str)> {
    while let Some(only) = inside(text).filter(|content| text.ends_with(')') && split(content, ", ").len() == 1) {
        text = only;
    }
    branches(text)
}

/// The part at the end of a path of names.
pub(super) fn descend<'a>(text: &'a str, path: &[String]) -> Option<&'a str> {
    path.iter().try_fold(text, |text, name| Some(branches(text).into_iter().find(|(other, _)| other == name)?.1))
}

/// What is between the brackets of `Name { .. }`, `Name(..)` or `[..]`.
fn inside(text: &str) -> Option<&str> {
    let start = text.find(['{', '(', '[', '"', '\''])?;
    let closes =
        matches!((text.as_bytes()[start], text.as_bytes().last()?), (b'{', b'}') | (b'(', b')') | (b'[', b']'));
    closes.then(|| text[start + 1..text.len() - 1].trim()).filter(|content| !content.is_empty())
}

/// Splits at each `separator` that is in no brackets and no quotes.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut quote = None;
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) => quote = quote.filter(|_| byte != open),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{' | b'(' | b'[') => depth += 1,
            (None, b'}' | b')' | b']') => depth -= 1,
            (None, _) if depth == 0 && text.as_bytes()[index..].starts_with(separator.as_bytes()) => {
                parts.push(&text[start..index]);
                start = index + separator.len();
            }
            (None, _) => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::random::Rng;

    #[derive(Debug)]
    #[expect(dead_code)]
    struct Hero {
        name: String,
        mark: char,
        at: Option<Box<(f32, f32)>>,
        items: BTreeMap<&'static str, Vec<u8>>,
    }

    #[test]
    fn fields_keys_and_places_are_found_whatever_the_strings_hold() {
        let items = BTreeMap::from([("a: b, {", vec![4, 5]), ("none", vec![])]);
        let hero = Hero { name: "x\", y: [é\\".to_owned(), mark: '\'', at: Some(Box::new((1.5, -2.0))), items };
        let text = format!("{hero:?}");
        let at = |path: &[&str]| descend(&text, &path.iter().map(|&name| name.to_owned()).collect::<Vec<_>>());
        let names: Vec<String> = branches(&text).into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["name", "mark", "at", "items"]);
        assert_eq!(at(&["name"]), Some(&*format!("{:?}", hero.name)));
        assert_eq!(at(&["at", "1"]), Some("-2.0"));
        assert_eq!(at(&["items", "\"a: b, {\"", "1"]), Some("5"));
        assert_eq!(descend("Vec2(1.0, 2.0)", &["y".to_owned()]), Some("2.0"));
        assert_eq!([at(&["name", "0"]), at(&["items", "\"none\"", "0"])], [None, None]);
    }

    #[test]
    fn any_text_is_read_without_a_panic() {
        let mut rng = Rng::new(1);
        let pieces = ["{", "}", "(", ")", "[", "]", "\"", "'", "\\", ", ", ": ", "é", " ", ","];
        for _ in 0..20_000 {
            let text: String = (0..rng.range(0..12u32)).map(|_| *rng.pick(&pieces).unwrap()).collect();
            assert!(branches(&text).iter().all(|(_, part)| part.len() < text.len()), "{text}");
        }
    }
}
