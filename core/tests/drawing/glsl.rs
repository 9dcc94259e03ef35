//! The CPU renderer runs a game's GLSL.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::*;

/// Four pixels in a row, at an `x` from 0 to 3, through a shader.
fn shaded(glsl: &str) -> Harness {
    let mut play = Sketch::default().on(grey(9)).start(4, 1);
    let effect = material(&mut play, glsl).params([1.0, 2.0, 3.0]);
    play.with_context(|cx| cx.effects.set(effect));
    play
}

/// `body` is that of a function from `x` to a level.
#[track_caller]
fn assert_gives(before: &str, body: &str, wanted: [u8; 4]) {
    let mut play = shaded(&format!(
        "{before}\nfloat level(float x) {{ {body} }}\nvec4 shade(vec2 uv) {{ return vec4(level(floor(uv.x * 4.0)) / 255.0); }}"
    ));
    let picture = play.screenshot();
    assert_eq!(([0, 1, 2, 3].map(|x| picture.pixel(x, 0).r), play.diagnostics()), (wanted, Vec::new()), "{body}");
}

#[test]
fn operators_and_functions_give_what_the_specification_says() {
    for (expression, wanted) in [
        ("mod(x - 2.0, 3.0)", [1, 2, 0, 1]),
        ("float((int(x) - 7) / 2 + 9)", [6, 6, 7, 7]),
        ("fract(x * -0.25) * 100.0", [0, 75, 50, 25]),
        ("sign(x - 1.0) + ceil(x / 2.0) + abs(-1.0)", [0, 2, 3, 4]),
        ("clamp(x, 1.0, 2.0) + step(2.0, x) * 10.0", [1, 1, 12, 12]),
        ("smoothstep(0.0, 4.0, x) * 64.0", [0, 10, 32, 54]),
        ("mix(10.0, 50.0, x / 4.0) + min(x, 1.0) + max(x, 2.0)", [12, 23, 33, 44]),
        ("pow(2.0, x) + exp2(x) + log2(8.0) + exp(log(x + 1.0))", [6, 9, 14, 23]),
        ("sqrt(x * x) + inversesqrt(0.25)", [2, 3, 4, 5]),
        ("100.0 + 100.0 * sin(radians(x * 90.0)) + 10.0 * cos(x * 3.14159)", [110, 190, 110, 0]),
        ("degrees(atan(1.0, x - 1.0))", [135, 90, 45, 27]),
        ("degrees(asin(x / 3.0) + acos(x / 3.0) + atan(tan(0.0)))", [90; 4]),
        ("length(vec2(3.0, 4.0) * x) + distance(vec3(x), vec3(x, x, x + 1.0))", [1, 6, 11, 16]),
        ("dot(normalize(vec2(3.0, 4.0)), vec2(10.0, x * 10.0))", [6, 14, 22, 30]),
        ("cross(vec3(x, 0.0, 0.0), vec3(0.0, 2.0, 0.0)).z + reflect(vec2(1.0, -x), vec2(0.0, 1.0)).y", [0, 3, 6, 9]),
        (
            "(mat2(1.0, 2.0, 3.0, 4.0) * vec2(x, 1.0)).y + (vec2(x, 1.0) * mat2(1.0, 2.0, 3.0, 4.0)).y * 10.0",
            [44, 76, 108, 140],
        ),
        ("(mat3(2.0) * mat3(x))[1][1]", [0, 2, 4, 6]),
        ("float(any(lessThan(vec2(x), vec2(1.0, 2.0)))) + float(vec2(x, 1.0) == vec2(3.0, 1.0)) * 5.0", [1, 1, 0, 5]),
        ("(x > 0.5 && x < 2.5) ^^ x > 1.5 ? 7.0 : params[2]", [3, 7, 3, 7]),
        ("gl_FragCoord.x * 2.0 + size.x + position.y * 2.0", [6, 8, 10, 12]),
    ] {
        assert_gives("", &format!("return {expression};"), wanted);
    }
}

#[test]
fn each_pixel_takes_its_own_way_through_branches_and_loops() {
    assert_gives("", "if (x < 1.0) return 5.0; else if (x < 3.0) { x *= 10.0; } return x;", [5, 10, 20, 3]);
    let skipping = "float sum = 0.0; for (float i = 0.0; i < 9.0; i++) { if (i == 1.0) continue; if (i > x) break; sum += i + 1.0; } return sum;";
    assert_gives("", skipping, [1, 1, 4, 8]);
    let nested = "for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) if (float(i + j) > x + 1.0) return float(i * 10 + j); return 0.0;";
    assert_gives("", nested, [2, 3, 13, 23]);
    let bump = "float n = 0.0; bool bump() { n += 1.0; return true; }";
    assert_gives(bump, "if (x > 1.5 && bump()) n += 10.0; return n;", [0, 0, 11, 11]);
    assert_gives(
        bump,
        "bool b = x < 0.5 || x < 2.5 && bump() && x > 1.5 || !bump(); return n + float(b) * 10.0;",
        [10, 2, 11, 1],
    );
}

