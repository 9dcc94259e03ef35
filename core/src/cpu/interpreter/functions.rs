//! GLSL's operators and built-in functions, on values that are split into their numbers.

use std::f32::consts::{LN_2, LOG2_E, PI};

use naga::{BinaryOperator, MathFunction};

use super::builder::Builder;
use super::operation::Operation::{self, *};
use super::operation::Register;

/// The numbers of a value, in order. Those of a matrix go column by column.
pub(super) type Numbers = Vec<Register>;

impl Builder {
    /// An operation on each number of its operands. One with a single number stands for as many as are needed.
    pub fn each(&mut self, operation: Operation, operands: &[&[Register]]) -> Numbers {
        let length = operands.iter().map(|operand| operand.len()).max().unwrap_or(0);
        let at = |index: usize| operands.iter().map(|operand| operand[index % operand.len()]).collect::<Numbers>();
        (0..length).map(|index| self.compute(operation, &at(index))).collect()
    }

    /// The same with a constant as the second operand.
    pub fn with(&mut self, operation: Operation, a: &[Register], b: f32) -> Numbers {
        let b = self.constant(b);
        self.each(operation, &[a, &[b]])
    }

    /// Joins numbers from left to right, which is what makes a sum the same on every machine.
    pub fn fold(&mut self, operation: Operation, numbers: &[Register]) -> Numbers {
        numbers.iter().copied().reduce(|a, b| self.compute(operation, &[a, b])).into_iter().collect()
    }

    pub fn dot(&mut self, a: &[Register], b: &[Register]) -> Numbers {
        let products = self.each(Multiply, &[a, b]);
        self.fold(Add, &products)
    }

    /// `a` has `inner` columns, and `b` as many rows.
    pub fn matrix_product(&mut self, a: &[Register], b: &[Register], inner: usize) -> Numbers {
        let rows = a.len() / inner;
        let row = |row: usize| a.iter().copied().skip(row).step_by(rows).collect::<Numbers>();
        let cells = b.chunks(inner).flat_map(|column| (0..rows).map(move |index| (index, column)));
        cells.flat_map(|(index, column)| self.dot(&row(index), column)).collect()
    }

    pub fn binary(&mut self, operator: BinaryOperator, a: &[Register], b: &[Register]) -> Option<Numbers> {
        use BinaryOperator as B;
        Some(match operator {
            B::Add => self.each(Add, &[a, b]),
            B::Subtract => self.each(Subtract, &[a, b]),
            B::Multiply | B::LogicalAnd => self.each(Multiply, &[a, b]),
            B::Divide => self.each(Divide, &[a, b]),
            B::LogicalOr => self.each(Maximum, &[a, b]),
            B::Equal => self.each(Equal, &[a, b]),
            B::NotEqual => self.each(NotEqual, &[a, b]),
            B::Less => self.each(Less, &[a, b]),
            B::LessEqual => self.each(LessOrEqual, &[a, b]),
            B::Greater => self.each(Less, &[b, a]),
            B::GreaterEqual => self.each(LessOrEqual, &[b, a]),
            _ => return None,
        })
    }

    /// Operands that a function does not take are empty.
    pub fn built_in(&mut self, function: MathFunction, [a, b, c]: [&[Register]; 3]) -> Option<Numbers> {
        use MathFunction as F;
        Some(match function {
            F::Abs => self.each(Absolute, &[a]),
            F::Min => self.each(Minimum, &[a, b]),
            F::Max => self.each(Maximum, &[a, b]),
            F::Floor => self.each(Floor, &[a]),
            F::Ceil => self.each(Ceiling, &[a]),
            F::Sqrt => self.each(SquareRoot, &[a]),
            F::Sin => self.each(Sine, &[a]),
            F::Cos => self.each(Cosine, &[a]),
            F::Tan => self.each(Tangent, &[a]),
            F::Asin => self.each(ArcSine, &[a]),
            F::Acos => self.each(ArcCosine, &[a]),
            F::Atan => self.with(ArcTangent, a, 1.0),
            F::Atan2 => self.each(ArcTangent, &[a, b]),
            F::Exp => self.each(Exponential, &[a]),
            F::Log => self.each(Logarithm, &[a]),
            F::Pow => self.each(Power, &[a, b]),
            F::Mix => self.each(Mix, &[a, b, c]),
            F::Step => self.each(LessOrEqual, &[a, b]),
            F::Radians => self.with(Multiply, a, PI / 180.0),
            F::Degrees => self.with(Multiply, a, 180.0 / PI),
            F::Dot => self.dot(a, b),
            _ => self.compound(function, [a, b, c])?,
        })
    }

