//! Turns statements into steps.
//!
//! Pixels that are shaded together can take different branches. So every branch that any of them takes is run, and a
//! mask says for which pixels its writes count.

use naga::{Block, Expression, Function, Handle, Module, Statement, Type};

use super::builder::Builder;
use super::expressions::{Scope, Value, size_of, unsupported};
use super::functions::Numbers;
use super::operation::{Code, Input, Operation, Register, Step};

/// How deep calls and blocks can nest between them, which bounds this recursion.
const MAX_DEPTH: usize = 200;

struct Lowering<'a> {
    module: &'a Module,
    builder: Builder,
    globals: &'a [Value],
    constants: &'a [Value],
    /// Gathers the pixels that are discarded.
    discarded: Register,
    depth: usize,
}

/// The registers that gather the pixels which leave by each way.
#[derive(Clone, Copy)]
struct Exits<'a> {
    returned: Register,
    broken: Register,
    continued: Register,
    result: &'a Value,
}

pub(super) fn lower(module: &Module) -> Result<Code, String> {
    let mut builder = Builder::new();
    let mut constants: Vec<Value> = Vec::new();
    let initial = |builder: &mut Builder, constants: &[Value], init: Handle<Expression>| {
        let mut scope = Scope::new(module, &module.global_expressions, &Function::default())?;
        scope.constants = constants;
        scope.numbers(builder, init)
    };
    for (_, constant) in module.constants.iter() {
        constants.push(Value::Numbers(initial(&mut builder, &constants, constant.init)?));
    }
    let mut globals = Vec::new();
    let mut color = Value::Numbers(Vec::new());
    for (_, global) in module.global_variables.iter() {
        let name = global.name.as_deref().unwrap_or_default();
        let zeros = zeros(&mut builder, module, global.ty)?;
        let values = match (input_named(name), global.init) {
            (Some(input), _) => (0..zeros.len()).map(|index| builder.input(input(index))).collect(),
            (None, Some(init)) => initial(&mut builder, &constants, init)?,
            (None, None) => zeros,
        };
        let variables = globals.push_mut(Value::variables(&mut builder, &values));
        if name == "p2d_color" {
            color = variables.clone();
        }
    }

    let discarded = gatherer(&mut builder);
    let mut lowering = Lowering { module, builder, globals: &globals, constants: &constants, discarded, depth: 0 };
    let main = module.entry_points.first().ok_or("it has no `vec4 shade(vec2 uv)`")?;
    lowering.call(&main.function, Vec::new())?;
    let mut builder = lowering.builder;
    let (color, nothing) = (color.read(&mut builder), builder.constant(0.0));
    let color = builder.each(Operation::Select, &[&[discarded], &[nothing], &color]);
    Ok(builder.finish(color))
}

fn input_named(name: &str) -> Option<fn(usize) -> Input> {
    match name {
        "u" => Some(Input::Uniform),
        "p2d_size" => Some(Input::Size),
        "p2d_uv" => Some(Input::Uv),
        "p2d_pixel" => Some(Input::Pixel),
        "p2d_position" => Some(Input::Position),
        _ => None,
    }
}

fn zeros(builder: &mut Builder, module: &Module, kind: Handle<Type>) -> Result<Numbers, String> {
    let size = size_of(module, &module.types[kind].inner);
    builder.check_room(size)?;
    Ok(vec![builder.constant(0.0); size])
}

/// A mask that has no pixel in it from here on, until some are added.
fn gatherer(builder: &mut Builder) -> Register {
    let (mask, none) = (builder.register(), builder.constant(0.0));
    builder.overwrite(mask, Operation::Copy, [none; 3]);
    mask
}

/// Whether a block can return from anywhere but its very end.
fn returns_early(block: &Block, is_last: bool) -> bool {
    block.iter().enumerate().any(|(index, statement)| match statement {
        Statement::Return { .. } => !is_last || index + 1 < block.len(),
        Statement::Block(inner) => returns_early(inner, is_last && index + 1 == block.len()),
        Statement::If { accept: a, reject: b, .. } | Statement::Loop { body: a, continuing: b, .. } => {
            returns_early(a, false) || returns_early(b, false)
        }
        _ => false,
    })
}

