//! The loops and indices that WebGL accepts, which are those of Appendix A of GLSL ES 1.00.
//!
//! Desktop drivers accept more, so without this check a game would first fail in a browser.

use std::collections::BTreeSet;

use super::tokens::{Token, bracketed};

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const WRITES: [&str; 7] = ["=", "+=", "-=", "*=", "/=", "++", "--"];

/// The first thing that WebGL would refuse, with its line.
pub(super) fn check(tokens: &[Token]) -> Option<String> {
    let constants = constants(tokens);
    // The counters of the loops that are open, each with the byte at which its loop ends.
    let mut counters: Vec<(&str, usize)> = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| !token.in_directive) {
        counters.retain(|&(_, end)| token.start < end);
        let rest = &tokens[index + 1..];
        let problem = match token.text {
            "while" | "do" => Some("the only loop is `for`"),
            "for" => check_for(rest, &constants).map(|counter| counters.push(counter)).err(),
            "[" => {
                let is_known = |name: &str| constants.contains(name) || counters.iter().any(|open| open.0 == name);
                (!is_fixed(bracketed(&tokens[index..]), is_known))
                    .then_some("an index must be made of constants and the counters of loops")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            return Some(format!("line {}: WebGL will refuse it, since there {problem}", token.line));
        }
    }
    None
}

/// Gives the counter of the loop whose header `tokens` start with, and the byte at which the loop ends.
fn check_for<'a>(tokens: &[Token<'a>], constants: &BTreeSet<&str>) -> Result<(&'a str, usize), &'static str> {
    const FORM: &str = "a loop must have the form `for (int i = 0; i < 8; i++)`";
    let header = bracketed(tokens);
    let mut parts = header.split(|token| token.text == ";");
    let (Some(first), Some(test), Some(step)) = (parts.next(), parts.next(), parts.next()) else { return Err(FORM) };
    let equals = first.iter().position(|token| token.text == "=").filter(|&at| at >= 2).ok_or(FORM)?;
    let counter = first[equals - 1].text;
    let bound = match test {
        [name, sign, bound @ ..] if name.text == counter && sign.is_any(&COMPARISONS) => bound,
        _ => return Err(FORM),
    };
    let stride = match step {
        [a, b] if [a, b].iter().any(|sign| sign.is_any(&["++", "--"])) && [a.text, b.text].contains(&counter) => &[],
        [name, sign, stride @ ..] if name.text == counter && sign.is_any(&["+=", "-="]) => stride,
        _ => return Err(FORM),
    };
    if ![&first[equals + 1..], bound, stride].iter().all(|part| is_fixed(part, |name| constants.contains(name))) {
        return Err("a loop's start, bound and step must be constants; use a fixed bound, and `break`");
    }

    let after = tokens.get(header.len() + 2..).unwrap_or_default();
    let depth = tokens[0].depth;
    let length = after.iter().position(|token| token.depth <= depth && token.is_any(&[";", "}"]));
    let body = &after[..length.map_or(after.len(), |length| length + 1)];
    let writes = |[before, name, next]: &[Token; 3]| {
        name.text == counter
            && before.text != "."
            // After a type, it is another variable of the same name.
            && ((next.is_any(&WRITES) && !before.is_any(&["int", "float"])) || before.is_any(&["++", "--"]))
    };
    if body.array_windows().any(writes) {
        return Err("a loop's body must not change its counter");
    }
    Ok((counter, body.last().map_or(0, Token::end)))
}

/// Whether every variable in an expression is known. Calls and fields are no variables.
fn is_fixed(expression: &[Token], is_known: impl Fn(&str) -> bool) -> bool {
    expression.iter().enumerate().all(|(index, token)| {
        let is_call = expression.get(index + 1).is_some_and(|next| next.text == "(");
        let is_field = index > 0 && expression[index - 1].text == ".";
        !token.is_word() || is_call || is_field || is_known(token.text)
    })
}

/// The names of macros and of `const` variables. A `const` parameter is no constant.
fn constants<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::from(["true", "false"]);
    let mut declaration_depth = None;
    for [token, next] in tokens.array_windows() {
        match token.text {
            "define" if token.in_directive => _ = names.insert(next.text),
            "const" => declaration_depth = Some(token.depth),
            ";" | "{" => declaration_depth = None,
            name if next.text == "=" && declaration_depth == Some(token.depth) => _ = names.insert(name),
            _ => {}
        }
    }
    names
}