    /// The functions that take several operations, by the formulas of the GLSL specification.
    fn compound(&mut self, function: MathFunction, [a, b, c]: [&[Register]; 3]) -> Option<Numbers> {
        use MathFunction as F;
        let [zero, one, three] = [0.0, 1.0, 3.0].map(|value| [self.constant(value)]);
        Some(match function {
            F::Clamp => {
                let raised = self.each(Maximum, &[a, b]);
                self.each(Minimum, &[&raised, c])
            }
            F::Fract => {
                let whole = self.each(Floor, &[a]);
                self.each(Subtract, &[a, &whole])
            }
            F::Sign => {
                let (above, below) = (self.each(Less, &[&zero, a]), self.each(Less, &[a, &zero]));
                self.each(Subtract, &[&above, &below])
            }
            F::Exp2 => {
                let natural = self.with(Multiply, a, LN_2);
                self.each(Exponential, &[&natural])
            }
            F::Log2 => {
                let natural = self.each(Logarithm, &[a]);
                self.with(Multiply, &natural, LOG2_E)
            }
            F::InverseSqrt => {
                let root = self.each(SquareRoot, &[a]);
                self.each(Divide, &[&one, &root])
            }
            F::Length => self.length(a),
            F::Distance => {
                let way = self.each(Subtract, &[a, b]);
                self.length(&way)
            }
            F::Normalize => {
                let length = self.length(a);
                self.each(Divide, &[a, &length])
            }
            F::SmoothStep => {
                let (gone, width) = (self.each(Subtract, &[c, a]), self.each(Subtract, &[b, a]));
                let share = self.each(Divide, &[&gone, &width]);
                let share = self.compound(F::Clamp, [&share, &zero, &one])?;
                let (square, twice) = (self.each(Multiply, &[&share, &share]), self.with(Multiply, &share, 2.0));
                let rest = self.each(Subtract, &[&three, &twice]);
                self.each(Multiply, &[&square, &rest])
            }
            F::Cross => {
                let first = self.each(Multiply, &[&[a[1], a[2], a[0]], &[b[2], b[0], b[1]]]);
                let second = self.each(Multiply, &[&[a[2], a[0], a[1]], &[b[1], b[2], b[0]]]);
                self.each(Subtract, &[&first, &second])
            }
            F::FaceForward => {
                let along = self.dot(c, b);
                let (faces, turned) = (self.each(Less, &[&along, &zero]), self.each(Negate, &[a]));
                self.each(Select, &[&faces, a, &turned])
            }
            F::Reflect => {
                let along = self.dot(b, a);
                let twice = self.with(Multiply, &along, 2.0);
                let back = self.each(Multiply, &[&twice, b]);
                self.each(Subtract, &[a, &back])
            }
            F::Refract => self.refract(a, b, c),
            _ => return None,
        })
    }

    fn length(&mut self, vector: &[Register]) -> Numbers {
        let square = self.dot(vector, vector);
        self.each(SquareRoot, &[&square])
    }

    fn refract(&mut self, ray: &[Register], normal: &[Register], ratio: &[Register]) -> Numbers {
        let [zero, one] = [0.0, 1.0].map(|value| [self.constant(value)]);
        let cosine = self.dot(normal, ray);
        let square = self.each(Multiply, &[&cosine, &cosine]);
        let sine_squared = self.each(Subtract, &[&one, &square]);
        let bent = self.fold(Multiply, &[ratio[0], ratio[0], sine_squared[0]]);
        let left = self.each(Subtract, &[&one, &bent]);
        let (root, scaled) = (self.each(SquareRoot, &[&left]), self.each(Multiply, &[ratio, &cosine]));
        let amount = self.each(Add, &[&scaled, &root]);
        let (along, back) = (self.each(Multiply, &[ratio, ray]), self.each(Multiply, &[&amount, normal]));
        let (passed, is_reflected) = (self.each(Subtract, &[&along, &back]), self.each(Less, &[&left, &zero]));
        self.each(Select, &[&is_reflected, &zero, &passed])
    }
}
