//! Turns the expressions of one inlined call into steps.

use std::ops::Range;

use naga::proc::{ResolveContext, TypeResolution};
use naga::{
    Arena, ArraySize, BinaryOperator, Expression, Handle, Literal, Module, RelationalFunction, ScalarKind, TypeInner,
    UnaryOperator,
};

use super::builder::Builder;
use super::functions::Numbers;
use super::operation::{Operation, Register};

/// What an expression stands for.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Numbers(Numbers),
    /// Variables. An index that is not constant gives several choices, each with the mask of the pixels that take it.
    Place(Vec<(Register, Numbers)>),
}

/// One function's expressions, and what they stand for so far.
pub(super) struct Scope<'a> {
    module: &'a Module,
    expressions: &'a Arena<Expression>,
    types: Vec<TypeResolution>,
    values: Vec<Option<Value>>,
    /// By their handles: the variables of the module, and its constants.
    pub globals: &'a [Value],
    pub constants: &'a [Value],
    pub locals: Vec<Value>,
    pub arguments: Vec<Value>,
}

/// How many numbers a type has.
pub(super) fn size_of(module: &Module, kind: &TypeInner) -> usize {
    let inner = |handle: Handle<naga::Type>| size_of(module, &module.types[handle].inner);
    match *kind {
        TypeInner::Vector { size, .. } | TypeInner::ValuePointer { size: Some(size), .. } => size as usize,
        TypeInner::Matrix { columns, rows, .. } => columns as usize * rows as usize,
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            inner(base).saturating_mul(count.get() as usize)
        }
        TypeInner::Struct { ref members, .. } => {
            members.iter().map(|member| inner(member.ty)).fold(0, usize::saturating_add)
        }
        TypeInner::Pointer { base, .. } => inner(base),
        _ => 1,
    }
}

pub(super) fn unsupported(what: &dyn std::fmt::Debug) -> String {
    let name = format!("{what:?}");
    format!("it uses what GLSL ES 1.00 does not have: {}", name.split([' ', '(']).next().unwrap_or_default())
}

impl<'a> Scope<'a> {
    /// `function` is the owner of `expressions`, or an empty one for the module's own.
    pub fn new(
        module: &'a Module,
        expressions: &'a Arena<Expression>,
        function: &naga::Function,
    ) -> Result<Self, String> {
        let context = ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut types: Vec<TypeResolution> = Vec::new();
        for (_, expression) in expressions.iter() {
            let kind = context.resolve(expression, |earlier| Ok(&types[earlier.index()]));
            types.push(kind.map_err(|error| error.to_string())?);
        }
        let values = vec![None; types.len()];
        let (locals, arguments) = (Vec::new(), Vec::new());
        Ok(Self { module, expressions, types, values, globals: &[], constants: &[], locals, arguments })
    }

    pub fn set(&mut self, handle: Handle<Expression>, value: Value) {
        self.values[handle.index()] = Some(value);
    }

    /// An expression is worked out where the function emits it. Those that are never emitted take no step.
    pub fn value(&mut self, builder: &mut Builder, handle: Handle<Expression>) -> Result<Value, String> {
        if let Some(known) = &self.values[handle.index()] {
            return Ok(known.clone());
        }
        builder.check_room(size_of(self.module, self.kind(handle)))?;
        let value = self.lower(builder, handle)?;
        self.set(handle, value.clone());
        Ok(value)
    }

    /// A place is read.
    pub fn numbers(&mut self, builder: &mut Builder, handle: Handle<Expression>) -> Result<Numbers, String> {
        Ok(self.value(builder, handle)?.read(builder))
    }

    fn kind(&self, handle: Handle<Expression>) -> &TypeInner {
        self.types[handle.index()].inner_with(&self.module.types)
    }

