//! Spells a game's GLSL as naga needs it, line for line. Macros could do some of this, but errors would then point at
//! them.

use crate::glsl::newer;
use crate::glsl::tokens::{Token, tokens};

/// What ends an operand of `||`, and so of `&&`.
const LOOSER: [&str; 15] = ["?", ":", ",", ";", "=", "+=", "-=", "*=", "/=", "return", "else", "do", "{", "}", "||"];

pub(super) fn respell(body: &str) -> String {
    let tokens = tokens(body);
    let mut spellings: Vec<String> = tokens.iter().map(|token| rename(token.text)).collect();
    keep_short_circuits(&tokens, &mut spellings);
    let mut text = String::with_capacity(body.len());
    let mut copied = 0;
    for (token, spelling) in tokens.iter().zip(spellings) {
        text += &body[copied..token.start];
        text += &spelling;
        copied = token.end();
    }
    text
}

/// naga has no samplers of the old kind, so one is a number here: its texture unit.
fn rename(word: &str) -> String {
    match word {
        "sampler2D" => "int".to_owned(),
        "texture2D" => "p2d_sample".to_owned(),
        _ if newer::NAMES.split(' ').any(|name| name == word) => format!("{word}_"),
        _ => word.to_owned(),
    }
}

/// naga works out both sides of `&&` and `||`. Where the second could change a variable, this makes a `?:` of them.
fn keep_short_circuits(tokens: &[Token], spellings: &mut [String]) {
    let defined = tokens.array_windows().filter(|[name, open]| name.depth == 0 && name.is_word() && open.text == "(");
    let functions: Vec<&str> = defined.filter(|[name, _]| !name.in_directive).map(|[name, _]| name.text).collect();
    for (sign, middle, end) in [("&&", " ? ", " : false)"), ("||", " ? true : ", ")")] {
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.text == sign && !token.in_directive) {
            let is_operand = |other: &&Token| {
                let ends = other.is_any(&LOOSER) || (sign == "&&" && other.text == "^^");
                !other.in_directive && (other.depth > token.depth || (other.depth == token.depth && !ends))
            };
            let is_right = |other: &&Token| is_operand(other) && (other.depth, other.text) != (token.depth, sign);
            let is_left = |other: &&Token| is_operand(other) || (other.depth, other.text) == (token.depth, sign);
            let right = &tokens[index + 1..][..tokens[index + 1..].iter().take_while(is_right).count()];
            let first = index - tokens[..index].iter().rev().take_while(is_left).count();
            if right
                .iter()
                .any(|other| other.is_any(&functions) || other.is_any(&["++", "--", "=", "+=", "-=", "*=", "/="]))
            {
                spellings[first].insert(0, '(');
                spellings[index] = middle.to_owned();
                spellings[index + right.len()] += end;
            }
        }
    }
}
