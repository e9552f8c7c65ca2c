//! The order in which the values of one moment are computed.

use rustc_hash::FxHashSet;

use crate::model::{ExprId, FlatModel, Op};
use crate::source::Fault;

/// An expression comes with whether its next variables matter, or its current ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Variable(usize),
    Expr(ExprId, bool),
}

/// The variables, each after those that its initial value, or its next one, is computed from at the same moment.
pub(super) fn order(model: &FlatModel, is_step: bool) -> Result<Vec<usize>, Fault> {
    let assignment = |index: usize| {
        let variable = &model.variables[index];
        variable.always.or(if is_step { variable.next } else { variable.init })
    };
    let (mut order, mut is_open, mut done) =
        (Vec::new(), vec![false; model.variables.len()], FxHashSet::default());
    // A part comes up again, as ready, when all that it needs is done.
    let mut stack = Vec::from_iter((0..is_open.len()).rev().map(|index| (Part::Variable(index), false)));
    while let Some((part, is_ready)) = stack.pop() {
        match part {
            _ if is_ready => {
                done.insert(part);
                if let Part::Variable(index) = part {
                    order.push(index);
                }
            }
            _ if done.contains(&part) => {}
            Part::Variable(index) if is_open[index] => {
                let span = assignment(index).map(|assignment| assignment.span).unwrap_or_default();
                return span
                    .fault(format!("the value of `{}` depends on itself", model.variables[index].name));
            }
            Part::Variable(index) => {
                is_open[index] = true;
                let only_next = is_step && model.variables[index].always.is_none();
                stack.push((part, true));
                stack.extend(assignment(index).map(|it| (Part::Expr(it.value, only_next), false)));
            }
            Part::Expr(id, true) if !model.exprs[id].reads.next => {}
            Part::Expr(id, only_next) => {
                stack.push((part, true));
                let expr = &model.exprs[id];
                stack.extend(expr.operands.iter().map(|&operand| (Part::Expr(operand, only_next), false)));
                if let Op::Variable { index, is_next } = expr.op
                    && is_next == only_next
                {
                    stack.push((Part::Variable(index), false));
                }
            }
        }
    }
    Ok(order)
}