    fn lower(&mut self, builder: &mut Builder, handle: Handle<Expression>) -> Result<Value, String> {
        let size = size_of(self.module, self.kind(handle));
        Ok(match self.expressions[handle] {
            Expression::Constant(constant) => self.constants[constant.index()].clone(),
            Expression::GlobalVariable(variable) => self.globals[variable.index()].clone(),
            Expression::LocalVariable(variable) => self.locals[variable.index()].clone(),
            Expression::FunctionArgument(index) => self.arguments[index as usize].clone(),
            Expression::AccessIndex { base, index } => {
                let start = self.start_of_part(base, index as usize, size);
                self.value(builder, base)?.part(start..start + size)
            }
            Expression::Access { base, index } => {
                let count = size_of(self.module, self.kind(base)) / size;
                let index = self.numbers(builder, index)?[0];
                self.value(builder, base)?.indexed(builder, index, count, size)
            }
            _ => Value::Numbers(self.compute(builder, handle, size)?),
        })
    }

    fn start_of_part(&self, whole: Handle<Expression>, index: usize, size: usize) -> usize {
        let kind = match *self.kind(whole) {
            TypeInner::Pointer { base, .. } => &self.module.types[base].inner,
            ref kind => kind,
        };
        let TypeInner::Struct { members, .. } = kind else { return index * size };
        members[..index].iter().map(|member| size_of(self.module, &self.module.types[member.ty].inner)).sum()
    }

    fn compute(&mut self, builder: &mut Builder, handle: Handle<Expression>, size: usize) -> Result<Numbers, String> {
        let expressions = self.expressions;
        let mut read = |handle: Handle<Expression>| self.numbers(builder, handle);
        Ok(match expressions[handle] {
            Expression::Literal(Literal::F32(value)) => vec![builder.constant(value)],
            Expression::Literal(Literal::I32(value)) => vec![builder.constant(value as f32)],
            Expression::Literal(Literal::U32(value)) => vec![builder.constant(value as f32)],
            Expression::Literal(Literal::Bool(value)) => vec![builder.constant(value.into())],
            Expression::ZeroValue(_) => vec![builder.constant(0.0); size],
            Expression::Load { pointer } => read(pointer)?,
            Expression::Splat { value, .. } => read(value)?.repeat(size),
            Expression::Compose { ref components, .. } => {
                components.iter().map(|&part| read(part)).collect::<Result<Vec<_>, _>>()?.concat()
            }
            Expression::Swizzle { vector, pattern, .. } => {
                let whole = read(vector)?;
                pattern[..size].iter().map(|&component| whole[component as usize]).collect()
            }
            Expression::Select { condition, accept, reject } => {
                let operands = [read(condition)?, read(accept)?, read(reject)?];
                builder.each(Operation::Select, &[&operands[0], &operands[1], &operands[2]])
            }
            Expression::Unary { op: op @ (UnaryOperator::Negate | UnaryOperator::LogicalNot), expr } => {
                let operand = read(expr)?;
                builder.with(
                    if op == UnaryOperator::Negate { Operation::Negate } else { Operation::Equal },
                    &operand,
                    0.0,
                )
            }
            Expression::Relational { fun: fun @ (RelationalFunction::All | RelationalFunction::Any), argument } => {
                let all = read(argument)?;
                builder.fold(if fun == RelationalFunction::All { Operation::Minimum } else { Operation::Maximum }, &all)
            }
            Expression::As { expr, target } => {
                let operand = read(expr)?;
                match target.kind {
                    ScalarKind::Float => operand,
                    ScalarKind::Bool => builder.with(Operation::NotEqual, &operand, 0.0),
                    _ => builder.each(Operation::Truncate, &[&operand]),
                }
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let [a, b, c] = [Some(arg), arg1, arg2].map(|operand| operand.map_or(Ok(Vec::new()), &mut read));
                builder.built_in(fun, [&a?, &b?, &c?]).ok_or_else(|| unsupported(&fun))?
            }
            Expression::Binary { op, left, right } => {
                let (a, b) = (read(left)?, read(right)?);
                self.binary(builder, op, (left, &a), (right, &b)).ok_or_else(|| unsupported(&op))?
            }
            ref other => return Err(unsupported(other)),
        })
    }

