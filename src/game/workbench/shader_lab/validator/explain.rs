//! Puts the compiler's errors in the author's terms. Naga's validator speaks of expressions and types
//! by their numbers, so these look them up in the module that it was given.

use std::{error::Error, iter};

use wgpu::naga::{
    Expression, Function, Handle, Module, Type, TypeInner,
    back::binary_operation_str,
    common::wgsl::{TryToWgsl, TypeContext},
    front::Typifier,
    proc::{ResolveContext, TypeResolution},
    valid::{
        CallError, ComposeError, EntryPointError, ExpressionError, FunctionError, ValidationError,
    },
};

/// What naga_oil appends to an imported name, before the module's name in base 32.
const DECORATION: &str = "X_naga_oil_mod_X";

/// A function in which something is wrong.
struct Scope<'a> {
    module: &'a Module,
    function: &'a Function,
}

/// `module` is the one that was found invalid, if it can be had.
pub fn invalid_module(error: &ValidationError, module: Option<&Module>) -> String {
    let explained = module.and_then(|module| match error {
        ValidationError::Function { handle, source, .. } => {
            Scope { module, function: module.functions.try_get(*handle).ok()? }.explain(source)
        }
        ValidationError::EntryPoint { name, source: EntryPointError::Function(source), .. } => {
            let entry = module.entry_points.iter().find(|entry| entry.name == *name)?;
            Scope { module, function: &entry.function }.explain(source)
        }
        _ => None,
    });
    undecorate(&explained.unwrap_or_else(|| without_handles(&with_causes(error))))
}

pub fn with_causes(error: &dyn Error) -> String {
    let causes = iter::successors(Some(error), |&error| error.source());
    undecorate(&causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}

/// With imported names as they were written.
pub fn undecorate(text: &str) -> String {
    let mut parts = text.split(DECORATION);
    let first = parts.next().unwrap_or_default();
    let is_module_name = |letter: char| letter.is_ascii_uppercase() || letter.is_ascii_digit();
    iter::once(first).chain(parts.map(|part| part.trim_start_matches(is_module_name))).collect()
}

/// Drops each number such as `[25]`.
fn without_handles(text: &str) -> String {
    let is_handle = |word: &&str| {
        let number =
            word.trim_end_matches([':', ',']).strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    text.split(' ').filter(|word| !is_handle(word)).collect::<Vec<_>>().join(" ")
}

impl Scope<'_> {
    fn explain(&self, error: &FunctionError) -> Option<String> {
        let name = self.function.name.as_deref()?;
        Some(match error {
            FunctionError::InvalidCall { function, error } => {
                self.explain_call(self.module.functions.try_get(*function).ok()?, error)?
            }
            FunctionError::Expression { handle, source } => {
                self.explain_expression(*handle, source)?
            }
            FunctionError::InvalidReturnType { expression, expected_ty } => {
                let wanted =
                    expected_ty.map_or("nothing".into(), |ty| format!("`{}`", self.type_name(ty)));
                match expression {
                    Some(given) => {
                        format!("`{name}` must return {wanted}, not {}", self.value(*given)?)
                    }
                    None => format!("`{name}` must return {wanted}, but can end without doing so"),
                }
            }
            FunctionError::InvalidIfType(condition) => {
                format!("a condition must be a `bool`, not {}", self.value(*condition)?)
            }
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let place =
                    self.resolve(*pointer)?.inner_with(&self.module.types).pointer_base_type()?;
                let place = self.module.to_ctx().type_resolution_to_string(&place);
                format!("this holds a `{place}`, and cannot be set to {}", self.value(*value)?)
            }
            _ => return None,
        })
    }

    fn explain_call(&self, called: &Function, error: &CallError) -> Option<String> {
        let declare = |argument: &wgpu::naga::FunctionArgument| {
            format!("{}: {}", argument.name.as_deref().unwrap_or("_"), self.type_name(argument.ty))
        };
        let arguments: Vec<_> = called.arguments.iter().map(declare).collect();
        let signature = format!("`{}({})`", called.name.as_deref()?, arguments.join(", "));
        match *error {
            CallError::ArgumentType { index, required, seen_expression } => Some(format!(
                "argument {} of {signature} must be `{}`, not {}",
                index + 1,
                self.type_name(required),
                self.value(seen_expression)?
            )),
            CallError::ArgumentCount { required, seen } => {
                Some(format!("{signature} takes {required} arguments, not {seen}"))
            }
            _ => None,
        }
    }

    fn explain_expression(
        &self,
        whole: Handle<Expression>,
        error: &ExpressionError,
    ) -> Option<String> {
        Some(match *error {
            ExpressionError::InvalidBinaryOperandTypes { op, lhs_expr, rhs_expr, .. } => {
                let (left, right) = (self.value(lhs_expr)?, self.value(rhs_expr)?);
                format!("`{}` cannot be used between {left} and {right}", binary_operation_str(op))
            }
            ExpressionError::InvalidArgumentType(function, index, given) => {
                let name = function.to_wgsl_for_diagnostics();
                format!("argument {} of `{name}` cannot be {}", index + 1, self.value(given)?)
            }
            ExpressionError::InvalidImageCoordinateType(_, given) => {
                format!("this texture cannot be sampled at {}", self.value(given)?)
            }
            ExpressionError::IndexOutOfBounds(base, index) => {
                format!("{} has no element {index}", self.value(base)?)
            }
            ExpressionError::Compose(ComposeError::ComponentCount { given, expected }) => {
                format!("{} needs {expected} components, not {given}", self.value(whole)?)
            }
            ExpressionError::Compose(ComposeError::ComponentType { index }) => {
                let Expression::Compose { components, .. } = &self.function.expressions[whole]
                else {
                    return None;
                };
                let part = self.value(*components.get(index as usize)?)?;
                format!("part {} of {} cannot be {part}", index + 1, self.value(whole)?)
            }
            ExpressionError::SelectValuesTypeMismatch { ref accept, ref reject } => {
                let [reject, accept] = [reject, accept].map(|inner| self.inner_name(inner));
                format!("`select` cannot choose between a `{reject}` and a `{accept}`")
            }
            _ => return None,
        })
    }

    /// An expression's type, with its name if it has one.
    fn value(&self, expression: Handle<Expression>) -> Option<String> {
        let Function { expressions, named_expressions, local_variables, .. } = self.function;
        let variable = match *expressions.try_get(expression).ok()? {
            Expression::Load { pointer } => &expressions[pointer],
            ref other => other,
        };
        let name = match *variable {
            Expression::LocalVariable(local) => local_variables[local].name.as_ref(),
            _ => named_expressions.get(&expression),
        };
        let kind = self.module.to_ctx().type_resolution_to_string(&self.resolve(expression)?);
        Some(name.map_or_else(|| format!("a `{kind}`"), |name| format!("`{name}: {kind}`")))
    }

    fn resolve(&self, expression: Handle<Expression>) -> Option<TypeResolution> {
        let Function { expressions, local_variables, arguments, .. } = self.function;
        let context = ResolveContext::with_locals(self.module, local_variables, arguments);
        let mut types = Typifier::new();
        types.grow(expression, expressions, &context).ok()?;
        Some(types[expression].clone())
    }

    fn type_name(&self, handle: Handle<Type>) -> String {
        self.module.to_ctx().type_to_string(handle)
    }

    fn inner_name(&self, inner: &TypeInner) -> String {
        self.module.to_ctx().type_resolution_to_string(&TypeResolution::Value(inner.clone()))
    }
}
