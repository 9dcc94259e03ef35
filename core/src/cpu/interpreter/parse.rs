//! From a program's GLSL to naga's form of it.

use naga::front::glsl::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ShaderStage, Span};

use super::spelling::respell;
use crate::frame::glsl::UNIFORM_NAMES;
use crate::frame::program::{Program, ProgramKind};
use crate::glsl::newer;
use crate::glsl::tokens::tokens;

/// The engine fills these globals by their names, and carries out calls of `p2d_sample` itself, whose first argument
/// is a texture unit or `SOURCE_UNIT`.
const PREAMBLE: &str = "
#define GL_ES 1
#define GL_FRAGMENT_PRECISION_HIGH 1
const int t0 = 0, t1 = 1, p2d_t2 = 2, p2d_t3 = 3, p2d_t4 = 4;
vec4 u[12];
vec2 p2d_pixel, p2d_uv, p2d_size, p2d_position;
vec4 p2d_color;
vec4 p2d_sample(int unit, vec2 uv) { return vec4(0.0); }
vec4 p2d_sample(int unit, vec2 uv, float bias) { return vec4(0.0); }
";
const CUSTOM: &str = "float time;\nvec2 size;\nfloat params[8];\nvec4 source(vec2 uv) { return p2d_sample(5, uv); }\n";

pub(super) fn parse(program: &Program) -> Result<Module, String> {
    let source = &program.source;
    newer::check(&tokens(&source.body))?;
    let mut text = format!("#version 450\n{PREAMBLE}{UNIFORM_NAMES}");
    let mut main = String::new();
    if matches!(program.cpu, ProgramKind::Filter(_)) {
        main += "p2d_color = vec4(filtered(p2d_pixel), 1.0);";
    } else {
        text += CUSTOM;
        if source.uses_position {
            text += "vec2 position;\n";
            main += "position = p2d_position;";
        }
        main.extend((0..8).map(|index| format!("params[{index}] = PARAMS({})[{}];", index / 4, index % 4)));
        main += &format!("time = TIME; size = p2d_size; {} p2d_color = shade(p2d_uv);", source.assignments());
    }
    let own = respell(&source.body);
    let body = text.len()..text.len() + own.len();
    text += &format!("{own}\nvoid main() {{ {} }}\n", respell(&main));

    let located = |span: Span, message: String| {
        let message = newer::NAMES.split(' ').fold(message, |text, name| text.replace(&format!("'{name}_'"), name));
        match span.to_range().map(|range| range.start) {
            Some(start) if body.contains(&start) => {
                format!("line {}: {message}", text[body.start..start].matches('\n').count() + 1)
            }
            Some(start) if start >= body.end => format!("it is cut short, or has no `vec4 shade(vec2 uv)`: {message}"),
            _ => message,
        }
    };
    let module = Frontend::default().parse(&Options::from(ShaderStage::Fragment), &text).map_err(|found| {
        found.errors.first().map(|error| located(error.meta, error.kind.to_string())).unwrap_or_default()
    })?;
    // The parser leaves some errors of type to this, and what follows relies on there being none.
    Validator::new(ValidationFlags::EXPRESSIONS | ValidationFlags::BLOCKS, Capabilities::empty())
        .validate(&module)
        .map_err(|error| {
            let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
            let span = error.spans().last().map_or(Span::UNDEFINED, |(span, _)| *span);
            located(span, causes.last().map(ToString::to_string).unwrap_or_default())
        })?;
    Ok(module)
}
