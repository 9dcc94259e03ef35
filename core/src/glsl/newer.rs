//! What newer versions of GLSL accept and GLSL ES 1.00 does not.
//!
//! The CPU's compiler reads a newer version. It must refuse what a GPU will, or a test would pass on a shader
//! that no player sees.

use std::collections::BTreeMap;

use super::tokens::{Token, bracketed};

/// Names that mean something to the newer version. Renamed, they are free for a game's own use, and otherwise unknown.
pub(crate) const NAMES: &str = "layout buffer shared noperspective smooth centroid sample restrict readonly writeonly \
    case uint uvec2 uvec3 uvec4 acosh asinh atanh cosh sinh tanh determinant inverse transpose outerProduct fma frexp \
    ldexp modf isinf isnan round roundEven trunc dFdx dFdy fwidth texture textureLod textureSize texelFetch sampler \
    floatBitsToInt floatBitsToUint intBitsToFloat barrier";

const RESERVED: [&str; 16] =
    ["%", "%=", "&", "|", "^", "~", "<<", ">>", "<<=", ">>=", "switch", "double", "half", "input", "output", "flat"];
const ARITHMETIC: [&str; 15] = ["+", "-", "*", "/", "=", "+=", "-=", "*=", "/=", "<", ">", "<=", ">=", "==", "!="];
const FLOAT_TYPES: [&str; 7] = ["float", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"];
/// The usual ones of the built-in functions that take no integers.
const FLOAT_FUNCTIONS: [&str; 12] =
    ["abs", "clamp", "cos", "floor", "max", "min", "mix", "mod", "pow", "sin", "smoothstep", "step"];

/// The first thing that a GPU would refuse, with its line.
pub(crate) fn check(tokens: &[Token]) -> Result<(), String> {
    let floats = float_names(tokens);
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| !token.in_directive) {
        let Token { text, line, .. } = *token;
        if token.is_any(&RESERVED) {
            return Err(format!("line {line}: GLSL ES 1.00 has no `{text}`"));
        }
        if is_float_literal(token) && text.ends_with(['f', 'F']) {
            return Err(format!("line {line}: in GLSL ES 1.00 a number has no suffix, as `{text}` has"));
        }
        let mixed = match token {
            _ if token.is_any(&FLOAT_FUNCTIONS) => integer_argument(&tokens[index + 1..]),
            _ => (is_integer(token) && meets_float(tokens, index, &floats)).then_some(token),
        };
        if let Some(Token { text, line, .. }) = mixed {
            return Err(format!("line {line}: GLSL ES 1.00 does not take an int for a float; write {text}.0"));
        }
    }
    Ok(())
}

fn is_integer(token: &Token) -> bool {
    token.text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_float_literal(token: &Token) -> bool {
    !token.is_word() && token.text.len() > 1 && token.text.contains('.')
}

fn integer_argument<'a, 'b>(call: &'a [Token<'b>]) -> Option<&'a Token<'b>> {
    let depth = call.first().filter(|open| open.text == "(")?.depth + 1;
    let mut arguments = bracketed(call).split(|token| token.text == "," && token.depth == depth);
    arguments.find_map(|argument| argument.first().filter(|only| argument.len() == 1 && is_integer(only)))
}

/// Whether the integer at `index` is one operand, and the other is plainly a float.
fn meets_float(tokens: &[Token], index: usize, floats: &BTreeMap<&str, bool>) -> bool {
    let at = |offset: isize| tokens.get(index.wrapping_add_signed(offset));
    let is_float = |token: &Token| is_float_literal(token) || floats.get(token.text) == Some(&true);
    let is = |offset: isize, signs: &[&str]| at(offset).is_some_and(|sign| sign.is_any(signs));
    // In `x = 1 < n ? a : b`, the integer belongs to the comparison.
    let stands_alone = is(1, &[";", ")", ",", "+", "-", "*", "/"]);
    let left = if is(-3, &["."]) { at(-4) } else { at(-2) };
    (is(-1, &ARITHMETIC) && stands_alone && left.is_some_and(is_float))
        || (is(1, &ARITHMETIC) && at(2).is_some_and(is_float))
}

/// For each declared name, whether all its declarations are of floats.
fn float_names<'a>(tokens: &[Token<'a>]) -> BTreeMap<&'a str, bool> {
    let mut names = BTreeMap::from([("time", true), ("size", true)]);
    for [kind, name] in tokens.array_windows().filter(|[kind, name]| kind.is_word() && name.is_word()) {
        if !kind.is_any(&["return", "else"]) {
            *names.entry(name.text).or_insert(true) &= kind.is_any(&FLOAT_TYPES);
        }
    }
    names
}