impl Lowering<'_> {
    fn call(&mut self, function: &Function, arguments: Vec<Value>) -> Result<Numbers, String> {
        if function.name.as_deref() == Some("p2d_sample") {
            let numbers: Numbers = arguments.into_iter().flat_map(|value| value.read(&mut self.builder)).collect();
            return Ok(self.builder.sample([numbers[0], numbers[1], numbers[2]]).to_vec());
        }
        let mut scope = Scope::new(self.module, &function.expressions, function)?;
        scope.globals = self.globals;
        scope.constants = self.constants;
        scope.arguments = arguments;
        for (_, local) in function.local_variables.iter() {
            let values = match local.init {
                Some(init) => scope.numbers(&mut self.builder, init)?,
                None => zeros(&mut self.builder, self.module, local.ty)?,
            };
            scope.locals.push(Value::variables(&mut self.builder, &values));
        }
        let kind = function.result.as_ref().map(|result| result.ty);
        let nothing = kind.map(|kind| zeros(&mut self.builder, self.module, kind)).transpose()?;
        let result = Value::variables(&mut self.builder, &nothing.unwrap_or_default());

        let mask = self.builder.mask;
        let returned = gatherer(&mut self.builder);
        let fork = returns_early(&function.body, true).then(|| self.builder.fork());
        let exits = Exits { returned, broken: returned, continued: returned, result: &result };
        self.block(&mut scope, &function.body, exits)?;
        if let Some(fork) = fork {
            self.builder.rejoin(&fork);
        }
        // A discarded pixel runs on, since its colour is dropped in the end.
        self.builder.mask = mask;
        Ok(result.read(&mut self.builder))
    }

    fn block(&mut self, scope: &mut Scope, block: &Block, exits: Exits) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("its calls and blocks are nested more than {MAX_DEPTH} deep"));
        }
        for statement in block.iter() {
            self.builder.check_room(0)?;
            self.statement(scope, statement, exits)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope, statement: &Statement, exits: Exits) -> Result<(), String> {
        let builder = &mut self.builder;
        match statement {
            Statement::Emit(range) => range.clone().try_for_each(|handle| scope.value(builder, handle).map(drop))?,
            Statement::Block(block) => self.block(scope, block, exits)?,
            Statement::Store { pointer, value } => {
                let values = scope.numbers(builder, *value)?;
                scope.value(builder, *pointer)?.write(builder, &values);
            }
            Statement::Call { function, arguments, result } => {
                let arguments =
                    arguments.iter().map(|&handle| scope.value(builder, handle)).collect::<Result<_, _>>()?;
                let value = Value::Numbers(self.call(&self.module.functions[*function], arguments)?);
                result.iter().for_each(|&result| scope.set(result, value.clone()));
            }
            Statement::If { condition, accept, reject } => {
                let condition = scope.numbers(builder, *condition)?[0];
                self.branch(scope, condition, [accept, reject], exits)?;
            }
            Statement::Loop { body, continuing, break_if: None } => self.repeat(scope, body, continuing, exits)?,
            Statement::Return { value } => {
                if let Some(value) = value {
                    let values = scope.numbers(builder, *value)?;
                    exits.result.write(builder, &values);
                }
                self.leave(exits.returned);
            }
            Statement::Break => self.leave(exits.broken),
            Statement::Continue => self.leave(exits.continued),
            Statement::Kill => self.leave(self.discarded),
            other => return Err(unsupported(other)),
        }
        Ok(())
    }

    /// Moves the pixels of the mask into `exit`.
    fn leave(&mut self, exit: Register) {
        self.gather(exit);
        self.builder.mask = self.builder.constant(0.0);
    }

    fn gather(&mut self, into: Register) {
        let mask = self.builder.mask;
        if self.builder.value_of(mask) != Some(0.0) {
            self.builder.overwrite(into, Operation::Maximum, [into, mask, mask]);
        }
    }

    fn branch(
        &mut self,
        scope: &mut Scope,
        condition: Register,
        arms: [&Block; 2],
        exits: Exits,
    ) -> Result<(), String> {
        let before = self.builder.mask;
        let accepted = self.builder.compute(Operation::Multiply, &[before, condition]);
        let rejected = self.builder.compute(Operation::Subtract, &[before, accepted]);
        let fork = self.builder.fork();
        let survivors = gatherer(&mut self.builder);
        let mut all_survive = true;
        for (mask, arm) in [accepted, rejected].into_iter().zip(arms) {
            let label = self.builder.label();
            if !arm.is_empty() {
                self.builder.push(Step::Skip { mask, label });
            }
            self.builder.mask = mask;
            self.block(scope, arm, exits)?;
            all_survive &= self.builder.mask == mask;
            self.gather(survivors);
            self.builder.push(Step::Label(label));
            self.builder.rejoin(&fork);
        }
        self.builder.mask = if all_survive { before } else { self.builder.compute(Operation::Copy, &[survivors]) };
        Ok(())
    }

    fn repeat(&mut self, scope: &mut Scope, body: &Block, continuing: &Block, exits: Exits) -> Result<(), String> {
        let fork = self.builder.fork();
        let [broken, running] = [(); 2].map(|()| gatherer(&mut self.builder));
        self.gather(running);
        let [top, end] = [(); 2].map(|()| self.builder.label());
        self.builder.push(Step::Label(top));
        self.builder.forget_values();
        self.builder.mask = running;
        let (round, continued) = (self.builder.fork(), gatherer(&mut self.builder));
        for statement in body.iter() {
            let before = self.builder.mask;
            self.statement(scope, statement, Exits { broken, continued, ..exits })?;
            // The loop's own test is one such statement. When it lets no pixel by, the body is not run again.
            if self.builder.mask != before {
                let going_on = self.builder.compute(Operation::Maximum, &[self.builder.mask, continued]);
                self.builder.push(Step::Skip { mask: going_on, label: end });
            }
        }
        self.gather(continued);
        self.builder.rejoin(&round);
        self.builder.mask = continued;
        self.block(scope, continuing, exits)?;
        self.builder.overwrite(running, Operation::Copy, [continued; 3]);
        self.builder.push(Step::Repeat { mask: running, label: top });
        self.builder.push(Step::Label(end));
        self.builder.rejoin(&fork);
        self.builder.mask = broken;
        Ok(())
    }
}
