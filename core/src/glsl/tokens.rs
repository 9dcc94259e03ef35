//! Splits GLSL into words, numbers and signs.

/// Signs of more than one character, the longest first.
const LONG_SIGNS: [&str; 19] = [
    "<<=", ">>=", "++", "--", "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=", "&&", "||", "^^", "<<", ">>", "##",
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    /// Its first byte in the source.
    pub start: usize,
    /// From 1.
    pub line: usize,
    /// How many brackets of any kind are open around it. A bracket is outside itself.
    pub depth: usize,
    /// Whether it is on a line of the preprocessor's.
    pub in_directive: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(starts_word)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

fn starts_word(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '_'
}

/// The tokens of `source`, without its comments. Any text is accepted.
pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut line = 1;
    let mut depth: usize = 0;
    let mut in_directive = false;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let (length, is_token) = match first {
            _ if rest.starts_with("//") => (rest.find('\n').unwrap_or(rest.len()), false),
            _ if rest.starts_with("/*") => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), false),
            _ if first.is_whitespace() => (first.len_utf8(), false),
            _ => (token_length(rest, first), true),
        };
        let text = &rest[..length];
        in_directive = text == "#" || (in_directive && text != "\n");
        if is_token {
            depth = depth.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
            found.push(Token { text, start, line, depth, in_directive });
            depth += usize::from(matches!(text, "(" | "[" | "{"));
        }
        line += text.matches('\n').count();
        start += length;
    }
    found
}

fn token_length(rest: &str, first: char) -> usize {
    let is_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(|digit: char| digit.is_ascii_digit());
    if !is_number && !starts_word(first) {
        return LONG_SIGNS.iter().find(|sign| rest.starts_with(*sign)).map_or(first.len_utf8(), |sign| sign.len());
    }
    let mut previous = ' ';
    let ends = |letter: char| {
        let in_exponent = matches!((std::mem::replace(&mut previous, letter), letter), ('e' | 'E', '+' | '-'));
        !(letter.is_ascii_alphanumeric() || letter == '_' || (is_number && (letter == '.' || in_exponent)))
    };
    rest.find(ends).unwrap_or(rest.len())
}

/// What lies between the bracket that `tokens` start with and the one that closes it.
pub(crate) fn bracketed<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let Some((open, rest)) = tokens.split_first() else { return &[] };
    &rest[..rest.iter().take_while(|token| token.depth > open.depth).count()]
}