#[test]
fn functions_structs_arrays_and_macros_work() {
    let swap = "void swap(inout float a, out float b) { b = a; a = 50.0; }";
    assert_gives(swap, "float b; swap(x, b); return x + b;", [50, 51, 52, 53]);
    let pair =
        "struct Pair { vec2 a; float b; }; float sum(Pair p) { return p.a.y + p.b; } float sum(float a) { return a; }";
    assert_gives(pair, "Pair p = Pair(vec2(0.0), x); p.a.yx = vec2(x, 9.0); return sum(p) + sum(1.0);", [1, 3, 5, 7]);
    assert_gives(
        "const int N = 3;",
        "float a[N]; for (int i = 0; i < N; i++) a[i] = x * params[i]; return a[0] + a[2];",
        [0, 4, 8, 12],
    );
    let macros = "#ifdef GL_ES\nprecision mediump float;\n#define TWICE(a) ((a) * 2.0)\n#endif\n/* héllo */";
    assert_gives(macros, "lowp float sample = TWICE(x), t0 = sample, t2 = t0; return t2; // ✓\n", [0, 2, 4, 6]);
}

#[test]
fn an_error_gives_the_line_in_the_games_own_text_however_that_is_saved() {
    let glsl = "// A comment\nuniform float amount;\n/* two\nlines */\nvec4 shade(vec2 uv) {\n    return FAULT;\n}\n";
    for fault in ["nothing", "vec4(1.0) + vec3(1.0)", "source(uv) +", "texture(t0, uv)", "vec4(round(uv.x))", "uv"] {
        for (start, ending) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
            let mut play = shaded(&(start.to_owned() + &glsl.replace("FAULT", fault).replace('\n', ending)));
            assert_eq!(count(&play.screenshot(), grey(9)), 4);
            assert_one_diagnostic(&play, &["\"test\" is skipped", "line 6:"]);
        }
    }
}

#[test]
fn a_shader_that_breaks_keeps_its_old_source() {
    let mut play = shaded("vec4 shade(vec2 uv) { return vec4(1.0); }");
    play.screenshot();
    material(&mut play, "vec4 shade(vec2 uv) { return nothing; }");
    assert_eq!(count(&play.screenshot(), Color::WHITE), 4);
    assert_one_diagnostic(&play, &["keeps its old source"]);
}

#[test]
fn a_loop_that_does_not_end_is_stopped() {
    let mut play = shaded("vec4 shade(vec2 uv) { for (int i = 0; i < 1; i += 0) uv.x += 1.0; return vec4(uv, uv); }");
    (0..2).for_each(|_| assert_eq!(count(&play.screenshot(), grey(9)), 4));
    assert_one_diagnostic(&play, &["did not end"]);
}

#[test]
fn a_loop_that_webgl_would_refuse_is_reported_and_still_runs() {
    for header in ["for (int i = 0; i < int(params[1]); i++)", "while (sum < 2.0)"] {
        let mut play = shaded(&format!(
            "vec4 shade(vec2 uv) {{\nfloat sum = 0.0;\n{header} sum += 1.0;\nreturn vec4(sum / 255.0); }}"
        ));
        assert_eq!(count(&play.screenshot(), grey(2)), 4);
        assert_one_diagnostic(&play, &["line 3", "WebGL"]);
    }
}

#[test]
fn no_source_that_a_gpu_is_given_reads_gl_frag_coord_whose_precision_is_only_medium() {
    let mut play = shaded("vec4 shade(vec2 uv) { return gl_FragCoord; }");
    play.with_context(|cx| cx.effects.chain.extend(Effect::BUILT_IN));
    let frame = play.engine().frame().unwrap();
    assert!(frame.new_programs().len() > 6);
    for program in frame.new_programs() {
        let source = program.compile(frame, false, |_, fragment| Ok(fragment.to_owned())).unwrap();
        assert!(source.contains("precision highp float") && !source.contains("gl_FragCoord"), "{source}");
    }
}

#[test]
fn a_shader_past_a_limit_or_cut_off_anywhere_is_refused_without_a_panic() {
    let shade = |body: &str| format!("vec4 shade(vec2 uv) {{ {body} }}");
    let doubling: String =
        (1..40).map(|n| format!("float f{n}(float x) {{ return f{0}(x) + f{0}(x * 2.0); }}\n", n - 1)).collect();
    let whole =
        "#define K 2\nuniform vec2 a; float f(in float x) { for (int i = 0; i < K; i++) { x += a[i]; } return x; }\n"
            .to_owned()
            + &shade("return vec4(f(uv.x));");
    let absurd = [
        " ".repeat(2 << 20),
        shade(&format!("return vec4{}1.0{};", "(".repeat(5000), ")".repeat(5000))),
        shade(&format!("return vec4({}1.0);", "1.0 + ".repeat(50_000))),
        shade("float a[100000000]; return vec4(a[7]);"),
        shade("return shade(uv);"),
        format!("float f0(float x) {{ return x; }}\n{doubling}{}", shade("return vec4(f39(uv.x));")),
        format!("uniform vec4 a, b, c, d, e; {}", shade("return a;")),
    ];
    for glsl in absurd.iter().map(String::as_str).chain((0..whole.len()).map(|end| &whole[..end])) {
        let mut play = shaded(glsl);
        assert_eq!(count(&play.screenshot(), grey(9)), 4);
        assert!(play.diagnostics().iter().any(|message| message.contains("is skipped")), "{glsl:.80}");
    }
}