    fn binary(
        &self,
        builder: &mut Builder,
        operator: BinaryOperator,
        (left, a): (Handle<Expression>, &[Register]),
        (right, b): (Handle<Expression>, &[Register]),
    ) -> Option<Numbers> {
        match (operator, self.kind(left), self.kind(right)) {
            (BinaryOperator::Multiply, &TypeInner::Matrix { columns: inner, .. }, _) if b.len() > 1 => {
                Some(builder.matrix_product(a, b, inner as usize))
            }
            (BinaryOperator::Multiply, _, &TypeInner::Matrix { rows: inner, .. }) if a.len() > 1 => {
                Some(builder.matrix_product(a, b, inner as usize))
            }
            (BinaryOperator::Divide, kind, _) if kind.scalar_kind() == Some(ScalarKind::Sint) => {
                let exact = builder.each(Operation::Divide, &[a, b]);
                Some(builder.each(Operation::Truncate, &[&exact]))
            }
            _ => builder.binary(operator, a, b),
        }
    }
}

impl Value {
    /// New variables that start with `values`.
    pub fn variables(builder: &mut Builder, values: &[Register]) -> Self {
        let always = builder.constant(1.0);
        Self::Place(vec![(always, values.iter().map(|&value| builder.variable(value)).collect())])
    }

    pub fn read(self, builder: &mut Builder) -> Numbers {
        let choices = match self {
            Self::Numbers(numbers) => return numbers,
            Self::Place(choices) => choices,
        };
        let load = |(taken, variables): (Register, Numbers)| {
            (taken, variables.into_iter().map(|variable| builder.load(variable)).collect())
        };
        let choices = choices.into_iter().map(load).collect();
        choose(builder, choices)
    }

    pub fn write(&self, builder: &mut Builder, values: &[Register]) {
        let Self::Place(choices) = self else { return };
        for (taken, variables) in choices {
            for (&variable, &value) in variables.iter().zip(values) {
                let value = if builder.value_of(*taken) == Some(1.0) {
                    value
                } else {
                    let old = builder.load(variable);
                    builder.compute(Operation::Select, &[*taken, value, old])
                };
                builder.store(variable, value);
            }
        }
    }

    fn part(&self, range: Range<usize>) -> Self {
        match self {
            Self::Numbers(numbers) => Self::Numbers(numbers[range].to_vec()),
            Self::Place(choices) => {
                Self::Place(choices.iter().map(|(taken, all)| (*taken, all[range.clone()].to_vec())).collect())
            }
        }
    }

    /// One of `count` parts of `size` numbers. Out of range, it is the first.
    fn indexed(self, builder: &mut Builder, index: Register, count: usize, size: usize) -> Self {
        if let Some(fixed) = builder.value_of(index).map(|fixed| fixed as usize).filter(|&fixed| fixed < count) {
            return self.part(fixed * size..(fixed + 1) * size);
        }
        let is_place = matches!(self, Self::Place(_));
        let wholes = match self {
            Self::Numbers(numbers) => vec![(builder.constant(1.0), numbers)],
            Self::Place(choices) => choices,
        };
        let mut choices = Vec::new();
        for (taken, whole) in wholes {
            for (number, part) in whole.chunks(size).enumerate() {
                let is_it = builder.with(Operation::Equal, &[index], number as f32)[0];
                choices.push((builder.compute(Operation::Multiply, &[taken, is_it]), part.to_vec()));
            }
        }
        if is_place { Self::Place(choices) } else { Self::Numbers(choose(builder, choices)) }
    }
}

fn choose(builder: &mut Builder, choices: Vec<(Register, Numbers)>) -> Numbers {
    let mut choices = choices.into_iter();
    let first = choices.next().map(|(_, numbers)| numbers).unwrap_or_default();
    choices.fold(first, |so_far, (taken, numbers)| builder.each(Operation::Select, &[&[taken], &numbers, &so_far]))
}
