//! What the machine can do. Every value is an `f32`: an int is a whole one, and a bool is 0 or 1.

use crate::math::fast_sin_cos;

/// Names a register.
pub(super) type Register = usize;

/// Defines the operations that work on each pixel apart, each with its result for the operands `a`, `b` and `c`.
macro_rules! operations {
    ($a:ident, $b:ident, $c:ident; $($name:ident => $result:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Operation {
            $($name,)*
        }

        impl Operation {
            /// Hands `user` this operation's function, which is then compiled into its loop.
            #[inline(always)]
            #[allow(unused_variables)]
            pub fn run<U: User>(self, user: U) -> U::Output {
                match self {
                    $(Self::$name => user.apply(#[inline(always)] |$a: f32, $b: f32, $c: f32| $result),)*
                }
            }
        }
    };
}

// Each has one right result, or is libm's, so every machine gives the same bits.
operations! { a, b, c;
    Copy => a,
    Select => if a != 0.0 { b } else { c },
    Add => a + b,
    Subtract => a - b,
    Multiply => a * b,
    Divide => a / b,
    Mix => a + (b - a) * c,
    Minimum => if b < a { b } else { a },
    Maximum => if a < b { b } else { a },
    Less => f32::from(a < b),
    LessOrEqual => f32::from(a <= b),
    Equal => f32::from(a == b),
    NotEqual => f32::from(a != b),
    Negate => -a,
    Absolute => a.abs(),
    Floor => a.floor(),
    Ceiling => a.ceil(),
    Truncate => a.trunc(),
    SquareRoot => a.sqrt(),
    Sine => fast_sin_cos(a).0,
    Cosine => fast_sin_cos(a).1,
    Tangent => libm::tanf(a),
    ArcSine => libm::asinf(a),
    ArcCosine => libm::acosf(a),
    ArcTangent => libm::atan2f(a, b),
    Exponential => libm::expf(a),
    Logarithm => libm::logf(a),
    Power => libm::powf(a, b),
}

/// Something to do with an operation's function.
pub(super) trait User {
    type Output;

    fn apply(self, function: impl Fn(f32, f32, f32) -> f32) -> Self::Output;
}

/// Works on constants, while compiling.
impl User for [f32; 3] {
    type Output = f32;

    fn apply(self, function: impl Fn(f32, f32, f32) -> f32) -> f32 {
        function(self[0], self[1], self[2])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Compute {
        operation: Operation,
        operands: [Register; 3],
        result: Register,
    },
    /// The operands are the texture unit, u and v. The four registers from `result` on get the colour.
    Sample {
        operands: [Register; 3],
        result: Register,
    },
    /// Where jumps to this label land.
    Label(usize),
    /// Jumps on to a label, if the mask has no pixel in it.
    Skip {
        mask: Register,
        label: usize,
    },
    /// Jumps back to a label, if the mask has a pixel in it.
    Repeat {
        mask: Register,
        label: usize,
    },
}

/// A compiled shader.
#[derive(Debug, Default)]
pub(super) struct Code {
    pub steps: Vec<Step>,
    /// For each register, its value if that never changes.
    pub constants: Vec<Option<f32>>,
    pub labels: usize,
    /// The registers that the engine fills and the shader reads, each with what it takes.
    pub inputs: Vec<(Input, Register)>,
    pub color: Vec<Register>,
}

/// One number that a shader is given: which of its kind.
#[derive(Clone, Copy, Debug)]
pub(super) enum Input {
    Uniform(usize),
    Size(usize),
    Uv(usize),
    Pixel(usize),
    Position(usize),
}
