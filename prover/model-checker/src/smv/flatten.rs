//! Gathers the assignments, constraints and specifications of all instances.
//!
//! Processes become one input, the selector: a variable that some process assigns keeps its value in the steps of
//! the others. In VVM each guarded command is a process.

use std::collections::BTreeMap;

use super::hierarchy::{Entity, Hierarchy, Place, Scope};
use super::syntax::{Item, Moment, Program, TermId};
use crate::model::{Assignment, Domain, ExprId, FlatModel, Logic, Property, Reads, Role, Value, Variable};
use crate::source::Fault;

/// Of temporal operators and the connectives above them.
const MAX_FORMULA: usize = 5000;

const STATE: Reads = Reads { input: false, next: false, ctl: false, ltl: false };
const INPUT: Reads = Reads { input: true, ..STATE };
const STEP: Reads = Reads { input: true, next: true, ..STATE };

struct Flattener<'a> {
    tree: Hierarchy<'a>,
    /// By variable, then process.
    next_values: BTreeMap<(usize, usize), Assignment>,
    commands: usize,
}

pub(super) fn flatten(program: &Program) -> Result<FlatModel, Fault> {
    let mut this = Flattener { tree: Hierarchy::new(program)?, next_values: BTreeMap::new(), commands: 0 };
    this.declare_selector();
    for instance in 0..this.tree.instances.len() {
        for item in this.tree.instances[instance].items.clone() {
            this.item(item, instance)?;
        }
    }
    this.interleave()?;
    this.defines()?;
    let mut model = this.tree.model;
    model.properties.sort_by_key(|property| (property.logic, property.span.start));
    Ok(model)
}

impl Flattener<'_> {
    fn declare_selector(&mut self) {
        let tree = &mut self.tree;
        let mut names = std::mem::take(&mut tree.processes);
        if tree.program.is_vvm {
            let commands = |instance: usize| {
                let count = tree.instances[instance]
                    .items
                    .iter()
                    .filter(|item| matches!(item, Item::Command(..)))
                    .count();
                let name = tree.instance_name(instance);
                (1..=count).map(move |number| format!("{name}#{number}"))
            };
            names = (0..tree.instances.len()).flat_map(commands).collect();
        }
        if names.len() > 1 {
            let model = &mut tree.model;
            let values = (model.symbols.len() as u32..).take(names.len()).map(Value::Symbol).collect();
            model.symbols.extend(names);
            model.selector = Some(model.variables.len());
            model.variables.push(Variable::free(
                "_process_selector_".into(),
                Role::Input,
                Domain::Enumeration(values),
            ));
        }
    }

    fn item(&mut self, item: &Item, instance: usize) -> Result<(), Fault> {
        match *item {
            Item::Variable(..) | Item::Define(..) | Item::Isa(_) => {}
            Item::Assign(moment, target, value) => {
                self.assign(moment, target, value, instance, self.tree.instances[instance].process, None)?;
            }
            Item::Constraint(moment, term) => {
                let condition = match moment {
                    Moment::Init => self.condition(term, instance, STATE, "`INIT`")?,
                    Moment::Always => self.condition(term, instance, STATE, "`INVAR`")?,
                    Moment::Next => self.condition(term, instance, STEP, "`TRANS`")?,
                };
                let FlatModel { init, invar, trans, .. } = &mut self.tree.model;
                match moment {
                    Moment::Init => init.push(condition),
                    Moment::Always => invar.push(condition),
                    Moment::Next => trans.push(condition),
                }
            }
            Item::Justice(term) => {
                let condition = self.condition(term, instance, INPUT, "fairness")?;
                self.tree.model.justice.push(condition);
            }
            Item::Compassion(request, response) => {
                let [request, response] =
                    [request, response].map(|term| self.condition(term, instance, INPUT, "`COMPASSION`"));
                self.tree.model.compassion.push((request?, response?));
            }
            Item::Command(guard, ref assignments) => {
                let operands =
                    [self.tree.running(self.commands), self.condition(guard, instance, STATE, "a guard")?];
                let enabled = self.tree.at(self.tree.program.terms.span(guard)).apply("->", &operands)?;
                self.tree.model.trans.push(enabled);
                for &(target, value) in assignments {
                    self.assign(Moment::Next, target, value, instance, self.commands, Some(operands[1]))?;
                }
                self.commands += 1;
            }
            Item::Specification { logic, name, formula, ref text } => {
                let span = self.tree.program.terms.span(formula);
                let (allowed, place) = match logic {
                    Logic::Ctl => (Reads { ctl: true, ..STATE }, "a CTL formula"),
                    Logic::Ltl => (Reads { ltl: true, ..STEP }, "an LTL formula"),
                    Logic::Invariant => (STEP, "an invariant"),
                };
                let formula = self.condition(formula, instance, allowed, place)?;
                let exprs = &self.tree.model.exprs;
                if exprs.below(formula).into_iter().filter(|&id| exprs[id].reads.time()).count() > MAX_FORMULA
                {
                    return span
                        .fault(format!("this formula has more than {MAX_FORMULA} temporal subformulae"));
                }
                let (text, instance, name) =
                    (text.clone(), self.tree.instance_name(instance), name.map(String::from));
                self.tree.model.properties.push(Property { logic, text, instance, name, formula, span });
            }
        }
        Ok(())
    }

    fn expression(
        &mut self,
        term: TermId,
        instance: usize,
        allowed: Reads,
        place: &str,
    ) -> Result<ExprId, Fault> {
        let id = self.tree.lower(term, Scope::of(instance))?;
        let reads = self.tree.model.exprs[id].reads;
        let uses = [
            (reads.input && !allowed.input, "an input or `running`"),
            (reads.next && !allowed.next, "`next`"),
            (reads.ctl && !allowed.ctl, "a CTL operator"),
            (reads.ltl && !allowed.ltl, "an LTL operator"),
        ];
        match uses.iter().find(|(is_wrong, _)| *is_wrong) {
            Some((_, what)) => self.tree.program.terms.span(term).fault(format!("{place} cannot use {what}")),
            None => Ok(id),
        }
    }

    fn condition(
        &mut self,
        term: TermId,
        instance: usize,
        allowed: Reads,
        place: &str,
    ) -> Result<ExprId, Fault> {
        let id = self.expression(term, instance, allowed, place)?;
        self.tree.at(self.tree.program.terms.span(term)).truth(id)
    }

    fn assign(
        &mut self,
        moment: Moment,
        target: TermId,
        value: TermId,
        instance: usize,
        process: usize,
        guard: Option<ExprId>,
    ) -> Result<(), Fault> {
        let span = self.tree.program.terms.span(target);
        let index = match self.tree.resolve(target, Scope::of(instance))? {
            Place::Fixed(Entity::Variable(index)) => index,
            Place::Fixed(Entity::OutOfBounds(_)) => return span.fault("the array has no such element"),
            Place::Fixed(Entity::Array(..)) => return span.fault("assigning a whole array is not supported"),
            _ => return span.fault("only a variable, or an element at a constant index, can be assigned"),
        };
        let mut value = self.expression(
            value,
            instance,
            if moment == Moment::Next { STEP } else { STATE },
            "this assignment",
        )?;
        let types = (self.tree.model.variables[index].domain.value_type(), self.tree.model.exprs[value].of);
        self.tree.at(span).join(types.0, types.1)?;
        if let Some(guard) = guard {
            // No step is taken without it, but the search for errors in assignments does not look at steps.
            let unchanged = self.tree.model.exprs.variable(&self.tree.model.variables, index, false);
            value = self.tree.at(span).choose(guard, value, unchanged)?;
        }
        let has_next = self.next_values.range((index, 0)..(index + 1, 0)).next().is_some();
        let Variable { name, role, init, always, .. } = &mut self.tree.model.variables[index];
        let assignment = Assignment { value, span };
        let is_twice = match (moment, *role) {
            (_, Role::Input) => return span.fault(format!("the input `{name}` cannot be assigned")),
            (Moment::Init, _) => init.replace(assignment).or(*always).is_some(),
            (_, Role::Frozen) => {
                return span.fault(format!("only the initial value of the frozen `{name}` can be assigned"));
            }
            (Moment::Next, _) => self.next_values.insert((index, process), assignment).or(*always).is_some(),
            (Moment::Always, _) => always.replace(assignment).or(*init).is_some() || has_next,
        };
        if is_twice { span.fault(format!("`{name}` is assigned twice")) } else { Ok(()) }
    }

    fn interleave(&mut self) -> Result<(), Fault> {
        let tree = &mut self.tree;
        for index in 0..tree.model.variables.len() {
            let role = tree.model.variables[index].role;
            let value = tree.model.exprs.variable(&tree.model.variables, index, false);
            let unchanged = Assignment { value, span: Default::default() };
            let mut next =
                (role == Role::Frozen || role == Role::State && tree.program.is_vvm).then_some(unchanged);
            for (&(_, process), &Assignment { value, span }) in
                self.next_values.range((index, 0)..(index + 1, 0))
            {
                let running = tree.running(process);
                let value = tree.at(span).choose(running, value, next.unwrap_or(unchanged).value)?;
                next = Some(Assignment { value, span });
            }
            tree.model.variables[index].next = next;
        }
        Ok(())
    }

    /// Checks every definition, also those that nothing uses.
    fn defines(&mut self) -> Result<(), Fault> {
        let tree = &mut self.tree;
        for (name, body, instance) in std::mem::take(&mut tree.defines) {
            let scope = Scope::of(instance);
            if !matches!(tree.resolve(body, scope)?, Place::Fixed(Entity::Instance(_) | Entity::Array(..))) {
                let id = tree.lower(body, scope)?;
                let expr = &tree.model.exprs[id];
                if expr.reads == STATE && !expr.of.is_set {
                    tree.model.defines.push((name, id));
                }
            }
        }
        Ok(())
    }
}
